"""Setting out with no Master: taking an expedition or sailing free, and the result that is then paid at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Annotated, Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, ListField

from campaign.members import members
from campaign.models import Event, Member
from campaign.writing import Turn
from fleet.models import Fleet
from fleet.moves import fleet_move, fleets, moves_of, roles_of
from logbook.models import Voyage
from logbook.progress import advance
from logbook.stage import decide_first_stage, sail_to, start_voyage
from logbook.stage_options import OpenVoyageForm
from logbook.state import open_voyage_of, stage_to_inherit
from rules import Refusal
from rules.voyage.flow import Ending
from rules.voyage.moves import Move, Phase, Role
from rules.voyage.terms import MainAction
from rules.world.atlas import effects_held_by
from rules.world.expeditions import is_shown, unmet
from web.api.fields import Extended, Output
from web.api.operations import read
from web.asks import Number, OneRow
from web.moves import DeclaredMove
from web.pages import chosen_form, find, page, posted, query_number, submit
from world.atlas import places
from world.expeditions import IS_PLAYING, ExpeditionOutlineSerializer, standing_of, unspoilt_for
from world.models import AtlasEntry, PreparedExpedition
from world.preparing import IS_AHEAD_OF_A_VOYAGE

_WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Prospects:
    """What a fleet could set out on with no Master."""

    fleet: Fleet

    @cached_property
    def _unspoilt(self) -> QuerySet[PreparedExpedition]:
        return unspoilt_for(self.fleet.player, solo_play=self.fleet.campaign.house_rules.solo_play)

    @cached_property
    def expeditions(self) -> list[Extended]:
        """Those that it may know of, each with the base values that it `needs` for it."""
        played = set(self.fleet.voyages.exclude(formation=None).values_list("expedition", flat=True))
        standing = standing_of(self.fleet)
        return [
            Extended(row, needs=[each.text for each in unmet(row.outline.requires, standing)])
            for row in self._unspoilt.filter(is_encounter=False)
            if (row.outline.repeatable or row.pk not in played) and is_shown(row.outline.requires, standing)
        ]

    @cached_property
    def first_encounter(self) -> PreparedExpedition | None:
        return self._unspoilt.filter(is_encounter=True).first()

    @property
    def may_sail_free(self) -> bool:
        return self.first_encounter is not None

    @cached_property
    def _this_week(self) -> list[datetime]:
        voyages = self.fleet.voyages.filter(call=None).exclude(narrator=None).exclude(formation=None)
        recent = voyages.filter(opened__created_at__gt=timezone.now() - _WEEK)
        found = recent.values_list("opened__created_at", "expedition", "script__stored_outline__expedition_ids")
        # A voyage that sailed free and found no encounters does not count.
        return [opened_at for opened_at, expedition_id, encounter_ids in found if expedition_id or encounter_ids]

    @property
    def voyages_left(self) -> int | None:
        """How many more it may make in these seven days. It is None if there is no limit."""
        house = self.fleet.campaign.house_rules
        return None if house.solo_play else max(house.voyages_without_master - len(self._this_week), 0)

    @property
    def next_at(self) -> datetime | None:
        limit = self.fleet.campaign.house_rules.voyages_without_master
        return self._this_week[-limit] + _WEEK if self.voyages_left == 0 and limit else None


def _start(turn: Turn, fleet: Fleet, main_action: MainAction, title: str, keeper: Member) -> Voyage:
    if Prospects(fleet).voyages_left == 0:
        message = _("A fleet makes at most %(limit)s voyages with no Master in seven days.")
        raise Refusal("weekly_limit", message, limit=turn.campaign.house_rules.voyages_without_master)
    voyage = start_voyage(turn, fleet, main_action, title, "")
    # It is told in the name of a Master who could rule on the fleet, if there is one.
    masters = [keeper, *members(turn.actor).filter(is_master=True).order_by("pk")]
    voyage.narrator = next((each for each in masters if Role.MASTER in roles_of(each, fleet)), keeper)
    return voyage


@fleet_move(Move.OPEN_VOYAGE, "fleets/{fleet_id}/expeditions", body="TakenExpedition", example={"expedition_id": 1})
def take_expedition(
    turn: Turn, fleet: Fleet, expedition_id: Annotated[int, Number(doc="From the fleet's `expedition-options`.")]
) -> Event:
    """Open a voyage on an expedition

    It then waits for its formation, whose entry needs no action.
    """
    offered = next((each for each in Prospects(fleet).expeditions if each.pk == expedition_id and not each.needs), None)
    if offered is None:
        raise Refusal("expedition_not_open", _("That expedition is not open to this fleet."))
    outline, cancelled = offered.outline, stage_to_inherit(fleet)
    place = AtlasEntry.objects.filter(pk=outline.entry_id or 0).first()
    last = fleet.voyages.last()
    if place and cancelled and cancelled.location != place:
        raise Refusal("stage_inherited", _("Cancelling is no reroll: this voyage keeps the cancelled one's stage."))
    voyage = _start(turn, fleet, outline.main_action, outline.title, offered.keeper)
    voyage.expedition_id, voyage.script = offered.pk, offered.script
    if place:
        sail_to(turn, voyage, place, last.time if last and last.ending is Ending.CANCELLED else None)
    else:
        decide_first_stage(turn, voyage, cancelled, None, None, None)
    advance(turn, voyage)
    assert voyage.opened is not None
    return voyage.opened


_BACK_TO = OneRow(gettext_lazy("Sail back to a place"), of=places, doc="Left out, the place is rolled.")


@fleet_move(Move.OPEN_VOYAGE, "fleets/{fleet_id}/free-voyages", body="FreeVoyage", example={"destination_id": None})
def sail_free(turn: Turn, fleet: Fleet, *, destination: Annotated[AtlasEntry | None, _BACK_TO] = None) -> Event:
    """Open a voyage whose steps are drawn from the encounters of its place"""
    encounter = Prospects(fleet).first_encounter
    if encounter is None:
        raise Refusal("no_encounters", _("The campaign has no encounters for this fleet to sail free among."))
    cancelled = stage_to_inherit(fleet)
    voyage = _start(turn, fleet, MainAction.EXPLORE, "", encounter.keeper)
    decide_first_stage(turn, voyage, cancelled, None, None, None, destination)
    advance(turn, voyage)
    assert voyage.opened is not None
    return voyage.opened


def _is_playing(member: Member, prepared: Sequence[PreparedExpedition]) -> bool:
    voyage = Voyage.objects.filter(fleet__player=member).exclude(phase=Phase.CLOSED).exclude(narrator=None).first()
    if voyage is None:
        return False
    return any(each.pk == voyage.expedition_id or (each.is_encounter and not voyage.expedition_id) for each in prepared)


IS_PLAYING.append(_is_playing)


def _is_ahead_of_a_voyage(entry: AtlasEntry) -> bool:
    """Whether the steps of a voyage under way name an entry, themselves or through their tables and projects."""
    atlas = AtlasEntry.objects.filter(campaign=entry.campaign_id)
    for voyage in Voyage.objects.filter(campaign=entry.campaign_id, closed=None).exclude(script=None):
        assert voyage.script is not None
        named, new = set[int | None](), voyage.script.whole().entry_ids
        while new:
            named |= new
            details = (each.details_at(voyage.scripted_at) for each in atlas.filter(pk__in=[*filter(None, new)]))
            new = {effect.entry_id for each in details for effect in effects_held_by(each)} - named
        if entry.pk in named:
            return True
    return False


IS_AHEAD_OF_A_VOYAGE.append(_is_ahead_of_a_voyage)


class OfferedExpeditionSerializer(ExpeditionOutlineSerializer):
    needs = ListField(child=CharField(), help_text="The base values that the fleet lacks. If none, it may take it.")


class ExpeditionOptionsSerializer(Output):
    expeditions = OfferedExpeditionSerializer(many=True)
    may_sail_free = BooleanField()
    voyages_left = IntegerField(allow_null=True, help_text="With no Master, in these seven days. Null is no limit.")
    next_at = DateTimeField(allow_null=True, help_text="When it may make another, if none is left.")


@read("fleets/{fleet_id}/expedition-options", ExpeditionOptionsSerializer)
def get_expedition_options(viewer: Member, fleet: Fleet) -> Any:
    """What a fleet could set out on with no Master

    Only its player is told the expeditions, since they may follow from the fleet's secrets.
    """
    prospects = Prospects(fleet)
    return prospects if fleet.player_id == viewer.pk else Extended(prospects, expeditions=[])


def new_voyage(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    if request.method != "POST" and Move.OPEN_VOYAGE not in moves_of(viewer, fleet):
        return redirect(open_voyage_of(fleet) or fleet)
    buttons: dict[str, DeclaredMove[...]] = {"expedition": take_expedition, "free": sail_free}
    unattended, destination = chosen_form(request, "do", buttons, viewer, fleet=fleet), query_number(request, "to")
    data = None if unattended else posted(request)
    with_master = OpenVoyageForm(data, viewer, fleet=fleet, initial={"destination": destination})
    if event := submit(request, unattended or with_master):
        return redirect("voyage", event.data["voyage_id"])
    context = {
        "fleet": fleet,
        "inherited": stage_to_inherit(fleet),
        "prospects": Prospects(fleet) if fleet.player_id == viewer.pk else None,
        "destination": destination,
        "form": with_master,
    }
    return page(request, "logbook/new_voyage.html", context, unattended or with_master)
