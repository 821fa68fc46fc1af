from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework.serializers import BooleanField, IntegerField

from campaign.api import Count, Extended, Ids, Input, Name, Output, Prose, Row, TermField, act, listing, read, subject
from campaign.api.shapes import WaitingSerializer, WordsSerializer
from campaign.models import Campaign, Event, Member
from campaign.selectors.waiting import waiting_in
from campaign.writing import Caller
from fleet.models import Fleet
from fleet.selectors.fleets import fleets
from logbook.api.stage import stage_row
from logbook.models import Scene, SceneState
from logbook.selectors import scenes as selectors
from logbook.selectors.voyages import voyages
from logbook.services import scenes as services
from rules.voyage.moves import Move
from rules.voyage.places import PLACES, TIMES
from rules.voyage.scenes import Terms
from rules.voyage.terms import MainAction

subject("scene_id", Scene, selectors.scenes)


class SceneTermsSerializer(Input):
    """What both players consent to."""

    main_action = TermField(MainAction)
    title = Name(required=False)
    stakes = Prose(required=True)
    wager = Count(help_text="The assets that each side puts up.")
    flagships_staked = BooleanField(default=False)
    leaders_staked = BooleanField(default=False)
    place = stage_row(PLACES, allow_null=True, help_text="Null is rolled.")
    time = stage_row(TIMES, allow_null=True, help_text="Null is rolled.")

    def validate(self, fields: dict[str, Any]) -> Terms:
        return Terms(**fields)


class SceneSerializer(Output):
    """Two fleets' voyages on one stage and in one thread."""

    id = IntegerField()
    campaign_id = IntegerField()
    challenger_id = IntegerField()
    opponent_id = IntegerField()
    state = TermField(SceneState)
    terms = SceneTermsSerializer()
    voyage_ids = Ids(help_text="The challenger's, then the opponent's. Empty until it is accepted.")
    round_count = IntegerField(source="rounds", help_text="How many times sealed entries have been opened.")
    award_event_id = IntegerField(source="awarded_id", allow_null=True)
    waiting_on = WaitingSerializer(many=True, help_text="The answer to the proposal, or the award of the wager.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Scene]) -> list[Extended]:
        sides = list(voyages(viewer).filter(scene__in=rows).values_list("scene", "pk"))
        waiting = list(waiting_in(viewer, *(scene.topic for scene in rows)))
        return [
            Extended(
                scene,
                voyage_ids=[voyage_id for scene_id, voyage_id in sides if scene_id == scene.pk],
                waiting_on=[row for row in waiting if row.topic == scene.topic],
            )
            for scene in rows
        ]


class SceneFilterSerializer(Input):
    fleet_id = Row(fleets, source="fleet", required=False)
    state = TermField(SceneState, required=False)


class NewSceneSerializer(Input):
    opponent_id = Row(fleets, source="opponent")
    terms = SceneTermsSerializer()


class AwardSerializer(WordsSerializer):
    winner_id = Row(fleets, source="winner", allow_null=True, help_text="Null is a draw.")


@listing("campaigns/{campaign_id}/scenes", SceneSerializer, SceneFilterSerializer)
def list_scenes(viewer: Member, campaign: Campaign, fleet: Fleet | None = None, **filters: Any) -> QuerySet[Scene]:
    """A campaign's scenes of two fleets"""
    return selectors.scenes(viewer).filter(selectors.involving(fleet) if fleet else Q(), **filters)


@act(
    "fleets/{fleet_id}/scenes",
    NewSceneSerializer,
    Move.CHALLENGE,
    example={"opponent_id": 2, "terms": {"main_action": "combat", "stakes": "The right to the cove.", "wager": 10}},
)
def propose_scene(caller: Caller, fleet: Fleet, opponent: Fleet, terms: Terms) -> Event:
    """Propose a scene to another fleet"""
    return services.propose_scene(caller, fleet, opponent, terms)


@read("scenes/{scene_id}", SceneSerializer)
def get_scene(viewer: Member, scene: Scene) -> Scene:
    """A scene"""
    return scene


@act("scenes/{scene_id}/accept", None, Move.CHALLENGE)
def accept_scene(caller: Caller, scene: Scene) -> Event:
    """Accept a scene

    Both fleets must be in port. Each pays the wager and gets a voyage, which is played like any other.
    """
    return services.accept_scene(caller, scene)


@act("scenes/{scene_id}/drop", None, Move.DROP_SCENE)
def drop_scene(caller: Caller, scene: Scene) -> Event:
    """Call a proposed scene off, from either side"""
    return services.drop_scene(caller, scene)


@act("scenes/{scene_id}/award-wager", AwardSerializer, Move.AWARD_WAGER, example={"winner_id": 2})
def award_wager(caller: Caller, scene: Scene, **fields: Any) -> Event:
    """Award the wager, once both fleets have left the stage"""
    return services.award_wager(caller, scene, **fields)
