// On another page than the tournament's own, goes to the entrant's next table when it is set.
import { watch } from "./live.js";

export function awaitNextTable({ dataset: { ownPath, topics } }) {
  function show(markup) {
    const own = new DOMParser().parseFromString(markup, "text/html").querySelector("#you");
    if (own?.dataset.leadsTo) location.assign(own.dataset.leadsTo);
  }
  watch({ path: ownPath, topics, show });
}
