// Syntax buttons, and drafts. Each save is a new draft that names those it replaces, so a stale tab overwrites nothing.
"use strict";

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-before]");
  if (!button) return;
  const { before, after, sample = "", then } = button.dataset;
  const box = document.getElementById(button.closest("[data-into]").dataset.into);
  const start = box.selectionStart + before.length;
  const chosen = box.value.slice(box.selectionStart, box.selectionEnd) || sample;
  box.setRangeText(before + chosen + after, box.selectionStart, box.selectionEnd);
  const end = start + chosen.length;
  chosen && then ? box.setSelectionRange(end + Number(then), end + Number(then)) : box.setSelectionRange(start, end);
  box.focus();
  typedIn(box);
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.largest) return;
  target.setCustomValidity(target.files[0]?.size > Number(target.dataset.largest) ? target.dataset.tooLarge : "");
  target.reportValidity();
  const slot = target.closest(".picture-slot");
  slot.classList.toggle("chosen", target.files.length > 0);
  slot.querySelector("[type=text]").required = target.files.length > 0;
});

const draftNotes = document.getElementById("drafts");
const SAVE_AFTER_MS = 800;
const RETRY_AFTER_MS = 10000;
// By place: the tokens that the box's text grew from, and what it held when it was last saved.
const draftStates = new Map();
let draftCsrf = "";

const draftBoxes = (root = document) => all("textarea[data-draft]", root).filter((box) => box.form?.elements.key);
const placeOf = (box) => `${new URL(box.form.getAttribute("action") ?? "", location).pathname}#${box.id}`;
const choiceFields = (box) => all("[data-with-draft]", box.form).filter((field) => field.matches("input, select"));
const choicesOf = (box) =>
  new URLSearchParams(choiceFields(box).filter((field) => field.type !== "checkbox" || field.checked).map((field) => [field.name, field.value])).toString();
const contentOf = (box) => (box.value.trim() ? `${choicesOf(box)}\n${box.value}` : "");

const editsPost = (box) => box.dataset.draft === "edit";

function stateOf(box) {
  const place = placeOf(box);
  // An edit starts from the stored post, which is not lost when a draft takes its place.
  const saved = editsPost(box) && !document.getElementById("failure") ? contentOf(box) : "";
  if (!draftStates.has(place)) draftStates.set(place, { held: [], saved, touched: false, sending: 0 });
  return draftStates.get(place);
}

// Where a box's draft is spoken of.
const draftCorners = new WeakMap();
function cornerOf(box) {
  if (!draftCorners.has(box)) {
    draftCorners.set(box, document.createElement("div"));
    box.after(draftCorners.get(box));
  }
  return draftCorners.get(box);
}

function tell(box, message, failed = false) {
  const line = cornerOf(box).querySelector(".draft-status") ?? cornerOf(box).appendChild(draftNotes.content.children[0].cloneNode(true));
  line.firstElementChild.textContent = message;
  line.classList.toggle("bad", failed);
}

async function askForDrafts(fields, method = "GET") {
  const sent = new URLSearchParams([["writer", draftNotes.dataset.writer], ...fields]);
  const headers = { "HX-Request": "true", "X-CSRFToken": draftCsrf };
  // A request that outlives its page may carry only 64 KB.
  const options = method === "GET" ? {} : { method, body: sent, keepalive: sent.toString().length < 30000 };
  const response = await fetch(draftNotes.dataset.url + (method === "GET" ? `?${sent}` : ""), { headers, ...options }).catch(() => null);
  const answer = (await response?.json().catch(() => null)) ?? {};
  draftCsrf = answer.csrf ?? "";
  return answer;
}

// Whoever a draft was for, it is for them again. Adding one to other text only ever adds ticks.
function restoreChoices(box, draft, adding) {
  const choices = new URLSearchParams(draft.choices);
  for (const field of choiceFields(box)) {
    if (field.type === "checkbox") field.checked = choices.getAll(field.name).includes(field.value) || (adding && field.checked);
    else if (!adding) field.value = choices.get(field.name) ?? "";
    if (field.checked) field.closest("details").open = true;
  }
}

function offerOthers(box, drafts) {
  const state = stateOf(box);
  all(".other-draft", cornerOf(box)).forEach((notice) => notice.remove());
  for (const draft of drafts.filter(({ token }) => !state.held.includes(token))) {
    if (draft.text === box.value && (editsPost(box) || draft.choices === choicesOf(box))) {
      state.held.push(draft.token);
      continue;
    }
    const notice = cornerOf(box).appendChild(draftNotes.content.children[1].cloneNode(true));
    notice.querySelector(".changes").textContent = draft.text;
    for (const button of all("button", notice)) {
      button.addEventListener("click", () => {
        if ("keep" in button.dataset) {
          box.value = `${box.value.trimEnd()}\n\n${draft.text}`.trimStart();
          restoreChoices(box, draft, true);
        }
        state.held.push(draft.token);
        state.saved = null;
        notice.remove();
        typedIn(box);
      });
    }
  }
}

