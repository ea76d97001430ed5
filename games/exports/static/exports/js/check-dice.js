// Recomputes a finished game's dice, as docs/records.md describes, and says whether they agree.

import { announce } from "../../web/js/alerts.js";
import { kept, toHex } from "../../web/js/kept.js";

const FACES = ["TIP", "HOP", "SWAP", "AIM", "DIG", "WILD"];
const FAIR_BELOW = 252;

const byId = (id) => document.getElementById(id);
const stateOf = (passed) => (passed ? "passed" : "failed");
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

function show(element, state) {
  element.dataset.state = state;
  for (const line of element.querySelectorAll("[data-when]")) {
    line.hidden = line.dataset.when !== state;
  }
}

async function dice(secret, nonces) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", secret, hmac, false, ["sign"]);
  return async (label, sides) => {
    const message = new TextEncoder().encode(`${nonces.join(",")}:${label}`);
    const digest = new Uint8Array(await crypto.subtle.sign("HMAC", key, message));
    return digest.find((byte) => byte < FAIR_BELOW) % sides;
  };
}

// `allRolls` has a word for every turn of the game and a letter for every roll. The list shows
// only one page of them, which is checked too.
async function checkRolls(draw) {
  const { allRolls, offset, pageSize } = byId("check").dataset;
  const turns = allRolls.split(" ").filter(Boolean);
  let k = 0;
  const roll = async () => FACES[await draw(k++, FACES.length)];
  const rolled = await Promise.all(turns.map((turn) => Promise.all(Array.from(turn, roll))));
  const agree = turns.map((turn, i) => rolled[i].map((face) => face[0]).join("") === turn);

  document.querySelectorAll("[data-rolls]").forEach((row, number) => {
    const i = Number(offset) + number;
    agree[i] &&= rolled[i].join(" ") === row.dataset.rolls;
    show(row, stateOf(agree[i]));
  });
  const firstFault = agree.findIndex((agrees) => !agrees);
  if (firstFault >= 0) {
    byId("all-rolls").open = true;
    byId("first-fault").search = `?page=${Math.floor(firstFault / Number(pageSize)) + 1}`;
  }
  byId("check").dataset.checkedTurns = agree.length;
  return firstFault < 0;
}

// A seat keeps the nonce that it was first taken with. The site lists those sent later.
function checkNonce(sent, nonces) {
  if (!sent) return "unknown";
  if (nonces.includes(sent)) return "passed";
  return byId("check").dataset.unusedNonces.split(" ").includes(sent) ? "unused" : "failed";
}

// In a match, each secret's SHA-256 is the secret of the game before, back to the first commitment.
async function checkChain(secret, number, firstCommitment) {
  if (!firstCommitment) return "unknown";
  let link = secret;
  for (let i = 0; i < number; i++) link = await crypto.subtle.digest("SHA-256", link);
  return stateOf(toHex(link) === firstCommitment);
}

async function check() {
  const { game, first, firstGame, number } = byId("check").dataset;
  const secret = fromHex(byId("secret").textContent);
  const commitment = byId("commitment").textContent;
  const nonces = Array.from(document.querySelectorAll(".nonce"), (code) => code.textContent);
  const draw = await dice(secret, nonces);
  const mine = kept(game);

  const states = {
    "secret-fits": stateOf(toHex(await crypto.subtle.digest("SHA-256", secret)) === commitment),
    "first-seat": stateOf((await draw("first", nonces.length)) + 1 === Number(first)),
    "every-roll": stateOf(await checkRolls(draw)),
    "kept-commitment": mine.commitment ? stateOf(mine.commitment === commitment) : "unknown",
    "kept-nonce": checkNonce(kept(firstGame).nonce, nonces),
  };
  if (number > 1)
    states["kept-chain"] = await checkChain(secret, number, kept(firstGame).commitment);
  for (const [id, state] of Object.entries(states)) show(byId(id), state);
  byId("checks").hidden = false;
  return stateOf(!Object.values(states).includes("failed"));
}

// Browsers offer Web Crypto only to https sites and to localhost.
show(byId("verdict"), crypto.subtle ? await check() : "unknown");
announce(byId("verdict").querySelector("p:not([hidden])").textContent);
