// Runs before the page is drawn. What is entered or pressed before the other scripts arrive is
// told to them once they are listening.
{
  const NEEDS_SCRIPT = "button:not(form button, [form]), :is([hx-confirm], form[data-edit]) button";
  const changed = new Set();
  const pressed = new Set();
  const arriving = new AbortController();
  const meanwhile = { capture: true, signal: arriving.signal };

  addEventListener("input", ({ target }) => changed.add(target), meanwhile);
  addEventListener("click", (event) => {
    const wouldLoseEdit = [...changed].some((control) => !control.form && control.closest("[data-edit]"));
    const target = event.target.closest(wouldLoseEdit ? "a[href], button" : NEEDS_SCRIPT);
    if (!target) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    pressed.add(target);
  }, meanwhile);

  addEventListener("DOMContentLoaded", () => {
    arriving.abort();
    for (const control of changed) {
      if (control.type === "radio" && !control.checked) continue;
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
    setTimeout(() => pressed.forEach((target) => target.click())); // htmx starts on a timer too
  });
}
