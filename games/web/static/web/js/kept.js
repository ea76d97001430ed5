// This browser's part in the dice: it makes a nonce, and keeps that and the commitment it saw.
import { load, store } from "./storage.js";

export const kept = (game) => load(`dice:${game}`) ?? {};

export const toHex = (buffer) =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

const newNonce = () => toHex(crypto.getRandomValues(new Uint8Array(16)));

// A new game has no address yet when its nonce is sent, so the nonce waits for the next table.
// The queue's waits for the table that the queue leads to, as other games may come between.
function keep() {
  const sent = load("sent", "sessionStorage");
  store("sent", null, "sessionStorage");
  const fromQueue = document.querySelector("meta[name=from-queue]");
  if (fromQueue) keepQueued(fromQueue);
  else if (!document.querySelector("#queue:not([data-state=out])")) store("queued", null);
  const { game, commitment, you, status } = document.querySelector("#table")?.dataset ?? {};
  if (!commitment || status === "finished") return;
  const mine = sent && you && !fromQueue ? { nonce: sent } : {};
  // The first commitment stays, since one that changes later is the thing to catch.
  // A new nonce replaces the old, as a player may leave and join again.
  store(`dice:${game}`, { commitment, ...kept(game), ...mine });
}

function keepQueued(fromQueue) {
  const [game, nonce] = [fromQueue.content, load("queued")];
  fromQueue.remove();
  store("queued", null);
  if (nonce) store(`dice:${game}`, { nonce, ...kept(game) });
}

function fillNonce({ target }) {
  const field = target.elements.nonce;
  if (!field) return;
  if ("queue" in field.dataset) {
    // A place in the queue keeps its first nonce, so every tap sends that one.
    field.value = load("queued") ?? (field.value || newNonce());
    store("queued", field.value);
  } else {
    field.value ||= newNonce();
    store("sent", field.value, "sessionStorage");
  }
}

document.addEventListener("submit", fillNonce, true);
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  if (detail.requestConfig?.verb === "post") keep();
});
addEventListener("pageshow", () => {
  for (const field of document.getElementsByName("nonce")) field.value = "";
});
keep();
