// The chat in the table's sheet. It asks for lines only when the table's count of changes
// to the chat has risen, the sheet opens, or the tab wakes.
import { announce } from "../../web/js/alerts.js";
import { load, store } from "../../web/js/storage.js";
import "./saying.js";

const LINES_REMEMBERED = 100;

const chat = document.querySelector("#chat");
const list = chat.querySelector("ol");
const form = chat.querySelector(".say");
const sheet = document.querySelector("#chat-sheet");
const badge = document.querySelector("#chat-count");
const bubble = document.querySelector("#unread");

const table = () => document.querySelector("#table").dataset;
const isYours = (line) => "yours" in line.dataset;
const spoken = (line) => line.textContent.replace(/\s+/g, " ").trim();

// Messages that were there when the page loaded are not announced.
let announcing = table().chat === "0";
let fetchedCount = 0;
let queue = Promise.resolve();
let lastOffer;
// What was read out for each line, which must go if the line does.
const announcements = new WeakMap();

// The ids of the last lines read. The site keeps that too, but only for people who play again.
const lastRead = () => load("lines-read") ?? [];
const BUBBLE_MILLISECONDS = 6000;
let hidingBubble;

function markRead({ dataset }) {
  store("lines-read", [...new Set([...lastRead(), dataset.id])].slice(-LINES_REMEMBERED));
  dataset.read = "";
}

function showUnread() {
  const lines = [...list.children];
  if (sheet.open && lines.length) markRead(lines.at(-1));
  const read = lastRead();
  const isRead = ({ dataset }) => "read" in dataset || read.includes(dataset.id);
  const unread = lines.slice(lines.map(isRead).lastIndexOf(true) + 1).filter((l) => !isYours(l));
  badge.hidden = !unread.length;
  bubble.hidden = !unread.length;
  badge.textContent = unread.length;
  bubble.replaceChildren(...unread.slice(-1).map(preview));
  // The bubble covers a player's clock, so it does not stay. The badge keeps the count.
  clearTimeout(hidingBubble);
  hidingBubble = setTimeout(() => {
    bubble.hidden = true;
  }, BUBBLE_MILLISECONDS);
}

function preview(line) {
  const words = document.createElement("bdi");
  words.textContent = line.querySelector(".words").textContent;
  // With three or more players, the bubble must say who wrote.
  if (document.querySelector("#table [data-row='3']")) {
    const sender = document.createElement("bdi");
    sender.textContent = spoken(line.querySelector(".who"));
    words.prepend(sender, ": ");
  }
  return words;
}

function dropAllBut(ids) {
  for (const line of [...list.children].filter(({ dataset }) => !ids.includes(dataset.id))) {
    announcements.get(line)?.remove();
    line.remove();
  }
}

async function fetchLines(anyway) {
  const count = Number(table().chat);
  if (count <= fetchedCount && !anyway) return;
  const since = list.lastElementChild?.dataset.id ?? 0;
  const read = sheet.open && !document.hidden ? "on" : "off";
  const response = await fetch(`${form.action}lines/?since=${since}&read=${read}`, {
    headers: { "HX-Request": "true" },
  });
  if (!response.ok) return;
  const ids = response.headers.get("Chat-Lines");
  if (ids === null) return; // It is the way to a login.
  dropAllBut(ids.split(" "));
  const known = list.children.length;
  list.insertAdjacentHTML("beforeend", await response.text());
  fetchedCount = count;
  for (const line of [...list.children].slice(known)) {
    if (announcing && !isYours(line) && !("read" in line.dataset))
      announcements.set(line, announce(spoken(line)));
  }
  announcing = true;
  showUnread();
}

function update(anyway) {
  const { you, status, turn } = table();
  const hasBegun = status === "playing" || turn !== "0";
  chat.hidden = !you || !(hasBegun || "open" in chat.dataset);
  // After a failure, the next change tries again.
  if (!chat.hidden) queue = queue.then(() => fetchLines(anyway)).catch(() => {});
}

function announceRematchOffer() {
  const element = document.querySelector("#rematch-offer");
  const offer = element && spoken(element);
  if (offer && offer !== lastOffer) announce(offer);
  lastOffer = offer;
}

document.addEventListener("chat:sent", () => {
  list.parentElement.scrollTop = 0;
  update(true);
});
sheet.addEventListener("toggle", () => {
  showUnread();
  if (sheet.open) update(true);
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && list.children.length) update(true);
});
document.body.addEventListener("game:changed", () => {
  announceRematchOffer();
  update();
});
update();
