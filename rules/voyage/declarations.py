"""What each declaration of an entry does."""

from collections.abc import Sequence

from rules.i18n import Term, gettext_noop
from rules.voyage.terms import ActionKind


class Fate(Term):
    QUEUED = "queued", gettext_noop("Goes to the Master.")
    PICKS = "picks", gettext_noop("Picks this target at once.")
    RETREATS = "retreats", gettext_noop("Sounds the retreat, which ends play.")
    NO_SUCH_TARGET = "no_such_target", gettext_noop("No effect: no open offer has this target.")
    AMBIGUOUS_TARGET = "ambiguous_target", gettext_noop("No effect: several offers have this target. Use the button.")
    # Only in stored entries: a pick is now always its entry's last declaration.
    SECOND_PICK = "second_pick", gettext_noop("No effect: one pick at a time. Pick again after this result.")
    AFTER_RETREAT = "after_retreat", gettext_noop("No effect: the fleet is already retreating.")


def fate_of(kind: ActionKind, target: int | None, open_targets: Sequence[int], *, retreating: bool) -> Fate:
    """`open_targets` holds every target of every open offer."""
    if kind is ActionKind.PICK:
        offers = sum(each == target for each in open_targets)
        return Fate.PICKS if offers == 1 else Fate.AMBIGUOUS_TARGET if offers else Fate.NO_SUCH_TARGET
    if retreating:
        return Fate.AFTER_RETREAT
    return Fate.RETREATS if kind is ActionKind.RETREAT else Fate.QUEUED
