from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework.serializers import BooleanField, IntegerField, ListSerializer

from campaign.api import Count, Extended, Id, Input, Output, TermField, act, listing, read, subject
from campaign.api.shapes import WordsSerializer
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.selectors.formations import slots_of
from logbook.models import Damage, DamageState, Voyage
from logbook.selectors.offers import damages
from logbook.services import damage as services
from rules.limits import FORMATION_LINES
from rules.voyage.damage import strike, suggest
from rules.voyage.flow import GameOver
from rules.voyage.moves import Move

subject("damage_id", Damage, damages)


class DeathsSerializer(Input):
    item_id = Id(help_text="The unit.")
    count = Count(required=True)


class DamageSerializer(Output):
    """One blow. What follows `hit_id` is empty unless its state is `report_due`."""

    id = IntegerField()
    voyage_id = IntegerField()
    event_id = IntegerField(source="cause_id", help_text="What dealt it.")
    state = TermField(DamageState, help_text="`flagship_in_doubt` and `no_one_to_hit` wait for a Master.")
    amount = IntegerField(allow_null=True, help_text="Null while it is being rolled.")
    hit_id = IntegerField(allow_null=True)
    fixed_deaths = DeathsSerializer(many=True, help_text="Those that the rules have placed.")
    deaths_to_place = IntegerField()
    room = DeathsSerializer(many=True, help_text="The most that the player may place on each unit.")
    suggested_deaths = DeathsSerializer(many=True, help_text="A legal report, ready to be sent.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Damage]) -> list[Extended]:
        formations = {voyage: slots_of(voyage.fleet, voyage.formation) for voyage in {each.voyage for each in rows}}
        shown = []
        for damage in rows:
            slots = formations[damage.voyage]
            blow = strike(slots, (damage.amount or 0) if damage.state is DamageState.REPORT_DUE else 0, damage.hit_id)
            placed = {"fixed_deaths": blow.fixed, "room": blow.room, "suggested_deaths": suggest(blow, slots)}
            lists = {
                name: [{"item_id": unit, "count": count} for unit, count in deaths.items() if count]
                for name, deaths in placed.items()
            }
            shown.append(Extended(damage, deaths_to_place=blow.open, **lists))
        return shown


class DamageFilterSerializer(Input):
    settled = BooleanField(required=False)


class CasualtyReportSerializer(Input):
    deaths = ListSerializer[Any](child=DeathsSerializer(), max_length=FORMATION_LINES)


class DamageRulingSerializer(WordsSerializer):
    dead = Count(source="deaths", help_text="For `no_one_to_hit`: how many of the fleet's people die.")
    game_over = TermField(GameOver, required=False, allow_null=True, help_text="Left out, the fleet sails on.")


@listing("voyages/{voyage_id}/damages", DamageSerializer, DamageFilterSerializer)
def list_damages(viewer: Member, voyage: Voyage, settled: bool | None = None) -> QuerySet[Damage]:
    """The damage that a voyage has taken

    It falls oldest first, so the first of `?settled=false` is the one that waits.
    """
    found, is_settled = damages(viewer).filter(voyage=voyage), Q(state=DamageState.SETTLED)
    return found if settled is None else found.filter(is_settled if settled else ~is_settled)


@read("damages/{damage_id}", DamageSerializer)
def get_damage(viewer: Member, damage: Damage) -> Damage:
    """One blow, with a suggested casualty report"""
    return damage


@act(
    "damages/{damage_id}/file-casualties",
    CasualtyReportSerializer,
    Move.FILE_CASUALTIES,
    example={"deaths": [{"item_id": 12, "count": 2}]},
)
def file_casualties(caller: Caller, damage: Damage, deaths: list[dict[str, int]]) -> Event:
    """File the casualty report

    Place exactly `deaths_to_place`, within `room`. A report with only one legal answer files itself.
    """
    by_unit: Counter[int] = Counter()
    for each in deaths:
        by_unit[each["item_id"]] += each["count"]
    return services.file_casualties(caller, damage.voyage, damage, dict(by_unit))


@act("damages/{damage_id}/rule", DamageRulingSerializer, Move.RULE_ON_DAMAGE, example={"text": "She limps on."})
def rule_on_damage(caller: Caller, damage: Damage, **fields: Any) -> Event:
    """Rule on damage that arithmetic cannot settle

    Either the flagship is short of crew, or the formation was empty.
    """
    return services.rule_on_damage(caller, damage.voyage, damage, **fields)
