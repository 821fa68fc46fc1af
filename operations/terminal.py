"""What the operator's commands share: their language, their errors and their progress."""

import locale
import os
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator


def operator_language() -> str:
    """The language of whoever is at the terminal, which need not be the site's."""
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, named), None) or locale.getlocale()[0] or ""
    return "ja" if chosen.lower().startswith("ja") else "en"


def printable(text: str) -> str:
    """People's words, without the control characters that would command a terminal."""
    return "".join("?" if unicodedata.category(character) == "Cc" else character for character in text)


_SECONDS_BETWEEN_LINES = 2


class Progress:
    """A line as each stage begins, and now and then how far it has come. Plain lines, so that they suit a log too."""

    def __init__(self, say: Callable[[str], object] = lambda _line: None) -> None:
        self.say = say
        self._name, self._done, self._total, self._said_at = "", 0, 0, 0.0

    def stage(self, name: str, total: int = 0) -> None:
        self._name, self._done, self._total, self._said_at = name, 0, total, time.monotonic()
        self.say(f"{name}…")

    def advance(self, amount: int = 1) -> None:
        self._done += amount
        if self._total and time.monotonic() - self._said_at >= _SECONDS_BETWEEN_LINES:
            self._said_at = time.monotonic()
            self.say(f"{self._name}… {min(100 * self._done // self._total, 100)}%")

    def counting(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            yield chunk
            self.advance(len(chunk))
