// The buttons that put markup around the chosen text.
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
