// Sends chat messages one at a time. Text leaves the box only when the site has stored it.
const form = document.querySelector("#chat .say");
const phrases = document.querySelector("#chat .phrases");

const tellOfSending = () => document.dispatchEvent(new Event("chat:sent"));

// What the box held at each Enter that came while a message was on its way.
let waiting = [];

function noteWaiting() {
  if (form.matches(".htmx-request")) waiting.push(form.text.value);
}

function afterRequest({ detail: { xhr, requestConfig } }) {
  if (xhr.status !== 204) {
    waiting = [];
    return;
  }
  const withoutSent = (text) => text.replace(requestConfig.parameters.text, "");
  form.text.value = withoutSent(form.text.value);
  waiting = waiting.map(withoutSent).filter((text) => text.trim());
  tellOfSending();
  // forms.js renews the form's idempotency key, `once`, at loadend.
  // Sent any sooner, a second message with the same words would be dropped as a retry.
  xhr.addEventListener("loadend", () => {
    if (!form.text.value) waiting = [];
    if (waiting.length) form.requestSubmit(form.querySelector("button"));
  });
}

// In the capture phase, so that it runs before htmx marks the form for this very message.
form.addEventListener("submit", noteWaiting, true);
form.addEventListener("htmx:configRequest", ({ detail }) => {
  if (waiting.length) detail.parameters.text = waiting.shift();
});
form.addEventListener("htmx:afterRequest", afterRequest);
phrases.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 204) tellOfSending();
});
