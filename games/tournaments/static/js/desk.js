// An organiser who also plays must not miss their own round.
import "./countdown.js";
import { awaitNextTable } from "./summons.js";

const entrant = document.querySelector("[data-own-path]");
if (entrant) awaitNextTable(entrant);
