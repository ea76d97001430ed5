// Keeps a place in the queue while the page is in view, and goes to the table once paired.
import { follow } from "../../web/js/stream.js";

const KEEP_EVERY = 3000;
// Long enough to read who was found, and for a tap that is on its way to land on nothing.
const BEFORE_LEAVING = 900;

const queue = document.querySelector("#queue");
const status = queue.querySelector("[role=status]");
let leaving = false;

const version = () => queue.dataset.state;
const isWaiting = () => !leaving && version() !== "out";

function goToTable(found) {
  leaving = true;
  const cover = document.body.appendChild(found);
  cover.showModal();
  // The waiting page is left out of the history, as Back would only lead here again.
  const go = queue.matches(".queue-bar") ? "assign" : "replace";
  setTimeout(() => location[go](found.dataset.url), BEFORE_LEAVING);
}

function show(markup, state) {
  if (leaving) return;
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  if (state === "paired") return goToTable(body.querySelector("dialog"));
  queue.dataset.state = state;
  status.replaceChildren(...body.childNodes);
}

follow({
  topics: queue.dataset.topic,
  path: queue.dataset.path,
  version,
  show,
  isWaiting,
  interval: () => KEEP_EVERY,
  paused: () => document.hidden || !isWaiting(),
  answered: (response) => queue.classList.toggle("offline", !response?.ok),
}).refresh();
addEventListener("pageshow", ({ persisted }) => persisted && leaving && location.reload());
