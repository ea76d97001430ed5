// Plays entries of the log on a table that already shows where they lead.
import { animate, place, posesIn } from "./motion.js";
import { sound } from "./settings.js";

const PAUSE = 260;
let stop;

export const svgOf = (table, row) => table.querySelector(`[data-row="${row}"] svg`);

export const entriesAfter = (table, turn) =>
  [...table.querySelectorAll(".log li")].filter((li) => li.dataset.number > turn).reverse();

export const stepsOf = (entries) =>
  entries
    .filter(({ dataset }) => dataset.motion)
    .map(({ dataset }) => ({ row: dataset.on, motion: JSON.parse(dataset.motion) }));

export const reversed = ({ row, motion: [action, taken, from, to] }) => ({
  row,
  motion: [action, taken, to, from],
});

// Brings every piece to its place at once.
export function skip() {
  stop?.();
}

export async function playBack(table, steps) {
  skip();
  const ends = new Map(steps.map(({ row }) => [row, posesIn(svgOf(table, row))]));
  const finish = () => {
    stop = undefined;
    for (const [row, poses] of ends) place(svgOf(table, row), poses);
    table.classList.remove("playing-back");
  };
  stop = finish;
  table.classList.add("playing-back");
  for (const { row, motion } of [...steps].reverse()) place(svgOf(table, row), motion[2]);
  for (const [i, { row, motion, startedAt }] of steps.entries()) {
    if (!startedAt) await new Promise((go) => setTimeout(go, i ? PAUSE : 0));
    if (stop !== finish) return;
    await animate(svgOf(table, row), motion, startedAt ? performance.now() - startedAt : 0);
    if (stop !== finish) return;
    sound("move");
  }
  finish();
}
