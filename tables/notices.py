"""Who cares about a table's events, beyond those who sit at it."""

from collections.abc import Iterator, Sequence

from campaign.models import Event, Member
from notify.kinds import Concern, Reason, interest
from tables import events


@interest
def opened_tables(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    """A table that nobody hears of stays empty."""
    return (Concern(event, Reason.ANNOUNCEMENT) for event in news if event.kind == events.OPENED.name)
