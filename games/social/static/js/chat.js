// The chat under the table. It asks for lines only when the table's count of them has risen.
import { announce } from "../../web/js/alerts.js";
import { load, store } from "../../web/js/storage.js";

const chat = document.querySelector("#chat");
const [list, form, unread] = chat.querySelectorAll("ol, form, #unread");
const table = () => document.querySelector("#table").dataset;
const newest = () => Number(list.lastElementChild?.dataset.number ?? 0);
const atLoad = Number(table().chat);
let fetched = 0;
let queue = Promise.resolve();
let inView, offered;

function showUnread() {
  const read = load("chat") ?? {};
  const { game } = table();
  const line = list.querySelector("li:last-child:not([data-yours])");
  unread.textContent = `💬 ${line?.lastChild.textContent}`;
  unread.hidden = !line || inView || read[game] >= newest();
  if (!inView || !newest()) return;
  store("chat", Object.fromEntries([...Object.entries(read).slice(-100), [game, newest()]]));
}

async function fetchLines(justSent) {
  const count = Number(table().chat);
  if (count <= Math.max(fetched, newest()) && !justSent) return;
  const response = await fetch(`${form.action}lines/?after=${newest()}`, { headers: { "HX-Request": "true" } });
  if (!response.ok) return;
  const known = list.children.length;
  list.insertAdjacentHTML("beforeend", await response.text());
  fetched = count;
  for (const line of [...list.children].slice(known)) {
    if (line.dataset.number > atLoad && !("yours" in line.dataset)) announce(line.textContent);
  }
  showUnread();
}

function update(justSent) {
  const { you, status, turn } = table();
  chat.hidden = !you || (status !== "playing" && turn === "0");
  // After a failure, the next change tries again.
  if (you) queue = queue.then(() => fetchLines(justSent)).catch(() => {});
}

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status !== 204) return;
  // Whatever was typed meanwhile stays.
  form.text.value = form.text.value.replace(detail.requestConfig.parameters.text, "");
  list.parentElement.scrollTop = 0;
  update(true);
});
new IntersectionObserver(
  (changes) => ((inView = changes.pop().intersectionRatio > 0.8), showUnread()),
  { threshold: 0.8 },
).observe(list.parentElement);
document.body.addEventListener("game:changed", () => {
  const offer = document.querySelector("#rematch-offer")?.textContent;
  if (offer && offer !== offered) announce(offer);
  offered = offer;
  update();
});
update();
