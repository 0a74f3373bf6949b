// Makes the page match fresh HTML while disturbing as little as possible: focus, what is being
// typed, open folds and scroll positions all stay. Elements are paired by id, or else in order.

// Controls whose value the server does not have yet.
export const unsaved = new Set();

const isClientOnly = (node) => node.nodeType === Node.ELEMENT_NODE && node.hasAttribute("data-client");
const keyOf = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}#${node.getAttribute?.("name") ?? ""}`;

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  const isControl = old.matches("input, textarea, select");
  if (isControl && isBusy(old)) return;
  const wanted = isControl && { value: fresh.value, checked: fresh.checked };
  copyAttributes(old, fresh);
  morphChildren(old, fresh);
  if (wanted && old.type !== "file") {
    if (old.value !== wanted.value) old.value = wanted.value;
    if (old.checked !== wanted.checked) old.checked = wanted.checked;
  }
}

function isBusy(control) {
  const typedInto = control.matches("textarea, input:not([type=radio], [type=checkbox], [type=hidden], [type=range])");
  const composing = control.form?.dataset.edit && control.value; // a form that is not yet sent
  const group = control.type === "radio" && [...unsaved].some((other) => other.name === control.name);
  return unsaved.has(control) || group || (typedInto && (composing || control === document.activeElement));
}

function copyAttributes(old, fresh) {
  const theirs = (name) => name !== "nonce" && !(name === "open" && old.matches("details"));
  for (const { name } of [...old.attributes]) {
    if (theirs(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (theirs(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphChildren(parent, fresh) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    if (!isClientOnly(child)) spare.set(keyOf(child), [...(spare.get(keyOf(child)) ?? []), child]);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const twin = spare.get(keyOf(child))?.shift();
    if (twin) morph(twin, child);
    return twin ?? child;
  });
  for (const child of [...spare.values()].flat()) child.remove();

  // Moving an element blurs it and reloads its iframes, so everything else moves around the focus.
  const focused = wanted.findIndex((child) => child.contains(parent.ownerDocument.activeElement));
  const pivot = focused >= 0 ? focused : wanted.findLastIndex((child) => child.parentNode === parent && child.querySelector?.("iframe"));
  const neighbour = (node, way) => {
    do node = node[way];
    while (node && isClientOnly(node));
    return node;
  };
  for (let index = pivot - 1; index >= 0; index--) {
    if (neighbour(wanted[index + 1], "previousSibling") !== wanted[index]) wanted[index + 1].before(wanted[index]);
  }
  for (let index = pivot + 1; index < wanted.length; index++) {
    if (index === 0) {
      if (parent.firstChild !== wanted[0]) parent.prepend(wanted[0]);
    } else if (neighbour(wanted[index - 1], "nextSibling") !== wanted[index]) wanted[index - 1].after(wanted[index]);
  }
}
