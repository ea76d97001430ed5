// Follows the table. It is fetched through htmx, so that the table's other scripts see each swap.
import { connect, follow, isStreaming, pageId, wake } from "../../web/js/stream.js";
import { clockIsNearlyOut, setClock } from "./clock.js";
import { currentTable as table } from "./page.js";

// It fetches the table, and is shown as a banner while that fails.
const live = document.querySelector("#live");

const POLL = { visible: 2000, hidden: 6000, streaming: 30000, fast: 3000 };
// A request that takes longer than this counts as a lost connection.
const NO_ANSWER = 3000;
// Logging in or out in another tab changes who is looking, but not the game's version. For a while
// after any sign of that, the page asks for the whole table.
const UNSURE = { waking: 1000, unseated: 15000 };

let follower, announced, overdue, doubting;
const sentAt = new WeakMap();
let unsureUntil = 0;
let seated = Boolean(table().dataset.you);

const version = () => Number(table().dataset.version);
const behind = () => announced > version();
const unsure = () => Date.now() < unsureUntil;
// Its answer brings a fresh table anyway.
const formIsOnItsWay = () => table().querySelector("form.htmx-request");

function askForWholeTable(milliseconds) {
  unsureUntil = Math.max(unsureUntil, Date.now() + milliseconds);
}

function changedTo(newVersion) {
  announced = Number(newVersion);
}

// A pushed table goes through the same events as one that was fetched.
function show(markup) {
  if (!behind() || formIsOnItsWay()) return;
  if (seated && /id="table"[^>]* data-you=""/.test(markup)) {
    // The stream was opened with cookies that no longer hold the seat.
    connect();
    follower.refresh();
    return;
  }
  const request = { requestConfig: { elt: live, verb: "get" }, xhr: { status: 200 } };
  const detail = { ...request, target: table(), shouldSwap: true, serverResponse: markup };
  htmx.trigger(table(), "htmx:beforeSwap", detail);
  if (detail.shouldSwap) {
    htmx.swap(table(), markup, { swapStyle: "outerHTML" }, { eventInfo: detail });
  }
  follower.askedAt = Date.now();
  showConnection(false);
}

function patch(newVersion, attributes) {
  changedTo(newVersion);
  if (announced === version() + 1) {
    Object.assign(table().dataset, attributes, { version: newVersion });
    document.body.dispatchEvent(new Event("game:changed"));
  } else if (behind()) {
    follower.refresh();
  }
}

function interval(streaming) {
  const trusted = streaming && !behind() && !unsure() && live.hidden && !clockIsNearlyOut();
  const wait = trusted ? POLL.streaming : POLL[document.visibilityState];
  // A stream can die without closing, and a fast clock leaves no time to find that out later.
  return seated && "fast" in table().dataset ? Math.min(wait, POLL.fast) : wait;
}

// Find out at once whether the site is down, so that the clock stops.
function streamLost() {
  if (Date.now() - follower.askedAt >= POLL.visible) follower.refresh();
}

// A poll has brought a version. If the stream does not announce it too, the stream is dead.
function doubtStream(polled) {
  clearTimeout(doubting);
  doubting = setTimeout(() => isStreaming() && !(announced >= polled) && connect(), NO_ANSWER);
}

function afterPoll({ detail }) {
  showConnection(!detail.successful);
  const language = detail.xhr.status === 200 && detail.xhr.getResponseHeader("Content-Language");
  // It was changed in another tab, and the toolbar lies outside the table.
  if (language && language !== document.documentElement.lang) location.reload();
  const asked = detail.requestConfig.parameters.version;
  if (asked !== undefined && detail.xhr.status === 200) {
    doubtStream(Number(detail.xhr.getResponseHeader("Live-Version")));
  }
}

function refreshWhole() {
  askForWholeTable(UNSURE.waking);
  follower.refresh();
}

// Back shows the page as it was left. It is dimmed, and takes no move, until the site has answered.
function markStale() {
  table().classList.add("stale");
}

function showConnection(lost) {
  clearTimeout(overdue);
  live.hidden = !lost;
  if (!lost) table().classList.remove("stale");
}

function afterSettle() {
  const wasSeated = seated;
  seated = Boolean(table().dataset.you);
  if (wasSeated && !seated) askForWholeTable(UNSURE.unseated);
  if (wasSeated !== seated) connect();
  if (behind()) follower.refresh();
}

if (live) {
  const [topics, path, reader] = live.dataset.follow.split(" ");
  follower = follow({
    topics,
    path,
    reader,
    version,
    show,
    interval,
    patch,
    changedTo,
    streamLost,
    paused: formIsOnItsWay,
    request: () => htmx.trigger(live, "refresh"),
    wake: refreshWhole,
  });
  addEventListener("pagehide", markStale);
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt === live && !unsure()) detail.parameters.version = version();
    if (detail.elt.closest("#table .offer")) detail.headers["Live-Page"] = pageId;
  });
  live.addEventListener("htmx:beforeRequest", () => {
    overdue = setTimeout(showConnection, NO_ANSWER, true);
  });
  live.addEventListener("htmx:afterRequest", afterPoll);
  document.addEventListener("htmx:beforeSend", ({ detail }) => sentAt.set(detail.xhr, Date.now()));
  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (detail.target?.id === "table") setClock(sentAt.get(detail.xhr));
  });
  document.addEventListener("htmx:afterSettle", afterSettle);
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    markStale();
    // htmx is ready only once the document is.
    document.addEventListener("DOMContentLoaded", () => setTimeout(wake));
  }
}
