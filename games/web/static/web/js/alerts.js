// The page's one live region, and the toast that shows refusals and lost connections.
const announcer = document.querySelector("#announcer");
const alert = document.querySelector("#alert");
const retry = document.querySelector("#retry");
const toast = alert.parentElement;
let fading;

export function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  announcer.append(line);
  if (announcer.children.length > 3) announcer.firstChild.remove();
  return line;
}

export function dismiss() {
  if (toast.contains(document.activeElement)) document.querySelector("#prompt")?.focus();
  retry.hidden = true;
  alert.replaceChildren();
}

export function say(text) {
  retry.hidden = true;
  alert.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}

export const offeringRetry = () => !retry.hidden;

new MutationObserver(() => {
  clearTimeout(fading);
  if (!alert.textContent) return;
  announce(alert.textContent);
  if (retry.hidden) fading = setTimeout(dismiss, 12000);
}).observe(alert, { childList: true });

const askedByPlayer = ({ requestConfig }) =>
  ["submit", "click"].includes(requestConfig.triggeringEvent?.type);

function fail({ detail }) {
  if (!askedByPlayer(detail)) return;
  const { elt, triggeringEvent } = detail.requestConfig;
  const { status, responseText } = detail.xhr;
  const plain = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const text = plain ? responseText : toast.dataset[status ? "failed" : "offline"];
  say(text);
  retry.hidden = false;
  retry.onclick = () => {
    dismiss();
    if (elt.isConnected) (triggeringEvent.submitter ?? elt).click();
  };
}

for (const name of ["sendError", "timeout"]) document.addEventListener(`htmx:${name}`, fail);
document.addEventListener("htmx:beforeRequest", ({ detail }) => askedByPlayer(detail) && dismiss());
document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = event;
  // A whole error page, perhaps a proxy's, must not take the place of a fragment.
  const wholePage = detail.xhr.status >= 400 && /^\s*<(!doctype|html)/i.test(detail.serverResponse);
  if (!detail.isError && !wholePage) return;
  detail.shouldSwap = false;
  fail(event);
});
document.querySelector("#dismiss").onclick = dismiss;
