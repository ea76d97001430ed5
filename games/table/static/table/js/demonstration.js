// Shows an action moving: in the help, and over the board the first time that a browser meets it.
import { load, store } from "../../web/js/storage.js";
import { animate, posesIn } from "./motion.js";
import { create, currentTable, find } from "./page.js";

const TAKEN_IN_EXAMPLE = { TIP: "M", HOP: "S", SWAP: "LS", AIM: "L", DIG: "L" };
// In milliseconds: the example stands still, and is on show in all.
const STILL = 450;
const SHOWN = 2200;

const met = new Set(load("actions-met") ?? []);
let showing;

// `example` has a row before and after the action. The second drawing moves from one to the other.
export function playExample(example, action, options) {
  const [before, after] = example.querySelectorAll(".result");
  const motion = { action, taken: TAKEN_IN_EXAMPLE[action], from: posesIn(before) };
  return animate(after, { ...motion, to: posesIn(after) }, { pace: 2, ...options });
}

export function showOnce(action) {
  const help = document.querySelector(`#help [data-face=${action}]`);
  if (!help || met.has(action) || document.hidden || find(".holding")) return;
  if (currentTable().matches(".telling, .throwing")) return;
  // It covers an opponent's pieces, and no name or die. One who could win must stay in view.
  const opponent = find(".row:not(.middle, .moving):not(:has(.could-win)) .stage");
  if (!opponent && !currentTable().matches(".of-1")) return;
  store("actions-met", [...met.add(action)]);
  showing?.remove();
  const card = create("div", "first-time");
  card.setAttribute("aria-hidden", "true");
  card.append(...[".die", ".demo"].map((part) => help.querySelector(part).cloneNode(true)));
  card.lastChild.className = `demo seat-${currentTable().dataset.toMove}`;
  card.append(create("small", "", help.parentElement.dataset.example));
  (opponent ?? find(".board")).append(card);
  showing = card;
  playExample(card, action, { elapsed: -STILL });
  setTimeout(() => card.remove(), SHOWN);
}

addEventListener("pointerdown", () => showing?.remove(), true);
