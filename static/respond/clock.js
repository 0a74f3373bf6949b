// Counts down from the server's figure and hands in at zero. The server ends the attempt regardless.
const WARN_AT = 60;

const clock = document.querySelector(".clock");
const warning = document.querySelector(".clock-warning");
const arrived = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
const arrivedByDate = Date.now() - (performance.now() - arrived);

// Only spans of time are used, so the device's date can be anything. performance.now() can stand
// still while a device sleeps and Date can be set back, so the longer span is believed. If it is
// too long, the server answers the early post with the page and the true figure.
const elapsed = () => Math.max(performance.now() - arrived, Date.now() - arrivedByDate);

function written(seconds) {
  const two = (number) => `${number % 60}`.padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${two(seconds)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

function tick() {
  const seconds = Math.max(Math.ceil((clock.dataset.left - elapsed()) / 1000), 0);
  clock.querySelector("time").textContent = written(seconds);
  if (seconds < WARN_AT && !warning.textContent) warning.textContent = clock.dataset.warning;
  if (seconds > 0) return;
  clearInterval(ticking);
  const button = document.getElementById("time-up");
  button.form.requestSubmit(button);
}

const ticking = setInterval(tick, 250);
addEventListener("pageshow", (event) => event.persisted && location.reload());
