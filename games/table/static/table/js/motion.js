// Moving pieces. A pose is [x, y, angle]. A motion is { action, taken, from, to }, where `taken`
// names the pieces that are picked up, and `from` and `to` give each piece's pose.
export const DURATION = 520;
const SLIDE = 160;

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const piecesIn = (svg) => [...svg.querySelectorAll(":scope > use")];
export const sizeOf = (piece) => piece.getAttribute("href")[1];

export function posesIn(svg) {
  const pose = (piece) => [...piece.getAttribute("transform").match(/-?[\d.]+/g), 0].slice(0, 3);
  return Object.fromEntries(piecesIn(svg).map((piece) => [sizeOf(piece), pose(piece).map(Number)]));
}

export function place(svg, poses) {
  // A piece is drawn over those that it stands on, and `poses` lists them in that order.
  const pieces = Object.fromEntries(piecesIn(svg).map((piece) => [sizeOf(piece), piece]));
  const reordered = Object.keys(pieces).join() !== Object.keys(poses).join();
  for (const [size, [x, y, angle]] of Object.entries(poses)) {
    for (const running of pieces[size].getAnimations()) running.finish();
    pieces[size].setAttribute("transform", `translate(${x} ${y})rotate(${angle})`);
    if (reordered) svg.insertBefore(pieces[size], svg.querySelector(".landings"));
  }
}

export const keyframe = ([x, y, angle]) => ({
  transform: `translate(${x}px,${y}px) rotate(${angle}deg)`,
});

function arc(from, to, height) {
  return Array.from({ length: 11 }, (_, step) => {
    const t = step / 10;
    const [x, y, angle] = from.map((start, i) => start + (to[i] - start) * t);
    return [x, y - 4 * height * t * (1 - t), angle];
  });
}

const PATHS = {
  TIP: (from, to) => [...arc(from, to, 25), [to[0], to[1] - 8, to[2] * 0.94], to],
  HOP: (from, to) => arc(from, to, 120),
  SWAP: (from, to, first) => arc(from, to, first ? 90 : -20),
  AIM: (from, to) => arc(from, to, 45),
  DIG: (from, to) => [from, [from[0], 110, from[2] * 1.6], [to[0], 110, to[2] * 1.6], to],
};

// Resolves when the pieces are at rest. `elapsed` takes up a motion that is already under way.
export function animate(svg, { action, taken = "", from, to }, { elapsed = 0, pace = 1 } = {}) {
  place(svg, to);
  if (reducedMotion()) return Promise.resolve();
  const timing = { duration: action ? DURATION * pace : SLIDE, delay: -elapsed, fill: "backwards" };
  if (action === "DIG") {
    const aboveGround = "inset(-99% -99% 9%)";
    svg.animate({ clipPath: [aboveGround, aboveGround] }, timing);
  }
  const moving = piecesIn(svg).map((piece) => {
    const size = sizeOf(piece);
    const path = taken.includes(size) && PATHS[action];
    const poses = path ? path(from[size], to[size], size === taken[0]) : [from[size], to[size]];
    const easing = action === "TIP" ? "ease-in" : "ease-in-out";
    return piece.animate(poses.map(keyframe), { ...timing, easing }).finished;
  });
  return Promise.allSettled(moving);
}

export const slide = (svg, to) => animate(svg, { from: posesIn(svg), to });

export function tumble(die, duration = 420) {
  if (!die || reducedMotion()) return;
  const transform = [
    "translate(70%, -60%) rotate(300deg) scale(.5)",
    "translate(10%, 6%) rotate(70deg) scale(1.12)",
    "translate(-4%, -6%) rotate(-10deg)",
    "none",
  ];
  die.animate({ transform }, { duration, easing: "ease-out" });
}
