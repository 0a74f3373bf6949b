// Keys for a flashcard. They work only while focus is in the card's section (WCAG 2.1.4).
const study = document.getElementById("study");
const card = study.querySelector("details");
const grades = study.querySelectorAll("[name=rating]");

function turn() {
  card.open = !card.open;
  // Focus follows, so that a screen reader reads the side that is now up.
  card.querySelector(card.open ? ".reverse" : "summary").focus({ preventScroll: true });
}

study.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (event.key === " " && !event.target.matches("button, summary")) {
    event.preventDefault();
    turn();
  } else if (card.open) {
    // Some layouts need Shift for digits, so the key's place counts as well as its character.
    const digit = /^[1-4]$/.test(event.key) ? event.key : event.code.match(/^Digit([1-4])$/)?.[1];
    if (digit) grades[digit - 1].click();
  }
});
for (const grade of grades) grade.setAttribute("aria-keyshortcuts", grade.value);
study.querySelector(".keys").hidden = false;
// Browsers ignore autofocus in a frame from another site.
if (document.hasFocus() && document.activeElement === document.body) study.focus();
