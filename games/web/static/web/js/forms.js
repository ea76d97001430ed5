// Keeps the two hidden fields of `{% csrf_token %}` up to date.
// The server acts once for each value of `once`. So that value stays until an answer has come:
// sending the form again is a retry before then, and a new request afterwards.
import { toHex } from "./kept.js";
import { load, store } from "./storage.js";

const REMEMBERED = 50;

const newValue = () => toHex(crypto.getRandomValues(new Uint8Array(16)));
// The forms of one page start with the same value.
const keyOf = (field) => `${field.value} ${field.form?.getAttribute("action")}`;
// [key, next value] for each answered form. Back may reload a page with its very first value.
const answered = () => load("answered", "sessionStorage") ?? [];

function markAnswered(key) {
  const next = newValue();
  store("answered", [...answered(), [key, next]].slice(-REMEMBERED), "sessionStorage");
  return next;
}

function renewAnswered() {
  const next = new Map(answered());
  for (const field of document.getElementsByName("once")) {
    while (next.has(keyOf(field))) field.value = next.get(keyOf(field));
  }
}

// A login in another tab replaces the CSRF secret that this page's forms were made for.
export const currentSecret = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];

function useCurrentSecret() {
  const secret = currentSecret();
  if (!secret) return;
  for (const field of document.getElementsByName("csrfmiddlewaretoken")) field.value = secret;
}

addEventListener("submit", useCurrentSecret, true);

addEventListener("submit", ({ target, defaultPrevented }) => {
  const field = target.elements.once;
  if (field && !defaultPrevented) store("pending", keyOf(field), "sessionStorage");
});

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  const field = requestConfig.elt.closest("form")?.elements.once;
  if (!field || requestConfig.verb !== "post") return;
  const key = keyOf(field);
  xhr.addEventListener("loadend", () => {
    // An error may be a proxy's, or say "still running". A refused form can use its value again.
    if (xhr.status >= 200 && xhr.status < 400) field.value = markAnswered(key);
  });
});

// Arriving here other than by Back or Forward means that the last plain form got its answer.
const pending = load("pending", "sessionStorage");
if (pending && performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
  markAnswered(pending);
  store("pending", null, "sessionStorage");
}
addEventListener("pageshow", renewAnswered);
