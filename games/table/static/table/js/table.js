// The entry point. It decides whether an answer replaces the table, and what has happened if so.
import { dismiss, offeringRetry } from "../../web/js/alerts.js";
import { catchUp, lastSeenTurn, present } from "./arrival.js";
import { armTable, forgetShown, takeBack } from "./choosing.js";
import "./live.js";
import { gotNoAnswer } from "./no-signal.js";
import { currentTable } from "./page.js";
import { readOut } from "./reading.js";
import "./replay.js";
import "./sheets.js";
import { showAddress } from "./tab.js";
import { entriesAfter, skipTelling, turnOf } from "./telling.js";
import { coverDie } from "./throwing.js";
import "./whereabouts.js";

const live = document.querySelector("#live");
// What is known of the table that is being replaced.
let leaving;

// Chat changes a game's version too. That must not knock a piece out of the player's hand.
const drawnVersion = ({ dataset }) => dataset.version - dataset.chat;
const changed = () => document.body.dispatchEvent(new Event("game:changed"));
const reversed = ({ row, motion }) => ({
  row,
  motion: { ...motion, from: motion.to, to: motion.from },
});

function refreshIsNeeded({ target, serverResponse }) {
  const old = currentTable();
  if (target !== old || old.querySelector(".offer.htmx-request, .hint.htmx-request")) return false;
  const next = new DOMParser().parseFromString(serverResponse, "text/html").querySelector("#table");
  if (drawnVersion(old) !== drawnVersion(next) || old.dataset.you !== next.dataset.you) return true;
  Object.assign(old.dataset, { version: next.dataset.version, chat: next.dataset.chat });
  changed();
  return false;
}

function beforeSwap({ detail }) {
  if (detail.target.id !== "table" || !detail.shouldSwap) return;
  const refreshing = detail.requestConfig.elt === live;
  if (refreshing) detail.shouldSwap = refreshIsNeeded(detail);
  if (!detail.shouldSwap) return;
  const old = currentTable();
  skipTelling();
  const focused = old.contains(document.activeElement) && document.activeElement;
  leaving = {
    old,
    accepted: !refreshing && detail.xhr.status === 200,
    own: forgetShown(),
    focused,
  };
}

// The turns to show, given the log's new entries and the player's own move, if one was sent.
function turnsSince({ old, accepted, own }, entries, news) {
  const turns = entries.map(turnOf);
  if (own && accepted) return [{ ...turns[0], faces: [], ...own }, ...turns.slice(1)];
  if (own && !news) return [reversed({ row: own.row, motion: { ...own.motion, action: "" } })];
  const { turn } = currentTable().dataset;
  if (old.dataset.turn - turn !== 1) return accepted && live ? turns.slice(1) : turns;
  return entriesAfter(old, turn)
    .map(turnOf)
    .filter(({ motion }) => motion)
    .map(reversed);
}

function afterSwap() {
  const table = currentTable();
  if (!leaving || leaving.old === table) return;
  const left = leaving;
  leaving = undefined;
  const [was, now] = [left.old.dataset, table.dataset];
  const news = now.turn !== was.turn || now.status !== was.status || now.address !== was.address;
  // After Back, the old table may be behind what this browser has already shown.
  const shown = Math.max(was.turn, left.old.matches(".stale") ? (lastSeenTurn() ?? 0) : 0);
  const hasLog = live || "tells" in now || now.turn - was.turn === 1;
  const entries = hasLog ? entriesAfter(table, shown) : [];
  if (news && offeringRetry()) dismiss();
  coverDie();
  showAddress();
  armTable();
  if (news || now.status === "waiting") readOut(entries);
  present(turnsSince(left, entries, news), { before: left.old, news, focused: left.focused });
  changed();
}

document.addEventListener("htmx:beforeSwap", beforeSwap);
document.addEventListener("htmx:afterSwap", afterSwap);
// The form is still on the page after its request, so the move was not answered with a table.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.elt.matches("#table .offer") && !gotNoAnswer(detail)) takeBack();
});
document.addEventListener("visibilitychange", () => live && !document.hidden && catchUp());

coverDie();
showAddress();
armTable();
catchUp();
