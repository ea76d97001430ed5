// Moving by touch. The server says what can be picked up and where it lands; this only draws it.
import { pieces, place, posesIn, size, slide } from "./motion.js";

const DRAG_FROM = 10; // px
let hands = [];

function draw(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

export function rowFor(group) {
  const table = group.closest("#table");
  const key = group.dataset.target === "house" ? "house" : table.dataset.toMove;
  return table.querySelector(`[data-row="${key}"]`);
}

// One action on one row.
class Hand {
  constructor(group, beforeTouch) {
    this.row = rowFor(group);
    this.svg = this.row.querySelector("svg");
    this.buttons = group.querySelectorAll("button");
    this.grips = JSON.parse(group.dataset.grips);
    this.rest = posesIn(this.svg);
    this.layer = draw(this.svg, "g", {});
    this.row.classList.add("touchable");
    this.svg.onpointerdown = (event) => this.press(event, beforeTouch);
    this.svg.onpointermove = (event) => this.drag(event);
    this.svg.onpointerup = this.svg.onpointercancel = (event) => this.release(event);
    this.show();
  }

  hold(grip) {
    if (grip === this.held) return;
    this.held = grip;
    this.show();
    slide(this.svg, this.poses());
  }

  poses() {
    const slid = this.held?.[2] ?? {};
    const entries = Object.entries(this.rest);
    return Object.fromEntries(entries.map(([name, [x, ...rest]]) => [name, [slid[name] ?? x, ...rest]]));
  }

  show() {
    const [taken = "", , , landings = []] = this.held ?? [];
    const poses = this.poses();
    this.layer.replaceChildren();
    const boxes = this.grips.map((grip) => {
      const [[name], [x, ...rest]] = grip;
      const box = [x + poses[name][0] - this.rest[name][0], ...rest];
      return { box, grip, attributes: { class: "touch", "data-pieces": grip[0] } };
    });
    for (const [index, box, ghostPoses, scale] of landings) {
      const button = this.buttons[index];
      const ghost = draw(this.layer, "g", { class: "ghost" });
      for (const [name, [x, y, angle]] of Object.entries(ghostPoses)) {
        const transform = `translate(${x} ${y})rotate(${angle})scale(${scale})`;
        draw(ghost, "use", { href: `#${name}`, transform });
      }
      const cy = ghostPoses[taken[0]]?.[1];
      if (cy) draw(ghost, "circle", { cx: box[0] + box[2] / 2, cy, r: 14 });
      boxes.push({ box, button, ghost, attributes: { class: "touch landing", "data-move": button.value } });
    }
    // Where boxes overlap, the narrower wins.
    for (const spot of boxes.sort((a, b) => b.box[2] - a.box[2])) {
      const [x, y, width, height] = spot.box;
      draw(this.layer, "rect", { x, y, width, height, ...spot.attributes }).spot = spot;
    }
    this.mark(this.grips.map(([names]) => names).join(""), taken);
  }

  mark(movable, taken) {
    this.row.classList.toggle("holding", taken !== "");
    for (const piece of pieces(this.svg)) {
      piece.classList.toggle("movable", movable.includes(size(piece)));
      piece.classList.toggle("held", taken.includes(size(piece)));
    }
  }

  press(event, beforeTouch) {
    const { spot } = event.target;
    if (!spot || event.button || !event.isPrimary) return;
    event.stopPropagation();
    beforeTouch();
    this.svg.setPointerCapture(event.pointerId);
    this.pressed = { spot, x: event.clientX, y: event.clientY, again: spot.grip === this.held };
    if (spot.grip) for (const hand of hands) hand.hold(hand === this ? spot.grip : undefined);
  }

  landingAt({ clientX, clientY }) {
    const element = document.elementFromPoint(clientX, clientY);
    return this.layer.contains(element) && element.spot?.button ? element.spot : undefined;
  }

  drag(event) {
    const { pressed } = this;
    if (!pressed?.spot.grip || !this.held) return;
    const [dx, dy] = [event.clientX - pressed.x, event.clientY - pressed.y];
    if (!(pressed.dragging ||= Math.hypot(dx, dy) > DRAG_FROM)) return;
    const [poses, scale] = [this.poses(), this.svg.getScreenCTM().a];
    for (const name of this.held[0]) {
      const [x, y, angle] = pressed.again ? poses[name] : this.rest[name];
      poses[name] = [Math.round(x + dx / scale), Math.round(y + dy / scale), angle];
    }
    place(this.svg, poses);
    const over = this.landingAt(event)?.ghost;
    for (const ghost of this.layer.children) ghost.classList.toggle("over", ghost === over);
  }

  release(event) {
    const { spot, dragging, again } = this.pressed ?? {};
    this.pressed = undefined;
    if (!spot) return;
    const landing = event.type === "pointerup" && this.landingAt(event);
    if (landing && (dragging || landing === spot)) {
      landing.button.dropped = dragging;
      landing.button.click();
    } else if (dragging) slide(this.svg, this.poses());
    else if (again) this.hold(undefined);
  }

  close() {
    this.layer.remove();
    this.mark("", "");
    this.row.classList.remove("touchable");
    this.svg.onpointerdown = this.svg.onpointermove = this.svg.onpointerup = null;
  }
}

export function putDown() {
  for (const hand of hands) hand.hold(undefined);
}

export function disarm() {
  for (const hand of hands.splice(0)) hand.close();
}

// Makes the pieces of these groups of move buttons touchable.
export function arm(groups, beforeTouch) {
  disarm();
  hands = groups.map((group) => new Hand(group, beforeTouch));
}

document.addEventListener("pointerdown", putDown);
document.addEventListener("keydown", ({ key }) => key === "Escape" && putDown());
