// Takes a waiting entrant to their next table from any page of this tab, such as a review.
// `site.js` loads this module on each page for as long as it is stored as the tab's companion.
import { load, store } from "../../web/js/storage.js";
import { watch } from "./live.js";

let watching = false;
let awaitsTable = true;

/** Stores, or forgets, the tournament that an element's data attributes name. */
export function remember({ path, summonsTopic: topics }) {
  const kept = load("companion", "sessionStorage");
  if (topics) store("companion", { module: import.meta.url, path, topics }, "sessionStorage");
  else if (kept?.path === path) store("companion", null, "sessionStorage");
}

function show(markup) {
  const { dataset } = new DOMParser().parseFromString(markup, "text/html").querySelector("#you");
  remember(dataset);
  awaitsTable = "awaitsTable" in dataset;
  if (dataset.leadsTo) location.assign(dataset.leadsTo);
}

export function awaitNextTable() {
  const kept = load("companion", "sessionStorage");
  const ownPage = document.querySelector("#you[data-leads-to]")?.dataset.path === kept?.path;
  // An organiser who plays may be showing the projector in this tab.
  if (watching || !kept || ownPage || document.querySelector(".projector")) return;
  watching = true;
  watch({ ...kept, show, isUrgent: () => awaitsTable || document.querySelector("#to-tournament") });
}

awaitNextTable();
