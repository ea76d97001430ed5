// The analysis board: the ways to turn the piece in hand, and Undo.
import { currentTable, find, findAll } from "../../table/js/page.js";
import { handInUse } from "../../table/js/touch.js";

// The addresses of the positions shown so far. The last is the present one.
const visited = [currentTable().dataset.address];

function offerTurnings() {
  const hand = handInUse();
  for (const turning of findAll(".turning")) {
    const { ofRow, ofPieces } = turning.dataset;
    turning.hidden = !(hand?.row.dataset.row === ofRow && ofPieces.includes(hand.held.pieces[0]));
  }
}

function noteChange() {
  const { address } = currentTable().dataset;
  if (address === visited.at(-2)) visited.pop();
  else if (address !== visited.at(-1)) visited.push(address);
  find("#undo").disabled = visited.length < 2;
  if (find(".board").getBoundingClientRect().top < 0) scrollTo({ top: 0 });
}

document.addEventListener("table:hand", offerTurnings);
document.body.addEventListener("game:changed", noteChange);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("#undo");
  if (button) htmx.ajax("get", visited.at(-2), { source: button, target: currentTable() });
});
