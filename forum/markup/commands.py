"""Judging a dice command without rolling it."""

import re

from django.utils.translation import gettext as _

from rules import Refusal
from rules.dice import roll_command
from rules.text import fold

_DICE_LIKE = re.compile(r"\d\s?d|d\s?\d|^s?choice")


class _FirstDie(Exception):
    """A command is checked in full before its first die."""


class _NoDice:
    def roll(self, sides: int) -> int:
        raise _FirstDie


def _reads(command: str) -> bool:
    try:
        return roll_command(command, _NoDice()) is not None
    except _FirstDie:
        return True


def is_command(text: str) -> bool:
    """Whether the writer meant to roll. Other text in double brackets, such as a wiki's links, stays text."""
    try:
        return bool(_DICE_LIKE.search(fold(text))) or _reads(text)
    except Refusal:
        return True


def require_rollable(command: str) -> None:
    if not _reads(command):
        message = _("[[%(command)s]] is not a dice command. To show it as it is, put it between backquotes (`).")
        raise Refusal("not_a_command", message, command=command)


def is_secret_roll(command: str) -> bool:
    return fold(command).lstrip().startswith("s")
