// Keeps fragments of the page up to date. The server pushes them on the page's one event stream,
// and the page polls as well, since a stream can be refused or can die without closing.
import { toHex } from "./kept.js";

// HTTP/1.1 gives a browser six connections to a site, so only the latest used tabs hold a stream.
const MAX_STREAMS = 3;
const RECONNECT = 10000;
const TICK = 250;
const REQUEST_TIMEOUT = 8000;

export const pageId = toHex(crypto.getRandomValues(new Uint8Array(8)));

const followers = [];
// One for each topic of each follower. An event names one by its index.
const subscriptions = [];
const newerTabs = new Set();
let stream, tabs, connectedAt, connecting;
// Unpacking is asynchronous, and fragments must be shown in order.
let unpacking = Promise.resolve();

export const isStreaming = () => stream?.readyState === EventSource.OPEN;
const isClosed = () => stream?.readyState === EventSource.CLOSED;

class Follower {
  askedAt = Date.now();

  constructor(options) {
    Object.assign(this, options);
  }

  receive(markup, version) {
    this.changedTo?.(version);
    if (version !== String(this.version())) this.show(markup, version);
  }

  /** Fetches the fragment at once. */
  refresh() {
    if (this.paused?.()) return;
    this.askedAt = Date.now();
    this.request();
  }

  wake() {
    this.refresh();
  }

  poll() {
    if (Date.now() - this.askedAt >= this.interval(isStreaming())) this.refresh();
  }

  async request() {
    const asked = this.version();
    const here = this.isWaiting && !document.hidden ? { here: "on" } : {};
    const { response, markup } = await this.get({ ...here, version: asked });
    // A proxy's error page, or a redirect to the login, has no version.
    const version = response?.status === 200 && response.headers.get("Live-Version");
    // The stream may have brought a newer one meanwhile.
    if (version && asked === this.version()) this.show(markup, version);
    this.answered?.(response);
  }

  stepAway() {
    if (document.hidden && this.isWaiting?.()) this.get({ here: "off" }, { keepalive: true });
  }

  async get(query, options) {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), REQUEST_TIMEOUT);
    const request = { headers: { "HX-Request": "true" }, signal: timeout.signal, ...options };
    try {
      const response = await fetch(`${this.path}?${new URLSearchParams(query)}`, request);
      return { response, markup: await response.text() };
    } catch {
      return {};
    } finally {
      clearTimeout(timer);
    }
  }
}

function unpack(encoding, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const body = new Blob([bytes]).stream();
  const plain = encoding === "gzip" ? body.pipeThrough(new DecompressionStream("gzip")) : body;
  return new Response(plain).text();
}

function receive({ data }) {
  const [number, version, encoding, base64] = data.split(" ");
  const { follower } = subscriptions[number];
  unpacking = unpacking
    .then(() => unpack(encoding, base64))
    .then((markup) => follower.receive(markup, version))
    // Safari before 16.4 has no DecompressionStream.
    .catch(() => follower.refresh());
}

function receivePatch({ data }) {
  const [number, version, patch] = data.split(" ");
  const attributes = Object.fromEntries(new URLSearchParams(patch));
  unpacking = unpacking.then(() => subscriptions[number].follower.patch(version, attributes));
}

// Call it again whenever the browser's cookies may have changed: the stream keeps its first ones.
export function connect() {
  stream?.close();
  connectedAt = Date.now();
  const query = new URLSearchParams({ page: pageId });
  for (const { topic, follower } of subscriptions) {
    const reader = follower.reader ? ` ${follower.reader}` : "";
    query.append("follow", `${topic} ${follower.path} ${follower.version()}${reader}`);
    follower.reader = undefined; // It came with the first cookies.
  }
  stream = new EventSource(`/live?${query}`);
  stream.onmessage = receive;
  stream.addEventListener("patch", receivePatch);
  stream.addEventListener("failed", ({ data }) => subscriptions[data].follower.refresh());
  stream.addEventListener("yours", ({ data }) => {
    const [number, version] = data.split(" ");
    subscriptions[number].follower.changedTo?.(version);
  });
  stream.onerror = () => {
    for (const follower of followers) follower.streamLost?.();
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
  for (const follower of followers) follower.wake();
}

function tick() {
  if (isClosed() && newerTabs.size < MAX_STREAMS && Date.now() - connectedAt > RECONNECT) connect();
  for (const follower of followers) follower.poll();
}

function start() {
  setInterval(tick, TICK);
  document.addEventListener("visibilitychange", () => {
    for (const follower of followers) follower.stepAway();
    wake();
  });
  addEventListener("online", wake);
  addEventListener("focus", () => isClosed() && wake());
  addEventListener("storage", ({ key }) => key === "treehouse:reader" && wake());
  addEventListener("submit", pauseForSubmit);
  addEventListener("pagehide", leave);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
}

/**
 * Follows the live view at `path`, which changes with `topics` (with spaces between), and returns
 * the `Follower`. These options are required too:
 *   version()              the version that the page has
 *   show(markup, version)  another version has arrived, by stream or by poll
 *   interval(streaming)    the milliseconds between polls, or Infinity
 * These are optional:
 *   reader                 the page's key to fragments that are drawn for it with a change
 *   paused()               whether to make no request just now
 *   answered(response)     a poll is over. There is no response if it failed
 *   isWaiting()            whether the player waits for a game. With this option, the polls of a
 *                          page in view say `here=on`, and a waiting page says `here=off` as it hides
 *   changedTo(version)     the stream has told of a version, even one that the page has
 *   patch(version, data)   only these `data-` attributes have changed
 *   streamLost()           the stream has failed
 *   request(), wake()      replace the methods of `Follower`
 */
export function follow(options) {
  const follower = new Follower(options);
  if (followers.push(follower) === 1) start();
  for (const topic of options.topics.split(" ")) subscriptions.push({ topic, follower });
  // Followers that are added together share the first connection.
  clearTimeout(connecting);
  connecting = setTimeout(takeStream);
  return follower;
}
