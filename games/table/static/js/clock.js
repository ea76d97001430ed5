// The running clock. It stands still while the site cannot be reached, since downtime is free.
import { find } from "./page.js";

const URGENT = 15;
// With less than this many seconds, no time is spent on telling turns.
const FAST = 60;
const HOUR = 3600;

let startedAt = Date.now();

export function restartClock() {
  startedAt = Date.now();
}

function secondsLeft() {
  const clock = find(".clock.running");
  return clock
    ? Math.max(0, clock.dataset.left - Math.floor((Date.now() - startedAt) / 1000))
    : Infinity;
}

export const clockIsFast = () => secondsLeft() <= FAST;
export const clockIsNearlyOut = () => secondsLeft() <= URGENT + 5;

setInterval(() => {
  const clock = find(".clock.running");
  if (!clock) return;
  const stopped = !document.querySelector("#live").hidden;
  const left = secondsLeft();
  clock.classList.toggle("stopped", stopped);
  clock.classList.toggle("urgent", !stopped && left < URGENT);
  if (stopped || left >= HOUR) return;
  clock.querySelector(".time").textContent =
    `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
}, 250);
