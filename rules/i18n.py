"""Translation without Django, and small pieces of sentences that differ between languages.

Messages stay English until the site calls `use_translator`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from typing import Any, Self

_translate: Callable[[str], str] = str


def use_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def gettext(message: str) -> str:
    return _translate(message)


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue; it is translated when it is shown."""
    return message


class Term(StrEnum):
    """A word of the game: a value that is stored, and a label in the reader's language."""

    _message: str

    def __new__(cls, value: str, message: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member._message = message
        return member

    @property
    def label(self) -> str:
        return _translate(self._message)

    @property
    def short(self) -> str:
        """The label without the Japanese term that English keeps beside it."""
        return self.label.partition(" (")[0]

    @property
    def spellings(self) -> list[str]:
        """Its word in English and in Japanese, whatever the reader's language. The English label holds both."""
        return self._message.removesuffix(")").split(" (")


def listed(words: Iterable[str]) -> str:
    return gettext(", ").join(words)


def counted(names: Iterable[str]) -> str:
    """List the names, writing a repeated one once with its count, as in 砲艇×2."""
    return listed(name if count == 1 else f"{name}×{count}" for name, count in Counter(names).items())


def numbered(name: str, number: int) -> str:
    """Add the number that tells items of one name apart, as in 砲艇 2. The number 0 means that it needs none."""
    return f"{name} {number}" if number else name


def with_load(label: str, load: Iterable[str]) -> str:
    """Write a unit's label followed by what it carries, if anything."""
    carried = counted(load)
    return gettext("%(unit)s (%(load)s)") % {"unit": label, "load": carried} if carried else label


def gains(data: Mapping[str, Any]) -> str:
    """List what an event gave a fleet: whichever of `loot`, `dsp`, `assets`, `people` and `promise` its data has."""
    phrases = {
        "dsp": gettext("DSP %(dsp)s"),
        "assets": gettext("assets %(assets)s"),
        "people": gettext("%(people)s people"),
    }
    amounts = [phrase % data for key, phrase in phrases.items() if data.get(key)]
    return listed(filter(None, [counted(data.get("loot", ())), *amounts, data.get("promise")]))
