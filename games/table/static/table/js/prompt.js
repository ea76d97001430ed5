// The instruction follows what the player has done. The step is also on #table, for the styles.
import { currentTable, find } from "./page.js";

const firstInstructions = new WeakMap();

// Steps: "start", "choose" (a wild roll's action), "pick", "land", "confirm", "sent", "sending".
export function showStep(step) {
  currentTable().dataset.step = step;
  if (step === "sent") return;
  const detail = find(".detail");
  if (!firstInstructions.has(detail)) firstInstructions.set(detail, [...detail.childNodes]);
  const text = find(".moves").getAttribute(`data-say-${step}`);
  // A shorter instruction must not move the pictures under the player's finger.
  const keepHeight = text && !find(".wild");
  detail.style.minHeight = keepHeight ? `${detail.getBoundingClientRect().height}px` : "";
  detail.replaceChildren(...(text ? [text] : firstInstructions.get(detail)));
}
