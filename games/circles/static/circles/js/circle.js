// Keeps a circle's page up to date: when the circle's version changes, fresh.js fetches the page.
import { announce } from "../../web/js/alerts.js";
import { follow } from "../../web/js/stream.js";

const POLL = 3000;

const board = () => document.querySelector("#scoreboard").dataset;
const lastLine = () => document.querySelector("#said li:last-child");
const mend = () => document.dispatchEvent(new Event("page:stale"));

let lastId = Number(lastLine()?.dataset.id ?? 0);

function announceNewLine() {
  const line = lastLine();
  if (!line || Number(line.dataset.id) <= lastId) return;
  lastId = Number(line.dataset.id);
  if (!("yours" in line.dataset)) announce(line.textContent.replace(/\s+/g, " ").trim());
}

follow({
  path: board().path,
  topics: board().topics,
  version: () => board().version,
  show: mend,
  interval: () => POLL,
  paused: () => document.hidden,
});
document.addEventListener("chat:sent", mend);
document.addEventListener("page:mended", announceNewLine);
