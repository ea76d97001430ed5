// What can be touched on one row, and what is in hand. The grips come from games/table/grips.py.
import { posesIn, slide } from "./motion.js";
import { create, drawingOf, setVariables } from "./page.js";

const LIFT = 16;
// About how far a piece reaches from its middle.
const PIECE_REACH = 70;
const ARROWS = {
  down: "M0-17V17M-15 3 0 18 15 3",
  up: "M0 17V-17M-15-3 0-18 15-3",
  left: "M17 0H-17M-3-15-18 0-3 15",
  right: "M-17 0H17M3-15 18 0 3 15",
  swap: "M-17-9H17L7-19M17 9H-17L-7 19",
};

function draw(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

function layOver(spot, [x, y, width, height], shift = 0) {
  setVariables(spot, { x: x + shift, y, width, height });
}

export class Hand {
  landings = [];

  // Each group is a fieldset of move buttons. No piece is in the grips of two of them.
  constructor(row, groups, { rings }) {
    this.row = row;
    this.svg = drawingOf(row);
    this.stage = this.svg.parentElement;
    this.showsRings = rings;
    this.rest = posesIn(this.svg);
    this.below = draw(this.svg, "g", {});
    this.svg.prepend(this.below);
    this.above = draw(this.svg, "g", { class: "landings" });
    this.grips = groups.flatMap((group) =>
      JSON.parse(group.dataset.grips).map((grip) => ({ ...grip, group })),
    );
    // Where boxes overlap, the narrower is on top.
    for (const grip of [...this.grips].sort((a, b) => b.box[2] - a.box[2])) {
      grip.spot = this.stage.appendChild(create("div", "spot"));
    }
    row.classList.add("touchable");
    this.redraw();
  }

  // Where the pieces are while the row is spread, with those in hand lifted a little.
  poses() {
    const poses = { ...this.rest, ...this.held?.spread };
    for (const size of this.held?.pieces ?? "") {
      const [x, y, angle] = poses[size];
      poses[size] = [x, y - (this.held.group.dataset.action === "SWAP" ? 0 : LIFT), angle];
    }
    return poses;
  }

  hold(grip) {
    if (grip === this.held) return;
    this.held = grip;
    this.redraw();
    slide(this.svg, this.poses());
  }

  redraw() {
    this.clear();
    const poses = this.poses();
    this.landings = (this.held?.landings ?? []).map((landing) => this.drawLanding(landing, poses));
    for (const grip of this.grips) {
      const [size] = grip.pieces;
      const shift = poses[size][0] - this.rest[size][0];
      layOver(grip.spot, grip.box, shift);
      // The other piece of a swap cannot be picked up: touching it makes the move.
      if (this.landings.some(({ partner }) => partner === grip.pieces))
        delete grip.spot.dataset.piece;
      else grip.spot.dataset.piece = grip.pieces;
      if (this.held ? grip === this.held : this.showsRings) {
        const [x, cy, rx] = grip.ring;
        draw(this.below, "ellipse", { class: "ring", cx: x + shift, cy, rx, ry: 15 });
      }
    }
    this.row.classList.toggle("holding", Boolean(this.held));
    if (this.held) this.fitToBoard(poses);
  }

  // A spread row may be wider than its place. It then slides, and at worst shrinks, onto the board.
  fitToBoard(poses) {
    const step = parseFloat(getComputedStyle(this.svg).width) / this.svg.viewBox.baseVal.width;
    const edges = [
      ...this.held.landings.flatMap(({ box: [x, , width] }) => [x, x + width]),
      ...Object.values(poses).flatMap(([x]) => [x - PIECE_REACH, x + PIECE_REACH]),
    ].map((x) => x * step);
    const [left, right] = [Math.min(...edges), Math.max(...edges)];
    const [row, board] = [this.row, this.row.parentElement].map((e) => e.getBoundingClientRect());
    const middle = row.left + row.width / 2;
    const zoom = Math.min(1, board.width / (right - left));
    const shift =
      Math.max(0, board.left - middle - zoom * left) +
      Math.min(0, board.right - middle - zoom * right);
    setVariables(this.stage, { zoom, shift: `${shift}px` });
  }

  // Where a pointer is, in the drawing's units, however the row has been slid, shrunk or flipped.
  pointAt({ clientX, clientY }) {
    const { left, top, bottom, width } = this.svg.getBoundingClientRect();
    const flipped = getComputedStyle(this.stage).transform !== "none";
    const pixels = [clientX - left, flipped ? bottom - clientY : clientY - top];
    return pixels.map((each) => Math.round((each * this.svg.viewBox.baseVal.width) / width));
  }

  drawLanding({ button: index, box, marker: y, arrow, ghost = {}, scale = 1, partner }, poses) {
    const button = this.held.group.elements[index];
    const x = box[0] + box[2] / 2;
    const picture = draw(this.below, "g", { class: "ghost" });
    for (const [size, [left, top, angle]] of Object.entries(ghost)) {
      draw(picture, "use", {
        href: `#${size}`,
        transform: `translate(${left} ${top})rotate(${angle})scale(${scale})`,
      });
    }
    if (partner && Math.abs(poses[partner][0] - x) > box[2] / 2) {
      draw(this.below, "path", { class: "leader", d: `M${x} ${y}H${poses[partner][0]}` });
    }
    const marker = draw(draw(this.above, "g", { transform: `translate(${x} ${y})` }), "g", {
      class: "marker",
    });
    draw(marker, "circle", { r: 41 });
    draw(marker, "path", { d: ARROWS[arrow] });
    const spot = this.stage.appendChild(create("div", "spot"));
    spot.dataset.landing = button.value;
    layOver(spot, box);
    return { spot, button, partner, lights: [picture, marker, button] };
  }

  // The landing that a touch on this element means, if any.
  landingOf(element) {
    const touched = this.gripOf(element)?.pieces;
    return this.landings.find(
      ({ spot, partner }) => spot === element || (partner && partner === touched),
    );
  }

  gripOf(element) {
    return this.grips.find(({ spot }) => spot === element);
  }

  highlight(landing) {
    for (const each of this.landings) {
      for (const light of each.lights) light.classList.toggle("over", each === landing);
    }
  }

  clear() {
    this.highlight();
    for (const { spot } of this.landings) spot.remove();
    this.below.replaceChildren();
    this.above.replaceChildren();
  }

  close() {
    this.clear();
    for (const element of [this.below, this.above, ...this.grips.map(({ spot }) => spot)])
      element.remove();
    this.row.classList.remove("touchable", "holding");
  }
}
