"""Who cares about the campaign's own events."""

from collections.abc import Iterator, Sequence

from campaign import events
from campaign.models import Event, Member
from notify.kinds import Concern, Reason, interest

_FOR_EVERYONE = {events.PAUSED.name, events.RESUMED.name, events.HOUSE_RULES_CHANGED.name}
_LEAVES = {events.LEAVE_DECLARED.name, events.CAME_BACK.name}


@interest
def campaign_news(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    for event in news:
        if event.kind in _FOR_EVERYONE:
            yield Concern(event, Reason.ANNOUNCEMENT)
        elif event.kind in _LEAVES:
            yield Concern(event, Reason.ABSENCE)
        elif event.kind == events.DORMANT.name and event.data["member_id"] == member.pk:
            yield Concern(event, Reason.REMINDER)
        elif event.kind == events.DORMANT.name and member.is_master:
            yield Concern(event, Reason.ABSENCE)
