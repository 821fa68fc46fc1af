from typing import Any

from django import template

from campaign.selectors.receipts import spent_keys
from campaign.views.recovery import writer_of

register = template.Library()


@register.inclusion_tag("forum/draft_notes.html", takes_context=True)
def draft_notes(context: template.Context) -> dict[str, Any]:
    """What `drafts.js` needs: its words, whose page this is, and which form the page was drawn from."""
    request, user = context["request"], context["user"]
    notes: dict[str, Any] = {"writer": writer_of(user)}
    if place := request.POST.get("draft_place"):
        key = request.POST.get("key", "")
        # A form keeps its key until it has been carried out, so that a copy on another device cannot post it again.
        key = "" if spent_keys(user, [key]) else key
        notes["sent"] = {"place": place, "drafts": " ".join(request.POST.getlist("draft")), "key": key}
    return notes
