// Sends edits one at a time, in order, and never drops one without saying so.
import { unsaved } from "./morph.js";
import { discardRedraws, redraw } from "./redraw.js";

const RETRY = 2000;
const DISK_FULL = 507;
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const tab = randomId();
const queue = [];
let draining = Promise.resolve();

export const isBusy = () => queue.length > 0;
export const whenSent = () => draining;

// `control` is where the edit came from, and where any complaint about it is shown.
export function send(edit, control, revision = Number(document.body.dataset.revision)) {
  return new Promise((done) => {
    queue.push({ envelope: { edit, revision, tab, nonce: randomId() }, control, done });
    discardRedraws();
    if (queue.length === 1) draining = draining.then(drain);
  });
}

async function drain() {
  setStatus("Saving…");
  const outcomes = [];
  while (queue.length) {
    outcomes.push([queue[0].done, await deliver(queue[0])]);
    queue.shift();
  }
  const failed = document.querySelector("[data-client].field-error");
  setStatus(failed ? "Not saved" : "✓ Saved", failed);
  await redraw();
  for (const [done, worked] of outcomes) done(worked);
}

async function deliver({ envelope, control }) {
  for (let failures = 0; ; ) {
    const reply = await post(envelope);
    if (reply?.status === 409) {
      const mine = await ask((await reply.json()).error, "Keep mine", "Use the other tab’s");
      envelope.revision = null;
      if (mine) continue;
      control.blur();
    } else if (reply?.status === 500 && ++failures % 3 === 0) {
      if (await ask("The server keeps failing to save this change.", "Try again", "Discard it")) continue;
      unsaved.delete(control);
      return false;
    } else if (reply?.status === DISK_FULL) {
      await complain("The server’s disk is full. Ask whoever runs it to make room, and keep this page open: your changes will be saved then.");
      continue;
    } else if (!reply || reply.status >= 500) {
      await complain(reply ? "The server could not save your change. Trying again…" : "No connection. Keep this page open: your changes will be saved when it is back.");
      continue;
    } else if (reply.type === "opaqueredirect" || reply.status === 403) {
      await complain("You have been signed out. Your changes are waiting on this page.", document.body.dataset.signIn);
      continue;
    }
    trouble().hidden = true;
    const refused = !reply.ok && reply.status !== 409;
    const error = refused && ((await reply.json().catch(() => null))?.error ?? "This plan no longer exists.");
    if (reply.ok && queue.length === 1) reply.json().then((detail) => document.dispatchEvent(new CustomEvent("saved", { detail })), () => {});
    showError(control, error);
    return !refused;
  }
}

function post(envelope) {
  const token = document.cookie.match(/formwright_csrf=(\w+)/)?.[1];
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const request = { method: "POST", headers, body: JSON.stringify(envelope), redirect: "manual" };
  return fetch(document.body.dataset.editUrl, { ...request, signal: AbortSignal.timeout(30000) }).catch(() => null);
}

function showError(control, message) {
  control.errorNote?.remove();
  const typed = control.matches("textarea, input:not([type=radio], [type=checkbox], [type=file])");
  const again = queue.slice(1).some((later) => later.control === control) || control.pause;
  if (!again && !(message && typed)) unsaved.delete(control);
  control.removeAttribute("aria-invalid");
  if (!message) return;
  if (!typed) return void ask(message, "OK");
  const note = Object.assign(document.createElement("p"), { className: "field-error", role: "alert", textContent: message });
  note.dataset.client = "";
  control.errorNote = note;
  control.setAttribute("aria-invalid", "true");
  (control.closest(".stepper, .row.top") ?? control).after(note);
}

const trouble = () => document.getElementById("trouble");

function banner(message, ...controls) {
  trouble().replaceChildren(message, ...controls);
  trouble().hidden = false;
}

function complain(message, link) {
  setStatus("Not saved yet", true);
  const signIn = Object.assign(document.createElement("a"), { className: "button small", href: link, target: "_blank", textContent: "Sign in again" });
  if (trouble().hidden || trouble().firstChild.textContent !== message) banner(message, ...(link ? [signIn] : []));
  return new Promise((resume) => setTimeout(resume, RETRY));
}

// Resolves to true for the first answer.
function ask(message, ...answers) {
  return new Promise((resolve) => {
    const button = (label, index) => {
      const onclick = () => ((trouble().hidden = true), resolve(index === 0));
      return Object.assign(document.createElement("button"), { className: "button small", textContent: label, onclick });
    };
    banner(message, ...answers.map(button));
  });
}

function setStatus(text, failed = false) {
  const status = document.getElementById("saved");
  status.textContent = text;
  status.classList.toggle("failed", Boolean(failed));
}
