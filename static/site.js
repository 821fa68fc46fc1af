// Every page works without this file; it adds fair-dice values and small comforts.
"use strict";
document.documentElement.classList.add("js");

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const typedIn = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

// The roller's share of each die, made as late as possible.
document.addEventListener("submit", (event) => {
  const nonce = event.target.elements.nonce;
  if (!nonce) return;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  nonce.value = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
});

// Enter that confirms an IME conversion must not send the form. Safari ends the composition first,
// and then reports the key as 229.
let composing = false;
document.addEventListener("compositionstart", () => (composing = true));
document.addEventListener("compositionend", () => (composing = false));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  if (event.isComposing || event.keyCode === 229) {
    if (event.target.matches("input") && !event.isComposing) event.preventDefault();
  } else if ((event.ctrlKey || event.metaKey) && event.target.form) {
    event.preventDefault();
    event.target.form.requestSubmit(event.target.form.querySelector("button.primary"));
  }
});

// Steppers, and what is left of a budget.
function addSteppers(root) {
  for (const input of all(".stepper > input:only-child", root)) {
    for (const [sign, step, place] of [["−", -1, "before"], ["+", 1, "after"]]) {
      const button = Object.assign(document.createElement("button"), { type: "button", textContent: sign, tabIndex: -1 });
      button.addEventListener("click", () => {
        input.value = Math.min(Math.max(Number(input.value) + step, Number(input.min)), Number(input.max)) || "";
        typedIn(input);
      });
      input[place](button);
    }
  }
}

// Long lists of options are drawn once, in the <template> that `data-options` names. A select takes them when it is
// used, or takes only those of `values` when a script is about to choose one.
function addSharedOptions(select, values) {
  if (!select.dataset?.options || values?.every((value) => !value)) return;
  const own = new Map([...select.options].map((option) => [option.value, option]));
  const shared = [...document.getElementById(select.dataset.options).content.children];
  const chosen = select.value;
  for (const option of shared.filter(({ value }) => values?.includes(value) ?? true)) select.append(own.get(option.value) ?? option.cloneNode(true));
  select.value = chosen;
  if (!values) delete select.dataset.options;
}
for (const moment of ["pointerdown", "focusin"]) document.addEventListener(moment, ({ target }) => addSharedOptions(target));

function showBudgets() {
  for (const output of all("output[data-left]")) {
    const name = output.dataset.left;
    let left = Number((output.form.querySelector(`[data-sets-budget="${name}"]:checked`) ?? output).dataset.amount);
    for (const input of all(`[data-budget="${name}"]`, output.form)) {
      left -= Number(input.type === "checkbox" ? input.checked : input.value) * Number(input.dataset.cost);
    }
    output.value = left;
    output.classList.toggle("bad", left < 0);
  }
}
document.addEventListener("input", showBudgets);

document.addEventListener("click", (event) => {
  const insert = event.target.closest("[data-insert]");
  if (insert) {
    const text = document.getElementById(insert.closest("[data-into]").dataset.into);
    const chosen = text.value.slice(text.selectionStart, text.selectionEnd);
    // Brackets do not nest: a second button starts a new line after the first declaration.
    if (!chosen && text.value[text.selectionEnd] === "】") {
      text.setRangeText("】\n", text.selectionEnd, text.selectionEnd + 1, "end");
    }
    text.setRangeText(`【${insert.dataset.insert}${chosen}】`, text.selectionStart, text.selectionEnd, "end");
    text.selectionStart = text.selectionEnd -= 1;
    text.focus();
    typedIn(text);
  }
  const fill = event.target.closest("[data-fill]");
  for (const [name, value] of Object.entries(JSON.parse(fill?.dataset.fill ?? "{}"))) {
    typedIn(Object.assign(fill.form.elements[name], { value: value || "" }));
  }
  const copy = event.target.closest("[data-copy]");
  if (copy) {
    const source = document.getElementById(copy.dataset.copy);
    source.select();
    // The clipboard API exists only under HTTPS, and a group on a LAN has none.
    navigator.clipboard ? navigator.clipboard.writeText(source.value) : document.execCommand("copy");
    copy.textContent = copy.dataset.done;
  }
  if (event.target.closest("[data-print]")) print();
  event.target.closest(".flashes .notice")?.remove();
});

