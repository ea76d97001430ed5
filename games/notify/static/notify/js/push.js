// Subscribes this browser to push, and posts the subscription with the page's own form.
const form = document.querySelector("#push");
const rows = [...document.querySelectorAll("[data-p256dh]")];

const siteKey = () => {
  const base64 = form.dataset.key.replaceAll("-", "+").replaceAll("_", "/");
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
};

async function currentSubscription() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.pushManager.getSubscription();
}

async function subscribe() {
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that the site does not list is another player's, is dead, or was made for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: siteKey() });
}

async function turnOn(event) {
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  // Safari asks only if this comes straight after the tap.
  const allowed = (await Notification.requestPermission()) === "granted";
  const subscription = allowed && (await subscribe().catch(() => null));
  button.disabled = false;
  if (!subscription) {
    document.querySelector("#alert").textContent = form.dataset[allowed ? "failed" : "blocked"];
    button.focus();
    return;
  }
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, p256dh: keys.p256dh, auth: keys.auth })) {
    form.elements[name].value = value;
  }
  form.submit();
}

// Over plain http, no browser has push.
form.closest("section").hidden = !isSecureContext && !rows.length;

if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window) {
  document.querySelector("#no-push").hidden = true;
  form.addEventListener("submit", turnOn);
  const subscription = await currentSubscription().catch(() => null);
  const p256dh = subscription?.toJSON().keys.p256dh.replaceAll("=", "");
  const here = rows.find((row) => row.dataset.p256dh === p256dh);
  if (here) here.querySelector(".tag").hidden = false;
  else form.hidden = false;
}
