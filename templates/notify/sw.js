// Shows push messages. It answers no request and caches nothing, so no page is ever stale.
addEventListener("install", () => skipWaiting());

addEventListener("push", (event) => {
  const { title, body, url, tag, icon } = event.data.json();
  const options = { body, tag, icon, renotify: true, data: url };
  event.waitUntil(registration.showNotification(title, options));
});

async function show(path) {
  const { href } = new URL(path, location.origin);
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => tab.url === href);
  return open ? open.focus() : clients.openWindow(href);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
