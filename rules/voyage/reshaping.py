"""Limits on reclassifying, splitting and merging actions. Only a player may declare a pick or a retreat."""

from collections.abc import Sequence

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_text
from rules.voyage.terms import ActionKind

ORDINARY_KINDS = tuple(kind for kind in ActionKind if kind not in (ActionKind.PICK, ActionKind.RETREAT))
MOST_PARTS = 10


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
