// Images: the slots in which they are chosen, their shrinking, and the copies that this device keeps for a draft.
// `drafts.js` keeps whatever a file field holds when its `change` event reaches the document.
"use strict";

document.addEventListener("change", async ({ target: field }) => {
  if (!field.dataset.largest) return;
  const [file] = field.files;
  const slot = field.closest(".picture-slot");
  slot?.classList.toggle("chosen", Boolean(file || slot.querySelector("[data-holds]")));
  slot?.querySelector("[data-detach]").toggleAttribute("hidden", !file);
  field.setCustomValidity("");
  // What this browser cannot read, such as HEIC outside Safari, goes as it is.
  const smaller = file && (await shrink(file, field.dataset).catch(() => null));
  if (field.files[0] !== file) return;
  if (smaller) return chooseFile(field, smaller);
  if (file?.size > Number(field.dataset.largest)) field.setCustomValidity(field.dataset.tooLarge);
  field.reportValidity();
});

// A copy at the size that the server would store, or null if the file is better sent whole.
async function shrink(file, { longSide, shortSide, animationPixels }) {
  const image = await createImageBitmap(file);
  const { width, height } = image;
  const scale = Math.max(longSide / Math.max(width, height), shortSide / Math.min(width, height));
  const isPhoto = /jpeg|hei[cf]/.test(file.type);
  // The server takes any image of this size, and a PNG copy could be larger than the file.
  const isSmall = !isPhoto && width * height <= animationPixels;
  // A canvas takes one frame.
  if (scale >= 1 || isSmall || (await mayBeAnimated(file))) return null;
  const canvas = Object.assign(document.createElement("canvas"), { width: Math.round(width * scale), height: Math.round(height * scale) });
  const context = canvas.getContext("2d");
  // A browser that guards against fingerprinting hands back noise, and one that is short of memory a blank.
  context.fillRect(0, 0, 4, 4);
  if (context.getImageData(0, 0, 4, 4).data.some((level, at) => level !== (at % 4 === 3 ? 255 : 0))) return null;
  context.clearRect(0, 0, 4, 4);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, isPhoto ? "image/jpeg" : "image/png", 0.92));
  return blob && new File([blob], file.name, { type: blob.type });
}

// By the file's own header, since its name may be wrong. A GIF's header does not say, so every GIF counts.
async function mayBeAnimated(file) {
  const header = new TextDecoder("latin1").decode(await file.slice(0, 2 ** 20).arrayBuffer());
  if (header.startsWith("PNG", 1)) return header.split("IDAT", 1)[0].includes("acTL");
  if (header.startsWith("WEBPVP8X", 8)) return Boolean(header.charCodeAt(20) & 2);
  if (header.startsWith("ftyp", 4)) return header.slice(8, 64).includes("avis");
  return header.startsWith("GIF8");
}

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
