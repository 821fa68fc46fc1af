"""A voyage's log as its player typed it."""

from campaign.models import Event
from logbook.events import ENTRY
from logbook.models import Voyage


def typed_log(voyage: Voyage) -> list[str]:
    """Read from the entries, because an action's own text changes when a Master splits or merges it."""
    entries = Event.objects.filter(post__thread=voyage.thread_id, kind=ENTRY.name, data__voyage_id=voyage.pk)
    return [
        action["text"]
        for data in entries.order_by("number").values_list("data", flat=True)
        for action in data["actions"]
    ]
