// While a boundary is dragged, the colours follow it and it stops short of its neighbours.
// Saving it is the editor's ordinary work.

function follow(slider) {
  const bar = slider.parentElement;
  const sliders = [...bar.querySelectorAll("input")];
  const index = sliders.indexOf(slider);
  const [min, max, step] = [slider.min, slider.max, slider.step].map(Number);
  const floor = (sliders[index - 1]?.valueAsNumber ?? min) + step;
  const ceiling = (sliders[index + 1]?.valueAsNumber ?? max) - step;
  slider.value = Math.min(Math.max(slider.valueAsNumber, floor), ceiling);

  const place = `${(100 * (slider.valueAsNumber - min)) / (max - min)}%`;
  bar.querySelectorAll("rect")[index + 1].setAttribute("x", place);
  const bubble = Object.assign(bar.querySelector("output"), { value: slider.value, hidden: false });
  bubble.style.left = place;
}

document.addEventListener("input", ({ target }) => target.matches(".bandbar input") && follow(target), { capture: true });
