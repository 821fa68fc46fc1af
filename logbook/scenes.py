"""Agreeing on a scene of two fleets, and awarding its wager."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, IntegerField

from campaign.kinds import EventKind, Undo
from campaign.models import Campaign, Event, Member
from campaign.waiting import waiting_in, waiting_on
from campaign.writing import Turn
from fleet import ledger
from fleet.models import Account, Fleet
from fleet.moves import fleet_move, fleets, log, moves_of, require, require_allowed, require_impartial
from forum.publishing import open_thread
from logbook.models import Scene, SceneState
from logbook.progress import advance
from logbook.stage import PLACE, TIME, decide_first_stage, start_voyage
from logbook.stage_options import offer_stage
from logbook.state import VOYAGE_THREAD, involving, scenes, stage_to_inherit, voyages
from logbook.wagers import pay_out, set_scene_waiting, wager_is_due
from rules import Refusal
from rules.limits import NAME_CHARACTERS
from rules.typed import checked_amount, checked_name, required_text
from rules.voyage.flow import SceneTerms, require_one_stage, require_opponent
from rules.voyage.moves import Move, Phase
from rules.voyage.prices import require_assets
from rules.voyage.stage import plan_stage
from rules.voyage.terms import MainAction
from web.api.fields import Count, Extended, Ids, Input, Name, Output, Prose, RowId, TermField, WaitingSerializer
from web.api.operations import listing, read, subject
from web.asks import ApiOnly, OneRow, Words
from web.forms import CountField, Question, TermChoiceField, TextField
from web.moves import DeclaredMove, MoveForm, move
from web.pages import chosen_form, find, page, posted, submit

SCENE_PROPOSED = EventKind(
    "scene.proposed",
    gettext_noop("%(fleet)s proposed a scene to %(opponent)s."),
    "cards/scene.html",
    undo=Undo.STANDS,
    is_story=True,
)
SCENE_DROPPED = EventKind("scene.dropped", gettext_noop("%(fleet)s called the scene off."), undo=Undo.STANDS)
SCENE_ACCEPTED = EventKind(
    "scene.accepted",
    gettext_noop("%(fleet)s agreed to the terms."),
    "cards/scene.html",
    undo=Undo.STANDS,
    is_story=True,
)


def _require_proposed(scene: Scene) -> None:
    if scene.state is not SceneState.PROPOSED:
        raise Refusal("moved_on", _("That proposal has already been answered or withdrawn."))


class SceneTermsSerializer(Input):
    """What both players consent to."""

    main_action = TermField(MainAction)
    title = Name(required=False)
    stakes = Prose(required=True)
    wager = Count(help_text="The assets that each side puts up.")
    flagships_staked = BooleanField(default=False)
    leaders_staked = BooleanField(default=False)
    place = PLACE.api_field(allow_null=True, help_text="Null is rolled.")
    time = TIME.api_field(allow_null=True, help_text="Null is rolled.")

    def validate(self, fields: dict[str, Any]) -> SceneTerms:
        return SceneTerms(**fields)


_Opponent = Annotated[Fleet, OneRow(gettext_lazy("The other fleet"), of=fleets)]


@fleet_move(
    Move.CHALLENGE,
    "fleets/{fleet_id}/scenes",
    body="NewScene",
    example={"opponent_id": 2, "terms": {"main_action": "combat", "stakes": "The right to the cove.", "wager": 10}},
)
def propose_scene(
    turn: Turn,
    fleet: Fleet,
    opponent: _Opponent,
    terms: Annotated[SceneTerms, ApiOnly(make=SceneTermsSerializer)],
) -> Event:
    """Propose a scene to another fleet"""
    require_impartial(turn, opponent)
    require_opponent(opponent.phase, is_own=opponent == fleet, is_founded=opponent.is_founded)
    if Scene.objects.filter(involving(fleet), involving(opponent), state=SceneState.PROPOSED).exists():
        raise Refusal("already_proposed", _("A scene between these two fleets has been proposed already."))
    require_assets(checked_amount(terms.wager), fleet.assets)
    plan_stage(terms.place, terms.time, None, turn.campaign.house_rules)
    terms = replace(terms, title=checked_name(terms.title) if terms.title else "", stakes=required_text(terms.stakes))
    scene = Scene.objects.create(
        campaign=turn.campaign, challenger=fleet, opponent=opponent, stored_terms=asdict(terms)
    )
    set_scene_waiting(turn, scene)
    return log(turn, fleet, SCENE_PROPOSED, scene_id=scene.pk, opponent=opponent.name, terms=scene.stored_terms)


@move("scenes/{scene_id}/drop", Move.DROP_SCENE)
def drop_scene(turn: Turn, scene: Scene) -> Event:
    """Call a proposed scene off, from either side"""
    fleet = scene.opponent if scene.opponent.player_id == turn.actor.pk else scene.challenger
    require(turn, fleet, Move.DROP_SCENE)
    require_impartial(turn, *scene.fleets)
    _require_proposed(scene)
    scene.state = SceneState.DROPPED
    scene.save(update_fields=["state"])
    set_scene_waiting(turn, scene)
    return log(turn, fleet, SCENE_DROPPED, scene_id=scene.pk)


def _ask_about_stakes(viewer: Member, scene: Scene) -> Question | None:
    terms = scene.terms
    risks = {_("A flagship may be lost"): terms.flagships_staked, _("A leader may die"): terms.leaders_staked}
    lines = [(risk, "") for risk, is_staked in risks.items() if is_staked]
    if scene.state is not SceneState.PROPOSED or not (terms.wager or lines):
        return None
    require_allowed(viewer, scene.opponent, Move.CHALLENGE)
    require_assets(terms.wager, scene.opponent.assets)
    total = (_("Assets that each side wagers"), terms.wager) if terms.wager else None
    return Question(_("Agree to these stakes?"), _("Agree and begin"), lines, total, _("This cannot be undone."))


@move("scenes/{scene_id}/accept", Move.CHALLENGE, ask_first=_ask_about_stakes)
def accept_scene(turn: Turn, scene: Scene) -> Event:
    """Accept a scene

    Both fleets must be in port. Each pays the wager and gets a voyage, which is played like any other.
    """
    _require_proposed(scene)
    require(turn, scene.opponent, Move.CHALLENGE)
    require_impartial(turn, scene.challenger)
    if scene.challenger.phase is not Phase.PORT:
        raise Refusal("not_in_port", _("%(fleet)s is not in port now."), fleet=scene.challenger.name)
    terms = scene.terms
    cancelled = [voyage for fleet in scene.fleets if (voyage := stage_to_inherit(fleet))]
    require_one_stage({(each.place, each.time, each.place_name) for each in cancelled})
    scene.state = SceneState.ACCEPTED
    scene.save(update_fields=["state"])

    title = " / ".join(fleet.name for fleet in scene.fleets)
    thread = open_thread(turn, VOYAGE_THREAD, f"{title} {terms.title}".rstrip())
    voyages = []
    for fleet, other in (scene.fleets, scene.fleets[::-1]):
        fleet.opponent = other.player
        fleet.save(update_fields=["opponent"])
        voyages.append(start_voyage(turn, fleet, terms.main_action, terms.title, "", thread=thread, scene=scene))
    event = log(turn, scene.opponent, SCENE_ACCEPTED, scene_id=scene.pk, terms=scene.stored_terms)
    for fleet in scene.fleets:
        ledger.change(event, fleet, Account.ASSETS, -terms.wager)
    decide_first_stage(turn, voyages[0], next(iter(cancelled), None), terms.place, terms.time, None)
    advance(turn, voyages[0])
    return event


@move("scenes/{scene_id}/award-wager", Move.AWARD_WAGER, body="Award", example={"winner_id": 2})
def award_wager(
    turn: Turn,
    scene: Scene,
    winner: Annotated[Fleet | None, OneRow(gettext_lazy("Who wins the wager"), of=fleets, doc="Null is a draw.")],
    text: Annotated[str, Words(gettext_lazy("A word to the players"), rows=2)] = "",
) -> Event:
    """Award the wager, once both fleets have left the stage"""
    for fleet in scene.fleets:
        require(turn, fleet, Move.AWARD_WAGER)
    if not wager_is_due(scene):
        raise Refusal("wager_not_due", _("The wager is awarded once, after both fleets have left the stage."))
    if winner and winner not in scene.fleets:
        raise Refusal("bad_opponent", _("That fleet was not in this scene."))
    event = pay_out(turn, scene, winner, text)
    set_scene_waiting(turn, scene)
    return event


subject("scene_id", Scene, scenes)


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
    fleet_id = RowId(fleets, source="fleet", required=False)
    state = TermField(SceneState, required=False)


@listing("campaigns/{campaign_id}/scenes", SceneSerializer, SceneFilterSerializer)
def list_scenes(viewer: Member, campaign: Campaign, fleet: Fleet | None = None, **filters: Any) -> QuerySet[Scene]:
    """A campaign's scenes of two fleets"""
    return scenes(viewer).filter(involving(fleet) if fleet else Q(), **filters)


