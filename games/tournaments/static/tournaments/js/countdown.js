// Counts down each `[data-countdown]` from the seconds that the server gave it.
const ends = new WeakMap();

setInterval(() => {
  for (const element of document.querySelectorAll("[data-countdown]")) {
    if (!ends.has(element)) ends.set(element, Date.now() + 1000 * element.dataset.countdown);
    const left = Math.max(0, Math.floor((ends.get(element) - Date.now()) / 1000));
    element.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}, 200);
