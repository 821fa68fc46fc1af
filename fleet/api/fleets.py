from collections.abc import Mapping, Sequence

from django.db.models import Q, QuerySet
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.api import Extended, Input, Output, TermField, act, listing, read, subject
from campaign.api.fields import Image
from campaign.api.shapes import WaitingSerializer
from campaign.images import CleanImage
from campaign.models import Campaign, Event, Member
from campaign.selectors.waiting import waiting_in_campaign
from campaign.writing import Caller
from fleet.api.shapes import AllowedMoves, BaseValuesSerializer, LeaderSerializer, MeansSerializer
from fleet.models import Fleet
from fleet.selectors.fleets import fleets, moves_of
from fleet.selectors.pictures import flags_in
from fleet.services import founding, pictures
from rules.voyage.founding import FlagshipClass
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import Stat

subject("fleet_id", Fleet, fleets)

_IMAGE = {"file": "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"}


class FleetSerializer(Output):
    id = IntegerField()
    campaign_id = IntegerField()
    player_id = IntegerField()
    name = CharField()
    phase = TermField(Phase, help_text="From `stage` to `repair` it is that of its open voyage.")
    leader = LeaderSerializer(allow_null=True)
    flagship_class = TermField(FlagshipClass)
    flagship_id = IntegerField(allow_null=True, help_text="An item. Null until the fleet is approved.")
    means = MeansSerializer(source="*")
    base_values = BaseValuesSerializer()
    picture_id = IntegerField(allow_null=True, help_text="Its flag.")
    port_thread_id = IntegerField()
    voyage_id = IntegerField(allow_null=True, help_text="Its open voyage.")
    allowed_moves = AllowedMoves()
    waiting_on = WaitingSerializer(many=True)

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Fleet]) -> list[Extended]:
        ids = [fleet.pk for fleet in rows]
        owed = waiting_in_campaign(viewer).filter(Q(fleet_id__in=ids) | Q(other_fleet_id__in=ids))
        waiting, flags = list(owed), flags_in(viewer.campaign_id)
        at_sea = dict(fleets(viewer).filter(voyages__closed=None).values_list("pk", "voyages"))
        return [
            Extended(
                fleet,
                picture_id=flags[fleet.pk].pk if fleet.pk in flags else None,
                voyage_id=at_sea.get(fleet.pk),
                allowed_moves=moves_of(viewer, fleet),
                waiting_on=[row for row in waiting if fleet.pk in (row.fleet_id, row.other_fleet_id)],
            )
            for fleet in rows
        ]


class FleetFilterSerializer(Input):
    yours = BooleanField(required=False, help_text="You are its player.")
    ended = BooleanField(required=False)


class AllocationSerializer(Input):
    points = BaseValuesSerializer(help_text="What to add to each base value.")


class NewPictureSerializer(Input):
    file = Image(longest_side=pictures.LONGEST_SIDE)


@listing("campaigns/{campaign_id}/fleets", FleetSerializer, FleetFilterSerializer)
def list_fleets(viewer: Member, campaign: Campaign, **filters: bool) -> QuerySet[Fleet]:
    """A campaign's fleets

    Applications and memorials too. `?yours=true&ended=false` finds the one that you play.
    """
    tests = {"yours": Q(player=viewer), "ended": Q(phase=Phase.ENDED)}
    wanted = [tests[name] if is_so else ~tests[name] for name, is_so in filters.items()]
    return fleets(viewer).filter(*wanted).select_related("leader__portrait")


@read("fleets/{fleet_id}", FleetSerializer)
def get_fleet(viewer: Member, fleet: Fleet) -> Fleet:
    """A fleet, with what you may do and whose move it is"""
    return fleet


@act("fleets/{fleet_id}/allocations", AllocationSerializer, Move.ALLOCATE, example={"points": {"wit": 1}})
def allocate_dsp(caller: Caller, fleet: Fleet, points: Mapping[Stat, int]) -> Event:
    """Spend DSP on base values

    In port, one DSP a point, and for good.
    """
    return founding.allocate_dsp(caller, fleet, points)


@act("fleets/{fleet_id}/flag", NewPictureSerializer, Move.DRESS, method="PUT", example=_IMAGE)
def set_flag(caller: Caller, fleet: Fleet, file: CleanImage) -> Event:
    """Raise a flag"""
    return pictures.set_flag(caller, fleet, file)


@act("fleets/{fleet_id}/flag", None, Move.DRESS, method="DELETE")
def delete_flag(caller: Caller, fleet: Fleet) -> Event:
    """Lower the flag"""
    return pictures.set_flag(caller, fleet, None)


@act("fleets/{fleet_id}/portrait", NewPictureSerializer, Move.DRESS, method="PUT", example=_IMAGE)
def set_portrait(caller: Caller, fleet: Fleet, file: CleanImage) -> Event:
    """Hang a portrait of the present leader"""
    return pictures.set_portrait(caller, fleet, file)


@act("fleets/{fleet_id}/portrait", None, Move.DRESS, method="DELETE")
def delete_portrait(caller: Caller, fleet: Fleet) -> Event:
    """Take the portrait down"""
    return pictures.set_portrait(caller, fleet, None)
