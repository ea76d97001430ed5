// Taps and drags. Either ends by pressing a move's button, so every way of moving sends one form.
import { Hand } from "./hand.js";
import { place, slide } from "./motion.js";
import { currentTable, rowOf } from "./page.js";

// In pixels. A finger wobbles, so a shorter movement is a tap.
const DRAG_FROM = 14;
// How far above or below its row a piece may be dropped, and still land.
const DROP_MARGIN = 36;

let hands = [];
let press;

// A group's target is "own", which is the mover's row, or else the key of a row.
export const rowFor = ({ dataset: { target } }) =>
  rowOf(target === "own" ? currentTable().dataset.toMove : target);
export const handInUse = () => hands.find((hand) => hand.held);
export const firstHand = () => hands[0];

function hold(holder, grip) {
  if (handInUse()?.held === grip) return;
  for (const hand of hands) hand.hold(hand === holder ? grip : undefined);
  document.dispatchEvent(new Event("table:hand"));
}

export const putDown = () => hold();

export function disarm() {
  press = undefined;
  for (const hand of hands.splice(0)) hand.close();
}

// Makes the pieces of these groups of move buttons touchable.
export function arm(groups, options) {
  disarm();
  const groupsOn = (row) => groups.filter((group) => rowFor(group) === row);
  hands = [...new Set(groups.map(rowFor))].map((row) => new Hand(row, groupsOn(row), options));
}

// Not `event.target`: a phone's browser moves that to whatever it guesses was meant.
const elementAt = ({ clientX, clientY }) => document.elementFromPoint(clientX, clientY);

// A drop is forgiving: anywhere over or under a landing will do, and so will overshooting the last.
function dropTarget(hand, event) {
  const { top, bottom } = hand.stage.getBoundingClientRect();
  const under = hand.landingOf(elementAt(event));
  if (under || event.clientY < top - DROP_MARGIN || event.clientY > bottom + DROP_MARGIN)
    return under;
  const boxOf = ({ spot }) => spot.getBoundingClientRect();
  const x = event.clientX;
  const inLine = hand.landings.find((each) => x >= boxOf(each).left && x <= boxOf(each).right);
  const ordered = [...hand.landings].sort((a, b) => boxOf(a).left - boxOf(b).left);
  const [first, last, held] = [ordered[0], ordered.at(-1), boxOf(hand.held)];
  const middle = (held.left + held.right) / 2;
  // Only a landing that the piece has passed: one on its other side was not meant.
  if (x < boxOf(first).left && boxOf(first).right <= middle) return first;
  if (x > boxOf(last).right && boxOf(last).left >= middle) return last;
  return inLine;
}

function down(event) {
  if (event.button || !event.isPrimary) return;
  const element = elementAt(event);
  const hand = hands.find((each) => each.landingOf(element) || each.gripOf(element));
  if (!hand) return element?.closest(".board") && putDown();
  const landing = hand.landingOf(element);
  const grip = landing ? undefined : hand.gripOf(element);
  press = { hand, landing, grip, x: event.clientX, y: event.clientY, again: grip === hand.held };
  press.at = hand.pointAt(event);
  if (grip) hold(hand, grip);
}

const farFromPress = ({ clientX, clientY }) =>
  Math.hypot(clientX - press.x, clientY - press.y) > DRAG_FROM;

function move(event) {
  if (!press) return handInUse()?.highlight(handInUse().landingOf(event.target));
  const { hand, grip, again } = press;
  if (!grip || grip !== hand.held || !event.isPrimary) return;
  press.dragging ||= farFromPress(event);
  if (!press.dragging) return;
  const poses = hand.poses();
  const [dx, dy] = hand.pointAt(event).map((each, i) => each - press.at[i]);
  for (const size of grip.pieces) {
    const [x, y, angle] = again ? poses[size] : hand.rest[size];
    poses[size] = [x + dx, y + dy, angle];
  }
  place(hand.svg, poses);
  hand.highlight(dropTarget(hand, event));
}

function up(event) {
  if (!press || !event.isPrimary) return;
  const { hand, landing, dragging, again } = press;
  const tapped = landing === hand.landingOf(elementAt(event)) && landing;
  const chosen =
    event.type === "pointerup" &&
    (dragging ? farFromPress(event) && dropTarget(hand, event) : tapped);
  press = undefined;
  if (chosen) {
    chosen.button.dropped = dragging;
    chosen.button.click();
  } else if (dragging) {
    hand.highlight();
    slide(hand.svg, hand.poses());
  } else if (again) putDown();
}

document.addEventListener("pointerdown", down);
document.addEventListener("pointermove", move);
document.addEventListener("pointerup", up);
document.addEventListener("pointercancel", up);
document.addEventListener("keydown", ({ key }) => key === "Escape" && putDown());
// A tap on a landing removes it, and the click that follows would fall on what lay under it.
document.addEventListener(
  "touchstart",
  (event) => press && event.cancelable && event.preventDefault(),
  {
    passive: false,
  },
);
