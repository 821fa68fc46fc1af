from campaign.models import Event
from campaign.writing import Turn
from fleet.models import Account, Fleet
from fleet.services import ledger
from forum.services.posts import publish
from logbook import events
from logbook.models import Scene
from rules.voyage.moves import Phase
from rules.voyage.scenes import payouts, pot


def pay_out(turn: Turn, scene: Scene, winner: Fleet | None, text: str = "") -> Event:
    """A fleet that has ended collects nothing."""
    wager = scene.terms.wager
    kind = events.WAGER_WON if winner else events.WAGER_RETURNED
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
