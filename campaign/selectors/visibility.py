"""The one filter that decides who sees what."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import Audience, Event, Member


def visible_to(viewer: Member) -> Q:
    """For any model with a campaign and an audience: the rows that `viewer` may see."""
    audience = OuterRef("audience_id")
    shown = Q(audience=None) | Q(Exists(Audience.readers.through.objects.filter(audience=audience, member=viewer)))
    if viewer.is_master:
        for_masters = Audience.objects.filter(pk=audience, masters=True)
        if not viewer.campaign.house_rules.solo_play:
            for_masters = for_masters.exclude(parties=viewer)
        shown |= Q(Exists(for_masters))
    return Q(campaign=viewer.campaign_id) & shown


def events(viewer: Member) -> QuerySet[Event]:
    return Event.objects.filter(visible_to(viewer)).order_by("number")
