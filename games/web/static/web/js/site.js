// What every page does.
import { announce } from "./alerts.js";
import "./busy.js";
import "./forms.js";
import "./fresh.js";
import "./kept.js";
import "./name.js";
import { load, store } from "./storage.js";
import "./tell.js";
import "./unsent.js";

// A feature can leave a module to run on every page of this tab, as a tournament does.
const companion = load("companion", "sessionStorage");
if (companion) import(companion.module).catch(() => {});

// Other windows hear when this changes: after a login, a logout or a change of language.
store("reader", [
  document.documentElement.lang,
  document.querySelector("#invitation")?.dataset.topic,
]);

// It shows the site's own page when there is no signal. Browsers allow none over plain HTTP.
const worker = document.querySelector("link[data-worker]")?.dataset.worker;
if (worker) navigator.serviceWorker?.register(worker).catch(() => {});

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    const timeStyle = time.dataset.local === "date" ? undefined : "short";
    const format = { dateStyle: "medium", timeStyle };
    time.textContent = new Date(time.dateTime).toLocaleString(
      document.documentElement.lang,
      format,
    );
    delete time.dataset.local;
  }
}
showLocalTimes();
document.addEventListener("htmx:afterSettle", showLocalTimes);
document.addEventListener("page:mended", showLocalTimes);

async function copy(button, field) {
  field.select();
  // A page served over plain HTTP has no clipboard API.
  const copyBySelection = () => document.execCommand("copy");
  await (navigator.clipboard?.writeText(field.value).catch(copyBySelection) ?? copyBySelection());
  if (!button.dataset.done) return;
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  announce(button.dataset.done);
  setTimeout(() => button.replaceChildren(button.dataset.label), 2000);
}

document.documentElement.classList.toggle("can-share", "share" in navigator);
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (!button) return;
  const field = document.querySelector(button.dataset.copy ?? button.dataset.share);
  if (button.dataset.copy) copy(button, field);
  else navigator.share({ url: field.value, text: button.dataset.text }).catch(() => {});
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
});

// A file that is too large is refused before a phone has spent minutes sending it.
document.addEventListener("change", ({ target }) => {
  const { mostBytes, tooLarge } = target.dataset;
  if (!mostBytes) return;
  target.setCustomValidity(target.files[0]?.size > Number(mostBytes) ? tooLarge : "");
  target.reportValidity();
});
