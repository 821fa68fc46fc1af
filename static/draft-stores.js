// The two places where a draft is kept: this device and the server. `drafts.js` keeps them in step.
"use strict";

const draftStores = (() => {
  const ANSWER_WITHIN_MS = 10_000;
  const FORGET_AFTER_MS = 90 * 24 * 60 * 60 * 1000;
  // A request that outlives its page may carry only 64 KB.
  const KEEPALIVE_BYTES = 30_000;

  const { writer, url } = document.getElementById("drafts")?.dataset ?? {};

  // This device

  // Storage may be refused or full. `device.spare` then holds this page's drafts until the server has them.
  const tryStorage = (use) => {
    try {
      return use(localStorage) ?? true;
    } catch {
      return false;
    }
  };
  const device = {
    spare: new Map(),
    everyones: () => tryStorage((storage) => Object.keys(storage).filter((key) => key.startsWith("draft:")).map((key) => JSON.parse(storage[key]))) || [],
    drafts() {
      const stored = device.everyones().filter((draft) => draft.writer === writer && !device.spare.has(draft.token));
      return [...stored, ...device.spare.values()].sort((one, other) => other.at - one.at);
    },
    put(draft) {
      const isStored = tryStorage((storage) => storage.setItem(`draft:${draft.token}`, JSON.stringify(draft)));
      isStored ? device.spare.delete(draft.token) : device.spare.set(draft.token, draft);
      markUnsent();
    },
    drop({ token }) {
      device.spare.delete(token);
      tryStorage((storage) => storage.removeItem(`draft:${token}`));
      markUnsent();
    },
    // Back can show a page that was drawn for someone who has since signed out.
    signIn: (who) => tryStorage((storage) => storage.setItem("draft-writer", who)),
    isSomeoneElses: () => tryStorage((storage) => (storage.getItem("draft-writer") ?? writer) !== writer),
    hasSeenAnyone: () => tryStorage((storage) => storage.getItem("draft-writer") !== null),
    // Whose drafts the offline page may show: whoever was signed in when the site was last reached.
    holder: () => tryStorage((storage) => storage.getItem("draft-holder") ?? "") || "",
    hold: (who) => tryStorage((storage) => (who ? storage.setItem("draft-holder", who) : storage.removeItem("draft-holder"))),
    // Of other people's drafts, only what the server lacks stays, for when they sign in again.
    tidy(signedIn) {
      for (const draft of device.everyones()) {
        if ((draft.writer !== signedIn && draft.saved) || Date.now() - draft.at > FORGET_AFTER_MS) device.drop(draft);
      }
    },
  };

  // This cookie keeps the server from wiping the device unasked, should someone sign out while no script runs.
  // It names the port, since a host's cookies go to all of its ports. It goes only to the account's pages: on Back, a
  // browser does not show a sent form's answer again if that page's cookies have changed since.
  function markUnsent() {
    const seconds = device.everyones().some((draft) => draft.fields && !draft.saved) ? FORGET_AFTER_MS / 1000 : 0;
    tryStorage(() => (document.cookie = `unsent_drafts${location.port}=1; path=/accounts/; max-age=${seconds}; samesite=lax`));
  }

  // The server

  // `csrf` is the token from its latest answer.
  const server = { csrf: "", ask };

  // `{}` when there is no answer.
  async function ask(query, draft) {
    const sent = new URLSearchParams([["writer", writer], ...query]);
    const options = { headers: { "HX-Request": "true", "X-CSRFToken": server.csrf }, cache: "no-store" };
    if (draft) Object.assign(options, { method: "POST", body: sent, keepalive: sent.toString().length < KEEPALIVE_BYTES });
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const response = await fetch(draft ? url : `${url}?${sent}`, { ...options, signal }).catch(() => null);
    const answer = (await response?.json().catch(() => null)) ?? {};
    if (response) server.csrf = answer.csrf ?? "";
    return answer;
  }

  return { FORGET_AFTER_MS, device, server };
})();
