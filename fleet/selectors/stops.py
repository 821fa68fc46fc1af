"""Where voids stopped, and which of those stops a Master has made good.

A compensation is an adjustment whose cause is the event that lists the stops, and whose data has the stop's number.
Its data also names the stop's item, since two voids can stop at one item.
"""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from campaign.models import Event, Member
from campaign.selectors.visibility import events
from fleet.events.corrections import ADJUSTED, VOID_STOPPED
from fleet.models import Item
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

    @property
    def has_lapsed(self) -> bool:
        """The fleet no longer has the item that was to be bought back, so there is nothing to pay for."""
        if self.compensation or not self.stop.item_id or not self.stop.is_bought_back:
            return False
        return not Item.objects.filter(pk=self.stop.item_id, fleet=self.stop.fleet_id).exists()


def stopped_voids(viewer: Member) -> QuerySet[Event]:
    return events(viewer).filter(kind=VOID_STOPPED.name)


def recorded_stops(stopped: Event) -> list[RecordedStop]:
    stops = [restore(Stop, stored) for stored in stopped.data["stops"]]
    of_its_items = Q(data__item_id__in=[stop.item_id for stop in stops if stop.item_id])
    adjustments = Event.objects.filter(campaign=stopped.campaign_id, kind=ADJUSTED.name, void=None)
    made = list(adjustments.filter(Q(cause=stopped.pk) | of_its_items))

    def compensation(number: int, stop: Stop) -> Event | None:
        for each in made:
            same_item = stop.item_id and (each.data["item_id"], each.data["fleet_id"]) == (stop.item_id, stop.fleet_id)
            if same_item or (each.cause_id, each.data["stop"]) == (stopped.pk, number):
                return each
        return None

    return [RecordedStop(stopped, number, stop, compensation(number, stop)) for number, stop in enumerate(stops, 1)]
