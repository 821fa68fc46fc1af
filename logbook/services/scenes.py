"""Agreeing on a scene of two fleets, and paying out its wager."""

from dataclasses import asdict, replace

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn, write
from fleet.models import Account, Fleet
from fleet.services import ledger
from fleet.services.moves import log, require, require_impartial
from forum.services.posts import open_thread
from logbook import events
from logbook.models import Scene, SceneState
from logbook.selectors.scenes import involving
from logbook.selectors.voyages import stage_to_inherit
from logbook.services.progress import advance
from logbook.services.rounds import note_what_is_owed, wager_is_due
from logbook.services.stage import decide_first_stage, start_voyage
from logbook.services.wagers import pay_out
from rules import Refusal
from rules.typed import checked_amount, checked_name, required_text
from rules.voyage.moves import Move, Phase
from rules.voyage.prices import require_assets
from rules.voyage.scenes import Terms, require_one_stage, require_opponent
from rules.voyage.stage import plan_stage


@write
def propose_scene(turn: Turn, fleet: Fleet, opponent: Fleet, terms: Terms) -> Event:
    require(turn, fleet, Move.CHALLENGE)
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
    note_what_is_owed(turn, scene)
    return log(turn, fleet, events.SCENE_PROPOSED, scene_id=scene.pk, opponent=opponent.name, terms=scene.stored_terms)


@write
def drop_scene(turn: Turn, scene: Scene) -> Event:
    """Either player may call a proposed scene off."""
    fleet = scene.opponent if scene.opponent.player_id == turn.actor.pk else scene.challenger
    require(turn, fleet, Move.DROP_SCENE)
    require_impartial(turn, *scene.fleets)
    _require_proposed(scene)
    scene.state = SceneState.DROPPED
    scene.save(update_fields=["state"])
    note_what_is_owed(turn, scene)
    return log(turn, fleet, events.SCENE_DROPPED, scene_id=scene.pk)


@write
def accept_scene(turn: Turn, scene: Scene) -> Event:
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
    thread = open_thread(turn, events.VOYAGE_THREAD, f"{title} {terms.title}".rstrip())
    voyages = []
    for fleet, other in (scene.fleets, scene.fleets[::-1]):
        fleet.opponent = other.player
        fleet.save(update_fields=["opponent"])
        voyages.append(start_voyage(turn, fleet, terms.main_action, terms.title, "", thread=thread, scene=scene))
    event = log(turn, scene.opponent, events.SCENE_ACCEPTED, scene_id=scene.pk, terms=scene.stored_terms)
    for fleet in scene.fleets:
        ledger.change(event, fleet, Account.ASSETS, -terms.wager)
    decide_first_stage(turn, voyages[0], next(iter(cancelled), None), terms.place, terms.time, None)
    advance(turn, voyages[0])
    return event


@write
def award_wager(turn: Turn, scene: Scene, winner: Fleet | None, text: str = "") -> Event:
    """No winner is a draw, in which each side gets its own wager back."""
    for fleet in scene.fleets:
        require(turn, fleet, Move.AWARD_WAGER)
    if not wager_is_due(scene):
        raise Refusal("wager_not_due", _("The wager is awarded once, after both fleets have left the stage."))
    if winner and winner not in scene.fleets:
        raise Refusal("bad_opponent", _("That fleet was not in this scene."))
    event = pay_out(turn, scene, winner, text)
    note_what_is_owed(turn, scene)
    return event


def _require_proposed(scene: Scene) -> None:
    if scene.state is not SceneState.PROPOSED:
        raise Refusal("moved_on", _("That proposal has already been answered or withdrawn."))
