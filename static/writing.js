// Syntax buttons, and posts that change while their thread is open.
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
