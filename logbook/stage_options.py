"""What a player may choose for a stage: the rows, charts and known places that a form or a program is offered."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.models import Member
from fleet.forms import offer_items
from fleet.models import Fleet, Item
from logbook.moves import VoyageForm
from logbook.stage import choose_stage, open_voyage, row_choices
from logbook.state import open_voyage_of, stage_to_inherit
from rules.voyage.house import HouseRules
from rules.voyage.stage import choosable_rows
from rules.voyage.terms import PLACES, TIMES, Kind, place_label, time_label
from rules.world.atlas import EntryKind
from web.api.fields import Ids, Output
from web.api.operations import read
from web.forms import Form
from web.moves import MoveForm
from world.atlas import seen_to_know
from world.models import AtlasEntry


def _destinations(viewer: Member, fleet: Fleet) -> QuerySet[AtlasEntry]:
    return seen_to_know(viewer, fleet.player_id).filter(kind=EntryKind.PLACE)


class StageRowSerializer(Output):
    row = IntegerField()
    name = CharField()
    choosable = BooleanField(help_text="The player may choose it. A Master may set any.")


class StageOptionsSerializer(Output):
    places = StageRowSerializer(many=True)
    times = StageRowSerializer(many=True)
    chart_ids = Ids(help_text="The charts that the player may use.")
    destination_ids = Ids(help_text="The places of the atlas that the fleet may sail back to.")
    inherited_voyage_id = IntegerField(allow_null=True, help_text="A cancelled voyage whose stage the next one keeps.")


@read("fleets/{fleet_id}/stage-options", StageOptionsSerializer)
def get_stage_options(viewer: Member, fleet: Fleet) -> dict[str, Any]:
    """The tables of places and times, and what the player may choose

    For the fleet's open voyage, or else for its next.
    """
    voyage, inherited = open_voyage_of(fleet), stage_to_inherit(fleet)
    is_free = not (inherited or (voyage and voyage.scene_id))
    choosable = choosable_rows((voyage or viewer.campaign).house_rules) if is_free else ()
    return {
        "places": [{"row": row, "name": place_label(row), "choosable": row in choosable} for row in PLACES],
        "times": [{"row": row, "name": time_label(row), "choosable": row in choosable} for row in TIMES],
        "chart_ids": fleet.items.filter(kind=Kind.CHART).values_list("pk", flat=True) if is_free else [],
        "destination_ids": [place.pk for place in _destinations(viewer, fleet)] if choosable else [],
        "inherited_voyage_id": inherited.pk if inherited else None,
    }


def offer_stage(form: Form, house: HouseRules) -> None:
    """Limit a player's form to the rows that they may choose."""
    for name, table in (("place", PLACES), ("time", TIMES)):
        form.limit(name, [("", _("Roll 2D6")), *row_choices(table, choosable_rows(house))])


def _offer_charts(form: Form, fleet: Fleet) -> list[Item]:
    charts = list(fleet.items.filter(kind=Kind.CHART))
    offer_items(form, "chart", charts, fleet)
    return charts


def _offer_destinations(form: MoveForm, fleet: Fleet, house: HouseRules) -> bool:
    """Offer the places that the fleet knows. Return whether there are any."""
    known = list(_destinations(form.viewer, fleet)) if house.choose_stage else []
    labels = [
        (each.pk, _("%(name)s (danger %(danger)s)") % {"name": each.name, **vars(each.details)}) for each in known
    ]
    form.fields["destination"].widget.choices = [("", _("None")), *labels]
    if not all(place.is_public for place in known):
        form.fields["destination"].help_text = _("If only you know the place, sailing there makes it known to all.")
    return bool(known)


class OpenVoyageForm(MoveForm):
    makes = open_voyage

    def prepare(self) -> None:
        offer_stage(self, self.viewer.campaign.house_rules)
        self.charts = _offer_charts(self, self.subjects["fleet"])
        self.has_destinations = _offer_destinations(self, self.subjects["fleet"], self.viewer.campaign.house_rules)


class ChooseStageForm(VoyageForm):
    makes = choose_stage

    def prepare(self) -> None:
        offer_stage(self, self.voyage.house_rules)
        self.charts = _offer_charts(self, self.voyage.fleet)
        self.has_destinations = _offer_destinations(self, self.voyage.fleet, self.voyage.house_rules)
