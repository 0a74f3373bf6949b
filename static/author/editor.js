// Turns what the author does into typed edits.
//
// The nearest `data-edit` names the edit, and that element's other data attributes are its
// arguments. A control inside it sets the field of its own name (up to any colon). A button that
// has `data-edit` itself sends just that; one with `data-fix` sends the JSON given.
import "./bandbar.js";
import "./formatting.js";
import { isBusy, pausing, send, showStatus, whenSent } from "./outbox.js";
import "./menus.js";
import "./preview.js";
import "./sorting.js";
import { isTyped, leavesByLink, markSent, markUnsent, refresh, refused } from "./unsent.js";

const PAUSE = 600;
const ARGUMENTS = ["id", "group", "dimension", "question", "part", "scoring", "language", "own", "block"];

const isEditable = (control) => control.name && !control.form && control.closest("[data-edit]");
const waitsForPause = (control) => isTyped(control) || control.type === "range";

function editOf(element) {
  const { dataset } = element.closest("[data-edit]");
  const given = ARGUMENTS.filter((name) => name in dataset).map((name) => [name, dataset[name]]);
  return { do: dataset.edit, ...Object.fromEntries(given) };
}

function valueOf(control) {
  if (!("list" in control.dataset)) return control.type === "checkbox" ? control.checked : control.value;
  if (control.type !== "checkbox") return control.value.split("\n").filter((line) => line.trim());
  const ticked = control.closest("[data-edit]").querySelectorAll(`[name="${control.name}"]:checked`);
  return [...ticked].map((box) => box.value);
}

function sendValue(control, value = valueOf(control)) {
  const field = { [control.name.split(":")[0]]: value };
  return send({ ...editOf(control), ...("argument" in control.dataset ? field : { set: field }) }, control);
}

async function save(control) {
  clearTimeout(pausing.get(control));
  pausing.delete(control);
  markUnsent(control);
  if (control.type === "file") {
    const reader = Object.assign(new FileReader(), { onload: () => sendValue(control, reader.result) });
    return reader.readAsDataURL(control.files[0]);
  }
  if (!(await sendValue(control))) return;
  // A value that was refused may fit now, as one level's start does once the next has moved up.
  for (const other of refused()) if (isEditable(other) && !pausing.has(other)) sendValue(other);
}

function saveTyping() {
  for (const control of [...pausing.keys()]) save(control);
}

document.addEventListener("input", ({ target }) => {
  if (!isEditable(target) || !waitsForPause(target)) return;
  clearTimeout(pausing.get(target));
  // A name, number or address means little until it is whole, so it waits longer.
  pausing.set(target, setTimeout(() => save(target), "lazy" in target.dataset ? 4 * PAUSE : PAUSE));
  showStatus();
});

document.addEventListener("change", ({ target }) => {
  if (isEditable(target) && (pausing.has(target) || !waitsForPause(target))) save(target);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && "line" in target.dataset && !event.isComposing) {
    event.preventDefault();
    saveTyping();
  } else if ((event.ctrlKey || event.metaKey) && key.toLowerCase() === "z" && !isTyped(target)) {
    event.preventDefault();
    document.getElementById(event.shiftKey ? "redo" : "undo").click();
  }
});

function reach(control) {
  if (!control) return;
  if (control.closest("details")) control.closest("details").open = true;
  if (control.select) control.select();
  else control.focus();
}

async function press(button, again) {
  if (button.dataset.step) {
    const input = button.parentElement.querySelector("input");
    input.value = Math.max(Number(input.value) + Number(button.dataset.step), 0) || 0;
    save(input);
  } else if (again && !button.matches("#undo, #redo")) return; // a double click means it once
  else if (button.dataset.fix) send(JSON.parse(button.dataset.fix), button);
  else if (button.dataset.edit) {
    const { focus } = button.dataset;
    if (!(await send(editOf(button), button)) || !focus) return;
    const moveOn = () => [button, document.body].includes(document.activeElement) && reach(document.querySelector(focus));
    document.addEventListener("htmx:after:swap", moveOn, { once: true });
  } else if (isEditable(button)) sendValue(button, button.value);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const link = event.target.closest("a[data-stay]");
  if (button && !button.form) press(button, event.detail > 1);
  else if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    saveTyping();
    history.replaceState(null, "", link.href);
    refresh();
  }
});

// What is in one of these forms stays in its box until it has been added.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.edit) return;
  event.preventDefault();
  const box = form.elements.text;
  const text = box.value;
  if (box.adding) return;
  box.adding = true;
  const worked = await send({ ...editOf(form), text }, box);
  box.adding = false;
  if (worked && box.value.startsWith(text)) box.value = box.value.slice(text.length);
  if (worked && !box.value) markSent(box);
});

// Leaving the page, by a link or a form, waits for the edits that are on their way.
async function afterSaving(event, again) {
  saveTyping();
  if (!isBusy()) return;
  event.preventDefault();
  event.stopPropagation();
  await whenSent();
  again();
}

addEventListener("click", (event) => leavesByLink(event) && afterSaving(event, () => event.target.click()), { capture: true });
addEventListener("submit", (event) => event.target.dataset.edit || afterSaving(event, () => event.target.requestSubmit(event.submitter)), { capture: true });
addEventListener("beforeunload", (event) => {
  saveTyping();
  if (isBusy()) event.preventDefault();
});
document.addEventListener("visibilitychange", () => (document.hidden ? saveTyping() : refresh()));

// Going Back, a browser would refill controls with what they last held, over the plan's own values.
function forbidRefilling() {
  for (const control of document.querySelectorAll("input, textarea, select")) control.autocomplete = "off";
}
document.addEventListener("htmx:after:swap", forbidRefilling);
forbidRefilling();
