// Keeps a place in the queue while the page is in view, and goes to the table once paired.
import { follow } from "../../web/js/stream.js";

const KEEP_EVERY = 3000;
// Long enough to read who was found, and for a tap that is on its way to land on nothing.
const BEFORE_LEAVING = 900;

const queue = document.querySelector("#queue");
const status = queue.querySelector("[role=status]");
const { topic, path } = queue.dataset;
let leaving = false;

const version = () => queue.dataset.state;
const isOut = () => version() === "out";

function goToTable(found) {
  leaving = true;
  const cover = document.body.appendChild(found);
  cover.showModal();
  // The waiting page is left out of the history, as Back would only lead here again.
  const go = queue.matches(".queue-bar") ? "assign" : "replace";
  setTimeout(() => location[go](found.dataset.url), BEFORE_LEAVING);
}

function show(markup, state) {
  if (leaving || state === version()) return;
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  if (state === "paired") return goToTable(body.querySelector("dialog"));
  queue.dataset.state = state;
  status.replaceChildren(...body.childNodes);
}

async function keepPlace() {
  if (document.hidden || leaving || isOut()) return;
  const query = new URLSearchParams({ here: "on", version: version() });
  const answer = await fetch(`${path}?${query}`, { headers: { "HX-Request": "true" } }).catch(
    () => null,
  );
  queue.classList.toggle("offline", !answer?.ok);
  if (answer?.status === 200) show(await answer.text(), answer.headers.get("Live-Version"));
}

function stepAway() {
  if (!document.hidden || leaving || isOut()) return;
  fetch(`${path}?here=off`, { keepalive: true, headers: { "HX-Request": "true" } }).catch(() => {});
}

follow({ topic, path, version, show, refresh: keepPlace });
setInterval(keepPlace, KEEP_EVERY);
keepPlace();
document.addEventListener("visibilitychange", stepAway);
addEventListener("pageshow", ({ persisted }) => persisted && leaving && location.reload());
