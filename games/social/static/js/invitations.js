// Shows a new challenge or rematch over the top of any page.
// It never takes a tap that was meant for something else: taps pass through it while it arrives,
// it does nothing while it changes or goes, and all that it can do is open the invitation.
import { announce } from "../../web/js/alerts.js";
import { load, store } from "../../web/js/storage.js";
import { follow, isStreaming } from "../../web/js/stream.js";

const ARRIVING = 1000;
const GOING = 1500;
const POLL = 15000;
const REMEMBERED = 20;

const banner = document.querySelector("#invitation");
const { topic, path, styles, gone } = banner.dataset;
let version = "none";
let invitations = [];
let shown, settling, stylesLoaded;

const seen = () => load("invitations-seen") ?? [];
const markSeen = (game) => store("invitations-seen", [...seen(), game].slice(-REMEMBERED));
// The invitation's own table shows it, and so does the end of the game that a rematch follows.
const isOnTable = ({ game, follows }) =>
  [game, follows].some((id) => id && location.pathname === `/games/${id}/`);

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

async function update() {
  if (banner.dataset.phase === "going") return;
  if (shown) {
    if (invitations.some(({ dataset }) => dataset.game === shown)) return;
    banner.replaceChildren(Object.assign(document.createElement("p"), { textContent: gone }));
    // One that goes as it arrives has not been taking taps, and must not start now.
    if (banner.dataset.phase === "arriving") banner.hidden = true;
    return enterPhase("going", GOING, hide);
  }
  const next = invitations.find(
    ({ dataset }) => !seen().includes(dataset.game) && !isOnTable(dataset),
  );
  if (!next || document.hidden) return;
  shown = next.dataset.game;
  await loadStyles();
  if (shown !== next.dataset.game || banner.dataset.phase) return;
  banner.replaceChildren(...next.cloneNode(true).childNodes);
  banner.hidden = false;
  enterPhase("arriving", ARRIVING);
  announce(next.querySelector(".grow").textContent);
}

function show(markup, newVersion) {
  version = newVersion;
  invitations = [...new DOMParser().parseFromString(markup, "text/html").body.children];
  update();
}

async function refresh() {
  const headers = { "HX-Request": "true" };
  const answer = await fetch(`${path}?version=${version}`, { headers }).catch(() => null);
  const newVersion = answer?.status === 200 && answer.headers.get("Live-Version");
  if (newVersion) show(await answer.text(), newVersion);
  else update();
}

banner.addEventListener("click", (event) => {
  if (banner.dataset.phase) return event.preventDefault();
  if (!event.target.closest("a, button")) return;
  markSeen(shown);
  // Storage may be refused.
  invitations = invitations.filter(({ dataset }) => dataset.game !== shown);
  // It stays for a moment, to take the second half of a double tap.
  enterPhase("going", 400, hide);
});

follow({ topic, path, version: () => version, show, refresh });
setInterval(() => document.hidden || isStreaming() || refresh(), POLL);
