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
  const names = (sources || "").split(" ").flatMap((source) => JSON.parse(chips.dataset.lists)[source] ?? []);
  const fitting = names.filter((name) => name !== begun && loosely(name).includes(loosely(begun)));
  chips.querySelector(".names").replaceChildren(
    ...fitting.slice(0, MOST_NAMES).map((name) => {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: name });
      button.dataset.replaces = begun.length;
      return button;
    }),
  );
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
document.addEventListener("mousedown", (event) => event.target.closest(".effect-chips button") && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  const button = target.closest(".effect-chips button");
  if (!button) return;
  const chips = button.closest(".effect-chips");
  if ("more" in button.dataset) return button.setAttribute("aria-expanded", chips.classList.toggle("all"));
  const box = boxOf(chips);
  if ("replaces" in button.dataset) {
    box.setRangeText(button.textContent, box.selectionEnd - button.dataset.replaces, box.selectionEnd, "end");
  } else {
    const at = chips.box ? lineAtCaret(box).end : box.value.length;
    const startsLine = at === 0 || box.value[at - 1] === "\n";
    box.setRangeText(`${startsLine ? "" : "\n"}＋${button.dataset.word} `, at, at, "end");
    chips.classList.remove("all");
  }
  box.focus();
  typedIn(box);
});
