// The end of a game: the winner's pieces meet the House's one by one, and then the card rises.
import { keyframe, piecesIn, posesIn, reducedMotion, sizeOf } from "./motion.js";
import { create, currentTable, drawingOf, find, findAll } from "./page.js";
import { sound } from "./sound.js";

const FLIGHT = 340;
const CONFETTI = 44;

// A copy of the piece flies from the winner's row onto its twin.
function fly(piece, from, house) {
  const [source, target] = [from, house].map((svg) => svg.getBoundingClientRect());
  const unitsPerPixel = from.viewBox.baseVal.width / source.width;
  const [x, y, angle] = posesIn(from)[sizeOf(piece)];
  const start = [
    x + (source.x - target.x) * unitsPerPixel,
    y + (source.y - target.y) * unitsPerPixel,
    angle,
  ];
  const group = document.createElementNS(house.namespaceURI, "g");
  group.classList.add("flying", `seat-${from.closest(".row").dataset.row}`);
  const copy = house.appendChild(group).appendChild(piece.cloneNode());
  return copy.animate([start, [x, y, angle]].map(keyframe), {
    duration: FLIGHT,
    easing: "ease-in-out",
  }).finished;
}

export async function meetTheHouse(wait) {
  const ticks = findAll(".tick");
  if (!ticks.length) return;
  const house = drawingOf(find(".middle"));
  const winners = findAll(".row.won:not(.middle)").map(drawingOf);
  currentTable().classList.add("matching");
  for (const [i, tick] of ticks.entries()) {
    await wait(Promise.allSettled(winners.map((svg) => fly(piecesIn(svg)[i], svg, house))));
    tick.classList.add("met");
    sound("match");
  }
  await wait(420);
}

function throwConfetti(board) {
  const random = (range) => (Math.random() - 0.5) * range;
  for (let i = 0; i < CONFETTI; i++) {
    const bit = board.appendChild(create("i", `confetti seat-${(i % 4) + 1}`));
    bit.style.left = `${50 + random(100)}%`;
    const fall = `translate(${random(120)}px,${board.offsetHeight + 60}px) rotate(${random(1200)}deg)`;
    const timing = { duration: 2000 + random(900), delay: i * 25, easing: "ease-in" };
    bit.animate({ transform: ["none", fall], opacity: [1, 1] }, timing).onfinish = () =>
      bit.remove();
  }
}

export function showResult() {
  const { classList } = currentTable();
  find(".end")?.classList.add("arriving");
  if (classList.contains("lost")) sound("lose");
  if (!classList.contains("won")) return;
  sound("win");
  if (!reducedMotion()) throwConfetti(find(".board"));
}
