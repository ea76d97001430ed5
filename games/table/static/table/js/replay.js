// Stepping through a replay or a review, by its arrows or the arrow keys. Each arrow links to the
// turn next to the one on show, so a step that comes while another is loading waits for its table.
import { findAll } from "./page.js";

const waiting = [];
let loading = false;
let pressed;

const arrowAt = (target) => target.closest?.("#table a[data-key]");

function step(key) {
  if (loading) waiting.push(key);
  else
    findAll("a[data-key]")
      .find(({ dataset }) => dataset.key === key)
      ?.click();
}

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const known = findAll("a[data-key]").some(({ dataset }) => dataset.key === event.key);
  if (!known || modified || event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  // A key that is held down would go on stepping long after it is let go.
  if (!(event.repeat && loading)) step(event.key);
});
document.addEventListener(
  "click",
  (event) => {
    const arrow = arrowAt(event.target);
    if (arrow) pressed = undefined;
    if (!arrow || !loading) return;
    event.preventDefault();
    event.stopPropagation();
    step(arrow.dataset.key);
  },
  true,
);
// A browser may send no click if the arrow was replaced between the press and the release.
document.addEventListener("pointerdown", ({ target }) => {
  pressed = arrowAt(target);
});
document.addEventListener("pointerup", () => {
  const arrow = pressed;
  if (arrow?.isConnected === false)
    setTimeout(() => pressed === arrow && step(arrow.dataset.key), 50);
});
document.addEventListener("htmx:beforeSend", ({ target }) => {
  loading ||= Boolean(arrowAt(target));
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful || !detail.requestConfig.elt.matches("[data-key]")) return;
  loading = false;
  waiting.length = 0;
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "table") return;
  loading = false;
  while (waiting.length && !loading) step(waiting.shift());
});
