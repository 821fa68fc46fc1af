from django.db.models import Q
from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn
from rules import Refusal


def require_unchanged(turn: Turn, seen: int | None, changes: Q) -> None:
    """Refuse an edit that would undo `changes` which its author has not seen.

    `seen` is the campaign's `event_count` when they last read it.
    """
    if seen is not None and Event.objects.filter(changes, campaign=turn.campaign, number__gt=seen).exists():
        raise Refusal("moved_on", _("This was changed after you opened it. Check how it stands, then send it again."))
