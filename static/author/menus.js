// A long list that many menus end with is on the page once, and joins a menu as it is reached.
function lengthen({ target }) {
  const more = document.getElementById(target.dataset?.more);
  if (!more || target.querySelector("[data-shared]")) return;
  for (const group of more.cloneNode(true).querySelectorAll("optgroup")) {
    const chosen = target.value;
    group.dataset.shared = "";
    [...group.children].find((option) => option.value === chosen)?.remove();
    target.append(group);
    target.value = chosen;
  }
}
for (const type of ["pointerdown", "focusin", "keydown"]) document.addEventListener(type, lengthen);