async function loadDrafts(boxes) {
  if (!boxes.length) return;
  const before = boxes.map((box) => stateOf(box).held.join());
  const { drafts } = await askForDrafts(boxes.map((box) => ["place", placeOf(box)]));
  for (const [index, box] of drafts ? boxes.entries() : []) {
    const state = stateOf(box);
    if (state.sending || state.held.join() !== before[index]) continue;
    const found = drafts.filter(({ place }) => place === placeOf(box));
    // A box with nothing unsaved in it follows whatever was written, or posted, elsewhere.
    const isCurrent = found.some(({ token }) => state.held.includes(token));
    if (contentOf(box) === state.saved && !isCurrent && (found.length || state.held.length)) {
      box.value = found[0]?.text ?? (editsPost(box) ? box.defaultValue : "");
      if (found.length) restoreChoices(box, found[0], false);
      Object.assign(state, { held: found.slice(0, 1).map(({ token }) => token), saved: contentOf(box) });
      if (found.length) box.closest("details")?.setAttribute("open", "");
      tell(box, found.length ? draftNotes.dataset.restored : "");
      typedIn(box);
    }
    offerOthers(box, found);
  }
}

const isUnsaved = (box) => stateOf(box).touched && contentOf(box) !== stateOf(box).saved;

async function saveDraft(box) {
  const state = stateOf(box);
  clearTimeout(state.timer);
  if (!isUnsaved(box)) return;
  const token = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
  const [content, replaces] = [contentOf(box), [...state.held]];
  const fields = { token, place: placeOf(box), text: box.value, choices: choicesOf(box), page: draftPage, title: document.title };
  Object.assign(state, { held: [...replaces.slice(0, 20), token], saved: content, sending: state.sending + 1 });
  if (!draftCsrf) await askForDrafts([]);
  const { drafts, message } = await askForDrafts([...Object.entries(fields), ...replaces.map((old) => ["replaces", old])], "POST");
  state.sending -= 1;
  state.failed = !drafts;
  if (!drafts) {
    state.saved = null;
    state.timer = setTimeout(saveDrafts, RETRY_AFTER_MS);
    return tell(box, message ?? draftNotes.dataset.unsaved, true);
  }
  state.held = state.held.filter((held) => !replaces.includes(held));
  tell(box, content ? draftNotes.dataset.saved : "");
  if (state.held.at(-1) === token && !state.sending) offerOthers(box, drafts);
}

const saveDrafts = () => Promise.all(draftBoxes().map(saveDraft));
// After a refusal the address is the form's, so the page to go back to is the one before.
const draftPage = document.getElementById("failure") && document.referrer ? new URL(document.referrer).pathname : location.pathname;

if (draftNotes) {
  let leavingByForm = false;
  document.addEventListener("input", ({ target }) => {
    for (const box of target.form ? draftBoxes(target.form) : []) {
      const state = stateOf(box);
      state.touched ||= box === target || "withDraft" in target.dataset;
      clearTimeout(state.timer);
      state.timer = setTimeout(saveDrafts, SAVE_AFTER_MS);
    }
  });
  document.addEventListener("submit", ({ target: form }) => {
    leavingByForm = true;
    all("input[name=draft]", form).forEach((input) => input.remove());
    for (const box of draftBoxes(form)) {
      saveDraft(box);
      for (const value of stateOf(box).held) form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "draft", value }));
    }
  });
  document.addEventListener("visibilitychange", () => saveDrafts().then(() => document.hidden || loadDrafts(draftBoxes())));
  // A poll may draw a new box, or a blank one where there was a draft; that is not the writer emptying it.
  document.addEventListener("htmx:afterSettle", () => {
    const drawn = draftBoxes().filter((box) => !draftCorners.has(box));
    for (const box of drawn) {
      if (!box.value) draftStates.delete(placeOf(box));
      tell(box, "");
    }
    loadDrafts(drawn);
  });
  addEventListener("beforeunload", (event) => leavingByForm || !draftBoxes().some((box) => stateOf(box).failed) || event.preventDefault());
  for (const box of draftBoxes()) tell(box, "");
  loadDrafts(draftBoxes());
}

// A poll also brings earlier posts that have changed. One that was secret until now is put in its place.
document.addEventListener("htmx:oobAfterSwap", ({ detail: { target } }) => {
  if (target.id !== "revised") return;
  const numberOf = (post) => Number(post.id.slice(1));
  for (const post of [...target.children]) {
    post.remove();
    const shown = all("#log > .post");
    const old = document.getElementById(post.id);
    old ? old.replaceWith(post) : shown.findLast((each) => numberOf(each) < numberOf(post))?.after(post);
  }
});
