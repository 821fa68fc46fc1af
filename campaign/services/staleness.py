from typing import Any, Protocol

from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn
from rules import Refusal
from rules.typed import checked_text


def require_unchanged(turn: Turn, seen: int | None, changes: Q) -> None:
    """Refuse an edit that would undo `changes` which its author has not seen.

    `seen` is the campaign's `event_count` when they last read it.
    """
    if seen is not None and Event.objects.filter(changes, campaign=turn.campaign, number__gt=seen).exists():
        raise Refusal("moved_on", _("This was changed after you opened it. Check how it stands, then send it again."))


class Notes(Protocol):
    text: Any
    version: Any

    def save(self) -> None: ...


def revise_notes(notes: Notes, text: str, seen: int | None) -> None:
    """`seen` is the `version` of the notes that were edited, and 0 before there are any."""
    if seen not in (None, notes.version):
        raise Refusal("moved_on", _("These notes were changed on another page. Compare the two, then save again."))
    notes.text, notes.version = checked_text(text), notes.version + 1
    notes.save()


def gone() -> Refusal:
    return Refusal("gone", _("That has been removed in the meantime."))


def nothing_changed() -> Refusal:
    return Refusal("nothing_changed", _("Nothing is different, so there is nothing to save."))
