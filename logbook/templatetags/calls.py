from typing import Any

from django import template
from django.db.models import QuerySet

from campaign.models import Member
from logbook.calls import calls, may_run
from logbook.models import Call, CallState, Voyage
from rules.voyage.flow import ON_STAGE
from world.models import AtlasEntry

register = template.Library()


@register.simple_tag
def open_calls(viewer: Member) -> QuerySet[Call]:
    return calls(viewer).filter(state=CallState.OPEN).order_by("closes_at", "pk")


@register.simple_tag
def company(viewer: Member, voyage: Voyage) -> dict[str, Any]:
    """Return a voyage's call, with all its voyages and what the viewer may do there."""
    call = Call.objects.select_related("gauge", "foe").get(voyages=voyage)
    sailing = list(call.voyages.select_related("fleet"))
    return {
        "call": call,
        "voyages": sailing,
        "has_own": any(each.fleet.player_id == viewer.pk for each in sailing),
        "may_move_on": any(each.phase in ON_STAGE for each in sailing) and may_run(viewer, call),
    }


@register.filter
def filled(gauge: AtlasEntry) -> int:
    return sum(gauge.held.filter(fleet=None).values_list("value", flat=True))