// News redraws the panel. What was being typed there moves into the new one, or waits until its form is back.
const unsent = new Map();
const isChanged = (field) =>
  field.matches("select") ? [...field.options].some((option) => option.selected !== option.defaultSelected && option.index)
  : field.matches("[type=checkbox], [type=radio]") ? field.checked !== field.defaultChecked
  : field.value !== field.defaultValue;
const addressOf = (field) => [field.form.getAttribute("action"), field.form.elements.offer?.value, field.name, field.matches("[type=checkbox], [type=radio]") && field.value].join();
const panelFields = () => all("#panel :is(textarea, select, input:not([type=hidden]))").filter((field) => field.form);
let openFolds = [];

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  if (event.detail.target.id !== "panel") return;
  for (const field of panelFields().filter(isChanged)) {
    const { value, checked, files, selectionStart, selectionEnd } = field;
    unsent.set(addressOf(field), { value, checked, files, selectionStart, selectionEnd, prose: field.matches("textarea"), focused: field === document.activeElement });
  }
  openFolds = all("#panel details[open]").map((fold) => fold.id);
});

document.addEventListener("htmx:oobAfterSwap", (event) => {
  if (event.detail.target.id !== "panel") return;
  for (const id of openFolds) document.getElementById(id)?.setAttribute("open", "");
  for (const field of panelFields()) {
    const kept = unsent.get(addressOf(field));
    if (!kept) continue;
    unsent.delete(addressOf(field));
    addSharedOptions(field, [kept.value]);
    Object.assign(field, kept.files ? { files: kept.files } : { value: kept.value, checked: kept.checked });
    if (kept.files) field.dispatchEvent(new Event("change", { bubbles: true }));
    if (kept.focused) field.focus({ preventScroll: true });
    if (kept.prose) field.setSelectionRange(kept.selectionStart, kept.selectionEnd);
    setTimeout(() => typedIn(field), 100);
  }
  showHomelessText();
  addSteppers(document);
  showBudgets();
});

function showHomelessText() {
  const box = document.getElementById("unsent-text");
  all("[data-unsent]", box).forEach((text) => text.remove());
  for (const { value } of [...unsent.values()].filter((kept) => kept.prose)) {
    const text = Object.assign(document.createElement("textarea"), { value, readOnly: true, rows: 5, className: "kept" });
    text.dataset.unsent = "";
    box.append(text);
  }
  box.hidden = !box.querySelector("textarea");
}

// On the ruling screen, the targets and the stakes that the Master has not touched follow the check that is chosen.
document.addEventListener("htmx:afterSwap", () => {
  const now = JSON.parse(document.getElementById("odds")?.dataset.suggested ?? "{}");
  if (now.proposed === undefined) return;
  const targets = all("[data-target]");
  const fields = targets[0].form.elements;
  const stakes = JSON.parse(fields.proposed_stakes.value || "{}");
  const names = [];
  if (targets.map((field) => field.value).filter(Boolean).join() === fields.proposed.value) {
    names.push("proposed", ...targets.map((field) => field.name));
  }
  if (Object.entries(stakes).every(([name, text]) => fields[name].value.trim() === text.trim())) {
    names.push("proposed_stakes", ...Object.keys(stakes));
  }
  const changed = names.filter((name) => fields[name].value !== (now[name] ?? ""));
  for (const name of changed) fields[name].value = now[name] ?? "";
  if (changed.length) typedIn(targets[0]);
});

// A key opens the link or fold that names it in `data-key`. A field or a send button it only focuses.
document.addEventListener("keydown", (event) => {
  if (composing || event.isComposing || event.keyCode === 229 || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!document.querySelector("[data-key]")) return;
  if (event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const step = { j: 1, k: -1 }[event.key];
  const rows = all(".queue a.row");
  if (step) return rows[Math.max(rows.indexOf(document.activeElement) + step, 0)]?.focus();
  const control = all("[data-key]").find((each) => each.dataset.key === event.key);
  if (!control || event.repeat) return;
  event.preventDefault();
  if (control.matches("a, summary, [popovertarget]")) return control.click();
  (control.querySelector(":checked") ?? control).focus();
  if (control.matches("input")) control.select();
});
if (matchMedia("(min-width: 60rem)").matches) for (const fold of all("[data-open-when-wide]")) fold.open = true;

addSteppers(document);
showBudgets();
for (const shelf of all(".shelf")) shelf.open ||= all("input", shelf).some((input) => Number(input.value));
document.getElementById("failure")?.focus();
