// The page's one event stream, on which the server pushes fragments: see docs/server.md.
// A follower has `topic`, `path` and `version()`, and these are called on it:
//   show(markup, version)   a fragment has arrived
//   refresh()               it must fetch the fragment itself
//   changedTo(version)      optional: this page's own request made that version
//   patch(version, data)    for a topic that has patches: only these `data-` attributes changed
//   wake()                  optional, in place of `refresh`: the tab is in use again
import { toHex } from "./kept.js";

// HTTP/1.1 gives a browser six connections to a site, so only the latest used tabs hold a stream.
const MAX_STREAMS = 3;
const RECONNECT = 10000;

export const pageId = toHex(crypto.getRandomValues(new Uint8Array(8)));

const followers = [];
const newerTabs = new Set();
let stream, tabs, connectedAt, connecting;
// Unpacking is asynchronous, and fragments must be shown in order.
let unpacking = Promise.resolve();

export const isStreaming = () => stream?.readyState === EventSource.OPEN;
const isClosed = () => stream?.readyState === EventSource.CLOSED;

function unpack(encoding, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const body = new Blob([bytes]).stream();
  const plain = encoding === "gzip" ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Response(plain).text();
}

function receive({ data }) {
  const [number, version, encoding, base64] = data.split(" ");
  const follower = followers[number];
  unpacking = unpacking
    .then(() => unpack(encoding, base64))
    .then((markup) => follower.show(markup, version))
    // Safari before 16.4 has no DecompressionStream.
    .catch(() => follower.refresh());
}

function receivePatch({ data }) {
  const [number, version, patch] = data.split(" ");
  const attributes = Object.fromEntries(new URLSearchParams(patch));
  unpacking = unpacking.then(() => followers[number].patch(version, attributes));
}

// Call it again whenever the browser's cookies may have changed: the stream keeps its first ones.
export function connect() {
  stream?.close();
  connectedAt = Date.now();
  const query = new URLSearchParams({ page: pageId });
  for (const { topic, path, version } of followers) {
    query.append("follow", `${topic} ${path} ${version()}`);
  }
  stream = new EventSource(`/live?${query}`);
  stream.onmessage = receive;
  stream.addEventListener("patch", receivePatch);
  stream.addEventListener("failed", ({ data }) => followers[data].refresh());
  stream.addEventListener("yours", ({ data }) => {
    const [number, version] = data.split(" ");
    followers[number].changedTo?.(version);
  });
  stream.onerror = () => document.dispatchEvent(new Event("stream:lost"));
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
  tabs.postMessage([pageId, true]);
  connect();
}

function leave() {
  stream?.close();
  tabs?.postMessage([pageId, false]);
  tabs = tabs?.close();
}

// A plain form leads to another page, so the server need not draw its result for this one too.
function pauseForSubmit({ defaultPrevented }) {
  if (defaultPrevented) return;
  stream?.close();
  connectedAt = Date.now();
}

export function wake() {
  if (document.hidden) return;
  takeStream();
  for (const follower of followers) (follower.wake ?? follower.refresh)();
}

function reconnectIfDue() {
  if (isClosed() && newerTabs.size < MAX_STREAMS && Date.now() - connectedAt > RECONNECT) connect();
}

export function follow(follower) {
  if (followers.push(follower) === 1) {
    setInterval(reconnectIfDue, 500);
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("focus", () => isClosed() && wake());
    addEventListener("submit", pauseForSubmit);
    addEventListener("pagehide", leave);
    addEventListener("pageshow", ({ persisted }) => persisted && wake());
  }
  // Followers that are added together share the first connection.
  clearTimeout(connecting);
  connecting = setTimeout(takeStream);
}
