// Moves that got no answer. Any open page of the site sends them again until one comes.
// Each names its turn, so the server plays it once however often it arrives.
import { say } from "./alerts.js";
import { currentSecret } from "./forms.js";
import { load, store } from "./storage.js";

const RETRY_MS = 3000;
const TIMEOUT_MS = 15000;

// The fields of each move by its address. These stand in where the browser refuses storage.
let inMemory = {};
let sending, nextTry;

const unsent = () => load("unsent") ?? inMemory;

function save(moves) {
  inMemory = moves;
  store("unsent", moves);
}

export function sendLater(path, fields) {
  save({ ...unsent(), [path]: fields });
  trySoon();
}

function trySoon() {
  clearTimeout(nextTry);
  nextTry = setTimeout(sendAll, RETRY_MS);
}

async function answerTo(path, fields) {
  const secret = currentSecret() ?? fields.csrfmiddlewaretoken;
  const body = new URLSearchParams({ ...fields, csrfmiddlewaretoken: secret });
  const request = { method: "POST", headers: { "HX-Request": "true" }, body };
  try {
    const answer = await fetch(path, { ...request, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
    if (answer.status >= 500 || [408, 429].includes(answer.status)) return null;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    if (answer.ok && page.querySelector("#table")) return { ok: true };
    // A success with no table is the way to the login, or else a Wi-Fi network's own page.
    if (answer.ok && !answer.headers.has("HX-Redirect")) return null;
    return { ok: false, reason: page.querySelector("#alert")?.textContent.trim() ?? "" };
  } catch {
    return null;
  }
}

async function sendAll() {
  if (sending) return;
  sending = true;
  for (const [path, fields] of Object.entries(unsent())) {
    const answer = await answerTo(path, fields);
    if (!answer) continue;
    const { [path]: kept, ...others } = unsent();
    if (kept?.turn === fields.turn) save(others);
    if (!answer.ok) say(`${document.querySelector(".toast").dataset.unplayed} ${answer.reason}`);
    document.dispatchEvent(new CustomEvent("move:answered", { detail: { path, ok: answer.ok } }));
    document.dispatchEvent(new Event("page:stale"));
  }
  sending = false;
  if (Object.keys(unsent()).length) trySoon();
}

addEventListener("online", sendAll);
sendAll();
