// Three pointers for a first move: these are yours, copy these, tap here.
// An action that is new to this browser is also shown moving.
import { load, store } from "../../web/js/storage.js";
import { posesIn } from "./motion.js";
import {
  create,
  currentTable,
  drawingOf,
  find,
  findAll,
  loadLater,
  rowOf,
  setVariables,
} from "./page.js";

// Roughly how far a piece reaches from its middle, in the drawing's units.
const REACH = { standing: 56, lying: 92 };
// Further out than this, a pointer would leave a phone's screen.
const FURTHEST = 190;
const OVER_THE_DIE = -222;
const OVER_LYING_PIECES = 120;

let retired = load("has-moved");

const reach = ([, , angle]) => (angle ? REACH.lying : REACH.standing);
const posesOn = (row) => Object.values(posesIn(drawingOf(row)));

function point(row, kind, side, variables) {
  const pointer = create(
    "p",
    `pointer ${kind} from-${side}`,
    find(".moves").getAttribute(`data-point-${kind}`),
  );
  pointer.setAttribute("aria-hidden", "true");
  setVariables(pointer, variables);
  row.querySelector(".stage").append(pointer);
}

// `hand` is the row that can be touched, if there is one yet.
export function showPointers(hand) {
  for (const pointer of findAll(".pointer")) pointer.remove();
  if (retired) return;
  const [yours, house] = [rowOf(currentTable().dataset.toMove), rowOf("house")];
  const leftEdge = Math.max(...posesOn(yours).map((pose) => reach(pose) - pose[0]));
  const houseTop = Math.max(...posesOn(house).map((pose) => REACH.lying - pose[1]));
  const rise = leftEdge > FURTHEST ? OVER_LYING_PIECES : 30;
  point(yours, "yours", "left", { reach: Math.min(FURTHEST, leftEdge), rise });
  if (hand?.row === house) return point(house, "goal", "above", { reach: houseTop - 30 });
  point(house, "house", "above", { reach: houseTop });
  if (!hand) return;
  const [x, y] = hand.rest[hand.grips.at(-1).pieces[0]];
  const alone = posesOn(yours).every((pose) => pose[0] === x);
  if (alone) point(yours, "tap", "right", { x: x + 30, y: OVER_THE_DIE });
  else point(yours, "tap", "above", { x, reach: 40 - y });
}

export function retirePointers() {
  retired = true;
  // After a move in the lesson or on the first page, a first real game still has them.
  if (currentTable().dataset.game) store("has-moved", true);
}

async function demonstrateIfNew() {
  const group = find(".moves fieldset.current, .offer:not(:has(.wild)) fieldset");
  if (!group || load("actions-met")?.includes(group.dataset.action)) return;
  const demonstration = await loadLater(import("./demonstration.js"));
  if (group.isConnected) demonstration?.showOnce(group.dataset.action);
}

document.addEventListener("table:ready", demonstrateIfNew);
document.addEventListener("click", ({ target }) => {
  if (target.closest(".wild")) setTimeout(demonstrateIfNew);
});