@read("scenes/{scene_id}", SceneSerializer)
def get_scene(viewer: Member, scene: Scene) -> Scene:
    """A scene"""
    return scene


class ChallengeForm(MoveForm):
    makes = propose_scene
    main_action = TermChoiceField(MainAction, label=gettext_lazy("Main action (主要行動)"), initial=MainAction.COMBAT)
    title = forms.CharField(label=gettext_lazy("Title (optional)"), max_length=NAME_CHARACTERS, required=False)
    stakes = TextField(label=gettext_lazy("What is at stake"), rows=3, required=True)
    wager = CountField(
        label=gettext_lazy("Assets that each side wagers"),
        help_text=gettext_lazy("Both pay when the scene begins; a Master awards the sum."),
    )
    flagships_staked = forms.BooleanField(label=gettext_lazy("A flagship may be lost"), required=False)
    leaders_staked = forms.BooleanField(label=gettext_lazy("A leader may die"), required=False)

    def prepare(self) -> None:
        for name, row in (("place", PLACE), ("time", TIME)):
            self.fields[name] = row.form_field(self.viewer, label=row.label, required=False)
        offer_stage(self, self.viewer.campaign.house_rules)
        in_play = fleets(self.viewer).exclude(phase=Phase.ENDED).exclude(pk=self.subjects["fleet"].pk)
        self.others = [each for each in in_play if each.is_founded]
        self.fields["opponent"].widget.choices = [
            (each.pk, f"{each.name}（{each.player.name}）") for each in self.others
        ]

    def arguments(self) -> dict[str, Any]:
        terms = SceneTerms(**{name: value for name, value in self.cleaned_data.items() if name != "opponent"})
        return super().arguments() | {"terms": terms}


