from typing import Any

from django import template

from campaign.inbox import waiting_on_me
from campaign.members import is_absent, memberships
from campaign.models import Member
from logbook.desk import desk_url, next_in_queue, take_settled
from logbook.handover import voyage_notes
from logbook.models import Voyage
from logbook.state import could_run_voyage, master_of

register = template.Library()
register.filter("is_absent", is_absent)


@register.simple_tag
def charge_of(viewer: Member, voyage: Voyage) -> dict[str, Any] | None:
    """Return the voyage's Master and the viewer's notes, or None if the viewer could not be its Master."""
    if not could_run_voyage(viewer, voyage):
        return None
    return {"master": master_of(voyage), "notes": voyage_notes(viewer, voyage)}


@register.inclusion_tag("desk/strip.html", takes_context=True)
def desk_strip(context: template.Context) -> dict[str, Any]:
    """Draw the strip above an item that was opened from the desk, with how many are left and a way to skip it."""
    request = context.get("request")
    if not request or not hasattr(request, "session") or "desk" not in request.session:
        return {}
    here = [each for each in next_in_queue(request).opened if each.path == request.path]
    if not here or not request.user.is_authenticated:
        return {}
    queue = waiting_on_me(list(memberships(request.user)))
    rows = queue.in_bulk([each.waiting_id for each in here])
    item = next((each for each in here if each.waiting_id in rows), None)
    if item is None:
        return {}
    return {
        "request": request,
        "viewer": context.get("viewer"),
        "row": rows[item.waiting_id],
        "left": item.shown.narrow(queue).count(),
        "desk_url": desk_url(item.shown),
        "settled": take_settled(request),
    }
