// What happens when a table arrives: on loading the page, and at every swap.
import { announce, dismiss, offeringRetry } from "../../web/js/alerts.js";
import { armTable, forgetShown, takeBack } from "./choosing.js";
import "./live.js";
import { DURATION, calm, celebrate, tumble } from "./motion.js";
import { entriesAfter, playBack, reversed, skip, stepsOf } from "./playback.js";
import { sound } from "./settings.js";
import { load, store } from "../../web/js/storage.js";

// A new table ignores taps for this long, since they were aimed at the old one.
const GUARD = 400;
const GAMES_REMEMBERED = 100;

const live = document.querySelector("#live");
const current = () => document.querySelector("#table");
const words = (element) => element.textContent.replace(/\s+/g, " ").trim();
const yourTurn = (table) => Boolean(table.querySelector(".moves"));
let arrivedAt = Date.now();
let leaving, guarding, fingerDown;

function showInTab(table) {
  const { game, turn, waiting, address } = table.dataset;
  if (address) history.replaceState(null, "", address);
  if (!game) return;
  const mark = yourTurn(table) ? "● " : "";
  document.title = `${mark}${words(table.querySelector("#prompt"))} · Treehouse`;
  const count = document.querySelector("#waiting");
  count.hidden = waiting === "0";
  count.lastElementChild.textContent = waiting;
  if (!live) return;
  document.querySelector("link[rel=icon]").href = live.dataset[mark ? "turnIcon" : "icon"];
  if (document.hidden) return;
  const others = Object.entries(load("seen") ?? {}).filter(([id]) => id !== game);
  store("seen", Object.fromEntries([...others.slice(-GAMES_REMEMBERED), [game, Number(turn)]]));
}

async function perform(table, steps, news) {
  if (news) tumble(table.querySelector(".die"));
  if (steps.length && !calm()) await playBack(table, steps);
  else if (steps.length) sound("move");
  if (!news || !table.isConnected) return;
  if (yourTurn(table)) sound("turn");
  if (table.querySelector("[data-celebrate]")) sound("win"), celebrate(table.querySelector(".board"));
}

function catchUp(table) {
  const { game, seen, you } = table.dataset;
  const remembered = live ? load("seen")?.[game] : undefined;
  const since = you ? Math.max(seen, remembered ?? 0) : (remembered ?? seen);
  const missed = document.hidden ? [] : entriesAfter(table, since);
  showInTab(table);
  perform(table, stepsOf(missed), missed.length > 0);
}

function tell(table, entries) {
  const rows = yourTurn(table) ? table.querySelectorAll(".middle p, .near p") : [];
  const prompt = ["#prompt", ".die", ".says p"].flatMap((part) => table.querySelector(part) ?? []);
  const told = [...entries.map((entry) => entry.querySelector("span")), ...prompt, ...rows];
  announce(told.map((part) => words(part).replace(/[^.!?]$/, "$&.")).join(" "));
}

function guard() {
  clearTimeout(guarding);
  current().classList.add("guarded");
  guarding = setTimeout(() => (fingerDown ? guard() : current().classList.remove("guarded")), GUARD);
}

function keepFocus(table, focused) {
  if (!focused || table.contains(document.activeElement)) return;
  const same = [...table.querySelectorAll("a")].find((link) => link.href === focused.href);
  (same ?? table.querySelector("#prompt")).focus({ preventScroll: true });
}

// On one device the next player's row comes to the front, once the move has been seen.
function turnTable(table, places) {
  for (const row of calm() ? [] : table.querySelectorAll("[data-row]")) {
    const [was, now] = [places[row.dataset.row], middle(row)];
    const translate = [`${was[0] - now[0]}px ${was[1] - now[1]}px`, "0 0"];
    row.animate({ translate }, { delay: DURATION, duration: 350, easing: "ease", fill: "backwards" });
  }
}

const middle = (row) => [row.offsetLeft + row.offsetWidth / 2, row.offsetTop];

// Chat changes a game's version too. That must not knock a piece out of the player's hand.
const drawnVersion = ({ dataset }) => dataset.version - dataset.chat;

const changed = () => document.body.dispatchEvent(new Event("game:changed"));

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "table" || !detail.shouldSwap) return;
  const old = current();
  const parsed = new DOMParser().parseFromString(detail.serverResponse, "text/html");
  const next = parsed.querySelector("#table");
  if (detail.requestConfig.elt === live) {
    const overtaken = detail.target !== old || old.querySelector(".htmx-request");
    const same = drawnVersion(old) === drawnVersion(next) && old.dataset.you === next.dataset.you;
    detail.shouldSwap = !overtaken && !same;
    if (overtaken) return;
    if (!detail.shouldSwap) {
      const { version, chat } = next.dataset;
      Object.assign(old.dataset, { version, chat });
      return changed();
    }
  }
  skip();
  const rows = [...old.querySelectorAll("[data-row]")];
  const accepted = detail.requestConfig.elt !== live && detail.xhr.status === 200;
  leaving = {
    old,
    accepted,
    step: forgetShown(),
    focused: old.contains(document.activeElement) && document.activeElement,
    places: Object.fromEntries(rows.map((row) => [row.dataset.row, middle(row)])),
  };
});

document.addEventListener("htmx:afterSwap", () => {
  const table = current();
  if (!leaving || leaving.old === table) return;
  const { old, accepted, step, focused, places } = leaving;
  leaving = undefined;
  arrivedAt = Date.now();
  const [was, turn] = [Number(old.dataset.turn), Number(table.dataset.turn)];
  const news = turn !== was || table.dataset.status !== old.dataset.status;
  const entries = live || turn === was + 1 ? entriesAfter(table, was) : [];
  let steps = stepsOf(entries);
  if (step && accepted) steps = [step, ...stepsOf(entries.slice(1))];
  else if (step && !news) steps = [{ row: step.row, motion: ["", "", ...reversed(step).motion.slice(2)] }];
  else if (turn === was - 1) steps = stepsOf(entriesAfter(old, turn)).map(reversed);

  if (news && offeringRetry()) dismiss();
  if (live) guard();
  keepFocus(table, focused);
  armTable();
  if (old.dataset.you && old.dataset.you !== table.dataset.you) turnTable(table, places);
  showInTab(table);
  if (news || table.dataset.status === "waiting") tell(table, entries);
  perform(table, document.hidden ? [] : steps, news);
  changed();
});

// Still on the page after its request: the move was not answered with a table.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.elt.matches("#table form.tray")) takeBack();
});

document.addEventListener("visibilitychange", () => live && !document.hidden && catchUp(current()));
for (const name of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(name, () => (fingerDown = name === "pointerdown"), true);
}

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const link = [...document.querySelectorAll("[data-key]")].find((a) => a.dataset.key === event.key);
  if (!link || modified || event.target.matches("input, select, textarea")) return;
  event.preventDefault();
  link.click();
});

setInterval(() => {
  const clock = document.querySelector("#table .clock");
  const left = Math.max(0, clock?.dataset.left - Math.floor((Date.now() - arrivedAt) / 1000));
  if (!(left < 3600)) return;
  clock.lastElementChild.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  clock.classList.toggle("urgent", left < 15);
}, 250);

armTable();
catchUp(current());