def challenge(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = ChallengeForm(posted(request), viewer, fleet=fleet)
    if event := submit(request, form):
        return redirect("scene", event.data["scene_id"])
    proposed = scenes(viewer).filter(involving(fleet), state=SceneState.PROPOSED)
    context = {"fleet": fleet, "moves": moves_of(viewer, fleet), "proposed": proposed}
    return page(request, "logbook/challenge.html", context, form)


def scene_page(request: HttpRequest, scene_id: int) -> HttpResponse:
    viewer, scene = find(request, Scene, scene_id, scenes)
    answers: dict[str, DeclaredMove[...]] = {"accept": accept_scene, "drop": drop_scene, "award": award_wager}
    form = chosen_form(request, "answer", answers, viewer, scene=scene) or MoveForm(
        None, viewer, makes=award_wager, scene=scene
    )
    if submit(request, form):
        return redirect(scene.voyages.first() or scene)
    if "winner" in form.fields:
        form.fields["winner"].widget.choices = [("", _("A draw")), *((each.pk, each.name) for each in scene.fleets)]
    scene = scenes(viewer).get(pk=scene_id)
    context = {
        "scene": scene,
        "voyage": scene.voyages.first(),
        "is_party": any(fleet.player_id == viewer.pk for fleet in scene.fleets),
        "my_move": waiting_on([viewer]).filter(topic=scene.topic).exists(),
    }
    return page(request, "logbook/scene.html", context, form)
