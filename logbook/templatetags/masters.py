from typing import Any

from django import template

from campaign.models import Member
from campaign.selectors.absence import is_absent
from logbook.models import Voyage
from logbook.selectors.handover import could_run_voyage, master_of, voyage_notes

register = template.Library()
register.filter("is_absent", is_absent)


@register.simple_tag
def charge_of(viewer: Member, voyage: Voyage) -> dict[str, Any] | None:
    """None for anyone who could not be the voyage's Master."""
    if not could_run_voyage(viewer, voyage):
        return None
    return {"master": master_of(voyage), "notes": voyage_notes(viewer, voyage)}
