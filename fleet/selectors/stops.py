"""Where voids stopped, and which of those stops a Master has made good.

A compensation is an adjustment whose cause is the event that lists the stops, and whose data has the stop's number.
"""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.models import Event, Member
from campaign.selectors.visibility import events
from fleet.events.corrections import ADJUSTED, VOID_STOPPED
from fleet.voiding import Stop
from rules.stored import restore


@dataclass(frozen=True)
class RecordedStop:
    event: Event
    # From 1, in the event's list.
    number: int
    stop: Stop
    # None while the stop is open, as it is again once its compensation is voided.
    compensation: Event | None


def stopped_voids(viewer: Member) -> QuerySet[Event]:
    return events(viewer).filter(kind=VOID_STOPPED.name)


def recorded_stops(stopped: Event) -> list[RecordedStop]:
    made = {each.data["stop"]: each for each in Event.objects.filter(cause=stopped.pk, kind=ADJUSTED.name, void=None)}
    stops = enumerate(stopped.data["stops"], 1)
    return [RecordedStop(stopped, number, restore(Stop, stored), made.get(number)) for number, stored in stops]
