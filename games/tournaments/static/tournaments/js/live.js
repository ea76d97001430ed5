// Keeps an element up to date: the server pushes it when it can, and else the page polls.
// The element names its view, its topics and its version in data attributes.
import { follow, isStreaming } from "../../web/js/stream.js";

const POLL = { streaming: 20000, alone: 3000 };
const NO_ANSWER = 8000;
// A finger that is down must lift from the thing that it landed on.
const AFTER_TOUCH = 400;

let heldUntil = 0;
addEventListener("pointerdown", () => {
  heldUntil = Date.now() + NO_ANSWER;
});
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => {
    heldUntil = Date.now() + AFTER_TOUCH;
  });
}

/** Shows the banner with this id, or none. */
function showTrouble(id) {
  for (const banner of document.querySelectorAll("#offline, #logged-out")) {
    banner.hidden = banner.id !== id;
  }
}

/** Calls `show(markup)` with each new version of a fragment. */
export function watch({ path, topics, version, show, every, isUrgent }) {
  let current = version ?? "";
  let askedAt = Date.now();
  let trouble = null;

  function receive(markup, newVersion) {
    if (newVersion === current) return;
    current = newVersion;
    show(markup);
  }

  async function refresh() {
    askedAt = Date.now();
    const asked = current;
    const request = new AbortController();
    const timer = setTimeout(() => request.abort(), NO_ANSWER);
    try {
      const options = { headers: { "HX-Request": "true" }, signal: request.signal };
      const response = await fetch(`${path}?version=${asked}`, options);
      // A proxy's error page, or the way to a login, is not the fragment.
      const newVersion = response.headers.get("Live-Version");
      const markup = await response.text();
      const sentToLogin = response.status === 403 && response.headers.has("HX-Redirect");
      if (newVersion) trouble = null;
      else trouble = sentToLogin ? "logged-out" : "offline";
      // The stream may have brought a newer one meanwhile.
      if (newVersion && response.status === 200 && asked === current) receive(markup, newVersion);
    } catch {
      trouble = "offline";
    }
    clearTimeout(timer);
    showTrouble(trouble);
  }

  for (const topic of topics.split(" ")) {
    follow({ topic, path, version: () => current, show: receive, refresh });
  }
  setInterval(() => {
    // A stream can die without closing, so it is not trusted when a fast clock may start.
    const trusted = isStreaming() && !trouble && !isUrgent?.();
    const wait = every ?? POLL[trusted ? "streaming" : "alone"];
    if (Date.now() - askedAt >= wait) refresh();
  }, 250);
}

export function keepFresh(id, { every, swapped } = {}) {
  const element = () => document.getElementById(id);
  let pending;

  function show(markup) {
    clearTimeout(pending);
    if (Date.now() < heldUntil) {
      pending = setTimeout(show, 100, markup);
      return;
    }
    htmx.swap(element(), markup, { swapStyle: "outerHTML" });
    swapped?.(element());
  }

  watch({ ...element().dataset, show, every, isUrgent: () => "awaitsTable" in element().dataset });
}
