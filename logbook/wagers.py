"""The wager of a scene, and what the scene waits for."""

from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Reversal, WaitKind
from campaign.models import Event
from campaign.writing import Owed, Turn, set_waiting
from fleet import ledger
from fleet.models import Account, Fleet
from fleet.voids import Voiding, fleet_of, moved_on
from forum.publishing import publish
from logbook.models import Scene, SceneState
from rules.voyage.flow import ON_STAGE, Ending, payouts, pot
from rules.voyage.moves import Phase


def _undo_award(voiding: Voiding, event: Event) -> None:
    scene = Scene.objects.get(pk=event.data["scene_id"])
    if scene.voyages.filter(ending=Ending.CANCELLED).exists():
        raise moved_on(fleet_of(event))
    scene.awarded = None
    scene.save(update_fields=["awarded"])
    set_scene_waiting(voiding.turn, scene)


WAGER_WON = EventKind(
    "scene.wager_won",
    gettext_noop("%(winner)s wins the wager: assets %(pot)s."),
    undo=Reversal(_undo_award, is_ruling=True, is_exchange=True),
    is_story=True,
)
WAGER_RETURNED = EventKind(
    "scene.wager_returned",
    gettext_noop("Each fleet gets its wager back."),
    undo=Reversal(_undo_award, is_ruling=True, is_exchange=True),
)
CHALLENGE = WaitKind("challenge", gettext_noop("A scene to agree to"), "scene")
WAGER = WaitKind("wager", gettext_noop("A wager to award"), "scene")


def pay_out(turn: Turn, scene: Scene, winner: Fleet | None, text: str = "") -> Event:
    """Pay the wager to the winner, or return it to both if there is none. A fleet that has ended gets nothing."""
    wager = scene.terms.wager
    kind = WAGER_WON if winner else WAGER_RETURNED
    event = turn.record(
        kind,
        fleet_id=scene.challenger_id,
        fleet=scene.challenger.name,
        scene_id=scene.pk,
        winner=winner.name if winner else "",
        pot=pot(wager),
    )
    publish(turn, scene.voyages.earliest("pk").thread, event, text, author=turn.member, as_master=turn.as_master)
    for fleet, amount in zip(scene.fleets, payouts(wager, scene.fleets.index(winner) if winner else None), strict=True):
        if fleet.phase is not Phase.ENDED:
            ledger.change(event, fleet, Account.ASSETS, amount)
    scene.awarded = event
    scene.save(update_fields=["awarded"])
    return event


def set_scene_waiting(turn: Turn, scene: Scene) -> None:
    """Record what the scene waits for: the opponent's answer to the proposal, or a Master's award of the wager."""
    owed = []
    if scene.state is SceneState.PROPOSED:
        owed = [Owed(CHALLENGE, scene.pk, scene.opponent.player, scene.terms.title)]
    elif wager_is_due(scene):
        owed = [Owed(WAGER, scene.pk, None, scene.terms.title)]
    title = " / ".join(fleet.name for fleet in scene.fleets)
    parties, fleet_ids = [fleet.player for fleet in scene.fleets], [fleet.pk for fleet in scene.fleets]
    set_waiting(turn, scene.topic, owed, title=title, parties=parties, fleet_ids=fleet_ids)


def wager_is_due(scene: Scene) -> bool:
    is_held = scene.state is SceneState.ACCEPTED and scene.terms.wager > 0 and scene.awarded_id is None
    return is_held and not scene.voyages.filter(phase__in=ON_STAGE).exists()
