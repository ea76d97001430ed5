// The running clock. It stands still while the site cannot be reached, since downtime is free.
import { currentTable, find } from "./page.js";

const URGENT = 15;
// With less than this many seconds, no time is spent on telling turns.
const FAST = 60;
const HOUR = 3600;

// How far the server's time is ahead of this device's. The clock counts down to the server's
// deadline, so a table that was slow to arrive shows no time that the player does not have.
let ahead = Infinity;

// The table was drawn before now and, unless it was pushed, after `askedAt`. Within those bounds
// the estimate stays high, which leaves time for a move to travel.
export function setClock(askedAt = -Infinity) {
  const drawnAt = 1000 * currentTable().dataset.drawnAt;
  if (!drawnAt) return;
  ahead = Math.max(Math.min(ahead, drawnAt - askedAt), drawnAt - Date.now());
}

function secondsLeft() {
  const { deadline } = currentTable().dataset;
  if (!deadline || !find(".clock.running")) return Infinity;
  return Math.max(0, Math.floor(deadline - (Date.now() + ahead) / 1000));
}

setClock(
  Date.now() -
    performance.now() +
    (performance.getEntriesByType("navigation")[0]?.requestStart ?? 0),
);

export const clockIsFast = () => secondsLeft() <= FAST;
export const clockIsNearlyOut = () => secondsLeft() <= URGENT + 5;

// A screen that goes dark would lose a fast game on time. The browser lets go of a hidden page's lock.
let wakeLock;

function keepAwake() {
  const { fast, status, you } = currentTable().dataset;
  const playing = fast !== undefined && status === "playing" && you && !find(".own.departed");
  if (playing && !document.hidden) {
    // A phone that is saving its battery may refuse.
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => {});
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

keepAwake();
document.addEventListener("visibilitychange", keepAwake);
document.body.addEventListener("game:changed", keepAwake);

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
