// A pressed submit button shows as busy until its answer comes.
// It is never disabled: that would drop its name and value from the form.

// Nothing tells a page that its navigation was stopped, or turned out to be a download.
const GIVE_UP_MS = 15000;

/** Marks the button, and returns the function that restores it. */
function showBusy(button) {
  button.setAttribute("aria-busy", "true");
  return () => button.removeAttribute("aria-busy");
}

addEventListener("submit", ({ submitter, target, defaultPrevented }) => {
  if (!submitter || defaultPrevented || target.getAttribute("method") === "dialog") return;
  setTimeout(showBusy(submitter), GIVE_UP_MS);
});

document.addEventListener("htmx:beforeSend", ({ detail: { requestConfig, xhr } }) => {
  const { triggeringEvent, elt } = requestConfig;
  const button = triggeringEvent?.submitter ?? elt;
  if (!button.matches("button")) return;
  const restore = showBusy(button);
  xhr.addEventListener("loadend", () => {
    if (xhr.getResponseHeader("HX-Redirect")) setTimeout(restore, GIVE_UP_MS);
    else restore();
  });
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  for (const button of document.querySelectorAll("button[aria-busy]")) {
    button.removeAttribute("aria-busy");
  }
});
