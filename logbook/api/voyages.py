from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, ListField

from campaign.api import Extended, Input, Output, Row, TermField, listing, read, subject
from campaign.api.shapes import WaitingSerializer
from campaign.models import Campaign, Member
from campaign.selectors.waiting import waiting_in
from fleet.api.formations import FormationSerializer, formation_of
from fleet.api.shapes import AllowedMoves
from fleet.selectors.fleets import fleets
from fleet.selectors.formations import force_of
from logbook.models import Voyage
from logbook.selectors.voyages import moves_in, voyages
from rules.voyage.flow import ROLLING, Ending, GameOver
from rules.voyage.moves import Phase
from rules.voyage.scenes import is_staked
from rules.voyage.terms import MainAction

subject("voyage_id", Voyage, voyages)


class VoyageSerializer(Output):
    id = IntegerField()
    campaign_id = IntegerField()
    fleet_id = IntegerField()
    number = IntegerField(help_text="Among its fleet's voyages.")
    title = CharField()
    main_action = TermField(MainAction)
    phase = TermField(Phase)
    rolling = BooleanField(help_text="A die is on its way. Read the voyage again in a moment.")
    version = IntegerField(help_text="It rises with every move.")
    thread_id = IntegerField()
    scene_id = IntegerField(allow_null=True)
    master_id = IntegerField(allow_null=True, help_text="The Master in charge; null leaves it to any.")
    place = IntegerField(allow_null=True, help_text="The row of the place table.")
    place_name = CharField(source="place_label")
    time = IntegerField(allow_null=True, help_text="The row of the time table.")
    time_name = CharField(source="time_label")
    in_combat = BooleanField()
    engaged = BooleanField(help_text="A Master has declared an engagement.")
    retreat_contested = BooleanField()
    possible_game_overs = ListField(child=TermField(GameOver), help_text="In a scene, only those that were staked.")
    ending = TermField(Ending, allow_null=True, help_text="How play ended.")
    opened_at = DateTimeField(source="opened.created_at")
    closed_at = DateTimeField(source="closed.created_at", allow_null=True)
    allowed_moves = AllowedMoves()
    waiting_on = WaitingSerializer(many=True, help_text="In a scene, what the other side owes is on its own voyage.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Voyage]) -> list[Extended]:
        topics = {voyage: [each.topic for each in (voyage, voyage.scene) if each] for voyage in rows}
        owed = waiting_in(viewer, *(topic for its_topics in topics.values() for topic in its_topics))
        waiting = list(owed)
        return [
            Extended(
                voyage,
                rolling=voyage.phase in ROLLING,
                possible_game_overs=[how for how in GameOver if not voyage.scene or is_staked(voyage.scene.terms, how)],
                allowed_moves=moves_in(viewer, voyage),
                waiting_on=[row for row in waiting if row.topic in topics[voyage]],
            )
            for voyage in rows
        ]


class VoyageFilterSerializer(Input):
    fleet_id = Row(fleets, source="fleet", required=False)
    phase = TermField(Phase, required=False)
    closed = BooleanField(required=False)


@listing("campaigns/{campaign_id}/voyages", VoyageSerializer, VoyageFilterSerializer)
def list_voyages(viewer: Member, campaign: Campaign, closed: bool | None = None, **filters: Any) -> QuerySet[Voyage]:
    """A campaign's voyages"""
    found = voyages(viewer).filter(**filters).select_related("scene", "closed")
    return found if closed is None else found.filter(closed__isnull=not closed)


@read("voyages/{voyage_id}", VoyageSerializer)
def get_voyage(viewer: Member, voyage: Voyage) -> Voyage:
    """A voyage, with what you may do and whose move it is

    Its posts are in the thread `thread_id`.
    """
    return voyage


@read("voyages/{voyage_id}/formation", FormationSerializer)
def get_formation(viewer: Member, voyage: Voyage) -> dict[str, Any]:
    """A voyage's formation, as damage has left it

    It is empty until the voyage sets sail.
    """
    return formation_of(force_of(voyage.fleet, voyage.formation))
