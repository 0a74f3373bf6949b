// Runs before the page is drawn, and notes the controls that are changed before editor.js is here.
window.changedEarly = new Set();
addEventListener("input", ({ target }) => window.changedEarly?.add(target));
