"""The campaign's chart. It is here and not in `world` because it shows the fleets at sea."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.models import Campaign, Member
from logbook.models import Voyage
from logbook.state import bare_voyages
from rules.voyage.moves import Phase
from web.api.fields import Extended, Ids, Output
from web.api.operations import read
from web.pages import viewer_in
from world.atlas import appearances, holders, places
from world.chart import AtSea, CampaignChart, ChartSpot, lay_out
from world.models import AtlasEntry


def chart_for(viewer: Member, under_way: Iterable[Voyage] | None = None) -> CampaignChart:
    """Lay out the viewer's chart. A caller that has read the voyages under way passes them."""
    if under_way is None:
        under_way = bare_voyages(viewer).exclude(phase=Phase.CLOSED).select_related("fleet")
    shown = list(places(viewer))
    charted = {place.pk for place in shown if place.is_public}
    if hidden := {place.pk for place in shown} - charted:
        found = appearances(viewer).filter(entry__in=hidden, fleet__player=viewer.pk)
        charted.update(found.values_list("entry", flat=True))
    rows = bare_voyages(viewer).exclude(place=None).order_by().values_list("place", flat=True).distinct()
    at_sea = [AtSea(each.fleet, each.place, each.location_id) for each in under_way]
    return lay_out(shown, charted, holders(viewer, shown), {row or 0 for row in rows}, at_sea)


class ChartSpotSerializer(Output):
    """A place that you know, or a row of the place table that has none."""

    x = IntegerField(help_text="From 0 in the west to 400.")
    y = IntegerField(help_text="The home port is at 418, and north is lower.")
    row = IntegerField()
    name = CharField()
    entry_id = IntegerField(source="entry.pk", allow_null=True)
    charted = BooleanField(source="is_charted", help_text="Otherwise it lies under fog.")
    holder_id = IntegerField(allow_null=True, help_text="The fleet that holds it.")
    faction_id = IntegerField(allow_null=True, help_text="Or the entry of the faction that does.")
    fleet_ids = Ids(help_text="The fleets that are there.")


class ChartSerializer(Output):
    spots = ChartSpotSerializer(many=True)


def _as_shown(spot: ChartSpot) -> Extended:
    is_faction = isinstance(spot.holder, AtlasEntry)
    return Extended(
        spot,
        x=spot.at[0],
        y=spot.at[1],
        holder_id=spot.holder.pk if spot.holder and not is_faction else None,
        faction_id=spot.holder.pk if spot.holder and is_faction else None,
        fleet_ids=[fleet.pk for fleet in spot.fleets],
    )


@read("campaigns/{campaign_id}/chart", ChartSerializer)
def get_chart(viewer: Member, campaign: Campaign) -> dict[str, Any]:
    """The campaign's chart, as far as you know it"""
    return {"spots": [_as_shown(spot) for spot in chart_for(viewer).spots]}


def chart_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    return render(request, "world/chart.html", {"chart": chart_for(viewer)})
