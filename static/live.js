// Keeping an open thread, voyage or table up to date. A stream says when there is news, and the page then fetches it
// from the address of its `data-poll` element. Without a stream it asks now and then. A hidden page does neither.
"use strict";
{
  const SLOW_POLL = 15_000;
  // The least time between two fetches, which keeps a busy thread within the limit on requests.
  const PAUSE = 400;
  // Two of the server's heartbeats, and some slack.
  const LONGEST_SILENCE = 50_000;
  const AFTER_NO_STREAM = 60_000;

  // Each fetch that brings news replaces this element.
  const poller = () => document.querySelector("[data-poll]");
  const now = () => performance.now();
  let stream, silence, timer;
  let isUp = false, hasNews = false, isFetching = false, failures = 0;
  let fetchNotBefore = 0, streamNotBefore = 0;

  function planFetch() {
    clearTimeout(timer);
    if (isFetching || !poller()) return;
    const { hasMore, rolling } = poller().dataset;
    const isUrgent = hasMore !== undefined || (rolling !== undefined && !isUp);
    if (isUp && !hasNews && !isUrgent) return;
    timer = setTimeout(fetchNews, Math.max(hasNews ? 0 : isUrgent ? PAUSE : SLOW_POLL, fetchNotBefore - now()));
  }

  async function fetchNews() {
    // Redrawing the panel would break off a word that an IME is converting.
    if (document.hidden || composing) return;
    const source = poller(), began = now();
    let answer;
    source.addEventListener("htmx:beforeOnLoad", ({ detail }) => (answer = detail.xhr), { once: true });
    [hasNews, isFetching] = [false, true];
    await htmx.ajax("GET", source.getAttribute("hx-get"), { source, target: source, swap: "none" }).catch(() => {});
    isFetching = false;
    if (answer) document.getElementById("signed-out").hidden = answer.status !== 403;
    if (answer?.status < 300) {
      [failures, fetchNotBefore] = [0, began + PAUSE];
      // Only now, so that a page which is signed out, or whose site is down, does not keep asking for a stream.
      openStream();
    } else {
      const asked = 1000 * Number(answer?.getResponseHeader("Retry-After")) || 0;
      [hasNews, fetchNotBefore] = [true, now() + Math.max(asked, Math.min(1000 * 2 ** ++failures, SLOW_POLL))];
    }
    planFetch();
  }

  function openStream() {
    if (stream || document.hidden || now() < streamNotBefore || !poller()) return;
    stream = new EventSource(poller().dataset.stream);
    // The stream counts as up from its first message, since a proxy may accept it and then hold everything back.
    stream.addEventListener("message", () => {
      isUp = hasNews = true;
      expectHeartbeat();
      planFetch();
    });
    stream.addEventListener("heartbeat", expectHeartbeat);
    stream.addEventListener("error", loseStream);
    // A newer window needed the connection. This one polls until it is used again.
    stream.addEventListener("displaced", () => {
      closeStream();
      streamNotBefore = Infinity;
      planFetch();
    });
    expectHeartbeat();
  }

  function expectHeartbeat() {
    clearTimeout(silence);
    silence = setTimeout(loseStream, LONGEST_SILENCE);
  }

  function loseStream() {
    if (isUp) {
      // Pages come back at different moments, so that a restarted site is not met by all at once.
      [hasNews, fetchNotBefore] = [true, Math.max(fetchNotBefore, now() + 500 + 2500 * Math.random())];
    } else {
      streamNotBefore = now() + AFTER_NO_STREAM;
    }
    closeStream();
    // A page that never had a stream keeps the poll that it has planned.
    if (hasNews) planFetch();
  }

  function closeStream() {
    clearTimeout(silence);
    stream?.close();
    [stream, isUp] = [null, false];
  }

  function catchUp() {
    [hasNews, fetchNotBefore, streamNotBefore] = [true, 0, 0];
    planFetch();
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? closeStream() : catchUp()));
  document.addEventListener("compositionend", planFetch);
  addEventListener("pagehide", closeStream);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  addEventListener("focus", () => streamNotBefore === Infinity && catchUp());
  // A stream from before a change of network may be dead without saying so.
  addEventListener("online", () => {
    closeStream();
    catchUp();
  });
  openStream();
  planFetch();
}
