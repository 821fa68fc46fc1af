"""What the operator's commands share: their language, their errors and their progress."""

import locale
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from tqdm import tqdm


def operator_language() -> str:
    """The language of whoever is at the terminal, which need not be the site's."""
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, named), None) or locale.getlocale()[0] or ""
    return "ja" if chosen.lower().startswith("ja") else "en"


def printable(text: str) -> str:
    """People's words, without the control characters that would command a terminal."""
    return "".join("?" if unicodedata.category(character) == "Cc" else character for character in text)


class Progress:
    """A line as each stage begins and, on a terminal, a bar for how far it has come."""

    def __init__(self, say: Callable[[str], object] | None = None) -> None:
        self.say = say
        self._bar = tqdm(disable=True)

    def stage(self, name: str, total: int = 0) -> None:
        self._bar.close()
        if self.say:
            self.say(f"{name}…")
        # With None, tqdm draws only on a terminal.
        self._bar = tqdm(total=total, leave=False, unit_scale=True, disable=None if self.say and total else True)

    def advance(self, amount: int = 1) -> None:
        self._bar.update(amount)

    def counting(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            yield chunk
            self.advance(len(chunk))
