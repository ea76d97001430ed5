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

function showConnection(lost) {
  const banner = document.querySelector("#offline");
  if (banner) banner.hidden = !lost;
}

/** Calls `show(markup)` with each new version of a fragment. */
export function watch({ path, topics, version, show, every }) {
  let current = version ?? "";
  let askedAt = Date.now();
  let failing = false;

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
      failing = !newVersion;
      // The stream may have brought a newer one meanwhile.
      if (newVersion && response.status === 200 && asked === current) receive(markup, newVersion);
    } catch {
      failing = true;
    }
    clearTimeout(timer);
    showConnection(failing);
  }

  for (const topic of topics.split(" ")) {
    follow({ topic, path, version: () => current, show: receive, refresh });
  }
  setInterval(() => {
    const wait = every ?? POLL[isStreaming() && !failing ? "streaming" : "alone"];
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

  watch({ ...element().dataset, show, every });
}
