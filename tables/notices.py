"""Who cares about a table's events, beyond those who sit at it."""

from collections.abc import Iterator, Sequence

from campaign.models import Event, Member
from notify.kinds import Concern, Reason, interest
from tables import events
from tables.models import Character


@interest
def opened_tables(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    """A table that nobody hears of stays empty."""
    return (Concern(event, Reason.ANNOUNCEMENT) for event in news if event.kind == events.OPENED.name)


@interest
def settled_sheets(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    """A player cannot seat the character until then."""
    for event in (each for each in news if each.kind in (events.SHEET_APPROVED.name, events.SHEET_DECLINED.name)):
        if Character.objects.filter(pk=event.data["character_id"], player=member).exists():
            yield Concern(event, Reason.ANNOUNCEMENT)
