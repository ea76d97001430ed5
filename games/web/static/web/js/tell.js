// A link with `data-tell` passes a sentence and an address on: by the share sheet, or by copying.
// If the browser can do neither, the link leads to a page that shows them.
import { say } from "./alerts.js";

async function shared(message) {
  try {
    await navigator.share(message);
    return true;
  } catch (error) {
    // The player closed the sheet, or a double tap found it open.
    return ["AbortError", "InvalidStateError"].includes(error.name);
  }
}

// A page served over plain HTTP has no clipboard API.
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.className = "sr";
  document.body.append(field);
  field.select();
  const worked = document.execCommand("copy");
  field.remove();
  focused.focus({ preventScroll: true });
  return worked;
}

async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelection(text);
  }
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-tell]");
  if (!link) return;
  event.preventDefault();
  const { tell: url, text, done } = link.dataset;
  if (navigator.share && (await shared({ text, url }))) return;
  if (await copied(`${text} ${url}`)) say(done);
  else location.assign(link.href);
});
