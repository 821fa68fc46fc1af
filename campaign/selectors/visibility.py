"""The one filter that decides who sees what."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.models import Audience, Event, Member
from campaign.selectors.people import members


def visible_to(viewer: Member) -> Q:
    """For any model with a campaign and an audience: the rows that `viewer` may see. Under a lens, both must."""
    if viewer.left_at and not viewer.lens:
        return Q(pk__in=[])
    shown = _admitting(viewer)
    return shown & _admitting(viewer.lens) if viewer.lens else shown


def addressed_to(viewer: Member) -> Q:
    """The audiences that admit `viewer` without having been revealed."""
    admitted = Q(readers=viewer)
    if viewer.is_master:
        admitted |= Q(masters=True) & (Q() if viewer.campaign.house_rules.solo_play else ~Q(parties=viewer))
    return admitted


def _admitting(viewer: Member) -> Q:
    admitted = Q(revealed_by__isnull=False) | addressed_to(viewer)
    admits = Exists(Audience.objects.filter(admitted, pk=OuterRef("audience_id")))
    return Q(campaign=viewer.campaign_id) & (Q(audience=None) | Q(admits))


def events(viewer: Member) -> QuerySet[Event]:
    return Event.objects.filter(visible_to(viewer)).order_by("number")


def would_unveil_own_secrets(master: Member) -> bool:
    """Whether solo play would show this Master secrets about their own fleet, while another Master is there to ask."""
    kept = Audience.objects.filter(masters=True, parties=master, revealed_by=None).exclude(readers=master)
    return kept.exists() and members(master).filter(is_master=True).exclude(pk=master.pk).exists()
