// Reads the coach's comment out, and closes its reason as the toolbar's sheets close.
import { announce } from "../../web/js/alerts.js";
import { find, textOf } from "../../table/js/page.js";

const latest = () => find("[data-comment]")?.dataset.comment;
let read = latest();

function close() {
  const reason = find(".coach[open]");
  if (reason) reason.open = false;
}

document.body.addEventListener("game:changed", () => {
  if (latest() && latest() !== read) announce(textOf(find(".coach .remark")));
  read = latest();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());
document.addEventListener("pointerdown", ({ target }) => target.closest(".coach") || close());
