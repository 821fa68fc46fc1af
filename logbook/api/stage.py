from collections.abc import Mapping
from typing import Any

from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.api import Count, Ids, Input, Name, Output, Prose, Row, TermField, act, read
from campaign.api.shapes import ReasonSerializer, WordsSerializer
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.models import Fleet
from fleet.selectors.items import items
from logbook.models import Voyage
from logbook.selectors.voyages import open_voyage_of, stage_to_inherit
from logbook.services import stage as services
from rules.voyage.moves import Move
from rules.voyage.places import PLACES, TIMES, place_label, time_label
from rules.voyage.stage import choosable_rows
from rules.voyage.terms import Kind, MainAction


def stage_row(table: Mapping[int, str], **options: Any) -> Count:
    return Count(min_value=min(table), max_value=max(table), **options)


class StageRowSerializer(Output):
    row = IntegerField()
    name = CharField()
    choosable = BooleanField(help_text="The player may choose it. A Master may set any.")


class StageOptionsSerializer(Output):
    places = StageRowSerializer(many=True)
    times = StageRowSerializer(many=True)
    chart_ids = Ids(help_text="The charts that the player may use.")
    inherited_voyage_id = IntegerField(allow_null=True, help_text="A cancelled voyage whose stage the next one keeps.")


class StageChoiceSerializer(Input):
    place = stage_row(PLACES, allow_null=True, help_text="Left out, it is rolled.")
    time = stage_row(TIMES, allow_null=True, help_text="Left out, it is rolled.")
    chart_id = Row(items, source="chart", required=False, allow_null=True, help_text="Not together with `place`.")


class NewVoyageSerializer(StageChoiceSerializer):
    main_action = TermField(MainAction)
    title = Name(required=False)
    text = Prose(help_text="Opening words. A `trade` needs them, to state the deal.")


class StageRulingSerializer(WordsSerializer):
    place = stage_row(PLACES, required=True)
    time = stage_row(TIMES, required=True)
    place_name = Name(required=False, help_text="Row 0 needs one.")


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
        "inherited_voyage_id": inherited.pk if inherited else None,
    }


@act("fleets/{fleet_id}/voyages", NewVoyageSerializer, Move.OPEN_VOYAGE, example={"main_action": "explore"})
def open_voyage(caller: Caller, fleet: Fleet, **fields: Any) -> Event:
    """Open a voyage

    Its id is in `data.voyage_id`. Once the stage is rolled, it waits for its formation.
    """
    return services.open_voyage(caller, fleet, **fields)


@act("voyages/{voyage_id}/choose-stage", StageChoiceSerializer, Move.CHOOSE_STAGE, example={"time": 7})
def choose_stage(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Roll or choose the stage again, after a Master has voided it"""
    return services.choose_stage(caller, voyage, **fields)


@act(
    "voyages/{voyage_id}/set-stage",
    StageRulingSerializer,
    Move.SET_STAGE,
    example={"place": 0, "time": 11, "place_name": "The drowned tower"},
)
def set_stage(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Set the stage, as a Master"""
    return services.set_stage(caller, voyage, **fields)


@act("voyages/{voyage_id}/void-stage", ReasonSerializer, Move.VOID_STAGE, example={"reason": "The wrong chart."})
def void_stage(caller: Caller, voyage: Voyage, reason: str) -> Event:
    """Void the stage, so that it is decided again"""
    return services.void_stage(caller, voyage, reason)


@act("voyages/{voyage_id}/cancel", None, Move.CANCEL)
def cancel_voyage(caller: Caller, voyage: Voyage) -> Event:
    """Cancel a voyage that has not sailed

    It is no reroll: the fleet's next voyage keeps this stage.
    """
    return services.cancel_voyage(caller, voyage)
