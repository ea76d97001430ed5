// The tournament's page: it stays live, and takes an entrant to their table.
import { announce } from "../../web/js/alerts.js";
import "./countdown.js";
import { keepFresh } from "./live.js";
import { remember } from "./summons.js";

// A button that has just taken another's place ignores the tap that was meant for that one.
const SETTLING = 600;

const own = () => document.querySelector("#you");
const news = () => own().querySelector("[data-news]")?.textContent.trim();
let { leadsTo } = own().dataset;
let lastNews = news();

function markOwnRow() {
  document.getElementById(`entrant-${own().dataset.entrant}`)?.classList.add("own");
}

function ownPartChanged(element) {
  remember(element.dataset);
  element.classList.add("settling");
  setTimeout(() => element.classList.remove("settling"), SETTLING);
  if (news() && news() !== lastNews) announce(news());
  lastNews = news();
  const isNew = element.dataset.leadsTo && element.dataset.leadsTo !== leadsTo;
  ({ leadsTo } = element.dataset);
  if (isNew) location.assign(leadsTo);
}

remember(own().dataset);
// With days for a move, someone who opens the page may only want the standings.
if (leadsTo && "fast" in own().dataset) location.assign(leadsTo);
markOwnRow();
keepFresh("you", { swapped: ownPartChanged });
keepFresh("board", { swapped: markOwnRow });
