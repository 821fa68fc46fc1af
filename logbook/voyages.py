"""A voyage on its page and in the API: where it stands, and the moves that the viewer may make."""

import re
from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, ListField

from campaign.members import members
from campaign.models import Campaign, Member
from campaign.waiting import waiting_in, waiting_rows_for
from campaign.writing import Caller
from fleet.formations import force_of
from fleet.moves import fleets, moves_of
from fleet.saved_formations import FormationSerializer, formation_of
from fleet.shapes import AllowedMoves
from forum.thread_page import polled_posts, thread_context, with_redrawn
from logbook.battles import board_of
from logbook.models import Voyage
from logbook.moves import MOVE_FORMS, VoyageForm
from logbook.state import actions_to_rule_on, bare_voyages, moves_in, open_offers, other_side, voyages
from rules import Refusal
from rules.voyage import checks
from rules.voyage.flow import ROLLING, STEPS, Ending, GameOver, is_staked
from rules.voyage.formation import headcount
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import MainAction
from web.api.fields import Extended, Input, Output, RowId, TermField, WaitingSerializer
from web.api.operations import listing, read, subject
from web.pages import find, page, submit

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
    call_id = IntegerField(allow_null=True)
    master_id = IntegerField(allow_null=True, help_text="The Master in charge; null leaves it to any.")
    place = IntegerField(allow_null=True, help_text="The row of the place table.")
    place_name = CharField(source="place_label")
    place_entry_id = IntegerField(source="location_id", allow_null=True, help_text="The place in the atlas.")
    danger = IntegerField(help_text="From 1 to 5, once the place is decided.")
    time = IntegerField(allow_null=True, help_text="The row of the time table.")
    time_name = CharField(source="time_label")
    in_combat = BooleanField()
    engaged = BooleanField(help_text="A Master has declared an engagement.")
    retreat_contested = BooleanField(source="is_retreat_contested", help_text="It always is in a battle.")
    battle_id = IntegerField(allow_null=True, help_text="The battle that it is in, or that it left by ending play.")
    plays_itself = BooleanField(help_text="It is on an expedition, or sails free. Read its `choices`.")
    expedition_id = IntegerField(allow_null=True)
    possible_game_overs = ListField(child=TermField(GameOver), help_text="In a scene, only those that were staked.")
    ending = TermField(Ending, allow_null=True, help_text="How play ended.")
    opened_at = DateTimeField(source="opened.created_at")
    closed_at = DateTimeField(source="closed.created_at", allow_null=True)
    allowed_moves = AllowedMoves()
    waiting_on = WaitingSerializer(many=True, help_text="In a scene, what the other side owes is on its own voyage.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Voyage]) -> list[Extended]:
        topics = {voyage: [each.topic for each in (voyage, voyage.scene) if each] for voyage in rows}
        waiting = list(waiting_in(viewer, *(topic for its_topics in topics.values() for topic in its_topics)))
        return [
            Extended(
                voyage,
                rolling=voyage.phase in ROLLING,
                plays_itself=voyage.narrator_id is not None,
                possible_game_overs=[how for how in GameOver if not voyage.scene or is_staked(voyage.scene.terms, how)],
                allowed_moves=moves_in(viewer, voyage),
                waiting_on=[row for row in waiting if row.topic in topics[voyage]],
            )
            for voyage in rows
        ]


class VoyageFilterSerializer(Input):
    fleet_id = RowId(fleets, source="fleet", required=False)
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


def voyage_page(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, lambda viewer: bare_voyages(viewer).select_related("thread"))
    is_shared = (voyage.scene_id or voyage.call_id) and voyage.fleet.player_id != viewer.pk
    if is_shared and (own := voyage.thread.voyages.filter(fleet__player=viewer.pk).first()):
        return redirect(f"{own.get_absolute_url()}?{request.GET.urlencode()}".rstrip("?"))
    return _render_page(request, viewer, voyage)


def live(request: HttpRequest, voyage_id: int) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, voyages)
    posts = polled_posts(request, viewer, voyage.thread)
    if posts is None:
        return HttpResponse(status=204)
    panel = _panel(viewer, voyage_id)
    # An offer's targets are in the panel or in its post, so the post changes as the offer enters or leaves the panel.
    were_in_panel = {int(each) for each in request.GET.getlist("picking") if re.fullmatch(r"[0-9]{1,18}", each)}
    posts = with_redrawn(viewer, voyage.thread, posts, were_in_panel ^ set(panel["offers_to_pick"]))
    return render(request, "logbook/live.html", {"page": posts, **panel})


