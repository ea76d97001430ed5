// Keeps the table fresh: by an event stream when it can, and by polling when it cannot.
const live = document.querySelector("#live");
const table = () => document.querySelector("#table");

// HTTP/1.1 gives a browser six connections to a site, so only the latest used tabs hold a stream.
const MAX_STREAMS = 3;
const POLL = { visible: 2000, hidden: 6000, streaming: 30000 };
const RECONNECT = 10000;
// Logging in or out in another tab changes who is looking, but not the game's version. For a while
// after any sign of that, the page asks for the whole table.
const UNSURE = { waking: 1000, unseated: 15000 };

let stream, tabs, announced, connectedAt;
let askedAt = 0;
let unsureUntil = 0;
let seated = Boolean(table().dataset.you);
const newerTabs = new Set();
const me = Math.random();

function refresh() {
  // The answer to a move brings a fresh table anyway.
  if (table().querySelector(".htmx-request")) return;
  askedAt = Date.now();
  htmx.trigger(live, "refresh");
}

const behind = () => announced > Number(table().dataset.version);
const unsure = () => Date.now() < unsureUntil;
const doubt = (time) => (unsureUntil = Math.max(unsureUntil, Date.now() + time));

function connect() {
  stream?.close();
  connectedAt = Date.now();
  stream = new EventSource(live.dataset.events);
  stream.onmessage = ({ data }) => {
    announced = Number(data);
    if (behind()) refresh();
  };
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
  const wait = streaming ? POLL.streaming : POLL[document.visibilityState];
  if (Date.now() - askedAt >= wait) refresh();
  const closed = stream.readyState === EventSource.CLOSED;
  if (closed && newerTabs.size < MAX_STREAMS && Date.now() - connectedAt > RECONNECT) connect();
}

function wake() {
  if (document.hidden) return;
  takeStream();
  doubt(UNSURE.waking);
  refresh();
}

if (live) {
  askedAt = Date.now();
  takeStream();
  setInterval(tick, 500);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("focus", () => stream.readyState === EventSource.CLOSED && wake());
  addEventListener("pagehide", leave);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  live.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!unsure()) detail.parameters.version = table().dataset.version;
  });
  live.addEventListener("htmx:afterRequest", ({ detail }) => (live.hidden = Boolean(detail.successful)));
  document.addEventListener("htmx:afterSettle", () => {
    if (seated && !table().dataset.you) doubt(UNSURE.unseated);
    seated = Boolean(table().dataset.you);
    if (behind()) refresh();
  });
}
