// When a move arrives at a side table, whoever was watching its end sees the result with the next move under it.
"use strict";
{
  let wasWatching = false;
  const panel = () => document.getElementById("panel");

  document.addEventListener("htmx:beforeSwap", ({ target }) => {
    if (!target.matches("[data-poll]")) return;
    const { top } = panel().getBoundingClientRect();
    wasWatching = top > 0 && top < innerHeight && !document.activeElement.matches("textarea, input, select");
  });
  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target.id === "panel" && wasWatching) panel().scrollIntoView();
  });
}
