// Ties the chart and the list of turns to the table, which is all that a step replaces.
import { guard } from "../../table/js/arrival.js";
import { create, currentTable, find, findAll } from "../../table/js/page.js";

const list = document.querySelector("#turns");

function markTurn() {
  const { number } = currentTable().dataset;
  for (const link of document.querySelectorAll("[data-goes-to]")) {
    if (link.dataset.goesTo === number) link.setAttribute("aria-current", "step");
    else link.removeAttribute("aria-current");
  }
  // Not scrollIntoView: on a phone, that would scroll the page away from the table.
  const item = list.querySelector("[aria-current]")?.parentElement;
  const top = item ? item.offsetTop - list.scrollTop : -1;
  if (top < 0 || top + item.offsetHeight > list.clientHeight) {
    list.scrollTop = item ? item.offsetTop - list.clientHeight / 2 : 0;
  }
}

function markMovePlayed() {
  const { played, playedLabel } = find(".offer")?.dataset ?? {};
  const button = findAll(".moves button").find(({ value }) => value === played);
  button?.append(create("small", "played", playedLabel));
}

function follow() {
  markTurn();
  markMovePlayed();
}

document.body.addEventListener("game:changed", () => {
  follow();
  scrollTo({ top: 0 });
  // "Show the answer" arrives under the finger that asked for a mistake, or made a move.
  guard();
});
follow();
