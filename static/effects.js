// Chips under a box of effects. A chip begins a line, and the names that may follow it are offered next.
"use strict";

const MOST_NAMES = 8;
const loosely = (text) =>
  text.normalize("NFKC").toLowerCase().replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
const chipsOf = (box) => box.form?.querySelector(".effect-chips");
const boxOf = (chips) => chips.box ?? chips.closest("form").querySelector("[data-effects]");

function lineAtCaret(box) {
  const start = box.value.slice(0, box.selectionEnd).lastIndexOf("\n") + 1;
  const end = box.value.indexOf("\n", box.selectionEnd);
  return { start, end: end < 0 ? box.value.length : end, typed: box.value.slice(start, box.selectionEnd) };
}

function offerNames(box) {
  const chips = chipsOf(box);
  const { typed } = lineAtCaret(box);
  const line = loosely(typed);
  const chip = all("[data-word]", chips).find((each) => line.startsWith(`+${loosely(each.dataset.word)} `));
  const isPlainList = "names" in box.dataset;
  const sources = isPlainList ? box.dataset.names : chip?.dataset.sources;
  const begun = (isPlainList ? typed : typed.slice((chip?.dataset.word.length ?? 0) + 2)).split(/[、,，→:：]/).pop().trimStart();
  showNames(chips.querySelector(".names"), chips.dataset, sources, begun);
}

// Fill a row with a button for each name that fits what was begun. The page has some `lists`; `search` has the rest.
async function showNames(row, { lists = "{}", search }, sources, begun) {
  const [own, wanted] = [JSON.parse(lists), (sources || "").split(" ").filter(Boolean)];
  const elsewhere = wanted.filter((source) => !(source in own));
  const query = new URLSearchParams({ in: elsewhere.join(" "), q: begun });
  const asked = `${sources}:${begun}`;
  if (row.asked === asked) return;
  row.asked = asked;
  let names = wanted.flatMap((source) => own[source] ?? []).filter((name) => loosely(name).includes(loosely(begun)));
  if (elsewhere.length) {
    // The buttons that are there stay until the answer comes, and must replace what is typed by then.
    for (const button of row.children) button.dataset.replaces = begun.length;
    // One search runs at a time, and only the latest of those that wait for it follows.
    await row.searching;
    if (row.asked !== asked) return;
    row.searching = fetch(`${search}?${query}`).then((response) => response.json()).catch(() => null);
    const answer = await row.searching;
    if (row.asked !== asked) return;
    if (!answer?.names) row.asked = null;
    names = [...names, ...(answer?.names ?? [])];
  }
  row.replaceChildren(
    ...names.filter((name) => name !== begun).slice(0, MOST_NAMES).map((name) => {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
      button.dataset.replaces = begun.length;
      return button;
    }),
  );
}

// A datalist that holds only the first of many names gives way to a row of those that the server finds.
function offerListedNames({ target: box }) {
  if (box.list?.dataset.search) {
    box.found = Object.assign(document.createElement("div"), { className: "declare found-names", box, source: box.list.dataset });
    box.removeAttribute("list");
    box.autocomplete = "off";
    box.after(box.found);
  }
  if (!box.found) return;
  const { source } = box.found;
  const typed = box.value.slice(0, box.selectionEnd);
  showNames(box.found, source, source.sources, (source.sources === "catalog" ? typed.split(/[、,，]/).pop() : typed).trimStart());
}
for (const moment of ["focusin", "input"]) document.addEventListener(moment, offerListedNames);

function putName(box, button) {
  box.setRangeText(button.textContent, Math.max(box.selectionEnd - button.dataset.replaces, 0), box.selectionEnd, "end");
}

// The one row of chips of a form goes to whichever box is being written in.
document.addEventListener("focusin", ({ target: box }) => {
  const chips = box.matches("[data-effects], [data-names]") && chipsOf(box);
  if (!chips) return;
  chips.box = box;
  box.closest(".effects-box, .field").append(chips);
  offerNames(box);
});
document.addEventListener("input", ({ target: box }) => chipsOf(box)?.box === box && offerNames(box));

// Pressing a chip must not take the focus from the box, or a phone would put its keyboard away.
document.addEventListener("mousedown", (event) => event.target.closest(":is(.effect-chips, .found-names) button") && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const box = target.matches(".found-names button") && target.parentElement.box;
  if (!box) return;
  putName(box, target);
  box.focus();
  typedIn(box);
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest(".effect-chips button");
  if (!button) return;
  const chips = button.closest(".effect-chips");
  if ("more" in button.dataset) return button.setAttribute("aria-expanded", chips.classList.toggle("all"));
  const box = boxOf(chips);
  if ("replaces" in button.dataset) {
    putName(box, button);
  } else {
    const at = chips.box ? lineAtCaret(box).end : box.value.length;
    const startsLine = at === 0 || box.value[at - 1] === "\n";
    box.setRangeText(`${startsLine ? "" : "\n"}＋${button.dataset.word} `, at, at, "end");
    chips.classList.remove("all");
  }
  box.focus();
  typedIn(box);
});
