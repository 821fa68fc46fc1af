"""Tabs that keep a voyage's stream open, as `static/live.js` does, and the check of what they were shown."""

import html
import re
import socket
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPResponse

from scripts.benchmark.client import Answer, Tab
from scripts.benchmark.processes import Failure, require

# The least time between two fetches of a page.
_PAUSE_SECONDS = 0.4
# Two heartbeats, and some slack.
_LONGEST_SILENCE_SECONDS = 50


def stream_of(page: Answer) -> str:
    found = re.search(r'data-stream="([^"]+)"', page.text)
    if found is None:
        raise Failure(f"{page.path} has no stream.")
    return html.unescape(found[1])


class Stream:
    """A page's stream, which has sent its first `news` by the time that it is made."""

    def __init__(self, port: int, session: str, path: str) -> None:
        self._socket = socket.create_connection(("127.0.0.1", port), _LONGEST_SILENCE_SECONDS)
        self._socket.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: sessionid={session}\r\n\r\n".encode())
        self._response = HTTPResponse(self._socket)
        self._response.begin()
        require(self._response.status == 200, f"{path} answered {self._response.status}.")
        self.wait_for_news()

    def wait_for_news(self) -> int:
        """Return how many heartbeats came first."""
        heartbeats = 0
        while (line := self._response.readline()) != b"data: news\n":
            require(line, "A stream ended.")
            heartbeats += line == b"event: heartbeat\n"
        return heartbeats

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()


@dataclass(frozen=True)
class StoredPost:
    number: int
    # On the clock of `time.time`.
    made_at: float
    body: str
    is_secret: bool


@dataclass(frozen=True)
class Arrival:
    number: int
    at: float
    html: str


class WatchingTab:
    """Fetches the page's news each time that its stream says there is some, and never otherwise."""

    def __init__(self, port: int, session: str, page: Answer, *, is_master: bool, errors: list[str]) -> None:
        self.is_master, self._errors = is_master, errors
        self.arrivals: list[Arrival] = []
        self.fetches: list[float] = []
        self._tab, self._address = Tab(port, session), page.poll
        self._stream, self._is_closing = Stream(port, session, stream_of(page)), False
        # What the page that this reader would have loaded holds already.
        self._fetch()
        self.arrivals, self.fetches = [], []
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._is_closing = True
        self._stream.close()
        self._thread.join()

    def _watch(self) -> None:
        try:
            while True:
                self._stream.wait_for_news()
                time.sleep(max(_PAUSE_SECONDS - self._fetch(), 0))
        except Exception as error:
            if not self._is_closing:
                self._errors.append(str(error) if isinstance(error, Failure) else repr(error))

    def _fetch(self) -> float:
        answer = self._tab.poll(self._address)
        self.fetches.append(answer.seconds)
        if answer.text:
            self._address = answer.poll
            self.arrivals += arrivals_in(answer.text, time.time())
        return answer.seconds


def arrivals_in(text: str, at: float) -> list[Arrival]:
    """Return the new posts of an answer. Earlier ones that it draws again follow them, and are left out."""
    new = text.partition("innerHTML:#revised")[0]
    posts = re.finditer(r'<article[^>]* id="p(\d+)".*?</article>', new, re.DOTALL)
    return [Arrival(int(post[1]), at, post[0]) for post in posts]


def require_shown(arrivals: Sequence[Arrival], posts: Sequence[StoredPost], *, is_master: bool) -> None:
    """A tab must have got each post that it may see once, in order and with its words, and no other."""
    owed = [post for post in posts if is_master or not post.is_secret]
    got, expected = [each.number for each in arrivals], [post.number for post in owed]
    require(got == expected, f"A tab was shown the posts {got} in place of {expected}.")
    for arrival, post in zip(arrivals, owed, strict=True):
        Answer(f"Post {post.number}", 200, arrival.html, "", 0, 0).require_posts([post.body])


def delays(arrivals: Sequence[Arrival], posts: Sequence[StoredPost], writes: Sequence[float]) -> list[float]:
    """Return the time from the sending of each write until its last post arrived. For a pick, that is the die's."""
    made_at = {post.number: post.made_at for post in posts}
    found = []
    for sent, next_sent in zip(writes, [*writes[1:], float("inf")], strict=False):
        shown = [each.at for each in arrivals if sent <= made_at[each.number] < next_sent]
        require(shown, "A write showed nothing.")
        found.append(max(shown) - sent)
    return found
