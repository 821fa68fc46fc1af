from typing import Any

from django import template

from campaign.selectors.desk import waiting_on_me
from campaign.selectors.people import memberships
from fleetvoyage.sitting import desk_url, sitting_of, take_settled

register = template.Library()


@register.inclusion_tag("desk/strip.html", takes_context=True)
def desk_strip(context: template.Context) -> dict[str, Any]:
    """Above an item that was opened from the desk: what is left, and the way on."""
    request = context.get("request")
    if not request or not hasattr(request, "session") or "desk" not in request.session:
        return {}
    here = [each for each in sitting_of(request).opened if each.path == request.path]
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
