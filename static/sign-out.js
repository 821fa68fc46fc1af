// Leaves nothing private on a device whose sign-in has ended, and never erases unasked what the server does not have.
// `accounts/sign_out.py` has the headers that do the same without JavaScript.
"use strict";

(() => {
  const { device, server } = draftStores;
  const { stateUrl } = document.currentScript.dataset;
  const { writer } = document.getElementById("drafts")?.dataset ?? {};

  const isUnsent = (draft) => draft.fields && !draft.saved;
  const images = async () => (await keptFiles.use("readonly", (files) => files.getAll())) ?? [];
  // Whose unsent words or images this device holds.
  const writersWaiting = async () => [...new Set([...device.everyones().filter(isUnsent), ...(await images())].map((each) => each.writer))];

  async function erase(isTheirs) {
    for (const draft of [...device.everyones(), ...device.spare.values()].filter(isTheirs)) device.drop(draft);
    await keptFiles.drop(isTheirs);
  }

  async function endNotices() {
    const registration = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
    for (const shown of (await registration?.getNotifications?.().catch(() => [])) ?? []) shown.close();
    await registration?.pushManager?.getSubscription().then((subscription) => subscription?.unsubscribe()).catch(() => {});
  }

  // Hands in what it can, and answers with the writer's drafts and images that are still only here.
  async function onlyHere() {
    await draftSync.uploadAll();
    const own = (await images()).filter((image) => image.writer === writer);
    const { live } = own.length ? await server.ask([]) : {};
    const drafts = device.drafts().filter(isUnsent);
    const attached = [...Object.values(live ?? {}), ...drafts.map((draft) => draft.files)].flatMap(Object.values).map(({ id }) => id);
    return { drafts, images: own.filter(({ id }) => !live || attached.includes(id)) };
  }

  // Signing out

  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!writer || !("signsOut" in form.dataset)) return;
    event.preventDefault();
    const choice = event.submitter?.name === "drafts" && event.submitter.value;
    const left = await onlyHere();
    if (!choice && (left.drafts.length || left.images.length)) return location.assign(form.action);
    if (choice !== "keep") await erase((each) => each.writer === writer);
    device.tidy("");
    device.signIn("");
    device.hold("");
    // The browser may wait for its push service, and the server stops pushing in any case.
    await Promise.race([endNotices(), new Promise((resolve) => setTimeout(resolve, 2000))]);
    // What someone else has not yet sent is not this person's to erase.
    const value = (await writersWaiting()).length ? "keep" : "erase";
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "drafts", value }));
    form.submit();
  });

  // The page that asks first shows what is at stake.
  async function listUnsent(list) {
    const { drafts, images } = await onlyHere();
    const parts = list.querySelector("template").content;
    for (const draft of drafts) {
      const card = list.appendChild(parts.querySelector("section").cloneNode(true));
      card.querySelector("h2").textContent = draft.title;
      if (draft.text) card.querySelector("textarea").value = draft.text;
    }
    for (const { file } of images) list.appendChild(parts.querySelector("p").cloneNode(true)).querySelector("b").textContent = file.name;
    for (const part of all("[data-if-unsent]")) part.hidden = !drafts.length && !images.length;
    for (const part of all("[data-if-all-sent]")) part.hidden = drafts.length > 0 || images.length > 0;
  }

  // A sign-in that ended some other way

  async function clearIfSignedOut() {
    // Storage that was wiped must still tell a page which Back brings up that its writer has gone.
    if (!device.hasSeenAnyone()) device.signIn("");
    const writers = await writersWaiting();
    if (!device.holder() && !writers.length) return;
    // An error page, or one that Back shows, is drawn for no one even while someone is signed in.
    const query = new URLSearchParams(writers.map((each) => ["writer", each]));
    const state = await fetch(`${stateUrl}?${query}`).then((response) => response.json()).catch(() => ({}));
    if (state.is_signed_in !== false) return;
    await erase((each) => state.deleted.includes(each.writer));
    const notice = document.getElementById("left-on-device");
    if (notice && (await writersWaiting()).length) {
      notice.hidden = false;
      notice.querySelector("button").addEventListener("click", () => erase(() => true).then(() => notice.remove()));
    }
    device.hold("");
    await endNotices();
  }

  if (!writer) return clearIfSignedOut();
  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
    if (device.holder() && device.holder() !== writer) endNotices();
    device.hold(writer);
  }
  const list = document.getElementById("unsent-drafts");
  if (list) listUnsent(list);
})();
