// A name that was typed but not sent comes back after a detour, such as the lesson.
import { load, store } from "./storage.js";

const FIELD = "input[name=name][autocomplete=nickname]";

function restore() {
  const typed = load("name", "sessionStorage");
  if (!typed) return;
  for (const field of document.querySelectorAll(FIELD)) {
    if (field.value === field.defaultValue) field.value = typed;
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches(FIELD)) store("name", target.value, "sessionStorage");
});
document.addEventListener("submit", ({ target }) => {
  if (target.querySelector(FIELD)) store("name", null, "sessionStorage");
});
document.addEventListener("htmx:afterSettle", restore);
restore();
