"""The end of a battle. In a call, a foe that is beaten or has fled is so for every fleet that faces it."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext as _

from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Event
from campaign.writing import Turn
from fleet.voids import Voiding, live_since, moved_on
from logbook.models import Battle, OfferState, Voyage
from logbook.state import log_voyage, open_offers, voyage_to_reopen, voyage_to_restore
from world.atlas import appear


def _describe_ending(data: EventData) -> str:
    return (
        _("%(entry_name)s has fled. The battle is over.") if data["fled"] else _("%(entry_name)s is beaten.")
    ) % data


def _undo_ending(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    if voyage.battle_id:
        raise moved_on(voyage.fleet)
    Battle.objects.filter(pk=event.data["battle_id"]).update(ended=None)
    Voyage.objects.filter(pk=voyage.pk).update(battle=event.data["battle_id"])
    voyage.offers.filter(settled_by=event).update(state=OfferState.OPEN, settled_by=None)


def _ends_it_brought(voiding: Voiding, event: Event) -> Iterable[Event]:
    """Return the ends of the other fleets' battles that rested on this flight.

    Raise `Stop` if this is another fleet's battle, and that fleet has left the stage for good.
    """
    if event.data["fleet_id"] != voiding.ruling.data["fleet_id"]:
        for left in live_since(event, "voyage.play_ended", voyage_id=event.data["voyage_id"]):
            voyage_to_reopen(voiding, left)
    # They are not its effects, since a void takes an effect of an event's own kind for a copy of that event.
    return live_since(event, ENDED, flight__event_id=event.pk)


ENDED = EventKind(
    "battle.ended", _describe_ending, undo=Reversal(_undo_ending, _ends_it_brought), is_news=True, is_story=True
)


def end_battle(turn: Turn, voyage: Voyage, *, fled: bool, by_order: bool = False, **details: Any) -> None:
    """End the voyage's battle. Offers for combat lapse with it, and a retreat that it held up goes ahead."""
    battle = voyage.battle
    assert battle is not None
    entry = battle.met.entry
    about: dict[str, Any] = {
        "battle_id": battle.pk,
        "foe_id": battle.met_id,
        "entry_id": entry.pk,
        "entry_name": entry.name,
    }
    battle.ended = log_voyage(turn, voyage, ENDED, by_the_rules=True, fled=fled, by_order=by_order, **about, **details)
    battle.save(update_fields=["ended"])
    appear(entry, battle.ended, voyage.fleet)
    voyage.battle = None
    voyage.retreat_cleared |= not voyage.retreat_contested
    is_moot = [
        offer.pk
        for offer in open_offers(voyage)
        if offer.formula.combat_only or (offer.for_retreat and voyage.retreat_cleared)
    ]
    voyage.offers.filter(pk__in=is_moot).update(state=OfferState.LAPSED, settled_by=battle.ended)


def end_if_foe_is_gone(turn: Turn, voyage: Voyage) -> bool:
    """End the voyage's battle if its foe has no unit left, or has fled from its call. Return whether it ended."""
    battle = voyage.battle
    assert battle is not None
    if not battle.met.foe.working:
        end_battle(turn, voyage, fled=False)
    elif flight := _flight_from_call(voyage, battle):
        # It counts as an order, so that only a void of that flight brings the foe back.
        end_battle(turn, voyage, fled=True, by_order=True, flight={"event_id": flight})
    return voyage.battle is None


def _flight_from_call(voyage: Voyage, battle: Battle) -> int | None:
    """Return the id of the event in which the foe fled from another fleet of the call, since this battle began."""
    if voyage.call_id is None:
        return None
    others = Battle.objects.filter(voyage__call=voyage.call_id, met=battle.met_id, ended__gt=battle.began_id)
    flights = others.filter(ended__data__fled=True).exclude(ended__data__has_key="flight")
    return flights.order_by("ended").values_list("ended", flat=True).first()
