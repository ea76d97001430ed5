// Mends a page that Back or a sleeping tab has left behind, by asking for it again.
// The menu's count and each element with an id and `data-fresh` are replaced where they stand.
// If the rest has changed too, the page is reloaded, unless that would lose what was typed.
import { load } from "./storage.js";

const TAP_ON_ITS_WAY = 400;

const regionsOf = (page) => [...page.querySelectorAll("[data-fresh]")];
const layoutOf = (page) => String(regionsOf(page).map(({ id }) => id));

function restOf(page) {
  const main = page.querySelector("main")?.cloneNode(true);
  for (const part of main?.querySelectorAll("[data-fresh], .notice, noscript") ?? []) part.remove();
  return main?.textContent.replace(/\s+/g, " ");
}

// Read before other scripts change it.
const restAsSent = restOf(document);

function isEdited(field) {
  if (field.matches("option")) return field.selected !== field.defaultSelected && field.index > 0;
  if (field.matches("[type=radio], [type=checkbox]")) return field.checked !== field.defaultChecked;
  return field.type !== "hidden" && field.value !== field.defaultValue;
}

function mayReload(page) {
  // A form that has had no answer must keep its `once`, so that sending it again is a repeat.
  if (load("pending", "sessionStorage")) return false;
  const hasEdits = [...document.querySelectorAll("input, textarea, option")].some(isEdited);
  return !hasEdits || layoutOf(page) !== layoutOf(document);
}

async function fetchPage(url) {
  try {
    const answer = await fetch(url, { cache: "no-store" });
    if (answer.status >= 500 || answer.status === 429) return null;
    return new DOMParser().parseFromString(await answer.text(), "text/html");
  } catch {
    return null;
  }
}

// A form's tokens are new in every drawing, and a script rewrites dates for the reader's zone.
function contentOf(part) {
  const copy = part.cloneNode(true);
  for (const token of copy.querySelectorAll("[type=hidden]")) token.remove();
  for (const date of copy.querySelectorAll("time[data-local]")) date.replaceWith(date.dateTime);
  return copy.outerHTML;
}

const targetOf = (control) => control.getAttribute("href") ?? control.form?.getAttribute("action");
const controls = () => [...document.querySelectorAll("main :is(a, button)")];
const places = () => String(controls().map((each) => [targetOf(each), each.offsetTop]));
const asSent = new Map(regionsOf(document).map((part) => [part.id, contentOf(part)]));

function replaceParts(page, parts) {
  const [focused, before] = [document.activeElement, places()];
  for (const old of parts) {
    const current = page.getElementById(old.id);
    if (!current || contentOf(current) === (asSent.get(old.id) ?? contentOf(old))) continue;
    if (asSent.has(old.id)) asSent.set(old.id, contentOf(current));
    old.replaceWith(current);
    window.htmx?.process(current);
  }
  // The same game may be in another list by now.
  if (!focused.isConnected) {
    const same = controls().find((each) => targetOf(each) === targetOf(focused));
    same?.focus({ preventScroll: true });
  }
  // A finger that is already coming down must not press whatever has moved under it.
  if (places() !== before) {
    const { classList } = document.querySelector("main");
    classList.add("just-arrived");
    setTimeout(() => classList.remove("just-arrived"), TAP_ON_ITS_WAY);
  }
  document.dispatchEvent(new Event("page:mended"));
}

async function mend() {
  const page = await fetchPage(location.href);
  if (!page) return;
  const differs = restOf(page) !== restAsSent || layoutOf(page) !== layoutOf(document);
  if (differs && mayReload(page)) location.reload();
  else replaceParts(page, document.querySelectorAll("[data-fresh], #waiting"));
}

async function mendCount() {
  const count = document.querySelector("#waiting");
  const page = count && (await fetchPage(count.closest("a").href));
  if (page) replaceParts(page, [count]);
}

// The answer to a form cannot be asked for again.
const canBeFetched = "refetch" in document.body.dataset;

// Only a page that asks for it changes as its tab wakes: another may show a secret just once.
function wake() {
  if (document.hidden) return;
  if (canBeFetched && layoutOf(document)) mend();
  else mendCount();
}

// A live table keeps itself and the count up to date.
if (!document.querySelector("#live")) {
  addEventListener("pageshow", ({ persisted }) => {
    const isBack =
      persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (isBack) (canBeFetched ? mend : mendCount)();
  });
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  document.addEventListener("page:stale", wake);
}
