// Shows a new challenge or rematch over the top of any page, and leads to a fast game as it begins.
// The banner never takes a tap that was meant for something else: taps pass through it while it
// arrives, it does nothing while it changes or goes, and all that it can do is open the challenge.
import { announce } from "../../web/js/alerts.js";
import { load, store } from "../../web/js/storage.js";
import { follow } from "../../web/js/stream.js";

const ARRIVING = 1000;
const GOING = 1500;
const LEAVING = 600;
// While a fast game waits for this player, each poll tells the site that they are still here. It
// also finds the start, or the end of a challenge on show, if the stream has died without closing.
const POLL = { alone: 15000, waiting: 3000 };
const REMEMBERED = 20;

const banner = document.querySelector("#invitation");
const { topic, path, styles, gone } = banner.dataset;
// No fragment has this version, so a stream that works sends one at once.
let version = "unknown";
let waiting = false;
let challenges = [];
let shown, leaving, settling, stylesLoaded;

const isOpen = (game) => challenges.some(({ dataset }) => dataset.game === game);
const seen = () => load("invitations-seen") ?? [];
const markSeen = (game) => store("invitations-seen", [...seen(), game].slice(-REMEMBERED));
// The challenge's own table shows it, and so does the end of the game that a rematch follows.
const isOnTable = ({ game, follows }) =>
  [game, follows].some((id) => id && location.pathname === `/games/${id}/`);
// So does the page of the same people.
const isOnPage = (challenge) =>
  isOnTable(challenge) || document.querySelector(`main [data-lineup="${challenge.lineup}"]`);

function loadStyles() {
  stylesLoaded ??= new Promise((resolve) => {
    const sheet = { rel: "stylesheet", href: styles, onload: resolve };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  });
  return stylesLoaded;
}

function enterPhase(phase, milliseconds, then) {
  clearTimeout(settling);
  banner.dataset.phase = phase;
  settling = setTimeout(() => {
    delete banner.dataset.phase;
    then?.();
  }, milliseconds);
}

function hide() {
  banner.hidden = true;
  shown = undefined;
  update();
}

// Once for each game, so that the player is free to leave the table again.
async function goToTable(link) {
  const game = link.dataset.begun;
  if (leaving || document.hidden || seen().includes(`begun:${game}`)) return;
  markSeen(`begun:${game}`);
  // A tournament's projector stays where it is, even if its organiser plays.
  if (isOnTable({ game }) || document.querySelector(".projector")) return;
  leaving = true;
  setTimeout(() => {
    // The queue has its own way to the table.
    if (!document.querySelector("dialog.found")) location.assign(link.href);
  }, LEAVING);
  await loadStyles();
  clearTimeout(settling);
  delete banner.dataset.phase;
  banner.replaceChildren(link);
  banner.hidden = false;
  announce(link.textContent);
}

async function update() {
  if (leaving || banner.dataset.phase === "going") return;
  if (shown) {
    if (isOpen(shown)) return;
    banner.replaceChildren(Object.assign(document.createElement("p"), { textContent: gone }));
    // One that goes as it arrives has not been taking taps, and must not start now.
    if (banner.dataset.phase === "arriving") banner.hidden = true;
    return enterPhase("going", GOING, hide);
  }
  const next = challenges.find(
    ({ dataset }) => !seen().includes(dataset.game) && !isOnPage(dataset),
  );
  if (!next || document.hidden) return;
  shown = next.dataset.game;
  await loadStyles();
  if (shown !== next.dataset.game || banner.dataset.phase || leaving) return;
  banner.replaceChildren(...next.cloneNode(true).childNodes);
  banner.hidden = false;
  enterPhase("arriving", ARRIVING);
  announce(next.querySelector(".grow").textContent);
}

function show(markup, newVersion) {
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  const [wasWaiting, before] = [waiting, challenges];
  version = newVersion;
  challenges = [...body.querySelectorAll("[data-game]")];
  waiting = body.querySelector("[data-waiting]") !== null;
  const begun = body.querySelector("[data-begun]");
  if (begun) goToTable(begun);
  // A hidden page asks again when it is shown, in case the game is still beginning then.
  if (begun && document.hidden) version = "unknown";
  if (waiting && !wasWaiting) follower.refresh();
  // The page's own lists, and the menu's count, may hold a challenge that has gone.
  if (!begun && !before.every(({ dataset }) => isOpen(dataset.game))) {
    document.dispatchEvent(new Event("page:stale"));
  }
  update();
}

function interval(streaming) {
  if (document.hidden) return Infinity;
  if (waiting || shown || version === "unknown") return POLL.waiting;
  return streaming ? Infinity : POLL.alone;
}

banner.addEventListener("click", (event) => {
  if (leaving) return;
  if (banner.dataset.phase) return event.preventDefault();
  if (!event.target.closest("a, button")) return;
  markSeen(shown);
  // Storage may be refused.
  challenges = challenges.filter(({ dataset }) => dataset.game !== shown);
  // It stays for a moment, to take the second half of a double tap.
  enterPhase("going", 400, hide);
});

const follower = follow({
  topics: topic,
  path,
  version: () => version,
  show,
  interval,
  isWaiting: () => waiting,
  answered: update,
});
addEventListener("pageshow", ({ persisted }) => persisted && leaving && location.reload());
