// Shows push messages, and the site's own page when a page cannot be fetched.
// It stores no other page, so none is ever stale.
const offline = JSON.parse("{{ offline|escapejs }}");
const CACHE = "offline";

async function install(event) {
  // Where the browser can, moves, polls and streams go past this worker without waking it.
  const route = { condition: { requestMode: "cors" }, source: "network" };
  await event.addRoutes?.(route).catch(() => {});
  const cache = await caches.open(CACHE);
  await cache.addAll(offline.files);
  await skipWaiting();
}

async function activate() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (!isOfflineFile(request)) await cache.delete(request);
  }
}

const isOfflineFile = ({ url }) => offline.files.includes(new URL(url).pathname);

function offlinePage() {
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": "default-src 'self'",
    "Cache-Control": "no-store",
  };
  return new Response(offline.page, { headers });
}

// Push must work even where nothing can be stored.
addEventListener("install", (event) => event.waitUntil(install(event).catch(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (isOfflineFile(request)) {
    event.respondWith(fetch(request).catch(() => caches.match(request, { ignoreVary: true })));
  } else if (request.mode === "navigate" && (request.method === "GET" || !navigator.onLine)) {
    // A form is left to the browser while it can be sent, as some mishandle uploads from a worker.
    event.respondWith(fetch(request).catch(offlinePage));
  }
});

addEventListener("push", (event) => {
  const { title, body, url, tag, icon } = event.data.json();
  const options = { body, tag, icon, renotify: true, data: url };
  event.waitUntil(registration.showNotification(title, options));
});

async function show(path) {
  const { href } = new URL(path, location.origin);
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = tabs.find((tab) => tab.url.split("?")[0] === href);
  return open ? open.focus() : clients.openWindow(href);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});
