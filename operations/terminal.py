"""What the operator's commands share: their language, their errors and their progress."""

import locale
import os
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from django.utils.translation import gettext as _
from tqdm import tqdm

from rules import Refusal


def operator_language() -> str:
    """Return the language of whoever is at the terminal, which need not be the site's."""
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, named), None) or locale.getlocale()[0] or ""
    return "ja" if chosen.lower().startswith("ja") else "en"


def printable(text: str) -> str:
    """Replace the control characters in text that people typed, since a terminal would obey them."""
    return "".join("?" if unicodedata.category(character) == "Cc" else character for character in text)


def cause_of(error: OSError) -> str:
    return ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)


def require_free(file: Path, *, overwrite: bool) -> None:
    """Check that a file can be written here, and that it replaces another only if `overwrite` allows."""
    if file.exists() and not file.is_file():
        raise Refusal("not_a_file", _("%(file)s is not a file. Name a file, such as voyage.zip."), file=file)
    if file.exists() and not overwrite:
        raise Refusal("file_exists", _("%(file)s exists. Choose another name, or add --overwrite."), file=file)
    if not file.parent.is_dir():
        raise Refusal("no_folder", _("There is no folder %(folder)s."), folder=file.parent)


class Progress:
    """Prints a line as each stage begins and, on a terminal, draws a progress bar. Without `say`, it is silent."""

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
