// Tells turns in the order that they happened: the die, the move, and then what comes next.
// The table has arrived in its final state. Class `telling` hides whatever would give that away.
import { meetTheHouse } from "./ending.js";
import { animate, place, posesIn, tumble } from "./motion.js";
import { create, currentTable, drawingOf, find, findAll, rowOf } from "./page.js";
import { sound } from "./sound.js";

// In milliseconds, for one turn. Several turns go faster, so that the whole stays short.
const ROLL = 520;
const PAUSE = 260;
const READING = 600;
const paceFor = (turns) => Math.max(0.45, Math.min(1, 1.3 - 0.2 * turns));

let finish;

export const entriesAfter = (table, turn) =>
  [...table.querySelectorAll(".log li")].filter((entry) => entry.dataset.number > turn).reverse();

export function turnOf(entry) {
  const { seat, faces, on, motion } = entry.dataset;
  const words = entry.querySelector(".entry");
  return {
    seat,
    faces: faces.split(" ").filter(Boolean),
    row: on,
    motion: motion && JSON.parse(motion),
    words,
  };
}

// Goes straight to the end of the telling.
export function skipTelling() {
  finish?.();
}

function rollDie(seat, face, duration) {
  const stage = rowOf(seat).querySelector(".stage");
  stage.querySelector(".dice.told")?.remove();
  const dice = stage.appendChild(create("span", "dice told"));
  const die = document.querySelector(`#help [data-face=${face}] .die`).cloneNode(true);
  tumble(dice.appendChild(die), duration);
  sound("roll");
}

function narrate(narration, { seat, words }) {
  for (const row of findAll(".row")) row.classList.toggle("acting", row.dataset.row === seat);
  narration.className = `narration seat-${seat}`;
  narration.replaceChildren(words.cloneNode(true));
}

async function tellTurn(turn, { narration, pace, wait }) {
  const { seat, faces = [], row, motion, startedAt } = turn;
  if (turn.words) narrate(narration, turn);
  for (const face of faces.slice(-3)) {
    rollDie(seat, face, ROLL * pace * 0.8);
    await wait(ROLL * pace);
  }
  if (!motion) return wait(READING * pace);
  const elapsed = startedAt ? performance.now() - startedAt : 0;
  await wait(animate(drawingOf(rowOf(row)), motion, { elapsed, pace: startedAt ? 1 : pace }));
  rowOf(row).classList.add("told");
  if (startedAt) return;
  sound("move");
  await wait(row === "house" ? READING : PAUSE * pace);
}

// A turn with `startedAt` is the player's own move, which is already under way.
export async function tell(turns, { ending, done }) {
  skipTelling();
  const table = currentTable();
  const moves = turns.filter(({ motion }) => motion);
  const ends = new Map(
    moves.map(({ row }) => [drawingOf(rowOf(row)), posesIn(drawingOf(rowOf(row)))]),
  );
  for (const { row, motion } of [...moves].reverse()) place(drawingOf(rowOf(row)), motion.from);
  const narration = find(".tray").appendChild(create("p", "narration"));
  table.classList.add("telling");

  const stop = () => {
    finish = undefined;
    for (const [svg, poses] of ends) place(svg, poses);
    for (const passing of table.querySelectorAll(".narration, .dice.told, .flying"))
      passing.remove();
    for (const row of table.querySelectorAll(".row")) row.classList.remove("acting", "told");
    table.classList.remove("telling", "matching");
    done();
  };
  finish = stop;
  // Waits for a time or a promise. Once the telling is skipped it never resolves, which ends this call.
  const wait = async (until) => {
    await (until instanceof Promise ? until : new Promise((go) => setTimeout(go, until)));
    if (finish !== stop) await new Promise(() => {});
  };

  const pace = paceFor(turns.filter(({ startedAt }) => !startedAt).length);
  for (const turn of turns) await tellTurn(turn, { narration, pace, wait });
  if (ending) await meetTheHouse(wait);
  stop();
}

addEventListener("pointerdown", skipTelling, true);
addEventListener("keydown", skipTelling, true);
