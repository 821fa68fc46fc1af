// The images of a post: the slots in which they are chosen, and the copies that this device keeps for a draft.
// `drafts.js` keeps whatever a file field holds when its `change` event reaches the document.
"use strict";

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.largest) return;
  target.setCustomValidity(target.files[0]?.size > Number(target.dataset.largest) ? target.dataset.tooLarge : "");
  target.reportValidity();
  const slot = target.closest(".picture-slot");
  slot.classList.toggle("chosen", target.files.length > 0 || Boolean(slot.querySelector("[data-holds]")));
  slot.querySelector("[type=text]").required = target.files.length > 0;
  slot.querySelector("[data-detach]").hidden = !target.files.length;
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-detach]")) chooseFile(target.closest(".picture-slot").querySelector("[type=file]"), null);
});

// Put a file in a file field, or empty the field, as a person would.
function chooseFile(field, file) {
  const chosen = new DataTransfer();
  if (file) chosen.items.add(file);
  field.files = chosen.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

// A browser may refuse storage, or run out of it. Then a file is simply not found again, and the draft says so.
const keptFiles = {
  // Run one request on the store, and answer with its result once it is written.
  use: (mode, ask) =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open("draft files");
      opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "id" });
      opening.onerror = reject;
      opening.onsuccess = () => {
        const transaction = opening.result.transaction("files", mode);
        const request = ask(transaction.objectStore("files"));
        transaction.oncomplete = () => resolve(request.result);
        transaction.onabort = reject;
        opening.result.close();
      };
    }).catch(() => undefined),
  put: (id, writer, file) => keptFiles.use("readwrite", (files) => files.put({ id, writer, file, at: Date.now() })),
  get: async (id) => (await keptFiles.use("readonly", (files) => files.get(id)))?.file,
  async drop(isUnwanted) {
    const unwanted = ((await keptFiles.use("readonly", (files) => files.getAll())) ?? []).filter(isUnwanted);
    for (const { id } of unwanted) await keptFiles.use("readwrite", (files) => files.delete(id));
  },
};