def make_move(request: HttpRequest, voyage_id: int, move: str) -> HttpResponse:
    viewer, voyage = find(request, Voyage, voyage_id, lambda viewer: bare_voyages(viewer).select_related("fleet"))
    form_class = MOVE_FORMS.get(move)
    if form_class is None:
        raise Http404
    if request.method != "POST":
        return redirect(voyage)
    form = form_class(request.POST, voyage, viewer, request.FILES)
    if "preview" in request.POST or "recall" in request.POST:
        try:
            # The form's own key is kept for the move itself.
            form.keep_preview(Caller(viewer))
        except Refusal as refusal:
            form.refusal = refusal
        if "HX-Request" not in request.headers:
            return _render_page(request, viewer, voyage, form, previewing=not form.refusal)
        if form.move not in moves_in(viewer, voyage):
            return HttpResponse(status=204)
        return render(request, form.template, {"form": form, "voyage": voyage})
    notes = form.notes()
    if submit(request, form):
        for note in notes:
            messages.warning(request, note)
        return redirect(f"{voyage.get_absolute_url()}#latest")
    # A refused move may have changed the voyage in memory, so the form is built again from the stored one.
    refused = form_class(request.POST, voyages(viewer).get(pk=voyage_id), viewer, request.FILES)
    refused.refusal = form.refusal
    return _render_page(request, viewer, voyage, refused)


def _render_page(
    request: HttpRequest, viewer: Member, voyage: Voyage, sent: VoyageForm | None = None, *, previewing: bool = False
) -> HttpResponse:
    context = thread_context(request, viewer, voyage.thread)
    is_earlier_page = context["page"].has_later and not sent
    context |= _situation(viewer, voyage.pk) if is_earlier_page else _panel(viewer, voyage.pk, sent)
    return page(request, "logbook/voyage.html", context, None if previewing else sent)


def _away_masters(viewer: Member) -> QuerySet[Member]:
    is_away = Q(away_until__gt=timezone.now()) | Q(dormant_since__isnull=False)
    return members(viewer).filter(is_away, is_master=True)


def _situation(viewer: Member, voyage_id: int) -> dict[str, Any]:
    """Read the voyage again, and return where it stands.

    Call it after reading the posts. A panel that is older than its posts would never be replaced by a poll.
    """
    voyage = bare_voyages(viewer).select_related("fleet", "formation", "location").get(pk=voyage_id)
    force, other = force_of(voyage.fleet, voyage.formation), other_side(voyage)
    return {
        "voyage": voyage,
        "fleet": voyage.fleet,
        "moves": moves_in(viewer, voyage),
        "other": other,
        "rolling": any(side.phase in ROLLING for side in (voyage, other) if side),
        "steps": [(step, voyage.phase in phases) for step, phases in STEPS.items()],
        "board": board_of(viewer, voyage, force),
        "slots": force.slots,
        "headcount": headcount(force.slots),
        "totals": checks.totals(force),
    }


def _panel(viewer: Member, voyage_id: int, sent: VoyageForm | None = None) -> dict[str, Any]:
    """Return the `_situation` with whose move it is, and a form for each move that the viewer may make."""
    situation = _situation(viewer, voyage_id)
    voyage, moves = situation["voyage"], situation["moves"]
    topics = [each.topic for each in (voyage, situation["other"], voyage.scene) if each]
    waiting = waiting_rows_for(viewer, topics)
    forms = [
        sent if sent and sent.move == move else MOVE_FORMS[move](None, voyage, viewer)
        for move in Move
        if move in moves and move in MOVE_FORMS
    ]
    return situation | {
        "forms": forms,
        # Their forms show these offers, so the log does not.
        "offers_to_pick": list(open_offers(voyage).values_list("event", flat=True)) if Move.PICK in moves else [],
        "unsent_text": sent.typed if sent and sent.move not in moves else [],
        "waiting": waiting,
        "away_masters": _away_masters(viewer) if any(row.owed_by_id is None for row in waiting) else [],
        "owed": [row for row in waiting if row.is_mine],
        "fleet_moves": moves_of(viewer, voyage.fleet),
        "to_rule_on": actions_to_rule_on(voyage) if Move.OFFER in moves else [],
    }
