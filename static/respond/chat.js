// Sends messages in place and shows each reply as it grows. Without this script the page reloads.
import { DISK_FULL, reasonIn } from "./saving.js";

const composer = document.getElementById("composer");
const box = document.getElementById("message");
const offline = document.getElementById("offline");
const noConnection = offline.textContent;
const talk = () => document.getElementById("talk");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let busy = false;

async function request(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(15000) });
  if (response.status === 404) location.reload(); // erased, and the page will say so
  offline.textContent = response.status === DISK_FULL ? await reasonIn(response) : noConnection;
  if (!response.ok) throw new Error(response.statusText);
  offline.hidden = true;
  return response;
}

function setBusy(value) {
  busy = value;
  composer.querySelector("button").setAttribute("aria-disabled", value);
}

// Follows the text down, unless the reader has scrolled up to something earlier.
function keepingUp(change) {
  const page = document.documentElement;
  const atEnd = page.scrollHeight - page.scrollTop - page.clientHeight < 160;
  change();
  if (atEnd) page.scrollTop = page.scrollHeight;
}

async function redraw(options) {
  const markup = await (await request(`${composer.action}?part`, options)).text();
  const focused = document.activeElement;
  keepingUp(() => {
    talk().outerHTML = markup;
    composer.hidden = "closed" in talk().dataset;
  });
  const latest = document.getElementById("latest");
  if (!focused.isConnected || composer.hidden) latest?.focus({ preventScroll: true });
  const news = [latest, talk().querySelector("[data-news]")];
  document.getElementById("news").textContent = news.map((part) => part?.innerText).join(" ");
}

async function follow() {
  setBusy(true);
  while ("waiting" in talk().dataset) {
    await pause(document.hidden ? 2000 : 300);
    try {
      const { waiting, html } = await (await request(composer.dataset.reply)).json();
      if (waiting) keepingUp(() => (document.querySelector(".waiting .prose").innerHTML = html));
      else await redraw();
    } catch {
      offline.hidden = false;
      await pause(2000);
    }
  }
  if (talk().dataset.draft) keepingUp(() => (box.value ||= talk().dataset.draft));
  setBusy(false);
}

async function send(event) {
  event.preventDefault();
  if (busy) return;
  setBusy(true);
  const body = new URLSearchParams(new FormData(event.target, event.submitter));
  try {
    await redraw({ method: "POST", body });
    if (event.target === composer) box.value = talk().dataset.draft;
    scrollTo(0, document.documentElement.scrollHeight);
  } catch {
    offline.hidden = false;
  }
  await follow();
}

box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  composer.requestSubmit();
});
document.addEventListener("submit", send);
composer.hidden = "closed" in talk().dataset;
follow();
