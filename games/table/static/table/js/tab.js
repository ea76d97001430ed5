// What is shown of the game outside the table: the address, the tab's title and its icon.
import { currentTable, find, textOf, yourTurn } from "./page.js";

let shownAddress;

// In the lesson and the review (`data-steps`), each step is an entry in the browser's history.
export function showAddress() {
  const { address, steps } = currentTable().dataset;
  // Another page's own address, such as the first page's, may hold more than the table knows.
  if (!address || !document.querySelector(".table-screen")) return;
  const isNewStep = steps !== undefined && shownAddress && shownAddress !== address;
  history[isNewStep ? "pushState" : "replaceState"]({ address }, "", address);
  shownAddress = address;
  // A change of language comes back to this place.
  document.querySelector("#language").elements.next.value = address;
}

export function showInTab() {
  const { game, waiting } = currentTable().dataset;
  if (!game) return;
  const siteName = document.querySelector('meta[property="og:site_name"]').content;
  document.title = `${yourTurn() ? "● " : ""}${textOf(find("#prompt"))} · ${siteName}`;
  const count = document.querySelector("#waiting");
  if (count) {
    const others = Math.max(0, waiting - (yourTurn() ? 1 : 0));
    count.hidden = !others;
    count.lastElementChild.textContent = others;
  }
  // Safari shows only the PNG.
  for (const [type, source] of Object.entries({
    "image/svg+xml": "#live",
    "image/png": ".toolbar",
  })) {
    const { icon, turnIcon } = document.querySelector(source)?.dataset ?? {};
    if (icon)
      document.querySelector(`link[rel=icon][type="${type}"]`).href = yourTurn() ? turnIcon : icon;
  }
}

addEventListener("popstate", ({ state }) => {
  if (!state?.address || state.address === shownAddress) return;
  shownAddress = state.address;
  // After two quick Backs, the first answer is for a step that has been left.
  htmx.trigger(document.body, "htmx:abort");
  htmx.ajax("get", shownAddress, { target: "#table", swap: "outerHTML show:none" });
});
