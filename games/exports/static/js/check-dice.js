// Works out a finished game's dice afresh, as docs/dice.md describes, and says whether they agree.

import { announce } from "../../web/js/alerts.js";
import { kept, toHex } from "../../web/js/kept.js";

const FACES = ["TIP", "HOP", "SWAP", "AIM", "DIG", "WILD"];
const FAIR_BELOW = 252;

const byId = (id) => document.getElementById(id);
const fromHex = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

// `passed` is undefined where this browser has nothing to compare.
function show(element, passed) {
  element.dataset.state = passed === undefined ? "unknown" : passed ? "passed" : "failed";
  for (const line of element.querySelectorAll("[data-when]")) {
    line.hidden = line.dataset.when !== element.dataset.state;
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

async function checkRolls(draw) {
  const turns = [...document.querySelectorAll("[data-rolls]")];
  let k = 0;
  const roll = async () => FACES[await draw(k++, FACES.length)];
  const rolled = await Promise.all(
    turns.map((turn) => Promise.all(turn.dataset.rolls.split(" ").map(roll))),
  );
  const agree = turns.map((turn, i) => rolled[i].join(" ") === turn.dataset.rolls);
  turns.forEach((turn, i) => show(turn, agree[i]));
  if (agree.includes(false)) byId("all-rolls").open = true;
  return !agree.includes(false);
}

async function check() {
  const { game, first } = byId("check").dataset;
  const secret = fromHex(byId("secret").textContent);
  const commitment = byId("commitment").textContent;
  const nonces = Array.from(document.querySelectorAll(".nonce"), (code) => code.textContent);
  const draw = await dice(secret, nonces);
  const mine = kept(game);

  const results = {
    "secret-fits": toHex(await crypto.subtle.digest("SHA-256", secret)) === commitment,
    "first-seat": (await draw("first", nonces.length)) + 1 === Number(first),
    "every-roll": await checkRolls(draw),
    "kept-commitment": mine.commitment ? mine.commitment === commitment : undefined,
    "kept-nonce": mine.nonce ? nonces.includes(mine.nonce) : undefined,
  };
  for (const [id, passed] of Object.entries(results)) show(byId(id), passed);
  byId("checks").hidden = false;
  return !Object.values(results).includes(false);
}

// Browsers offer Web Crypto only to https sites and to localhost.
show(byId("verdict"), crypto.subtle ? await check() : undefined);
announce(byId("verdict").innerText);
