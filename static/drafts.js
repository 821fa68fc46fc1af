// Drafts of whole forms. Every change is kept on this device at once, and on the server a moment later.
//
// A form keeps a draft if it has a prose box, or says `data-draft`. See "Drafts" in docs/architecture.md.
// A page saves under a `token` of its own, with a rising `revision`, and names the drafts that it `replaces`. So a
// stale tab overwrites nothing. A draft carries its form's idempotency `key`, so two copies of it cannot both post.
"use strict";

const draftSync = (() => {
  const SAVE_AFTER_MS = 800;
  const RETRY_AFTER_MS = 10_000;
  const MOST_COPIES_CHECKED = 50;

  const { FORGET_AFTER_MS, device, server } = draftStores;
  const { READERS, isWords, boxesOf, fieldsOf, read, fill, wordsIn, filledBoxes, prefilledIn, basisOf } = draftFields;
  const notes = document.getElementById("drafts");
  const { writer, ...words } = notes?.dataset ?? {};
  const randomId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
  const nameOf = (draft) => `${draft.token}.${draft.revision}`;
  const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const isReplaced = (draft, names) =>
    names.map((name) => name.split(".")).some(([token, revision]) => token === draft.token && Number(revision) >= draft.revision);

  if (!notes) return device.tidy("");

  // Keeping this device and the server in step

  async function upload(draft) {
    if (!server.csrf) await server.ask([]);
    const query = [["place", draft.place], ["draft", JSON.stringify(draft)]];
    const answer = server.csrf ? await server.ask(query, draft) : {};
    if (answer.drafts && device.drafts().some((each) => nameOf(each) === nameOf(draft))) {
      answer.drafts.some((each) => nameOf(each) === nameOf(draft)) ? device.put({ ...draft, saved: true }) : device.drop(draft);
    }
    const form = forms.get(draft.place);
    if (form?.names.includes(nameOf(draft))) form.heard(draft, answer);
    return Boolean(answer.drafts || answer.message);
  }

  let uploadTimer;
  const uploadIn = (delay) => {
    clearTimeout(uploadTimer);
    uploadTimer = setTimeout(uploadAll, delay);
  };

  async function uploadAll() {
    clearTimeout(uploadTimer);
    const answered = await Promise.all(device.drafts().filter((draft) => !draft.saved).map(upload));
    if (answered.includes(false)) uploadIn(RETRY_AFTER_MS);
  }

  // Let go of copies whose draft has moved on. One that the server has never heard of was lost there, by a restore.
  function checkCopies(copies, { revisions, live }) {
    const unchanged = device.drafts().map(nameOf);
    for (const copy of copies.filter((each) => unchanged.includes(nameOf(each)))) {
      const known = revisions[copy.token] ?? -1;
      if (known < copy.revision) {
        device.put({ ...copy, saved: false });
        uploadIn(SAVE_AFTER_MS);
      } else if (known > copy.revision || !(copy.token in live)) {
        device.drop(copy);
      }
    }
  }

  // Hand in what this device has, then bring each form up to date with what was written, or posted, elsewhere.
  async function sync(shown = [...forms.values()].filter(({ form }) => form.isConnected)) {
    const before = shown.map((form) => form.changes);
    await uploadAll();
    if (!shown.length) return;
    const asked = Date.now();
    const copies = device.drafts().filter((draft) => draft.saved).slice(0, MOST_COPIES_CHECKED);
    const aboutForms = shown.flatMap((form) => [...form.places.map((place) => ["place", place]), ["key", form.key]]);
    const answer = await server.ask([...aboutForms, ...copies.map(({ token }) => ["token", token])]);
    if (answer.drafts) {
      device.signIn(writer);
      checkCopies(copies, answer);
      const files = [...Object.values(answer.live), ...device.drafts().map((draft) => draft.files)];
      const wanted = files.flatMap(Object.values).map(({ id }) => id);
      const isSpare = ({ id, at }) => at < asked && !wanted.includes(id);
      keptFiles.drop((kept) => asked - kept.at > FORGET_AFTER_MS || (kept.writer === writer && isSpare(kept)));
    } else if (device.isSomeoneElses()) {
      return;
    }
    for (const [index, form] of shown.entries()) await form.settle(answer, form.changes === before[index]);
  }

  // One form's draft

  class DraftedForm {
    token = randomId();
    revision = 0;
    // The drafts that its contents grew from.
    replaces = [];
    // By field, the { id, name } of a file in `keptFiles`.
    files = {};
    // Fields of its draft that this page does not have. They are saved again with the rest.
    carried = {};
    // It holds something that a person put in.
    isFilled = false;
    changes = 0;

    constructor(form, places) {
      Object.assign(this, { places, place: places[0], page: location.pathname + location.search, title: document.title });
      this.corner = notes.content.querySelector(".draft-corner").cloneNode(true);
      this.follow(form);
      if (words.sentPlace === this.place && form.isConnected) this.resume();
    }

    get names() {
      return [...this.replaces, ...(this.revision ? [nameOf(this)] : [])];
    }

    get key() {
      return this.form.elements.key.value;
    }

    set key(key) {
      this.form.elements.key.value = key;
    }

    // Take charge of the form, or of the one that a poll drew in its place.
    follow(form) {
      const old = this.isFilled && { values: this.values, key: this.key };
      this.form = form;
      // Or the browser would bring back on its own what has been posted since.
      form.autocomplete = "off";
      for (const field of all("[type=hidden][data-with-draft]", form)) field.dataset.drawn = field.value;
      this.values = this.blank = read(form, { asDrawn: true });
      this.drawnBasis = basisOf(form);
      boxesOf(form).length ? boxesOf(form)[0].after(this.corner) : form.append(this.corner);
      if (!old) return (this.basis = this.drawnBasis);
      this.key = old.key;
      this.show(old.values);
    }

    // The server drew this form from what was sent: after a refusal, a preview, or a button that adds to it.
    resume() {
      const replaces = words.sentDrafts.split(" ").filter(Boolean);
      const sent = device.drafts().find((draft) => nameOf(draft) === replaces.at(-1));
      const isHeld = ([field]) => all("[data-holds]", this.form).some((tick) => tick.dataset.holds === field);
      const files = Object.fromEntries(Object.entries(sent?.files ?? {}).filter(isHeld));
      const page = sent?.page ?? (document.referrer && new URL(document.referrer).pathname);
      Object.assign(this, { replaces, files, page, basis: sent?.basis ?? "", blank: null, isFilled: true, isResumed: true });
      this.drawnBasis = "";
      if (words.sentKey) this.key = words.sentKey;
    }

    tell(message, isBad = false) {
      this.corner.querySelector("[role=status]").textContent = message;
      this.corner.querySelector(".draft-status").classList.toggle("bad", isBad);
    }

    warn(messages) {
      const lines = messages.map((textContent) => Object.assign(document.createElement("p"), { textContent, className: "notice warning" }));
      this.corner.querySelector(".draft-warnings").replaceChildren(...lines);
    }

    // Fill the form in, and let its totals and previews follow.
    show(values) {
      fill(this.form, values);
      this.values = read(this.form);
      typedIn(boxesOf(this.form)[0] ?? this.form);
      return this.showFiles();
    }

    // Answers with the names of the files that this device does not have.
    async showFiles() {
      const missing = [];
      for (const field of all("[type=file]", this.form)) {
        const kept = this.files[field.name];
        const file = kept && (await keptFiles.get(kept.id));
        if (kept !== this.files[field.name]) continue;
        const tick = all("[data-holds]", this.form).find(({ dataset }) => dataset.holds === field.name);
        if (kept && !file && !field.files.length && !tick) missing.push(kept.name);
        if (!kept && tick) tick.checked = false;
        if (file || (!kept && field.files.length)) {
          this.isChoosing = true;
          chooseFile(field, file);
          this.isChoosing = false;
        }
        if (kept) field.closest("details")?.setAttribute("open", "");
      }
      return missing;
    }

    edited(field) {
      if (this.isChoosing) return;
      const before = { ...this.files };
      if (field?.type === "file" && field.files.length) {
        this.files[field.name] = { id: randomId(), name: field.files[0].name };
        keptFiles.put(this.files[field.name].id, writer, field.files[0]);
      } else if (field?.type === "file" || (field?.dataset.holds && !field.checked)) {
        delete this.files[field.dataset.holds ?? field.name];
      }
      if (!isSame(before, this.files) || !isSame(this.values, read(this.form))) this.save();
    }

    // Saving a form that is as it was drawn discards its draft.
    save() {
      this.values = read(this.form);
      this.isFilled = !isSame(this.values, this.blank) || Object.keys(this.files).length > 0;
      Object.assign(this, { revision: this.revision + 1, changes: this.changes + 1, isResumed: false });
      if (!this.isFilled) this.startAfresh();
      const { token, revision, replaces, place, page, title, basis, files, key } = this;
      const [fields, text] = this.isFilled ? [{ ...this.carried, ...this.values }, wordsIn(this.form, this.values)] : [null, ""];
      for (const old of device.drafts()) if (old.saved && isReplaced(old, replaces)) device.drop(old);
      device.put({ writer, at: Date.now(), token, revision, replaces, place, page, title, basis, files, key, fields, text, boxes: filledBoxes(this.form, this.values) });
      this.tell(this.isFailing ? this.corner.querySelector("[role=status]").textContent : "", this.isFailing);
      uploadIn(SAVE_AFTER_MS);
    }

    startAfresh() {
      Object.assign(this, { key: randomId(), basis: this.drawnBasis, files: {}, carried: {}, isFilled: false });
      this.warn([]);
    }

    // Its draft was posted, or discarded, elsewhere.
    clear() {
      const noWords = Object.fromEntries(fieldsOf(this.form).filter(isWords).map(({ name }) => [name, [""]]));
      this.startAfresh();
      this.letGo();
      this.tell("");
      return this.show(this.blank ?? noWords);
    }

    // Leave what it has saved so far to stand as a draft of its own.
    letGo() {
      Object.assign(this, { token: randomId(), revision: 0, replaces: [] });
    }

    // The server's answer to a save.
    heard(draft, answer) {
      this.isFailing = !answer.drafts;
      if (this.isFailing) return this.tell(answer.message ?? (device.spare.size ? words.unsaved : words.onDevice), true);
      if (draft.token !== this.token) return;
      this.tell(this.isFilled ? (this.form.dataset.draftSaved ?? words.saved) : "");
      this.offer(this.foundIn(answer));
    }

    // This form's drafts, newest first: the server's, and this device's where it knows better.
    foundIn({ drafts, spent = [] }) {
      const here = device.drafts().filter((draft) => !drafts || !draft.saved);
      const replaced = here.flatMap((draft) => draft.replaces ?? []);
      const there = (drafts ?? []).filter((draft) => !isReplaced(draft, here.map(nameOf)));
      return [...here, ...there]
        .filter((draft) => draft.fields && this.places.includes(draft.place) && !isReplaced(draft, replaced))
        .map((draft) => ({ ...draft, wasSent: spent.includes(draft.key) }));
    }

    async settle(answer, isUntouched) {
      const found = this.foundIn(answer);
      const own = found.filter((draft) => this.names.includes(nameOf(draft)));
      const wasSent = answer.spent?.includes(this.key);
      const { isResumed } = this;
      this.isResumed = false;
      if (!isUntouched) return this.offer(found);
      if (isResumed && !wasSent) {
        // Back or a reload may have brought this page again, after more was written on it.
        const later = !own.length && found.find((draft) => draft.key === this.key);
        const lost = !wordsIn(this.form, this.values) && own.find((draft) => draft.text);
        if (later || lost) await this.restore([later || lost]);
        else if (words.sentKey || own.length || !document.getElementById("failure")) this.save();
        else this.letGo();
      } else if (own.length) {
        if (wasSent) this.warn([words.sentElsewhere]);
      } else if (answer.drafts && (wasSent || (this.isFilled && this.names.length))) {
        await this.clear();
      }
      if (!this.isFilled) await this.restore(this.toRestore(found));
      this.offer(this.foundIn(answer));
    }

    // The newest draft that fits the form as it is drawn now, with any that hold only other fields of it.
    toRestore(found) {
      const chosen = [];
      for (const draft of found) {
        const isOutdated = this.drawnBasis && this.drawnBasis !== draft.basis && prefilledIn(this.form).some((name) => name in draft.fields);
        const overlaps = chosen.some(({ fields }) => Object.keys(fields).some((name) => name in draft.fields));
        if (!draft.wasSent && !isOutdated && !overlaps) chosen.push(draft);
      }
      return chosen;
    }

    async restore(drafts) {
      if (!drafts.length) return;
      const [values, { changes }] = [Object.assign({}, ...drafts.map((draft) => draft.fields)), this];
      await this.growFor(values);
      if (changes !== this.changes) return;
      const [{ key, wasSent, files, basis }] = drafts;
      this.letGo();
      Object.assign(this, { replaces: drafts.map(nameOf), files: { ...files }, basis: this.drawnBasis || basis, isFilled: true });
      this.key = key && !wasSent ? key : randomId();
      for (const draft of drafts) if (!draft.writer) device.put({ ...draft, writer, at: Date.now(), saved: true, boxes: filledBoxes(this.form, draft.fields) });
      const showing = this.show(values);
      this.carried = Object.fromEntries(Object.entries(values).filter(([name]) => !(name in this.values)));
      const fellAway = Object.entries(values).some(([name, each]) => each.some((value) => value && !this.holds(name, value)));
      this.unfold();
      this.tell(this.form.dataset.draftRestored ?? words.restored);
      const missing = (await showing).map((name) => words.missingFile.replace("FILE", () => name));
      this.warn([...(fellAway || this.form.querySelector(".gone-reader") ? [words.changedChoices] : []), ...missing]);
    }

    // A box writes line ends in its own way, so words are not compared.
    holds(name, value) {
      return this.values[name]?.includes(value) || fieldsOf(this.form).some((field) => field.name === name && isWords(field));
    }

    // Nothing that a draft brought back stays out of sight.
    unfold() {
      const drawn = read(this.form, { asDrawn: true });
      for (const field of fieldsOf(this.form).filter(({ name }) => !isSame(drawn[name], this.values[name]))) {
        for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
      }
    }

    // Press the button that adds rows, such as a ruling's tiers, until the form has all those of the draft.
    async growFor(values) {
      const { form, changes } = this;
      const button = form.querySelector("[data-adds-fields]");
      if (!button) return;
      // Such a button is told which fields are wanted, and adds only those that hold something.
      const sendsDraft = "sendsDraft" in button.dataset;
      const isLacking = (name) => new RegExp(button.dataset.addsFields).test(name) && !form.elements[name];
      const lacking = Object.keys(values).filter((name) => isLacking(name) && (!sendsDraft || values[name][0]));
      if (!lacking.length) return;
      const body = new URLSearchParams([...new FormData(form), [button.name, button.value]]);
      if (sendsDraft) for (const name of lacking) body.set(name, values[name][0]);
      if (server.csrf) body.set("csrfmiddlewaretoken", server.csrf);
      const html = await fetch(this.place, { method: "POST", body }).then((response) => response.text(), () => "");
      const grown = new DOMParser().parseFromString(html, "text/html").getElementById(form.getAttribute("id"));
      if (!grown || changes !== this.changes) return;
      const hasGrown = sendsDraft ? lacking.some((name) => grown.elements[name]) : grown.length > form.length - all("button", this.corner).length;
      if (!hasGrown) return;
      const { blank, drawnBasis } = this;
      form.replaceChildren(...grown.childNodes);
      this.isFilled = false;
      this.follow(form);
      // What the draft put there is not what the form began with.
      if (sendsDraft) Object.assign(this, { blank, drawnBasis });
      htmx.process(form);
      addSteppers(form);
      await this.growFor(values);
    }

    // Drafts that this form does not hold are never dropped, nor put in unasked.
    offer(found) {
      const notices = [];
      for (const draft of found.filter((each) => each.token !== this.token && !isReplaced(each, this.names))) {
        const addsNothing = Object.entries(draft.fields).every(([name, values]) => isSame(values, this.values[name]));
        if (addsNothing && !Object.keys(draft.files).length) this.replaces.unshift(nameOf(draft));
        else notices.push(this.noticeOf(draft));
      }
      const shown = this.corner.querySelector(".other-drafts");
      const namesOf = (elements) => [...elements].map(({ dataset }) => dataset.name);
      if (!isSame(namesOf(shown.children), namesOf(notices))) shown.replaceChildren(...notices);
    }

    noticeOf(draft) {
      const notice = notes.content.querySelector(".other-draft").cloneNode(true);
      notice.dataset.name = nameOf(draft);
      if (draft.wasSent) notice.querySelector("p").textContent = words.sentElsewhere;
      if (draft.text) notice.querySelector(".changes").textContent = draft.text;
      notice.addEventListener("click", async ({ target }) => {
        if (!target.matches("button")) return;
        notice.remove();
        if ("use" in target.dataset) {
          await this.restore([draft]);
        } else {
          if ("keep" in target.dataset) await this.add(draft);
          this.replaces.unshift(nameOf(draft));
        }
        this.save();
      });
      return notice;
    }

    // Words are joined, and so are readers: what was secret in either stays secret. Any other choice made here stands.
    async add(draft) {
      const [own, { key, basis }] = [this.values, this];
      await this.growFor(draft.fields);
      const values = { ...read(this.form), ...own };
      for (const field of fieldsOf(this.form).filter(({ name }) => name in draft.fields)) {
        const [ours, theirs] = [own[field.name] ?? [], draft.fields[field.name]];
        const isUntouched = this.blank ? isSame(ours, this.blank[field.name]) : !ours.join("");
        if (isSame(ours, theirs) || field.type === "hidden") continue;
        if (field.matches(READERS)) values[field.name] = [...new Set([...ours, ...theirs])];
        else if (field.type === "textarea") values[field.name] = [`${(ours[0] ?? "").trimEnd()}\n\n${theirs[0] ?? ""}`.trim()];
        else if (isUntouched || !ours.length) values[field.name] = theirs;
      }
      Object.assign(this, { key, basis, files: { ...draft.files, ...this.files } });
      await this.show(values);
      this.unfold();
    }

    // The server discards these drafts once it has carried the form out. The next page asks whether it did.
    send() {
      this.edited();
      all("[name=draft], [name=draft_place]", this.form).forEach((field) => field.remove());
      for (const [name, value] of [["draft_place", this.place], ...this.names.map((each) => ["draft", each])]) {
        this.form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
      }
      for (const draft of device.drafts()) if (this.names.includes(nameOf(draft))) device.put({ ...draft, saved: false });
      uploadAll();
    }
  }

  // The page

  // By place: the address that the form is sent to, then `#` and the id of its first box.
  const forms = new Map();
  const drafted = (element) => [...forms.values()].find(({ form }) => form === element);

  // Answers with the forms that are new to the page.
  function findForms() {
    const isWanted = (form) => form.elements.key && ("draft" in form.dataset || boxesOf(form).length) && !drafted(form);
    return [...document.forms].filter(isWanted).map((form) => {
      const path = new URL(form.getAttribute("action") ?? "", location).pathname;
      const places = (boxesOf(form).length ? boxesOf(form) : [form]).map((each) => `${path}#${each.getAttribute("id")}`);
      forms.has(places[0]) ? forms.get(places[0]).follow(form) : forms.set(places[0], new DraftedForm(form, places));
      // Someone quick may have begun before this script came.
      forms.get(places[0]).edited();
      return forms.get(places[0]);
    });
  }

  document.addEventListener("input", ({ target }) => target.type === "file" || drafted(target.form)?.edited(target));
  document.addEventListener("change", ({ target }) => drafted(target.form)?.edited(target));
  document.addEventListener("submit", ({ target }) => drafted(target)?.send());
  document.addEventListener("htmx:oobAfterSwap", () => {
    const drawn = findForms();
    if (drawn.length) sync(drawn);
  });
  document.addEventListener("visibilitychange", () => (document.hidden ? uploadAll() : sync()));
  addEventListener("online", () => sync());
  addEventListener("pagehide", uploadAll);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    // Safari empties a form that has autocomplete off.
    for (const form of forms.values()) device.isSomeoneElses() ? form.clear() : form.show(form.values);
    sync();
  });
  addEventListener("beforeunload", (event) => {
    if ([...forms.values()].some((form) => form.isFailing && device.spare.has(form.token))) event.preventDefault();
  });

  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") {
    device.signIn(writer);
    device.tidy(writer);
  }
  sync(findForms());
  return { uploadAll };
})();
