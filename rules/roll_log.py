"""Checking a roll log against its own revealed seeds."""

from dataclasses import dataclass, field
from typing import Any

from rules.dice import roll_command
from rules.dice.fair import FairDice, commitment_to
from rules.i18n import gettext as _
from rules.refusal import Refusal

FORMAT = "fleet-voyage-rolls"
VERSION = 1


@dataclass
class Verdict:
    verified: int = 0
    # Rolls whose seed is still secret.
    sealed: int = 0
    faults: list[str] = field(default_factory=list)


def verify(log: Any) -> Verdict:
    if not isinstance(log, dict) or log.get("format") != FORMAT:
        raise Refusal("not_a_roll_log", _("This file is not a roll log."))
    if log.get("version") != VERSION:
        raise Refusal(
            "unknown_log_version",
            _("This roll log has version %(version)s, which this program does not know."),
            version=log.get("version"),
        )
    verdict = Verdict()
    try:
        for seed in log["seeds"]:
            _verify_seed(seed, verdict)
    except (KeyError, TypeError, AttributeError, UnicodeError) as error:
        raise Refusal("damaged_roll_log", _("This roll log is damaged (%(cause)s)."), cause=repr(error)) from None
    return verdict


def _verify_seed(seed: Any, verdict: Verdict) -> None:
    rolls, secret, name = seed["rolls"], seed["seed"], seed["commitment"][:12]
    numbers = [roll["number"] for roll in rolls]
    if len(numbers) != seed["roll_count"] or numbers != list(range(1, len(numbers) + 1)):
        verdict.faults.append(_("Seed %(seed)s: rolls are missing or out of order.") % {"seed": name})
    if secret is None:
        verdict.sealed += len(rolls)
    elif commitment_to(secret) != seed["commitment"]:
        verdict.faults.append(_("Seed %(seed)s does not match its published hash.") % {"seed": name})
    else:
        for roll in rolls:
            if follows_from(secret, roll):
                verdict.verified += 1
            else:
                fault = _("Seed %(seed)s: roll %(number)s does not follow from it.")
                verdict.faults.append(fault % {"seed": name, "number": roll["number"]})


def follows_from(secret: str, roll: Any) -> bool:
    dice = FairDice(secret, roll["number"], roll["nonce"])
    try:
        result = roll_command(roll["command"], dice)
    except Refusal:
        return False
    return result is not None and (dice.rolled, result.text) == (roll["dice"], roll["text"])
