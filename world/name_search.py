"""Suggesting names from the catalogue and the atlas as someone types, so that no page has to hold them all."""

from collections.abc import Collection
from itertools import islice

from django.db.models import Q
from django.http import HttpRequest, JsonResponse

from campaign.models import Member
from fleet.moves import catalog
from rules.limits import NAME_CHARACTERS
from rules.names import loose_name
from rules.text import fold_loosely
from rules.world.atlas import EntryKind
from web.pages import viewer_in
from world.atlas import entries

CATALOG = "catalog"
MOST_SUGGESTED = 8
# The most names in a page's own list. The starter catalogue has fewer.
MOST_LISTED = 100


def names_like(viewer: Member, sources: Collection[str], typed: str = "", *, most: int = MOST_SUGGESTED) -> list[str]:
    """Return the first names that hold every word typed, in any spelling.

    A source is `CATALOG` or a kind of entry in the atlas, whose newest entries come first.
    """
    words = fold_loosely(typed).split()
    found: list[str] = []
    if CATALOG in sources:
        items = catalog(viewer).filter(*(Q(folded_name__contains=word) for word in words))
        found += items.values_list("name", flat=True)[:most]
    if kinds := [kind for kind in EntryKind if kind in sources]:
        shown = entries(viewer).filter(*(Q(folded__contains=word) for word in words), kind__in=kinds)
        names = shown.order_by("-pk").values_list("name", flat=True)
        # The stored text is the name and the description together, so a match is checked against the name alone.
        fitting = (name for name in names if all(word in loose_name(name) for word in words))
        found += islice(fitting, most) if words else names[:most]
    return found[:most]


def suggest_names(request: HttpRequest, campaign_id: int) -> JsonResponse:
    """Answer `?in=catalog+place&q=…` for `static/effects.js`."""
    viewer = viewer_in(request, campaign_id)
    typed = request.GET.get("q", "")[:NAME_CHARACTERS].replace("\x00", "")
    names = names_like(viewer, request.GET.get("in", CATALOG).split(), typed)
    return JsonResponse({"names": names}, json_dumps_params={"ensure_ascii": False})
