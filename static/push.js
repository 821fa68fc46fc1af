// Installs the service worker, and works the button that turns pushes on. See `templates/notify/push_switch.html`.
"use strict";

(async () => {
  const { worker } = document.currentScript.dataset;
  // A browser may refuse a worker, as in a private window. The site then works without one.
  const registered = await navigator.serviceWorker?.register(worker).catch(() => undefined);
  // A tapped notice brought this page to the front, and it may have been open for days.
  navigator.serviceWorker?.addEventListener("message", () => location.reload());

  const panel = document.getElementById("push");
  if (!panel) return;
  const { url, key, endpoint: known, failed } = panel.dataset;
  const problem = panel.querySelector("[role=alert]");
  const isOffer = "offer" in panel.dataset;

  // The inbox shows its offer only while there is something to do.
  function show(state, { isNews = false } = {}) {
    for (const part of panel.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
    panel.hidden = isOffer && !isNews && !["off", "install"].includes(state);
  }

  // Only Safari on an iPhone or an iPad says `false` here, and it has pushes only in an app on the home screen.
  const isAppleTab = !("PushManager" in window) && (navigator.standalone === false || (/iPhone|iPad/.test(navigator.userAgent) && !navigator.standalone));
  if (isAppleTab) return show("install");
  if (!registered || !("PushManager" in window) || !("Notification" in window)) return show("unsupported");

  const { pushManager } = await navigator.serviceWorker.ready;

  // Answers with why the server did not take it, or with nothing.
  async function subscribe() {
    const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
    const headers = { "HX-Request": "true", "X-CSRFToken": panel.querySelector("[name=csrfmiddlewaretoken]").value };
    const response = await fetch(url, { method: "POST", headers, body: new URLSearchParams({ endpoint, ...keys }) });
    return response.ok ? "" : (await response.json()).message;
  }

  const button = panel.querySelector("[data-turn-on]");
  button.addEventListener("click", async () => {
    problem.textContent = "";
    // Safari asks only if this comes straight from the press.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return show(permission === "denied" ? "blocked" : "off", { isNews: true });
    button.disabled = true;
    problem.textContent = await subscribe().catch(() => failed);
    button.disabled = false;
    if (problem.textContent) return;
    show("on", { isNews: true });
    // The list of devices has a new row.
    if (!isOffer) location.assign(location.pathname);
  });

  // Bring the browser and the server into step: either may have dropped the subscription, or the browser renewed it.
  const held = await pushManager.getSubscription().catch(() => null);
  const isFresh = performance.getEntriesByType("navigation")[0]?.type !== "back_forward";
  if (held && !known && isFresh) await held.unsubscribe().catch(() => {});
  if (Notification.permission === "denied") return show("blocked");
  if (!known || Notification.permission !== "granted") return show("off");
  show(held?.endpoint === known || (isFresh && !(await subscribe().catch(() => failed))) ? "on" : "off");
})();
