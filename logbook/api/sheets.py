from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework.serializers import CharField, IntegerField

from campaign.api import Extended, Id, Input, Output, TermField, read
from campaign.models import Campaign, Member
from fleet.api.shapes import (
    BaseValuesSerializer,
    HoldingSerializer,
    LeaderSerializer,
    MeansSerializer,
    TotalSerializer,
    totals_of,
)
from fleet.models import Fleet
from logbook.selectors.roster import MEASURES, standings
from logbook.selectors.sheet import Sheet, closed_voyages
from rules.voyage.checks import Force


class AboardSerializer(Output):
    name = CharField()
    death_event_id = IntegerField(source="death.pk", allow_null=True)


class SheetSerializer(Output):
    fleet_id = IntegerField()
    after_voyage_id = IntegerField(allow_null=True, help_text="Null is now.")
    means = MeansSerializer()
    base_values = BaseValuesSerializer()
    totals = TotalSerializer(many=True, help_text="With world items, and no formation.")
    holdings = HoldingSerializer(many=True)
    leaders = LeaderSerializer(many=True, help_text="From the founder on.")
    guests = AboardSerializer(many=True)


class SheetDateSerializer(Input):
    after_voyage_id = Id(required=False, help_text="One of the fleet's closed voyages.")


class ScoresSerializer(Output):
    def get_fields(self) -> dict[str, Any]:
        return {measure.value: IntegerField() for measure in MEASURES}


class StandingSerializer(Output):
    rank = IntegerField(help_text="Fleets that tie share one.")
    fleet_id = IntegerField(source="fleet.pk")
    name = CharField(source="fleet.name")
    scores = ScoresSerializer()


class RosterSerializer(Output):
    standings = StandingSerializer(many=True)


class RosterOrderSerializer(Input):
    by = TermField(MEASURES, required=False, help_text="`total_dsp` if left out.")


@read("fleets/{fleet_id}/sheet", SheetSerializer, SheetDateSerializer)
def get_sheet(viewer: Member, fleet: Fleet, after_voyage_id: int | None = None) -> dict[str, Any]:
    """A fleet's sheet: now, or as it stood when a voyage closed"""
    after = get_object_or_404(closed_voyages(viewer, fleet), pk=after_voyage_id) if after_voyage_id else None
    sheet = Sheet(viewer, fleet, after)
    standing = sheet.standing
    return {
        "fleet_id": fleet.pk,
        "after_voyage_id": after_voyage_id,
        "means": standing.means,
        "base_values": standing.base_values,
        "totals": totals_of(Force(standing.base_values, (), [item.spec for item in standing.world_items])),
        "holdings": [
            Extended(item, item_id=item.pk, disabled=item.pk in standing.disabled_ids) for item in standing.items
        ],
        "leaders": [Extended(leader, death_id=death.pk if death else None) for leader, death in sheet.leaders],
        "guests": sheet.guests,
    }


@read("campaigns/{campaign_id}/roster", RosterSerializer, RosterOrderSerializer)
def get_roster(viewer: Member, campaign: Campaign, **order: Any) -> dict[str, Any]:
    """The fleets in play, ranked"""
    return {"standings": standings(viewer, **order)}
