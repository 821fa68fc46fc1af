"""What each declaration of an entry does, and how a Master may reclassify, split or merge its actions."""

from collections.abc import Sequence

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_text
from rules.voyage.terms import ActionKind

ORDINARY_KINDS = tuple(kind for kind in ActionKind if kind not in (ActionKind.PICK, ActionKind.RETREAT))
MOST_PARTS = 10


class Fate(Term):
    """What a declaration in a logbook entry does."""

    QUEUED = "queued", gettext_noop("Goes to the Master.")
    PICKS = "picks", gettext_noop("Picks this target at once.")
    CHOOSES = "chooses", gettext_noop("Takes this choice, once no other action waits.")
    RETREATS = "retreats", gettext_noop("Sounds the retreat, which ends play.")
    NO_SUCH_TARGET = "no_such_target", gettext_noop("No effect: no open offer has this target.")
    AMBIGUOUS_TARGET = "ambiguous_target", gettext_noop("No effect: several offers have this target. Use the button.")
    # Only old stored entries have this. A pick is now always its entry's last declaration.
    SECOND_PICK = "second_pick", gettext_noop("No effect: one pick at a time. Pick again after this result.")
    AFTER_RETREAT = "after_retreat", gettext_noop("No effect: the fleet is already retreating.")


def fate_of(kind: ActionKind, target: int | None, open_targets: Sequence[int], *, retreating: bool) -> Fate:
    """Return what a declaration will do. `open_targets` holds every target of every open offer."""
    if kind is ActionKind.PICK:
        offers = sum(each == target for each in open_targets)
        return Fate.PICKS if offers == 1 else Fate.AMBIGUOUS_TARGET if offers else Fate.NO_SUCH_TARGET
    if retreating:
        return Fate.AFTER_RETREAT
    return Fate.RETREATS if kind is ActionKind.RETREAT else Fate.QUEUED


def require_ordinary(kind: ActionKind) -> None:
    if kind not in ORDINARY_KINDS:
        raise Refusal("players_own_word", _("Only the player declares a pick or a retreat, and it stays as declared."))


def require_new_kind(was: ActionKind, now: ActionKind) -> None:
    require_ordinary(now)
    if was == now:
        raise Refusal("same_kind", _("The action is of that kind already."))


def checked_parts(parts: Sequence[str]) -> list[str]:
    checked_text("".join(parts))
    texts = [text for part in parts if (text := " ".join(part.split()))]
    if not 2 <= len(texts) <= MOST_PARTS:
        raise Refusal("bad_split", _("Split an action into 2 to %(limit)s parts, one on each line."), limit=MOST_PARTS)
    return texts


def kind_of_part(read_as: ActionKind) -> ActionKind:
    return read_as if read_as in ORDINARY_KINDS else ActionKind.FREE


def merged_text(texts: Sequence[str]) -> str:
    if len(texts) < 2:
        raise Refusal("nothing_to_merge", _("Tick the actions to merge into this one."))
    return " / ".join(texts)
