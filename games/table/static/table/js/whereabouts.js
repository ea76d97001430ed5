// Tells the site when a player leaves a slow game's table, so that the others are offered "Tell them".
import { currentSecret } from "../../web/js/forms.js";
import { find } from "./page.js";

function report(here) {
  const known = find("[data-here]")?.dataset;
  if (!known || known.here === here) return;
  known.here = here;
  const body = new URLSearchParams({ here, csrfmiddlewaretoken: currentSecret() });
  fetch(known.url, { method: "POST", body, keepalive: true }).catch(() => {});
}

// Each new table says what the site believes, so a report that was lost or overtaken is mended.
const reportIfInView = () => document.hidden || report("on");

document.addEventListener("visibilitychange", () => report(document.hidden ? "off" : "on"));
addEventListener("pagehide", () => report("off"));
addEventListener("pageshow", reportIfInView);
document.addEventListener("game:changed", reportIfInView, true);
