// Choosing a move: the wild roll's action, showing the move at once, and confirming it.
import { animate, calm, posesIn, slide } from "./motion.js";
import { skip } from "./playback.js";
import { settings } from "./settings.js";
import { arm, disarm, putDown, rowFor } from "./touch.js";

const find = (selector) => document.querySelector(`#table ${selector}`);

// The move that is shown on the table, but that the server has not yet answered.
let shown;

export function armTable() {
  const groups = [...document.querySelectorAll("#table [data-grips]")];
  const action = find(".wild [aria-pressed=true]")?.dataset.action;
  arm(find(".wild") ? groups.filter((group) => group.dataset.action === action) : groups, skip);
}

export function forgetShown() {
  const step = shown?.step;
  shown = undefined;
  disarm();
  return step;
}

export function takeBack() {
  if (!shown) return;
  const { button, svg, rest } = shown;
  shown = undefined;
  button.classList.remove("chosen");
  askToConfirm(false);
  if (svg) slide(svg, rest);
  armTable();
}

function show(button) {
  skip();
  takeBack();
  shown = { button };
  button.classList.add("chosen");
  const group = button.closest("[data-grips]");
  if (!group) return putDown(), disarm();
  const svg = rowFor(group).querySelector("svg");
  const from = posesIn(svg);
  putDown();
  disarm();
  const rest = posesIn(svg);
  const index = [...group.elements].indexOf(button);
  const grips = JSON.parse(group.dataset.grips).filter((grip) => grip[3].some(([i]) => i === index));
  const taken = group.dataset.action === "SWAP" ? grips.map(([name]) => name).join("") : grips[0][0];
  const action = button.dropped ? "" : group.dataset.action;
  button.dropped = false;
  const motion = [action, taken, from, posesIn(button.querySelector("svg"))];
  const step = { row: rowFor(group).dataset.row, motion, startedAt: performance.now() };
  Object.assign(shown, { svg, rest, step });
  animate(svg, motion);
}

function askToConfirm(asking) {
  find(".confirm").hidden = !asking;
  for (const part of [find(".moves"), find(".wild")]) if (part) part.inert = asking;
  if (asking) find("[data-answer=yes]").focus({ preventScroll: true });
}

function submit(event) {
  const button = event.submitter;
  if (button?.name !== "move" || shown?.confirmed === button) return;
  const hold = () => (event.preventDefault(), event.stopPropagation());
  if (event.target.matches(".htmx-request")) return hold();
  show(button);
  if (settings.confirm) hold(), askToConfirm(true);
}

function answer(yes) {
  const { button } = shown;
  if (yes) askToConfirm(false), (shown.confirmed = button);
  else takeBack();
  button.focus({ preventScroll: true });
  if (yes) button.click();
}

function chooseAction(chip) {
  if (shown) return;
  skip();
  putDown();
  for (const other of chip.parentElement.children) other.setAttribute("aria-pressed", other === chip);
  const { offsetLeft: left, offsetTop: top } = find(`fieldset[data-action=${chip.dataset.action}]`);
  find(".moves").scrollTo({ left, top, behavior: calm() ? "auto" : "smooth" });
  armTable();
}

document.addEventListener("submit", submit, true);
document.addEventListener("click", ({ target }) => {
  if (target.matches(".wild button")) chooseAction(target);
  else if (target.matches("[data-answer]")) answer(target.dataset.answer === "yes");
  else if (target.closest(".board") && !find(".touchable") && !calm()) {
    find(".wild")?.animate({ scale: [1, 1.05, 1, 1.05, 1] }, 500);
  }
});
