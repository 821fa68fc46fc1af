// Reading a thread: cards that grow as posts arrive, dice that roll, each post's menu, and previews of anchors.
"use strict";

const numberOf = (post) => Number(post.id.slice(1));
const lastPostNumber = () => numberOf(all("#log .post").at(-1) ?? { id: "p0" });

function announcePostsAfter(number) {
  for (const post of all("#log .post")) if (numberOf(post) > number) post.classList.add("arrived");
}

// Show the next move with what is new above it.
// If that is too long, begin at its first roll or, on a voyage, at the Master's first words.
function showResult(seen) {
  document.getElementById("latest").scrollIntoView();
  const results = all("#log .arrived:has(.roll), .voyage #log .arrived:has(.role)");
  const top = results.find((post) => numberOf(post) > seen)?.getBoundingClientRect().top;
  if (top < 0) scrollBy(0, top - 8);
}

// The page that answers a move is a new one, so it is told which posts the move made.
const SEEN = "seen-before-move";
document.addEventListener("submit", () => {
  try {
    sessionStorage.setItem(SEEN, JSON.stringify([location.pathname, lastPostNumber()]));
  } catch {} // Storage may be switched off or full, and the dice then only lie still.
});
try {
  const [path, number] = JSON.parse(sessionStorage.getItem(SEEN) ?? "[]");
  sessionStorage.removeItem(SEEN);
  if (path === location.pathname && document.querySelector("#latest:target")) {
    announcePostsAfter(number);
    // What answers one's own move is no backlog.
    document.getElementById("unread")?.remove();
    addEventListener("load", () => requestAnimationFrame(() => showResult(number)));
  }
} catch {}

// Someone who is watching the end of the thread goes on seeing it, with the next move below it.
let beforePoll;
document.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (!target.matches("[data-poll]")) return;
  const top = document.getElementById("latest")?.getBoundingClientRect().top;
  const isWatching = top > 0 && top < innerHeight && !document.activeElement.matches("textarea, input, select");
  beforePoll = { number: lastPostNumber(), folds: all(".beside details[open]").map((fold) => fold.id), isWatching };
});

document.addEventListener("htmx:oobAfterSwap", ({ detail: { target } }) => {
  if (target.id === "log") {
    for (const card of all("#log > .post-card")) {
      const above = card.previousElementSibling;
      if (above?.dataset.card !== card.dataset.card) continue;
      above.append(...card.children);
      card.remove();
    }
    announcePostsAfter(beforePoll.number);
  }
  // A poll also brings earlier posts that have changed. One that was secret until now is put in its place.
  for (const post of target.id === "revised" ? all(".post", target) : []) {
    const card = post.parentElement;
    post.remove();
    const old = document.getElementById(post.id);
    const above = all("#log .post").findLast((each) => numberOf(each) < numberOf(post));
    if (old) old.replaceWith(post);
    else if (above?.nextElementSibling) above.after(post);
    else above?.parentElement.after(Object.assign(card.cloneNode(), { innerHTML: post.outerHTML }));
  }
  if (target.id === "aside") for (const id of beforePoll.folds) document.getElementById(id)?.setAttribute("open", "");
  if (target.id === "panel" && beforePoll.isWatching && lastPostNumber() > beforePoll.number) {
    showResult(beforePoll.number);
  }
});

document.addEventListener("click", ({ target }) => {
  for (const menu of all(".post-menu[open]")) menu.open = menu.contains(target);
});

// An anchor such as >>12 shows its post in place: on hover, on focus, or on a first tap. A second tap follows it.
const peeks = [];
let wantedPeek, peekTimer, tapOpensPeek;
const anchorAt = (target) => target.closest?.("a.anchor") ?? null;
// Previews nest. Being in one, or on its anchor, keeps it and those that it came from.
const closePeeksBeyond = (target) => {
  const kept = peeks.findLastIndex(({ anchor, box }) => anchor === target || box.contains(target));
  for (const { box } of peeks.splice(kept + 1)) box.remove();
};

async function peekAt(target) {
  clearTimeout(peekTimer);
  const anchor = (wantedPeek = anchorAt(target));
  closePeeksBeyond(anchor ?? target);
  if (!anchor || peeks.some((peek) => peek.anchor === anchor)) return;
  const response = await fetch(`${anchor.pathname}preview/`, { redirect: "manual" }).catch(() => null);
  const html = response?.ok && (await response.text());
  if (wantedPeek !== anchor || peeks.some((peek) => peek.anchor === anchor)) return;
  if (!html) return tapOpensPeek && location.assign(anchor.href);
  const box = Object.assign(document.createElement("div"), { className: "peek", role: "status" });
  document.body.append(box);
  box.innerHTML = html;
  for (const part of all("[id]", box)) part.removeAttribute("id");
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const goesAbove = bottom + box.offsetHeight > innerHeight && top > box.offsetHeight;
  box.style.top = `${scrollY + (goesAbove ? top - box.offsetHeight - 4 : bottom + 4)}px`;
  box.style.left = `${Math.max(8, Math.min(left, document.documentElement.clientWidth - box.offsetWidth - 8))}px`;
  peeks.push({ anchor, box });
}

document.addEventListener("pointerover", ({ pointerType, target }) => {
  if (pointerType !== "mouse") return;
  clearTimeout(peekTimer);
  peekTimer = setTimeout(peekAt, 200, target);
});
document.addEventListener("pointerdown", ({ pointerType, target }) => {
  const anchor = anchorAt(target);
  closePeeksBeyond(anchor ?? target);
  tapOpensPeek = pointerType !== "mouse" && anchor && !peeks.some((peek) => peek.anchor === anchor);
});
document.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && peekAt(target));
document.addEventListener("click", (event) => {
  if (!tapOpensPeek) return;
  event.preventDefault();
  peekAt(event.target);
});
document.addEventListener("keydown", ({ key }) => {
  tapOpensPeek = false;
  if (key === "Escape") peekAt(document.body);
});
