"""Checking a roll log against its own revealed seeds."""

import re
from dataclasses import dataclass, field
from types import UnionType
from typing import Any

from rules.dice import Dice, roll_recorded
from rules.dice.fair import FairDice, commitment_to
from rules.i18n import gettext as _
from rules.refusal import Refusal

FORMAT = "fleet-voyage-rolls"
VERSION = 1
SHUFFLE = re.compile("shuffle ([0-9]{1,3})")
# The longest seed, nonce or salt. It is limited because every die hashes all three again.
_LONGEST_INPUT = 64


@dataclass
class Verdict:
    verified: int = 0
    # Rolls that are still secret, or whose seed is.
    sealed: int = 0
    faults: list[str] = field(default_factory=list)


def verify(log: Any) -> Verdict:
    if not isinstance(log, dict) or log.get("format") != FORMAT:
        raise Refusal("not_a_roll_log", _("This file is not a roll log."))
    if _part(log, "version", int | float) != VERSION:
        raise Refusal(
            "unknown_log_version",
            _("This roll log has version %(version)s, which this program does not know."),
            version=log.get("version"),
        )
    verdict = Verdict()
    try:
        for seed in _part(log, "seeds", list):
            _verify_seed(seed, verdict)
    except UnicodeError as error:
        raise _damaged(str(error)) from None
    return verdict


def _part(record: Any, key: str, kind: type | UnionType, longest: int | None = None) -> Any:
    if not isinstance(record, dict) or key not in record or not isinstance(record[key], kind):
        raise _damaged(_("“%(key)s” is missing, or is the wrong kind of value") % {"key": key})
    if longest and len(record[key] or "") > longest:
        raise _damaged(_("“%(key)s” is longer than %(limit)s characters") % {"key": key, "limit": longest})
    return record[key]


def _damaged(cause: str) -> Refusal:
    return Refusal("damaged_roll_log", _("This roll log is damaged (%(cause)s)."), cause=cause)


def _require_whole(roll: Any) -> None:
    for key, kind in (("command", str), ("dice", list), ("text", str)):
        _part(roll, key, kind)
    for key in ("nonce", "salt"):
        _part({"salt": "", **roll}, key, str, _LONGEST_INPUT)


def _verify_seed(seed: Any, verdict: Verdict) -> None:
    rolls, secret = _part(seed, "rolls", list), _part(seed, "seed", str | None, _LONGEST_INPUT)
    name = _part(seed, "commitment", str)[:12]
    numbers = [_part(roll, "number", int) for roll in rolls]
    # Compare the numbers as text, as they are hashed. JSON's true equals 1, but would give a forger other faces.
    in_order = list(map(repr, numbers)) == [repr(number) for number in range(1, len(numbers) + 1)]
    if len(numbers) != _part(seed, "roll_count", int) or not in_order:
        verdict.faults.append(_("Seed %(seed)s: rolls are missing or out of order.") % {"seed": name})
    if secret is None:
        verdict.sealed += len(rolls)
    elif commitment_to(secret) != seed["commitment"]:
        verdict.faults.append(_("Seed %(seed)s does not match its published hash.") % {"seed": name})
    else:
        for roll in rolls:
            if roll.get("secret") is True:
                verdict.sealed += 1
                continue
            _require_whole(roll)
            if follows_from(secret, roll):
                verdict.verified += 1
            else:
                fault = _("Seed %(seed)s: roll %(number)s does not follow from it.")
                verdict.faults.append(fault % {"seed": name, "number": roll["number"]})


def follows_from(secret: str, roll: Any) -> bool:
    """Whether rolling again from the revealed seed gives this roll's dice and text, with the salt it promised."""
    salt = roll.get("salt", "")
    dice = FairDice(secret, roll["number"], roll["nonce"], salt)
    try:
        text = text_of(roll["command"], dice)
    except Refusal:
        return False
    salt_was_published = roll.get("salt_commitment") == (commitment_to(salt) if salt else None)
    return salt_was_published and (dice.rolled, text) == (roll["dice"], roll["text"])


def text_of(command: str, dice: FairDice) -> str:
    """Roll a command and return the text that the log holds for it.

    If the faces make the sum impossible, as in `6/(1D2-1)`, the text is empty. A refusal would allow a second try.
    """
    if shuffle := SHUFFLE.fullmatch(command):
        return ",".join(map(str, shuffled(int(shuffle[1]), dice)))
    try:
        result = roll_recorded(command, dice)
    except Refusal:
        if dice.rolled:
            return ""
        raise
    if result is None:
        raise Refusal("not_a_command", _("This is not a dice command."))
    return result.text


def shuffled(count: int, dice: Dice) -> list[int]:
    """Return the numbers below `count` in a shuffled order. Each die picks one of those that are left."""
    left = list(range(count))
    return [left.pop(dice.roll(len(left)) - 1) for _pick in range(count)]
