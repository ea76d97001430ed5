// For screen readers and keyboards: what is read out when a table arrives, and where focus goes.
import { announce } from "../../web/js/alerts.js";
import { currentTable, find, findAll, textOf, yourTurn } from "./page.js";

const sentence = (text) => text.replace(/[^.!?]$/, "$&.");

function describe(row) {
  const label = [...row.querySelectorAll(".plain, .bar .player bdi, .you")].map(textOf).join(", ");
  return `${label}: ${textOf(row.querySelector(".stage > .sr"))}`;
}

export function readOut(entries) {
  const parts = [
    ...entries.map((entry) => entry.querySelector(".entry")),
    find("#prompt"),
    ...(currentTable().matches(".throwing")
      ? [find(".throw p") ?? find(".detail")]
      : [find(".moving .dice"), find(".detail")]),
  ];
  const rows = yourTurn() ? findAll(".middle, .moving").map(describe) : [];
  announce([...parts.filter(Boolean).map(textOf), ...rows].filter(Boolean).map(sentence).join(" "));
}

// Never to a move: a key that was meant for the old table would play it.
export function restoreFocus(focused) {
  if (!focused || document.activeElement !== document.body) return;
  const same = findAll("a[id]").find((link) => link.id === focused.id);
  (same ?? find("#prompt")).focus({ preventScroll: true });
}
