// The offline page: the drafts of whoever is signed in on this device, to read, copy and go on writing.
// What is typed here is stored as `drafts.js` stores it, and the next page of the site hands it to the server.

(() => {
  const { device } = draftStores;
  const template = document.getElementById("draft");
  const words = template.dataset;
  const writer = device.holder();

  function cardOf(stored) {
    let draft = stored;
    const card = template.content.querySelector("section").cloneNode(true);
    const tell = (message) => (card.querySelector("[role=status]").textContent = message);
    card.querySelector("h2").textContent = draft.title;
    card.querySelector("time").textContent = new Date(draft.at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    const link = card.querySelector("a");
    /^\/(?![/\\])/.test(draft.page) ? (link.href = draft.page) : link.remove();

    // A draft that does not name its boxes can only be read.
    const boxes = (draft.boxes?.length ? draft.boxes : [{}]).map(({ name, label }, index) => {
      const field = template.content.querySelector(".field").cloneNode(true);
      if (label) field.querySelector("span").textContent = label;
      card.querySelector(".buttons").before(field);
      const value = name ? draft.fields[name][0] : draft.text;
      return Object.assign(field.querySelector("textarea"), { name: name ?? "", value, readOnly: !name, rows: index && value.length < 40 ? 2 : 8 });
    });
    const text = () => boxes.map(({ value }) => value).filter((value) => value.trim()).join("\n\n");

    // This page saves under a token of its own, so that a tab which still has the draft open overwrites nothing.
    const token = crypto.randomUUID();
    const replaces = [...(stored.replaces ?? []), `${stored.token}.${stored.revision}`];
    let revision = 0;
    card.addEventListener("input", () => {
      const fields = { ...draft.fields, ...Object.fromEntries(boxes.map(({ name, value }) => [name, [value]])) };
      draft = { ...draft, token, revision: ++revision, replaces, fields, text: text(), at: Date.now(), saved: false };
      device.put(draft);
      if (device.spare.has(token)) return tell(words.unsaved);
      if (device.everyones().some((each) => each.token === stored.token && each.revision === stored.revision)) device.drop(stored);
      tell(words.saved);
    });
    card.querySelector("button").addEventListener("click", () => {
      navigator.clipboard.writeText(text()).then(() => tell(words.copied), () => boxes[0].select());
    });
    return card;
  }

  const drafts = device.everyones().filter((draft) => writer && draft.writer === writer && draft.fields && draft.text);
  document.getElementById("kept").append(...drafts.sort((one, other) => other.at - one.at).map(cardOf));
  document.getElementById("none").hidden = drafts.length > 0;
  document.getElementById("again").addEventListener("click", () => location.reload());
  addEventListener("online", () => (document.getElementById("back").hidden = false));
  addEventListener("offline", () => (document.getElementById("back").hidden = true));
  addEventListener("beforeunload", (event) => device.spare.size && event.preventDefault());
})();
