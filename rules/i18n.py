"""Translation without Django: messages stay English until the site calls `use_translator`."""

from collections.abc import Callable
from enum import StrEnum
from typing import Self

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
