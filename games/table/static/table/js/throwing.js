// A roll that could win. The table arrives with it, and class `throwing` hides all that would give
// it away: from the mover until they throw the die, and from the others until the move is told.
import { announce } from "../../web/js/alerts.js";
import { load, store } from "../../web/js/storage.js";
import { clockIsFast } from "./clock.js";
import { reducedMotion } from "./motion.js";
import { create, currentTable, dieWith, find, textOf } from "./page.js";
import { settings } from "./settings.js";
import { sound } from "./sound.js";

const FACES = ["TIP", "HOP", "SWAP", "AIM", "DIG", "WILD"];
// In milliseconds: how long each face is up as the die slows down, and how long the result stands.
const TUMBLE = [70, 70, 80, 90, 110, 130, 160, 200, 260];
const VERDICT = 900;
// After this many seconds in view, the die throws itself, so that nobody is stuck.
const PATIENCE = 20;

// The mover's throw that is waiting or under way.
let pending;

const mayWait = () => settings.throw && !reducedMotion() && !clockIsFast();
const throwId = ({ dataset }) => `${dataset.game} ${dataset.rolls}`;
const thrown = () => load("thrown") ?? [];

// Call it as soon as a table arrives.
export function coverDie() {
  pending = undefined;
  const table = currentTable();
  const { needs } = table.dataset;
  // Until this attribute goes, the style sheet hides the roll, as a page is painted before its script.
  delete table.dataset.needs;
  if (!needs || !mayWait() || thrown().includes(throwId(table))) return;
  table.classList.add("throwing");
  if (find(".throw")) pending = { hit: needs.split(" ").includes(table.dataset.roll), waited: 0 };
  else
    find(".moving .stage")
      .appendChild(create("span", "dice covered"))
      .append(create("span", "die unthrown"));
}

// Calls `next` once the mover may see the roll, which is at once unless a throw is pending.
export function afterThrow(next) {
  if (pending) pending.next = next;
  else next();
}

// The faces on the way are random, so that they give nothing away. `say` gets "hit" or "miss".
export async function throwDie(die, { face, hit, say, wait }) {
  const show = (each) => die.replaceChildren(...dieWith(each).childNodes);
  const transform = [
    "none",
    "translateY(-45%) rotate(400deg) scale(1.15)",
    "rotate(760deg)",
    "translateY(-14%) rotate(980deg)",
    "rotate(1080deg)",
  ];
  die.classList.remove("unthrown");
  die.animate(
    { transform },
    { duration: TUMBLE.reduce((a, b) => a + b) + 120, easing: "ease-out" },
  );
  let up = 0;
  for (const milliseconds of TUMBLE) {
    up = (up + 1 + Math.floor(Math.random() * 5)) % FACES.length;
    show(FACES[up]);
    sound("tumble");
    await wait(milliseconds);
  }
  show(face);
  const result = hit ? "hit" : "miss";
  die.classList.add(result);
  sound(result);
  say(result);
  await wait(VERDICT);
}

function remember() {
  store("thrown", [...thrown().slice(-20), throwId(currentTable())]);
}

function uncover() {
  if (!pending) return;
  const { next, started } = pending;
  pending = undefined;
  if (!started) remember();
  if (find(".throw").contains(document.activeElement))
    find("#prompt").focus({ preventScroll: true });
  currentTable().classList.remove("throwing");
  announce([find(".moving .dice"), find(".detail")].map(textOf).join(". "));
  next?.();
}

async function throwOwn() {
  if (!pending || pending.started || currentTable().matches(".telling, .guarded, .stale")) return;
  const mine = Object.assign(pending, { started: true });
  const panel = find(".throw");
  remember();
  panel.classList.add("thrown");
  const say = (result) => {
    if (pending !== mine) return;
    panel.querySelector(".verdict").textContent = panel.getAttribute(`data-say-${result}`);
    announce(textOf(panel.querySelector(".verdict")));
  };
  const wait = (milliseconds) => new Promise((go) => setTimeout(go, milliseconds));
  const { roll: face } = currentTable().dataset;
  await throwDie(panel.querySelector("button .die"), { face, hit: mine.hit, say, wait });
  if (pending === mine) uncover();
}

setInterval(() => {
  if (!pending) return;
  if (!mayWait()) uncover();
  else if (
    !document.hidden &&
    !document.querySelector(".sheet[open]") &&
    ++pending.waited > PATIENCE
  )
    throwOwn();
}, 1000);

document.addEventListener("click", ({ target }) => {
  if (target.closest(".tray, .board") && !target.closest("a")) throwOwn();
});
document.addEventListener("keydown", (event) => {
  if (!pending || ![" ", "Enter"].includes(event.key) || !event.target.matches("body, #prompt"))
    return;
  event.preventDefault();
  throwOwn();
});
// Whoever picks up a piece or sends a move does not want to wait.
document.addEventListener("table:hand", uncover);
document.addEventListener("submit", ({ target }) => target.matches(".offer") && uncover(), true);
