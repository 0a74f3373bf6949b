// A choice about how to read the file shows its effect at once, and keeps the place and the focus.
let latest;

async function reread(form) {
  latest?.abort();
  const { signal } = (latest = new AbortController());
  form.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(location.href, { method: "POST", body: new FormData(form), signal });
    // Only the body: the head's style has another nonce, which the CSP would report.
    const body = (await response.text()).split("</head>")[1];
    const fresh = new DOMParser().parseFromString(body, "text/html").getElementById("review");
    const focused = document.activeElement.id;
    if (form.elements.title) fresh.elements.title.value = form.elements.title.value;
    form.replaceWith(fresh);
    document.getElementById(focused)?.focus({ preventScroll: true });
    document.getElementById("reread").textContent = document.getElementById("tally").innerText;
  } catch {
    if (!signal.aborted) form.submit(); // the browser says what went wrong
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-rereads]")) reread(target.form);
});
