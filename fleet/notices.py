"""A player hears of whatever others do to their fleet."""

from collections.abc import Iterator, Sequence

from campaign.models import Event, Member
from fleet.models import Fleet
from forum.selectors.posts import posts
from notify.kinds import Concern, Reason, interest


@interest
def own_fleets(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    own = set(Fleet.objects.filter(player=member).values_list("pk", flat=True))
    about = [event for event in news if own & {event.data.get("fleet_id"), *event.data.get("fleet_ids", ())}]
    for post in posts(member).filter(event__in=about).select_related("event"):
        yield Concern(post.event, Reason.RULING if post.as_master else Reason.POST)
