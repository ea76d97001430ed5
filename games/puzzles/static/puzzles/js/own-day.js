// Tells the server this browser's offset from UTC, so that the daily puzzle follows its own day.
const cookie = () => `utc_offset=${-new Date().getTimezoneOffset()}`;
const isStored = () => document.cookie.split("; ").includes(cookie());

function localDay() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const shownDay = () => document.querySelector("[data-today]")?.dataset.today;

if (!isStored()) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `${cookie()}; path=/; max-age=31536000; samesite=lax`;
  // Only once, and only if the cookie has stuck: a wrong clock must not cause a loop.
  if (isStored() && shownDay() && shownDay() !== localDay()) location.reload();
}

// A tab that wakes on a later day fetches that day's puzzle, unless something is being typed.
const loadedOn = localDay();
document.addEventListener("visibilitychange", () => {
  const typing = document.activeElement?.matches("input, textarea");
  if (!document.hidden && !typing && shownDay() && localDay() !== loadedOn) location.reload();
});
