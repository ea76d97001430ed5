// Follows a part of a tournament, and shows a banner while the site cannot be reached.
import { follow } from "../../web/js/stream.js";

const POLL = { streaming: 20000, alone: 3000 };
// A finger that is down must lift from the thing that it landed on.
const AFTER_TOUCH = 400;
const LONGEST_TOUCH = 8000;

let heldUntil = 0;
addEventListener("pointerdown", () => {
  heldUntil = Date.now() + LONGEST_TOUCH;
});
for (const name of ["pointerup", "pointercancel"]) {
  addEventListener(name, () => {
    heldUntil = Date.now() + AFTER_TOUCH;
  });
}

/** The id of the banner that a poll's response calls for, or null. */
function troubleWith(response) {
  if (response?.headers.has("Live-Version")) return null;
  return response?.status === 403 && response.headers.has("HX-Redirect") ? "logged-out" : "offline";
}

/** Calls `show(markup)` with each new version of a fragment. */
export function watch({ path, topics, version = "", show, every, isUrgent }) {
  let current = version;
  let trouble = null;
  follow({
    topics,
    path,
    version: () => current,
    show(markup, newVersion) {
      current = newVersion;
      show(markup);
    },
    interval(streaming) {
      // A stream can die without closing, so it is not trusted when a fast clock may start.
      return every ?? POLL[streaming && !trouble && !isUrgent() ? "streaming" : "alone"];
    },
    answered(response) {
      trouble = troubleWith(response);
      for (const banner of document.querySelectorAll("#offline, #logged-out")) {
        banner.hidden = banner.id !== trouble;
      }
    },
  });
}

/** The element names its view, its topics and its version in data attributes. */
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
