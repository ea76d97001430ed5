// The projector. It asks on a timer too, as moves and the turning of its pages have no topic.
import "./countdown.js";
import { keepFresh } from "./live.js";

const REFRESH = 1000;
const BUTTON_SHOWS = 5000;

keepFresh("screen", { every: REFRESH });

// The browser lets go of the lock whenever the tab is hidden. It exists only over HTTPS.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

const button = document.querySelector("#full-screen");
let hiding;

function offerFullScreen() {
  button.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
  clearTimeout(hiding);
  hiding = setTimeout(() => button.toggleAttribute("hidden", true), BUTTON_SHOWS);
}
button.addEventListener("click", () => document.documentElement.requestFullscreen());
for (const name of ["pointermove", "keydown", "fullscreenchange"]) {
  addEventListener(name, offerFullScreen);
}
offerFullScreen();
