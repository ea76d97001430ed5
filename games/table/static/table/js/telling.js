// Tells turns in the order that they happened: the die, the move, and then what comes next.
// The table has arrived in its final state. Class `telling` hides whatever would give that away.
import { animate, place, posesIn, tumble } from "./motion.js";
import { create, currentTable, dieWith, drawingOf, find, findAll, rowOf } from "./page.js";
import { settings } from "./settings.js";
import { sound } from "./sound.js";
import { throwDie } from "./throwing.js";

// In milliseconds, for one turn. Several turns go faster, so that the whole stays short.
const ROLL = 520;
const PAUSE = 260;
const READING = 600;
const paceFor = (turns) => Math.max(0.45, Math.min(1, 1.3 - 0.2 * turns));

let finish;

export const entriesAfter = (table, turn) =>
  [...table.querySelectorAll(".log li")]
    .filter(({ dataset }) => Number(dataset.number) > Number(turn))
    .reverse();

export function turnOf(entry) {
  const { seat, faces, needed, on, motion } = entry.dataset;
  const words = entry.querySelector(".entry");
  return {
    seat,
    faces: faces.split(" ").filter(Boolean),
    needed: needed?.split(" "),
    row: on,
    motion: motion && JSON.parse(motion),
    words,
  };
}

// Goes straight to the end of the telling.
export function skipTelling() {
  finish?.();
}

function layDie(seat, die) {
  find(".dice.told")?.remove();
  const stage = rowOf(seat).querySelector(".stage");
  return stage.appendChild(create("span", "dice told")).appendChild(die);
}

function narrate(narration, seat, ...words) {
  for (const row of findAll(".row")) row.classList.toggle("acting", row.dataset.row === seat);
  narration.className = `narration seat-${seat}`;
  narration.replaceChildren(...words);
}

// What the mover saw: the faces that they needed, the long tumble, and how it fell.
async function tellThrow({ seat, faces, needed, words }, { narration, wait }) {
  const verdict = create("b", "verdict");
  const say = (what) => {
    verdict.textContent = find(".log").getAttribute(`data-say-${what}`);
  };
  const needs = create("span", "needs");
  needs.append(words.querySelector(".who").cloneNode(true), ...needed.map(dieWith));
  say("throw");
  narrate(narration, seat, verdict, needs);
  const die = layDie(seat, create("span", "die unthrown"));
  await wait(READING);
  await throwDie(die, { face: faces.at(-1), hit: needed.includes(faces.at(-1)), say, wait });
}

async function tellTurn(turn, { narration, pace, wait }) {
  const { seat, faces = [], row, motion, startedAt } = turn;
  const thrown = settings.throw && turn.needed && faces.length;
  if (thrown) await tellThrow(turn, { narration, wait });
  if (turn.words) narrate(narration, seat, turn.words.cloneNode(true));
  for (const face of thrown ? [] : faces.slice(-3)) {
    tumble(layDie(seat, dieWith(face)), ROLL * pace * 0.8);
    sound("roll");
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

// Each bar says how near its player was, until a move changes that, and how near they are once the
// last such move has been told. This gives a function to call with the number of turns told.
function holdBars(turns, before, ending) {
  const bars = findAll(".row:not(.middle)").map((row) => {
    const key = row.dataset.row;
    const now = row.querySelector(".nearness");
    const was = before?.querySelector(`[data-row="${key}"] .nearness`)?.cloneNode(true);
    const changes = (turn) => turn.row === key || turn.row === "house";
    return (told) => {
      const settled = told === Infinity || !(ending || turns.slice(told).some(changes));
      const unsaid = (now ?? was) && create("span", "nearness");
      const shown = settled ? now : (!turns.slice(0, told).some(changes) && was) || unsaid;
      row.querySelector(".nearness")?.remove();
      if (shown) row.querySelector(".status").append(shown);
    };
  });
  return (told) => {
    for (const update of bars) update(told);
  };
}

// A turn with `startedAt` is the player's own move, which is already under way.
// `finale` is ending.js on its way, if these turns end the game.
export async function tell(turns, { before, finale, done }) {
  skipTelling();
  const table = currentTable();
  const moves = turns.filter(({ motion }) => motion);
  const ends = new Map(
    moves.map(({ row }) => [drawingOf(rowOf(row)), posesIn(drawingOf(rowOf(row)))]),
  );
  for (const { row, motion } of [...moves].reverse()) place(drawingOf(rowOf(row)), motion.from);
  const narration = find(".tray").appendChild(create("p", "narration"));
  const showBars = holdBars(turns, before, Boolean(finale));
  table.classList.add("telling");

  const stop = () => {
    finish = undefined;
    showBars(Infinity);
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
  for (const [told, turn] of turns.entries()) {
    showBars(told);
    await tellTurn(turn, { narration, pace, wait });
  }
  showBars(turns.length);
  if (finale) {
    await wait(finale);
    await (await finale)?.meetTheHouse(wait);
  }
  stop();
}

addEventListener("pointerdown", skipTelling, true);
addEventListener("keydown", skipTelling, true);
