// Choosing a move: showing it at once, previewing it if the player asks, and sending it.
import { announce } from "../../web/js/alerts.js";
import { guard } from "./arrival.js";
import { animate, posesIn, slide } from "./motion.js";
import { dropPointersInTheWay } from "./notices.js";
import { drawingOf, find, findAll, textOf, yourTurn } from "./page.js";
import { retirePointers, showPointers } from "./pointers.js";
import { showStep } from "./prompt.js";
import { settings } from "./settings.js";
import { sound } from "./sound.js";
import { skipTelling } from "./telling.js";
import { arm, disarm, firstHand, handInUse, putDown, rowFor } from "./touch.js";
import { chooseAction, mustChooseAction, pressWildButton, touchableGroups } from "./wild.js";

// After this many milliseconds with no answer, the prompt says so.
const SLOW_ANSWER = 700;

// The move that is shown on the table, but that the server has not yet answered.
let shown;
let slowAnswer;

const restingStep = () => (mustChooseAction() ? "choose" : find(".wild") ? "pick" : "start");

export function armTable() {
  if (!yourTurn()) return disarm();
  arm(touchableGroups(), { rings: !mustChooseAction() });
  showStep(restingStep());
  showPointers(mustChooseAction() ? undefined : firstHand());
  dropPointersInTheWay();
}

function followHand() {
  const hand = handInUse();
  if (hand && find(".wild")) {
    chooseAction(hand.held.group.dataset.action, hand.held.group.dataset.target);
  } else if (find(".wild") && !shown) armTable();
  const reachable = hand?.landings.map(({ button }) => button);
  for (const button of findAll(".moves button:not(.pass)")) {
    button.classList.toggle("out-of-reach", Boolean(hand) && !reachable.includes(button));
  }
  showStep(hand ? "land" : restingStep());
}

// Gives the shown move's row and motion, for the next table to carry on from.
export function forgetShown() {
  const step = shown?.step;
  shown = undefined;
  clearTimeout(slowAnswer);
  disarm();
  return step;
}

export function takeBack() {
  if (!shown) return;
  const { button, svg, rest } = shown;
  forgetShown();
  button.classList.remove("chosen");
  askToConfirm(false);
  if (svg) slide(svg, rest);
  armTable();
}

function piecesTaken(group, index) {
  const grips = JSON.parse(group.dataset.grips).filter((grip) =>
    grip.landings.some((each) => each.button === index),
  );
  return group.dataset.action === "SWAP"
    ? grips.map(({ pieces }) => pieces).join("")
    : grips[0].pieces;
}

function show(button) {
  skipTelling();
  takeBack();
  shown = { button };
  button.classList.add("chosen");
  // Skip is in no group, and moves nothing.
  const group = button.closest("[data-grips]");
  const row = group && rowFor(group);
  const svg = row && drawingOf(row);
  const from = svg && posesIn(svg);
  putDown();
  disarm();
  if (!group) return;
  // A piece that was dragged is already there, and only settles.
  const action = button.dropped ? "" : group.dataset.action;
  button.dropped = false;
  const index = [...group.elements].indexOf(button);
  const motion = {
    action,
    taken: piecesTaken(group, index),
    from,
    to: JSON.parse(group.dataset.results)[index],
  };
  const step = { row: row.dataset.row, motion, startedAt: performance.now() };
  Object.assign(shown, { svg, rest: posesIn(svg), step });
  animate(svg, motion);
  sound("drop");
}

function askToConfirm(asking) {
  find(".confirm").hidden = !asking;
  for (const part of findAll(".moves, .wild")) part.inert = asking;
  if (!asking) return;
  // The two answers appear under the finger, where a double tap would press one.
  guard();
  showStep("confirm");
  find("[data-answer=yes]").focus({ preventScroll: true });
}

function noteSending() {
  retirePointers();
  showStep("sent");
  slowAnswer = setTimeout(() => {
    showStep("sending");
    announce(textOf(find(".detail")));
  }, SLOW_ANSWER);
}

export function stopWaiting() {
  clearTimeout(slowAnswer);
  showStep("sending");
}

function submit(event) {
  const button = event.submitter;
  if (!button?.matches("#table .moves button")) return;
  const busy = event.target.matches(".htmx-request");
  if (!busy && shown?.confirmed !== button) show(button);
  const waits = settings.confirm && shown?.confirmed !== button;
  if (!busy && !waits) return noteSending();
  event.preventDefault();
  event.stopPropagation();
  if (!busy) askToConfirm(true);
}

function answer(yes) {
  const { button } = shown;
  if (yes) {
    askToConfirm(false);
    shown.confirmed = button;
  } else takeBack();
  button.focus({ preventScroll: true });
  if (yes) button.click();
}

document.addEventListener("table:hand", followHand);
document.addEventListener("submit", submit, true);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("#table .offer button");
  if (button?.dataset.answer) answer(button.dataset.answer === "yes");
  else if (button?.matches(".wild *") && !shown) {
    putDown();
    pressWildButton(button);
    armTable();
  }
});
