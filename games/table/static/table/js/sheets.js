// The toolbar's sheets are <details>, and work with no script. This adds other ways in and out.
import { find, loadLater } from "./page.js";

const help = document.querySelector("#help");
let opener;
let demonstrating;

function close() {
  const sheet = document.querySelector(".sheet[open]");
  if (!sheet) return;
  sheet.open = false;
  (opener?.isConnected ? opener : sheet.querySelector("summary")).focus();
  opener = undefined;
}

function open(sheet, link) {
  opener = link;
  sheet.open = true;
  sheet.querySelector("[data-close]").focus();
}

// Plays the example of one face of the die, over and over.
async function explain(face) {
  const item = help.querySelector(`[data-face=${face}]`);
  // A wild roll is any of the others, so it shows them all.
  if (!item.querySelector(".demo")) return;
  help.classList.add("one-face");
  item.classList.add("asked");
  const { playExample } = (await loadLater(import("./demonstration.js"))) ?? {};
  if (!playExample || !item.matches(".asked")) return;
  clearInterval(demonstrating);
  playExample(item, face);
  demonstrating = setInterval(() => playExample(item, face), 2400);
}

// Under an opponent's die: what they did with it.
function recount(row) {
  const entry = !row.matches(".moving") && find(`.log [data-seat="${row.dataset.row}"] .entry`);
  const happened = help.querySelector(".happened");
  happened.className = `happened seat-${row.dataset.row}`;
  happened.replaceChildren(...(entry ? [entry.cloneNode(true)] : []));
}

help?.addEventListener("toggle", () => {
  if (help.open) return;
  clearInterval(demonstrating);
  help.classList.remove("one-face");
  help.querySelector(".happened").replaceChildren();
  help.querySelector(".asked")?.classList.remove("asked");
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
document.addEventListener("click", (event) => {
  const link = event.target.closest("a.dice, #unread");
  if (event.target.closest(".sheet [data-close]")) close();
  if (!link || !help) return;
  event.preventDefault();
  if (link.dataset.face) {
    explain(link.dataset.face);
    recount(link.closest(".row"));
  }
  open(link.dataset.face ? help : document.querySelector("#chat-sheet"), link);
});
