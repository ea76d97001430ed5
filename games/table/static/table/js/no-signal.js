// A move that gets no answer stays on the table, and is sent again until it does.
import { announce } from "../../web/js/alerts.js";
import { sendLater } from "../../web/js/unsent.js";
import { stopWaiting, takeBack } from "./choosing.js";
import { find } from "./page.js";

// A puzzle or a lesson has the same form, but no live game.
const live = document.querySelector("#live");
const isLiveMove = ({ elt }) => live && elt.matches("#table .offer");

export const gotNoAnswer = ({ requestConfig, xhr }) => isLiveMove(requestConfig) && !xhr.status;

function keep(event) {
  const { requestConfig } = event.detail;
  if (!isLiveMove(requestConfig)) return;
  event.stopPropagation(); // There is no need for "Try again".
  sendLater(requestConfig.path, Object.fromEntries(requestConfig.formData));
  // It may have arrived, so it cannot be changed for another.
  requestConfig.elt.inert = true;
  stopWaiting();
  const { unsent } = live.dataset;
  find(".detail").replaceChildren(unsent);
  announce(unsent);
}

for (const name of ["sendError", "timeout"]) addEventListener(`htmx:${name}`, keep, true);

document.addEventListener("move:answered", ({ detail: { path, ok } }) => {
  const form = find(".offer");
  if (form?.getAttribute("action") !== path) return;
  if (!ok) {
    form.inert = false;
    takeBack();
  }
  htmx.trigger(live, "refresh");
});
