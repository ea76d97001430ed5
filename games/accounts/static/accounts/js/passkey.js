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

// Behind a proxy the server cannot tell by which name the browser reached it.
function isAtOwnAddress() {
  const { publicKey } = JSON.parse(form.dataset.options);
  return isSecureContext && location.hostname === (publicKey.rpId ?? publicKey.rp.id);
}

function offerPasskey() {
  const unsupported = form.querySelector("[data-unsupported]");
  if (!isAtOwnAddress()) {
    unsupported.hidden = true;
    form.querySelector("[data-wrong-address]").hidden = false;
  } else if (globalThis.webauthnJSON.supported()) {
    unsupported.hidden = true;
    form.querySelector("button").hidden = false;
    form.addEventListener("submit", askDevice);
  }
}

if (form?.elements.credential) offerPasskey();
