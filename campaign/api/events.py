from functools import partial

from campaign.api import listing, read, subject
from campaign.api.paging import Pager
from campaign.api.shapes import EventSerializer
from campaign.models import Campaign, Event, Member
from campaign.selectors.event_feed import feed
from campaign.selectors.visibility import events

subject("event_id", Event, events)


@listing("campaigns/{campaign_id}/events", EventSerializer)
def list_events(viewer: Member, campaign: Campaign) -> Pager:
    """What has happened in a campaign

    Keep the last `cursor`, and send it however much later: you get every event that has come into your view since.
    So a secret that is revealed, or that you may read because you have become a Master, arrives then, with its old
    `number`. After a change of your role, an event may arrive a second time.

    `campaign.restored` says that the site was put back to a backup. Forget the events whose `number` is its own or
    higher, and read again whatever you had kept.
    """
    return partial(feed, viewer)


@read("events/{event_id}", EventSerializer)
def get_event(viewer: Member, event: Event) -> Event:
    """An event"""
    return event
