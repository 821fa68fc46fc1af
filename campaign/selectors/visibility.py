"""The one filter that decides who sees what."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import Audience, Event, Member


def visible_to(viewer: Member) -> Q:
    """For any model with a campaign and an audience: the rows that `viewer` may see."""
    admitted = Q(revealed_by__isnull=False) | Q(readers=viewer)
    if viewer.is_master:
        admitted |= Q(masters=True) & (Q() if viewer.campaign.house_rules.solo_play else ~Q(parties=viewer))
    admits = Exists(Audience.objects.filter(admitted, pk=OuterRef("audience_id")))
    return Q(campaign=viewer.campaign_id) & (Q(audience=None) | Q(admits))


def events(viewer: Member) -> QuerySet[Event]:
    return Event.objects.filter(visible_to(viewer)).order_by("number")
