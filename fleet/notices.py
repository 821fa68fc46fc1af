"""A player hears of whatever others do to their fleet."""

from collections.abc import Iterator, Sequence

from campaign.models import Event, Member
from fleet.models import Fleet
from forum.selectors.posts import posts_of
from notify.kinds import Concern, Reason, interest


@interest
def own_fleets(member: Member, news: Sequence[Event]) -> Iterator[Concern]:
    own = set(Fleet.objects.filter(player=member).values_list("pk", flat=True))
    about = [event for event in news if own & {event.data.get("fleet_id"), *event.data.get("fleet_ids", ())}]
    for post in posts_of(member, about) if about else []:
        # A post with no author is what the rules made of a ruling: loot, damage, an ending.
        yield Concern(post.event, Reason.RULING if post.as_master or post.author_id is None else Reason.POST)
