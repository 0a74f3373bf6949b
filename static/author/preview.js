// Keeps the preview in step with the plan. An edit morphs it in place, so it never flickers.
import { morph } from "./morph.js";
import { fetchPage } from "./redraw.js";

const panel = document.getElementById("preview");
const frame = panel.querySelector("iframe");
const slider = panel.querySelector("[name=at]");
let suggested; // the screen that the page asks for, which stands until the author picks another
let screen;
let score = "";
let shown = {};
let latest = 0;

async function update() {
  if (suggested !== panel.dataset.screen) screen = suggested = panel.dataset.screen;
  const tab = ["cover", "result"].includes(screen) ? screen : "question";
  panel.querySelector(`[name=screen][value=${tab}]`).checked = true;
  slider.parentElement.hidden = tab !== "result";

  const url = `${panel.dataset.url}?${new URLSearchParams({ screen, at: score })}`;
  const { revision } = document.body.dataset;
  if (shown.url === url && shown.revision === revision) return;
  shown = { url, revision };
  const mine = ++latest;
  const current = frame.contentDocument;
  const sheets = (page) => [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => link.getAttribute("href")).join();
  const fresh = current?.getElementById("theme") && (await fetchPage(url).catch(() => null));
  if (mine !== latest) return;
  if (!fresh || sheets(fresh.page) !== sheets(current)) return frame.contentWindow.location.replace(url);
  current.getElementById("theme").textContent = fresh.style;
  Object.assign(current.documentElement, { lang: fresh.page.documentElement.lang, dir: fresh.page.dir });
  morph(current.body, fresh.page.body);
  current.getElementById(`a.${screen}`)?.scrollIntoView({ block: "nearest", container: "nearest" });
}

panel.addEventListener("input", ({ target }) => {
  if (target === slider) score = slider.value;
  else screen = target.value === "question" && !["cover", "result"].includes(suggested) ? suggested : target.value;
  update();
});
document.addEventListener("redrawn", update);
update();
