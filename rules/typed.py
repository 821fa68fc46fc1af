"""Limits on what people type, the same for a page and for a program."""

from collections.abc import Iterable
from typing import TypeVar

from rules.i18n import gettext as _
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS, POST_CHARACTERS
from rules.refusal import Refusal
from rules.text import fold_name

T = TypeVar("T")


def checked_name(name: str) -> str:
    name = name.strip()
    if not fold_name(name) or len(name) > NAME_CHARACTERS or len(name.splitlines()) > 1:
        raise Refusal("bad_name", _("A name is one line of 1 to %(limit)s characters."), limit=NAME_CHARACTERS)
    return name


def checked_text(text: str) -> str:
    if len(text) > POST_CHARACTERS:
        message = _("A post holds at most %(limit)s characters; this one has %(length)s.")
        raise Refusal("post_too_long", message, limit=POST_CHARACTERS, length=len(text))
    return text


def required_text(text: str) -> str:
    if not text.strip():
        raise Refusal("empty_text", _("Write something first."))
    return checked_text(text)


def required_reason(reason: str) -> str:
    if not reason.strip():
        raise Refusal("reason_needed", _("Give a reason; it goes in the log."))
    return checked_text(reason)


def checked_amount(amount: int, *, least: int = 0, most: int = LARGEST_NUMBER) -> int:
    if not least <= amount <= most:
        raise Refusal("bad_amount", _("Give a number from %(least)s to %(most)s."), least=least, most=most)
    return amount


def chosen(things: Iterable[T]) -> list[T]:
    """Return the things without repeats, and refuse if there are none."""
    unique = list(dict.fromkeys(things))
    if not unique:
        raise Refusal("nothing_chosen", _("Nothing was chosen."))
    return unique
