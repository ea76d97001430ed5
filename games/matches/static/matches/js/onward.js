// After a game of a match, gives the reader time to see its result and then opens the next game.
import { load, store } from "../../web/js/storage.js";

const DRAFT = "match-draft";

const table = () => document.querySelector("#table");
const chatField = document.querySelector("#chat [name=text]");
const chatSheet = document.querySelector("#chat-sheet");

let left;
let tickedAt = Date.now();
let staying = false;

function carryChatOn() {
  if (!chatField || !(chatField.value || chatSheet.open)) return;
  store(DRAFT, { text: chatField.value, open: chatSheet.open }, "sessionStorage");
}

function restoreChat() {
  const draft = load(DRAFT, "sessionStorage");
  store(DRAFT, null, "sessionStorage");
  if (!draft || !chatField) return;
  chatField.value = draft.text;
  chatSheet.open = draft.open;
  if (draft.open) chatField.focus();
}

function showCount(link) {
  link.querySelector(".seconds").textContent = staying ? "" : Math.max(1, Math.ceil(left));
  document.querySelector("#stay").hidden = staying;
}

function tick() {
  // Measured, because a tab in the background may get only one tick a minute.
  const passed = (Date.now() - tickedAt) / 1000;
  tickedAt = Date.now();
  const link = document.querySelector("#onward");
  if (!link) return;
  left ??= Number(link.dataset.seconds);
  // An open sheet is being read or typed in. Only a clock that is about to run comes before that.
  const busy = document.querySelector(".sheet[open]") && !("hurried" in link.dataset);
  const offline = !document.querySelector("#live").hidden;
  if (!(staying || busy || offline || table().matches(".telling"))) left -= passed;
  showCount(link);
  if (left > 0 || staying) return;
  staying = true;
  carryChatOn();
  // Not `assign`: Back would lead to this page, and so forward again.
  location.replace(link.href);
}

document.addEventListener("click", ({ target }) => {
  const link = document.querySelector("#onward");
  if (target.closest("#onward")) carryChatOn();
  // Whoever follows any link of the end card has chosen for themselves, also after Back.
  if (!link || !target.closest("#stay, .end a")) return;
  staying = true;
  showCount(link);
});

restoreChat();
setInterval(tick, 250);
