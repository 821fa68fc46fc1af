"""A Master hears of the voyages that are handed to them."""

from collections.abc import Iterator, Sequence

from campaign.models import Event, Member
from logbook import events
from notify.kinds import ONLY_WORDS, Concern, Reason, interest

_HANDOVERS = {events.HANDED_OVER.name, events.ALL_HANDED_OVER.name}
ONLY_WORDS.update({events.NARRATED.name, events.ENTRY.name})


@interest
def handed_voyages(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    for event in news:
        if event.kind in _HANDOVERS and event.data["master_id"] == member.pk:
            yield Concern(event, Reason.MENTION)
