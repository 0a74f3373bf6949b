// Turns what the author does into typed edits.
//
// The nearest `data-edit` names the edit, and that element's other data attributes are its
// arguments. A control inside it sets the field of its own name (up to any colon). A button that
// has `data-edit` itself sends just that; one with `data-fix` sends the JSON given.
import "./bandbar.js";
import "./formatting.js";
import { unsaved } from "./morph.js";
import { isBusy, send, whenSent } from "./outbox.js";
import "./preview.js";
import { redraw } from "./redraw.js";
import "./sorting.js";

const PAUSE = 600;
const ARGUMENTS = ["id", "group", "dimension", "question", "index", "part", "scoring"];
const TYPED = "textarea, input:not([type=radio], [type=checkbox], [type=file], [type=color])";

function editOf(element) {
  const { dataset } = element.closest("[data-edit]");
  const given = ARGUMENTS.filter((name) => name in dataset).map((name) => [name, dataset[name]]);
  return { do: dataset.edit, ...Object.fromEntries(given) };
}

function valueOf(control) {
  if (control.type === "file") {
    return new Promise((resolve) => {
      const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
      reader.readAsDataURL(control.files[0]);
    });
  }
  if (!("list" in control.dataset)) return control.type === "checkbox" ? control.checked : control.value;
  if (control.type !== "checkbox") return control.value.split("\n").filter((line) => line.trim());
  const ticked = control.closest("[data-edit]").querySelectorAll(`[name="${control.name}"]:checked`);
  return [...ticked].map((box) => box.value);
}

function sendValue(control, value) {
  const field = { [control.name.split(":")[0]]: value };
  const edit = { ...editOf(control), ...("argument" in control.dataset ? field : { set: field }) };
  // What the author is overwriting is what they saw when they began to type.
  return send(edit, control, control.seenAt);
}

function save(control) {
  clearTimeout(control.pause);
  control.pause = null;
  unsaved.add(control);
  const value = valueOf(control);
  if (value instanceof Promise) value.then((data) => sendValue(control, data)).then(() => (control.value = ""));
  else sendValue(control, value).then((worked) => worked && retryRefused());
}

// A value that was refused may fit now, as one level's start does once the next has moved up.
function retryRefused() {
  for (const control of unsaved) if (control.errorNote?.isConnected && !control.pause) sendValue(control, valueOf(control));
}

function saveTyping() {
  for (const control of unsaved) if (control.pause) save(control);
}

const isEditable = (control) => control.name && !control.form && control.closest("[data-edit]");

document.addEventListener("focusin", ({ target }) => {
  if (target.matches(TYPED)) target.seenAt = Number(document.body.dataset.revision);
});

document.addEventListener("input", ({ target }) => {
  if (!isEditable(target) || !target.matches(TYPED)) return;
  unsaved.add(target);
  clearTimeout(target.pause);
  // A name, number or address means little until it is whole, so it waits longer.
  target.pause = setTimeout(() => save(target), "lazy" in target.dataset ? 4 * PAUSE : PAUSE);
});

document.addEventListener("change", ({ target }) => {
  if (target.form && "auto" in target.form.dataset) {
    unsaved.add(target);
    const posted = fetch(target.form.action, { method: "POST", body: new FormData(target.form), keepalive: true });
    target.form.posting = posted.finally(() => unsaved.delete(target));
  } else if (isEditable(target) && (target.pause || !target.matches(TYPED))) save(target);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && "line" in target.dataset && !event.isComposing) {
    event.preventDefault();
    saveTyping();
  } else if ((event.ctrlKey || event.metaKey) && key.toLowerCase() === "z" && !target.matches(TYPED)) {
    event.preventDefault();
    document.getElementById(event.shiftKey ? "redo" : "undo").click();
  }
});

async function press(button, again) {
  if (button.dataset.step) {
    const input = button.parentElement.querySelector("input");
    input.value = Math.max(Number(input.value) + Number(button.dataset.step), 0) || 0;
    input.seenAt = undefined;
    save(input);
  } else if (again && !button.matches("#undo, #redo")) return; // a double click means it once
  else if (button.dataset.fix) send(JSON.parse(button.dataset.fix), button);
  else if (button.dataset.edit) {
    const worked = await send(editOf(button), button);
    if (worked && button.dataset.focus) document.querySelector(button.dataset.focus)?.select();
  } else if (isEditable(button)) sendValue(button, button.value);
}

// Leaving the page, by a link or a form, waits for the edits that are on their way.
async function afterSaving(event, carryOn) {
  saveTyping();
  const posting = [...unsaved].map((control) => control.form?.posting).filter(Boolean);
  if (!isBusy() && !posting.length) return;
  event.preventDefault();
  await Promise.allSettled([whenSent(), ...posting]);
  carryOn();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const link = event.target.closest("a[href]:not([target], [download])");
  if (button && !button.form) press(button, event.detail > 1);
  else if (!link || event.ctrlKey || event.metaKey) return;
  else if ("stay" in link.dataset) {
    event.preventDefault();
    saveTyping();
    history.replaceState(null, "", link.href);
    if (!isBusy()) redraw();
  } else {
    const { href } = link;
    afterSaving(event, () => location.assign(href));
  }
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.edit) {
    // A redraw may turn this form into another, as Publish turns into Build.
    const copy = form.cloneNode(true);
    const { name, value } = event.submitter ?? {};
    if (name) copy.append(Object.assign(document.createElement("input"), { name, value }));
    return afterSaving(event, () => document.body.appendChild(Object.assign(copy, { hidden: true })).submit());
  }
  event.preventDefault();
  const box = form.elements.text;
  const text = box.value;
  box.value = "";
  if (!(await send({ ...editOf(form), text }, box))) box.value = text;
});

document.addEventListener("visibilitychange", () => (document.hidden ? saveTyping() : isBusy() || redraw()));
addEventListener("beforeunload", (event) => {
  saveTyping();
  if (isBusy()) event.preventDefault();
});

// Going Back, a browser would refill controls with what they last held, over the plan's own values.
function forbidRefilling() {
  for (const control of document.querySelectorAll("input, textarea, select")) if (isEditable(control)) control.autocomplete = "off";
}
document.addEventListener("redrawn", forbidRefilling);
forbidRefilling();

const { changedEarly } = window;
delete window.changedEarly;
for (const control of changedEarly) {
  if (control.type === "radio" && !control.checked) continue;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}
