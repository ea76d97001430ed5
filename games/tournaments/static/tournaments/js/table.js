// Leads an entrant back to the tournament once their match is over, or on to their next table.
import { awaitNextTable, remember } from "./summons.js";

const TIME_TO_READ = 8000;

let leaving;

function leaveIfOver() {
  const wayBack = document.querySelector("#to-tournament[data-returns]");
  if (wayBack) leaving ??= setTimeout(() => location.assign(wayBack.href), TIME_TO_READ);
}

// Whoever chats or looks at the game stays, until their next round begins.
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => clearTimeout(leaving));
document.addEventListener("htmx:afterSettle", leaveIfOver);
leaveIfOver();

// This tab may have come from a mail, and not from the tournament's page.
const note = document.querySelector("#tournament-note");
if (note) remember(note.dataset);
awaitNextTable();
