"""Hand each campaign's new events to whatever follows the log, so that a write pays nothing for its readers."""

import logging

from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce

from campaign.models import Campaign
from notify.kinds import FOLLOWERS, Follower
from notify.models import Cursor

logger = logging.getLogger(__name__)

BATCH = 200


def dispatch() -> bool:
    """One batch for each follower and campaign, and whether any cursor moved. A failure holds up only its own."""
    moved = False
    for follower in FOLLOWERS.values():
        cursor = Cursor.objects.filter(campaign=OuterRef("pk"), follower=follower.name).values("number")
        for campaign in Campaign.objects.alias(read=Coalesce(Subquery(cursor), 0)).filter(event_count__gt=F("read")):
            try:
                moved |= _advance(follower, campaign)
            except Exception:
                logger.exception("The follower %s failed on campaign %s", follower.name, campaign.pk)
    return moved


def catch_up() -> None:
    """Do in this thread all the dispatching that a worker would."""
    while dispatch():
        pass


def _advance(follower: Follower, campaign: Campaign) -> bool:
    cursor, _made = Cursor.objects.get_or_create(campaign=campaign, follower=follower.name)
    # The lock commits a campaign's events in the order of their numbers, so none can turn up behind the cursor.
    news = list(campaign.events.filter(number__gt=cursor.number).select_related("cause").order_by("number")[:BATCH])
    if not news:
        return False
    follower.handle(campaign, news)
    last = news[-1].number
    return bool(Cursor.objects.filter(pk=cursor.pk, number__lt=last).update(number=last))
