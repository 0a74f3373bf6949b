// Saves answers as they are given. Until the server has them, a copy stays on this device.
const PAUSE = 500;
const RETRY = 2500;
const KEPT_FOR = 7 * 24 * 3600 * 1000;
const OWN_FIELDS = ["ticket", "page", "seen", "go"];

// Storage throws where a browser blocks it, as it may in an iframe.
function stored(method, ...values) {
  try {
    return localStorage[method](`formwright:${location.pathname}`, ...values);
  } catch {
    return null;
  }
}

function restore(form) {
  const copy = JSON.parse(stored("getItem") ?? "null");
  if (!copy || Date.now() - copy.at > KEPT_FOR) return false;
  const data = new URLSearchParams(copy.data);
  for (const control of form.elements) {
    if (!control.name || OWN_FIELDS.includes(control.name)) continue;
    if (/radio|checkbox/.test(control.type)) control.checked = data.getAll(control.name).includes(control.value);
    else if (data.has(control.name)) control.value = data.get(control.name);
  }
  return true;
}

export function keepSaving(form) {
  const status = form.querySelector(".status");
  const fields = () => new URLSearchParams(new FormData(form));
  let unsent = false;
  let sending = null;
  let timer;
  let pressed = null; // the button that is waiting for the answers to be safe

  function show(text, trouble = false) {
    status.textContent = text;
    status.classList.toggle("trouble", trouble);
  }

  async function send() {
    unsent = false;
    const body = fields();
    body.set("go", "save");
    const reply = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(15000) });
    if (reply.status >= 500 || reply.status === 429) throw new Error(reply.statusText);
    // Any other page is a refusal, which pressing a button will show. The copy stays.
    if (!reply.headers.get("Content-Type").includes("json")) return show("");
    const { url, sent } = await reply.json();
    stored("removeItem");
    if (sent) return location.replace(url);
    // On a cover, the attempt has only now got an address that a reload can come back to.
    if (location.pathname !== url) history.replaceState(null, "", url);
    if (unsent) keepCopy();
    else show(form.dataset.saved);
  }

  async function save() {
    clearTimeout(timer);
    if (sending) return;
    try {
      while (unsent) await (sending = send());
    } catch {
      unsent = true;
      show(form.dataset.offline, true);
      timer = setTimeout(save, RETRY);
    }
    sending = null;
    if (pressed && !unsent) {
      const button = pressed;
      pressed = null;
      form.requestSubmit(button);
    }
  }

  function keepCopy() {
    stored("setItem", JSON.stringify({ at: Date.now(), data: `${fields()}` }));
  }

  function changed() {
    unsent = true;
    keepCopy();
    if (!status.classList.contains("trouble")) show("");
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE);
  }

  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => {
    if (!unsent && !sending) return;
    event.preventDefault();
    pressed = event.submitter;
    save();
  });
  addEventListener("online", save);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  // Back can bring a page out of the browser's memory as it was, older than what is stored.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  if (restore(form)) changed();
}
