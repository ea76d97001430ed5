// Keeps notices and pointers off the names, the dice and the toolbar.
import { find, findAll, setVariables } from "./page.js";

const boxOf = (element) => element.getBoundingClientRect();
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

// Notices lie over the far pieces: under the first bar, and to the left of that player's die.
function placeNotices() {
  const board = boxOf(find(".board"));
  const bar = find(".row:not(.near) .bar");
  const die = find(".far .dice");
  const right = die?.offsetWidth ? boxOf(die).left : board.right;
  setVariables(document.body, {
    "notice-top": `${scrollY + (bar ? boxOf(bar).bottom : board.top) + 4}px`,
    "notice-left": `${board.left + 6}px`,
    "notice-width": `${right - board.left - 12}px`,
  });
}

export function dropPointersInTheWay() {
  const board = boxOf(find(".board"));
  const taken = findAll(".table:not(.of-1) .bar, .dice > .die, .change").map(boxOf);
  for (const pointer of findAll(".pointer")) {
    // It pops up from a smaller size.
    pointer.style.animation = "none";
    const box = boxOf(pointer);
    pointer.style.animation = "";
    const outside = box.left < board.left - 2 || box.right > board.right + 2;
    if (outside || taken.some((each) => overlap(box, each))) pointer.remove();
  }
}

if (document.querySelector(".table-screen")) {
  new ResizeObserver(placeNotices).observe(document.body);
  document.body.addEventListener("game:changed", placeNotices);
}
