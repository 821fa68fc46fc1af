"""Marks: named numbers on a fleet or on the campaign, such as a truce, a curse or a title."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from rules import Refusal
from rules.i18n import gettext as _
from rules.typed import checked_amount
from rules.voyage.terms import Check

LONGEST_LIFE = 999


@dataclass(frozen=True)
class MarkRules:
    secret: bool = False
    # The campaign has one value, which every fleet changes.
    shared: bool = False
    # For how many voyages it holds after it is given. 0 is for good.
    lasts: int = 0
    # The check to which its value is added.
    check: Check | None = None

    def step(self, held: "MarkValue", amount: int, written: "MarkRules | None") -> "MarkStep":
        """Return the line that an effect adds to the ledger. Taking some away does not make the rest last longer."""
        renews = not held.value or (held.value > 0) == (amount > 0)
        return MarkStep(amount, (written.lasts if written else 0) or self.lasts * renews)


@dataclass(frozen=True)
class MarkStep:
    """One line of a mark's ledger: a change of its value, or the end of a voyage that counts towards its lapse."""

    amount: int = 0
    lasts: int = 0
    ends_voyage: bool = False


@dataclass(frozen=True)
class MarkValue:
    value: int = 0
    # 0 if it does not lapse.
    voyages_left: int = 0

    def after(self, step: MarkStep) -> "MarkValue":
        if step.ends_voyage:
            return MarkValue() if self.voyages_left == 1 else MarkValue(self.value, max(self.voyages_left - 1, 0))
        value = self.value + step.amount
        return MarkValue(value, step.lasts or self.voyages_left) if value else MarkValue()


def replayed(steps: Iterable[MarkStep]) -> MarkValue:
    return reduce(MarkValue.after, steps, MarkValue())


def checked_mark(mark: MarkRules) -> MarkRules:
    checked_amount(mark.lasts, most=LONGEST_LIFE)
    if mark.secret and mark.check:
        raise Refusal("secret_bonus", _("A secret mark cannot add to a check, because the breakdown would show it."))
    return mark
