// Small comforts on every author page.
import "./requests.js";

async function copy(button) {
  const box = button.parentElement.querySelector("input, textarea");
  box.select();
  // The clipboard API is absent over plain HTTP, which is how a local network is served.
  if (navigator.clipboard) await navigator.clipboard.writeText(box.value).catch(() => document.execCommand("copy"));
  else document.execCommand("copy");
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

function showLine(box, number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).join("\n").length + (number > 1);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  box.scrollTop = (number - 4) * Number.parseFloat(getComputedStyle(box).lineHeight);
}

document.addEventListener("click", ({ target }) => {
  const line = target.dataset.lineOf && target.textContent.match(/^Line (\d+)/)?.[1];
  if (line) showLine(document.getElementById(target.dataset.lineOf), Number(line));
  if (target.matches("[data-copy]")) copy(target);
  if (target.matches("[data-fill]")) {
    const box = document.getElementById(target.dataset.fill);
    box.select();
    document.execCommand("insertText", false, target.textContent); // which Ctrl-Z can take back
  }
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

// The pointer chooses in one step. Arrow keys change a closed list at every press, so they wait for its button.
let byKeys = false;
document.addEventListener("keydown", () => (byKeys = true));
document.addEventListener("pointerdown", () => (byKeys = false));
document.addEventListener("change", ({ target }) => byKeys || target.closest("form[data-submits]")?.requestSubmit());

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// A file that was waited for downloads by itself, but not again on coming back to its page.
const startDownload = () => document.querySelector("[data-starts]")?.click();
if (!document.querySelector("[data-starts]")) document.addEventListener("htmx:after:swap", startDownload);
else if (performance.getEntriesByType("navigation")[0]?.type === "navigate") addEventListener("load", startDownload);
