from dataclasses import replace
from typing import Any

from rest_framework.serializers import IntegerField, ListSerializer

from campaign.api import Count, Extended, Ids, Input, Name, Output, Prose, Row, Seen, TermField, act, read
from campaign.api.shapes import ReasonSerializer, WordsSerializer
from campaign.models import Campaign, Event, Member
from campaign.selectors.people import members
from campaign.writing import Caller
from fleet.api.shapes import (
    BaseValuesSerializer,
    MeansSerializer,
    OrderLineSerializer,
    Quoted,
    SpecSerializer,
    StockSerializer,
)
from fleet.models import Fleet
from fleet.selectors.catalog import members_without_fleet
from fleet.selectors.fleets import application_of
from fleet.services import founding as services
from fleet.services.opening import carry_over_fleet
from rules.voyage.founding import FlagshipClass, endowment, flagship
from rules.voyage.moves import Move
from rules.voyage.opening import LAST_GENERATION, MOST_OPENING_ITEMS, Opening, usual_means
from rules.voyage.prices import MOST_ITEMS_AT_ONCE

_NAMES = {"name": "Dawn Fleet", "leader_name": "The Admiral", "flagship_name": "Akebono", "flagship_class": "kou"}


class FlagshipOptionSerializer(Output):
    flagship_class = TermField(FlagshipClass)
    flagship = SpecSerializer()
    means = MeansSerializer()


class FoundingOptionsSerializer(Output):
    classes = FlagshipOptionSerializer(many=True)
    player_ids = Ids(help_text="For a Master: the members whose opening balances you may enter.")


class NamesSerializer(Input):
    name = Name()
    leader_name = Name(source="leader")
    profile = Prose(help_text="About the leader.")
    flagship_name = Name(source="flagship")
    flagship_class = TermField(FlagshipClass)


class NewApplicationSerializer(NamesSerializer):
    points = BaseValuesSerializer(help_text="How the starting DSP are spent.")
    order = ListSerializer[Any](child=OrderLineSerializer(), required=False, max_length=MOST_ITEMS_AT_ONCE)
    quoted = Quoted()


class ApplicationSerializer(Output):
    flagship = SpecSerializer()
    means = MeansSerializer(help_text="Before the points and the order are paid for.")
    points = BaseValuesSerializer()
    order = StockSerializer(many=True)
    dsp_left = IntegerField()
    assets_left = IntegerField()
    version = IntegerField()


class ApprovalSerializer(WordsSerializer):
    seen = Seen()


class RefitSerializer(Input):
    """Where the flagship differs from its class."""

    power = Count()
    crew = Count()
    slots = Count()


class OpeningMeansSerializer(MeansSerializer):
    people = Count(help_text="If it is left out, the flagship's crew and the house rules' spare people.")
    fuel = Count(help_text="If it is left out, that of the flagship's class.")


class OpeningBalancesSerializer(NamesSerializer):
    player_id = Row(members, source="player")
    generation = Count(min_value=1, max_value=LAST_GENERATION)
    refit = RefitSerializer(required=False)
    base_values = BaseValuesSerializer(source="points")
    means = OpeningMeansSerializer()
    items = ListSerializer[Any](child=StockSerializer(), required=False, max_length=MOST_OPENING_ITEMS)
    text = Prose(help_text="For the port log.")


@read("campaigns/{campaign_id}/founding-options", FoundingOptionsSerializer)
def get_founding_options(viewer: Member, campaign: Campaign) -> dict[str, Any]:
    """What a new fleet of each class starts with"""
    classes = [
        {"flagship_class": each, "flagship": flagship(each.label, each), "means": endowment(each, campaign.house_rules)}
        for each in FlagshipClass
    ]
    players = members_without_fleet(viewer).values_list("pk", flat=True) if viewer.is_master else ()
    return {"classes": classes, "player_ids": players}


@act(
    "campaigns/{campaign_id}/fleets",
    NewApplicationSerializer,
    Move.APPLY,
    example={**_NAMES, "points": {"culture": 5, "wit": 5}, "order": [{"catalog_entry_id": 1, "count": 2}]},
)
def apply_for_fleet(caller: Caller, campaign: Campaign, **fields: Any) -> Event:
    """Apply to found a fleet

    Any member without a living fleet may. Until a Master approves, sending it again revises the application.
    """
    return services.apply_for_fleet(caller, **fields)


@read("fleets/{fleet_id}/application", ApplicationSerializer)
def get_application(viewer: Member, fleet: Fleet) -> Extended:
    """What a fleet's player asked for"""
    return Extended(application_of(fleet), version=fleet.application["event_number"])


@act("fleets/{fleet_id}/application/approve", ApprovalSerializer, Move.APPROVE_FLEET, example={"text": "Welcome."})
def approve_application(caller: Caller, fleet: Fleet, **fields: Any) -> Event:
    """Approve a new fleet

    It gets its flagship, its means and its order, and is in port.
    """
    return services.approve_fleet(caller, fleet, **fields)


@act("fleets/{fleet_id}/application/return", ReasonSerializer, Move.RETURN_FLEET, example={"reason": "Take a boat."})
def return_application(caller: Caller, fleet: Fleet, reason: str) -> Event:
    """Send an application back to its player"""
    return services.return_application(caller, fleet, reason)


@act(
    "campaigns/{campaign_id}/opening-balances",
    OpeningBalancesSerializer,
    Move.CARRY_OVER,
    example={**_NAMES, "player_id": 3, "base_values": {"arms": 12}, "means": {"assets": 300, "people": 150}},
)
def enter_opening_balances(caller: Caller, campaign: Campaign, player: Member, text: str = "", **sheet: Any) -> Event:
    """Enter a fleet that was played elsewhere

    For a Master. It is in port at once, and takes the place of the player's application if there is one.
    """
    sheet["flagship"] = replace(flagship(sheet["flagship"], sheet["flagship_class"]), **sheet.pop("refit", {}))
    means = usual_means(sheet["flagship"], sheet["flagship_class"], campaign.house_rules) | sheet.pop("means")
    return carry_over_fleet(caller, player, Opening(**sheet, **means), text)
