// The service worker. `notify/web_app.py` serves it with `SITE` defined above it.
//
// It stores no response, so however old it is, it has no stale page or script to serve. The offline page is a part of
// this script, and loads nothing.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([registration.navigationPreload?.enable(), clients.claim()]));
});

// A form that cannot be sent is left to the browser, whose own error page can send it again.
addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(pageOrOffline(event));
});

async function pageOrOffline({ request, preloadResponse }) {
  try {
    return (await preloadResponse) ?? (await fetch(request));
  } catch {
    const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": SITE.offlinePolicy, "Cache-Control": "no-store" };
    return new Response(SITE.offlinePage, { status: 503, headers });
  }
}

// Every push must show something, or the browser ends the subscription.
addEventListener("push", (event) => {
  const { title = "Fleet Voyage", body, path = SITE.inbox, tag = "inbox" } = contentsOf(event.data);
  event.waitUntil(registration.showNotification(title, { body, tag, renotify: true, icon: SITE.icon, badge: SITE.badge, data: { path } }));
});

function contentsOf(data) {
  try {
    return data.json() ?? {};
  } catch {
    return {};
  }
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});

// A window that shows another page is left as it is, since someone may be typing there.
async function openPage(path) {
  const asked = new URL(path, location.origin);
  const url = asked.origin === location.origin ? asked.href : new URL(SITE.inbox, location.origin).href;
  const shown = (await clients.matchAll({ type: "window" })).find((client) => client.url === url);
  if (!shown) return clients.openWindow(url);
  await shown.focus();
  shown.postMessage("opened by a notice");
}

addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription()));

async function renewSubscription() {
  const headers = { "HX-Request": "true" };
  const state = await fetch(SITE.subscription, { headers });
  const { is_on: isOn, key, csrf } = state.ok ? await state.json() : {};
  if (!isOn) return;
  const { endpoint, keys } = (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  await fetch(SITE.subscription, { method: "POST", headers: { ...headers, "X-CSRFToken": csrf }, body: new URLSearchParams({ endpoint, ...keys }) });
}
