// Moving pieces. A pose is [x, y, angle], and a motion is [action, pieces taken, from, to].
export const DURATION = 520;
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const pieces = (svg) => [...svg.querySelectorAll(":scope > use")];
export const size = (piece) => piece.getAttribute("href")[1];

export function posesIn(svg) {
  const pose = (piece) => [...piece.getAttribute("transform").match(/-?[\d.]+/g), 0].slice(0, 3);
  return Object.fromEntries(pieces(svg).map((piece) => [size(piece), pose(piece).map(Number)]));
}

export function place(svg, poses) {
  for (const piece of pieces(svg)) {
    const [x, y, angle] = poses[size(piece)];
    for (const running of piece.getAnimations()) if (running.id) running.finish();
    piece.setAttribute("transform", `translate(${x} ${y})rotate(${angle})`);
  }
}

const frame = ([x, y, angle]) => ({ transform: `translate(${x}px,${y}px) rotate(${angle}deg)` });

function arc(from, to, height) {
  return Array.from({ length: 11 }, (_, step) => {
    const t = step / 10;
    const [x, y, angle] = from.map((start, i) => start + (to[i] - start) * t);
    return [x, y - 4 * height * t * (1 - t), angle];
  });
}

const paths = {
  TIP: (from, to) => [...arc(from, to, 25), [to[0], to[1] - 8, to[2] * 0.94], to],
  HOP: (from, to) => arc(from, to, 120),
  SWAP: (from, to, first) => arc(from, to, first ? 90 : -20),
  AIM: (from, to) => arc(from, to, 45),
  DIG: (from, to) => [from, [from[0], 110, from[2] * 1.6], [to[0], 110, to[2] * 1.6], to],
};

// Resolves when the pieces are at rest. `elapsed` takes up a motion that is already under way.
export function animate(svg, [action, taken, from, to], elapsed = 0) {
  place(svg, to);
  if (calm()) return Promise.resolve();
  const timing = { id: "motion", duration: action ? DURATION : 160, delay: -elapsed };
  if (action === "DIG") {
    const tableTop = "inset(-99% -99% 2%)";
    svg.animate({ clipPath: [tableTop, tableTop] }, timing);
  }
  const moving = pieces(svg).map((piece) => {
    const name = size(piece);
    const path = taken.includes(name) && paths[action];
    const poses = path ? path(from[name], to[name], name === taken[0]) : [from[name], to[name]];
    const easing = action === "TIP" ? "ease-in" : "ease-in-out";
    return piece.animate(poses.map(frame), { ...timing, easing }).finished;
  });
  return Promise.allSettled(moving);
}

export const slide = (svg, to) => animate(svg, ["", "", posesIn(svg), to]);

export function tumble(die) {
  if (!die || calm()) return;
  const transform = ["rotate(-330deg) scale(.5)", "rotate(-120deg) scale(1.1)", "rotate(8deg)", "none"];
  die.animate({ transform }, { duration: 560, easing: "ease-out" });
  die.lastElementChild.animate({ opacity: [0, 0, 1] }, 560);
}

export function celebrate(board) {
  if (calm()) return;
  const random = (range) => (Math.random() - 0.5) * range;
  for (let i = 0; i < 44; i++) {
    const bit = board.appendChild(document.createElement("i"));
    bit.className = `confetti seat-${(i % 4) + 1}`;
    bit.style.left = `${50 + random(100)}%`;
    const fall = `translate(${random(120)}px,${board.offsetHeight + 60}px) rotate(${random(1200)}deg)`;
    const timing = { duration: 2000 + random(900), delay: i * 25, easing: "ease-in" };
    bit.animate({ transform: ["none", fall], opacity: [0, 0.85, 0.85, 0.85, 0.85, 0.85, 0.85] }, timing).onfinish = () => bit.remove();
  }
}
