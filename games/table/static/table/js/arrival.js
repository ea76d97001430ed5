// How a table that has just arrived is shown: what is told first, and what follows it.
import { load, store } from "../../web/js/storage.js";
import { clockIsFast } from "./clock.js";
import { animate, reducedMotion, tumble } from "./motion.js";
import { currentTable, drawingOf, find, loadLater, rowOf, yourTurn } from "./page.js";
import { restoreFocus } from "./reading.js";
import { sound } from "./sound.js";
import { showInTab } from "./tab.js";
import { entriesAfter, tell, turnOf } from "./telling.js";
import { afterThrow } from "./throwing.js";

// The tray ignores taps for this many milliseconds, since they were aimed at what was there before.
const GUARD = 400;
const GAMES_REMEMBERED = 100;
// A returning player is shown at most this many of the turns that they missed.
const MOST_TOLD = 6;

const live = Boolean(document.querySelector("#live"));
let guarding;
let fingerDown;

export function guard() {
  clearTimeout(guarding);
  currentTable().classList.add("guarded");
  guarding = setTimeout(
    () => (fingerDown ? guard() : currentTable().classList.remove("guarded")),
    GUARD,
  );
}

export const lastSeenTurn = () => load("seen")?.[currentTable().dataset.game];

function rememberSeen() {
  if (!live || document.hidden) return;
  const { game, turn } = currentTable().dataset;
  const others = Object.entries(load("seen") ?? {}).filter(([id]) => id !== game);
  // Back can load an older table from the browser's cache.
  const latest = Math.max(turn, lastSeenTurn() ?? 0);
  store("seen", Object.fromEntries([...others.slice(-GAMES_REMEMBERED), [game, latest]]));
}

// The pieces move at once and together, while the table can already be played.
function moveQuickly(turns) {
  for (const { row, motion, startedAt } of turns.filter((turn) => turn.motion)) {
    const options = startedAt
      ? { elapsed: performance.now() - startedAt }
      : { pace: live ? 0.6 : 1 };
    animate(drawingOf(rowOf(row)), motion, options);
  }
}

// `turns` led here from the table `before`. `news` is whether the game has moved on, and `focused`
// what lost the focus.
export function present(turns, { before, news, focused }) {
  const table = currentTable();
  const ending = news && table.dataset.status === "finished";
  // Fetched once the game has moved on, so that it is at hand for the end.
  const finale = news ? loadLater(import("./ending.js")) : undefined;
  const done = () => {
    if (table !== currentTable()) return;
    // Only a replay is meant to be tapped through quickly.
    if (live ? news || turns.length : news && !table.dataset.game) guard();
    restoreFocus(focused);
    showInTab();
    const throwing = table.matches(".throwing");
    afterThrow(() => {
      // The moves appear under the finger that threw the die.
      if (throwing) guard();
      document.dispatchEvent(new Event("table:ready"));
    });
    if (!news) return;
    tumble(find(".moving .dice > .die"));
    if (ending) finale.then((loaded) => table === currentTable() && loaded?.showResult());
    else if (yourTurn()) sound("turn");
  };
  rememberSeen();
  const still = reducedMotion() || document.hidden;
  // A replay steps at the reader's pace, so only a game in play and a practice win are told.
  const inPlay = live || "tells" in table.dataset;
  const told = inPlay ? turns.length && news && !clockIsFast() : ending && !table.dataset.game;
  if (told && !still) return tell(turns, { before, finale: ending && finale, done });
  if (!still) moveQuickly(turns);
  done();
}

// On opening a game or coming back to its tab: tell what this browser has not shown.
export function catchUp() {
  const { seen, you } = currentTable().dataset;
  const remembered = live ? lastSeenTurn() : undefined;
  const since = you ? Math.max(seen, remembered ?? 0) : (remembered ?? seen);
  const missed = document.hidden || !live ? [] : entriesAfter(currentTable(), since);
  present(missed.slice(-MOST_TOLD).map(turnOf), { news: missed.length > 0 });
}

for (const name of ["pointerdown", "pointerup", "pointercancel"]) {
  addEventListener(
    name,
    () => {
      fingerDown = name === "pointerdown";
    },
    true,
  );
}
