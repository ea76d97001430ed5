// Asks the device for a passkey, and sends its answer with the form.
// `webauthnJSON`, from allauth, turns the binary fields into JSON and back.
const form = document.querySelector("form[data-passkey]");

async function askDevice(event) {
  const { credential } = form.elements;
  if (credential.value) return;
  event.preventDefault();
  const failure = form.querySelector("[data-failed]");
  failure.hidden = true;
  try {
    const ask = globalThis.webauthnJSON[form.dataset.passkey];
    credential.value = JSON.stringify(await ask(JSON.parse(form.dataset.options)));
    form.requestSubmit(event.submitter);
  } catch {
    failure.hidden = false;
  }
}

if (form && globalThis.webauthnJSON.supported()) {
  form.querySelector("[data-unsupported]").hidden = true;
  form.querySelector("button").hidden = false;
  form.addEventListener("submit", askDevice);
}
