// Reading and filling the fields of a form that keeps a draft. Their values are { name: [values] }.
"use strict";

const draftFields = (() => {
  const READERS = ".readers [type=checkbox]";
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const isWords = (field) => field.type === "textarea" || field.type === "text";
  const boxesOf = (form) => all("textarea[name]:not([readonly])", form);

  // What people fill in. Of hidden fields, only those that say what the rest was written against.
  function fieldsOf(form) {
    const fields = all("textarea, select, input:not([type=hidden], [type=file], [type=password], [data-holds]), [type=hidden][data-with-draft]", form);
    const leavesTicks = form.dataset.draft === "no-ticks";
    return fields.filter((field) => field.name && !field.readOnly && !("notInDraft" in field.dataset) && !(leavesTicks && field.type === "checkbox"));
  }

  function valuesOf(field, asDrawn) {
    if (isTick(field)) return (asDrawn ? field.defaultChecked : field.checked) ? [field.value] : [];
    if (!field.options) return [asDrawn ? (field.dataset.drawn ?? field.defaultValue) : field.value];
    const chosen = [...field.options].filter((option) => (asDrawn ? option.defaultSelected : option.selected));
    return (chosen.length || field.multiple ? chosen : [...field.options].slice(0, 1)).map((option) => option.value);
  }

  function read(form, { asDrawn = false } = {}) {
    const values = {};
    for (const field of fieldsOf(form)) (values[field.name] ??= []).push(...valuesOf(field, asDrawn));
    return values;
  }

  // A secret must not come back as a public post. A reader who is no longer offered stays ticked, and the server refuses.
  function keepReaders(form, values) {
    all(".gone-reader", form).forEach((label) => label.remove());
    const ticks = all(READERS, form);
    for (const value of values[ticks[0]?.name] ?? []) {
      if (ticks.some((tick) => tick.value === value)) continue;
      const label = document.getElementById("drafts").content.querySelector(".gone-reader").cloneNode(true);
      Object.assign(label.querySelector("input"), { name: ticks[0].name, value });
      ticks.at(-1).closest("label").after(label);
    }
  }

  function fill(form, values) {
    keepReaders(form, values);
    for (const field of fieldsOf(form).filter(({ name }) => name in values)) {
      const wanted = values[field.name];
      addSharedOptions(field, wanted);
      if (isTick(field)) field.checked = wanted.includes(field.value);
      else if (!field.options) field.value !== wanted[0] && (field.value = wanted[0] ?? "");
      else if (field.multiple || [...field.options].some(({ value }) => wanted.includes(value))) {
        for (const option of field.options) option.selected = wanted.includes(option.value);
      }
    }
  }

  const wordsIn = (form, values) =>
    fieldsOf(form).filter(isWords).map(({ name }) => values[name]?.[0] ?? "").filter((text) => text.trim()).join("\n\n");

  // The { name, label } of each field that holds words. The offline page has no form to learn them from.
  const filledBoxes = (form, values) =>
    fieldsOf(form).filter((field) => isWords(field) && values[field.name]?.[0]?.trim())
      .map((field) => ({ name: field.name, label: (field.getAttribute("aria-label") ?? field.labels[0]?.textContent ?? "").trim() }));

  // The names of the fields that were drawn with something typed in them.
  const prefilledIn = (form) =>
    fieldsOf(form).filter((field) => !isTick(field) && !field.options && field.defaultValue.trim()).map(({ name }) => name);

  // A digest of the stored values that a form edits, or "" if it edits none. A form that carries its own version of what
  // it was written against needs none: the server compares that.
  function basisOf(form) {
    const drawn = read(form, { asDrawn: true });
    if (!prefilledIn(form).length || form.querySelector("[type=hidden][data-with-draft]")) return "";
    return [...JSON.stringify(drawn)].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) >>> 0, 0).toString(36);
  }

  return { READERS, isWords, boxesOf, fieldsOf, read, fill, wordsIn, filledBoxes, prefilledIn, basisOf };
})();
