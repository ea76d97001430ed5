// Keeps the table fresh: by an event stream when it can, and by polling when it cannot.
import { clockIsNearlyOut } from "./clock.js";
import { currentTable as table } from "./page.js";

// It fetches the table, and is shown as a banner while that fails.
const live = document.querySelector("#live");

// HTTP/1.1 gives a browser six connections to a site, so only the latest used tabs hold a stream.
const MAX_STREAMS = 3;
const POLL = { visible: 2000, hidden: 6000, streaming: 30000 };
const RECONNECT = 10000;
// A request that takes longer than this counts as a lost connection.
const NO_ANSWER = 3000;
// Logging in or out in another tab changes who is looking, but not the game's version. For a while
// after any sign of that, the page asks for the whole table.
const UNSURE = { waking: 1000, unseated: 15000 };

let stream, tabs, announced, connectedAt, overdue;
let askedAt = 0;
let unsureUntil = 0;
let seated = Boolean(table().dataset.you);
const newerTabs = new Set();
const me = Math.random();

function refresh() {
  // The answer to a move brings a fresh table anyway.
  if (table().querySelector("form.htmx-request")) return;
  askedAt = Date.now();
  htmx.trigger(live, "refresh");
}

const behind = () => announced > Number(table().dataset.version);
const unsure = () => Date.now() < unsureUntil;

function askForWholeTable(milliseconds) {
  unsureUntil = Math.max(unsureUntil, Date.now() + milliseconds);
}

function connect() {
  stream?.close();
  connectedAt = Date.now();
  stream = new EventSource(live.dataset.events);
  stream.onmessage = ({ data }) => {
    announced = Number(data);
    if (behind()) refresh();
  };
  // Find out at once whether the site is down, so that the clock stops.
  stream.onerror = () => Date.now() - askedAt >= POLL.visible && refresh();
}

function takeStream() {
  newerTabs.clear();
  if (!tabs) {
    tabs = new BroadcastChannel("treehouse-streams");
    tabs.onmessage = ({ data: [tab, streaming] }) => {
      newerTabs[streaming ? "add" : "delete"](tab);
      if (newerTabs.size >= MAX_STREAMS) stream.close();
    };
  }
  tabs.postMessage([me, true]);
  connect();
}

function leave() {
  stream.close();
  tabs.postMessage([me, false]);
  tabs = tabs.close();
}

function tick() {
  const streaming = stream.readyState === EventSource.OPEN && !behind() && !unsure() && live.hidden;
  const wait = streaming && !clockIsNearlyOut() ? POLL.streaming : POLL[document.visibilityState];
  if (Date.now() - askedAt >= wait) refresh();
  const closed = stream.readyState === EventSource.CLOSED;
  if (closed && newerTabs.size < MAX_STREAMS && Date.now() - connectedAt > RECONNECT) connect();
}

function wake() {
  if (document.hidden) return;
  takeStream();
  askForWholeTable(UNSURE.waking);
  refresh();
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

if (live) {
  askedAt = Date.now();
  takeStream();
  setInterval(tick, 500);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("focus", () => stream.readyState === EventSource.CLOSED && wake());
  addEventListener("pagehide", leave);
  addEventListener("pagehide", markStale);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  live.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!unsure()) detail.parameters.version = table().dataset.version;
  });
  live.addEventListener("htmx:beforeRequest", () => {
    overdue = setTimeout(showConnection, NO_ANSWER, true);
  });
  live.addEventListener("htmx:afterRequest", ({ detail }) => showConnection(!detail.successful));
  document.addEventListener("htmx:afterSettle", () => {
    if (seated && !table().dataset.you) askForWholeTable(UNSURE.unseated);
    seated = Boolean(table().dataset.you);
    if (behind()) refresh();
  });
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    markStale();
    // htmx is ready only once the document is.
    document.addEventListener("DOMContentLoaded", () => setTimeout(wake));
  }
}
