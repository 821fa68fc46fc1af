"""Offers and damage, open or settled, as one viewer may see them."""

from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.models import Member
from campaign.selectors.visibility import events
from logbook.events import OUTCOMES_WRITTEN
from logbook.models import Damage, Offer


def offers(viewer: Member) -> QuerySet[Offer]:
    return Offer.objects.filter(event__in=events(viewer)).select_related("voyage__fleet", "event", "settled_by")


def with_open_outcomes(viewer: Member, shown: Sequence[Offer]) -> set[int]:
    """The ids of those whose outcomes the viewer may read: whoever sees the event in which they were written."""
    written = events(viewer).filter(kind=OUTCOMES_WRITTEN.name, cause__in=[offer.event_id for offer in shown])
    causes = set(written.values_list("cause", flat=True))
    return {offer.pk for offer in shown if offer.event_id in causes}


def damages(viewer: Member) -> QuerySet[Damage]:
    return Damage.objects.filter(campaign=viewer.campaign_id).select_related("voyage__fleet")
