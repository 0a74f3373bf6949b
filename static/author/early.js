// Runs before the page is drawn. What is entered or pressed before the other scripts arrive is
// told to them, in order, once they are listening.
{
  const NEEDS_SCRIPT = "button:not(form button, [form]), button[type=button], :is([hx-confirm], form[data-edit]) button";
  let held = [];
  const arriving = new AbortController();
  const meanwhile = { capture: true, signal: arriving.signal };
  const isUnsent = ({ pressed, changed }) => pressed || (!changed.form && changed.closest("[data-edit]"));

  addEventListener("input", ({ target }) => {
    held = [...held.filter(({ changed }) => changed !== target), { changed: target }];
  }, meanwhile);

  addEventListener("click", (event) => {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    const pressed = event.target.closest(held.some(isUnsent) && !opensElsewhere ? "a[href], button" : NEEDS_SCRIPT);
    if (!pressed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push({ pressed });
  }, meanwhile);

  function replay() {
    arriving.abort();
    for (const { pressed, changed } of held) {
      if (pressed) pressed.click();
      else if (changed.type !== "radio" || changed.checked) {
        for (const type of ["input", "change"]) changed.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }
  }

  addEventListener("DOMContentLoaded", () => setTimeout(replay)); // htmx starts on a timer too
}
