"""Whether a retreat can still be taken back."""

from django.db.models import Sum
from django.utils.translation import gettext as _

from campaign.models import Event
from fleet.voiding import live_since
from logbook import events
from logbook.models import Voyage
from market import events as market
from rules.voyage.flow import Ending

_DEALINGS = (market.SOLD, market.LOT_BOUGHT, market.SHOPPED, market.RECRUITED, market.DONE)


def play_ended(voyage: Voyage) -> Event:
    ends = Event.objects.filter(post__thread=voyage.thread_id, kind=events.PLAY_ENDED.name, data__voyage_id=voyage.pk)
    return ends.latest("number")


def obstacle_to_taking_back(voyage: Voyage) -> str:
    """For a voyage at market: why its retreat stands, or "" if it can be taken back."""
    if voyage.ending is not Ending.RETREAT or voyage.formation is None:
        return _("Play did not end by a retreat that the fleet sounded.")
    ended, slots = play_ended(voyage), voyage.formation.slots.filter(lost=False)
    if live_since(ended, *_DEALINGS, fleet_id=voyage.fleet_id).exists():
        return _("The fleet has bought, sold or traded since it retreated.")
    crew = slots.aggregate(crew=Sum("crew", default=0))["crew"]
    if crew > voyage.fleet.people or slots.exclude(item__fleet=voyage.fleet_id).exists():
        return _("The fleet no longer has all of its formation.")
    # Both sides of a scene write in one thread.
    if voyage.scene and (voyage.scene.awarded_id or live_since(ended, events.ENTRY).filter(post__thread=voyage.thread)):
        return _("The scene has gone on without this fleet.")
    return ""
