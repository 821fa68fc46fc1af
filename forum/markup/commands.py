"""Checking a dice command without rolling it."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from rules import Refusal
from rules.dice import roll_command, size_of_command
from rules.limits import POST_DICE, POST_REPEATED_CHARACTERS
from rules.text import fold

_DICE_LIKE = re.compile(r"\d\s?d|d\s?\d|^s?choice")
# A repeat is secret with its S on either side: Sx3 1D6, x3 S1D6.
_SECRET_START = r"\s*+(?:(?:repeat|rep|x|\*)\d++\s++)?s"
_SECRET = re.compile(_SECRET_START)
_LIKE_A_SECRET_ROLL = re.compile(rf"\[{_SECRET_START}\s?(?:\(?\d*+d\d|\d++(?:[dbru]|t[yz])|choice|(?:repeat|rep|x)\d)")
_CODE = re.compile(r"<code>[^<]*+</code>")


class _FirstDie(Exception):
    """Raised at a command's first die. By then the whole command has been checked."""


class _NoDice:
    def roll(self, sides: int) -> int:
        raise _FirstDie


def _is_valid(command: str) -> bool:
    try:
        return roll_command(command, _NoDice()) is not None
    except _FirstDie:
        return True


def is_command(text: str) -> bool:
    """Whether the writer meant to roll. Other text in double brackets, such as a wiki's links, stays text."""
    try:
        return bool(_DICE_LIKE.search(fold(text))) or _is_valid(text)
    except Refusal:
        return True


def require_rollable(commands: Sequence[str]) -> None:
    """Refuse a post's commands if one cannot be rolled, or if together they are too much to store and to show."""
    dice = characters = 0
    for command in commands:
        if not _is_valid(command):
            message = _("[[%(command)s]] is not a dice command. To show it as it is, put it between backquotes (`).")
            raise Refusal("not_a_command", message, command=command)
        size = size_of_command(command)
        dice += size.dice
        characters += size.repeats * len(command)
    if dice > POST_DICE:
        message = _("A post rolls at most %(limit)s dice, counting repeats and likely rerolls. This one has %(count)s.")
        raise Refusal("too_many_dice_in_post", message, limit=POST_DICE, count=dice)
    if characters > POST_REPEATED_CHARACTERS:
        message = _("A post's dice commands, with their repeats, are at most %(limit)s characters long.")
        raise Refusal("rolls_too_long", message, limit=POST_REPEATED_CHARACTERS)


def is_secret_roll(command: str) -> bool:
    return bool(_SECRET.match(fold(command)))


def refuse_unrolled_secret(html: str) -> None:
    """Refuse what looks like a secret roll but was not read as one, since it would be published as text."""
    if found := _LIKE_A_SECRET_ROLL.search(fold(_CODE.sub("", html))):
        message = _(
            "“%(text)s” looks like a secret roll, but everyone would read it. "
            "Write it as [[S1D100]], outside any quotation, or put it between backquotes (`)."
        )
        raise Refusal("bad_secret_roll", message, text=found[0])
