"""What is open in a voyage under way."""

from typing import Any

from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Cast

from campaign.services.waiting import Owed
from fleet.selectors.formations import slots_of
from fleet.selectors.formulas import formulas_by_key
from logbook import events
from logbook.models import Action, ActionState, Damage, DamageState, Offer, OfferState, Voyage
from logbook.selectors.scenes import ready_entry, round_is_open
from rules.voyage.checks import Formula
from rules.voyage.flow import Situation
from rules.voyage.formation import headcount
from rules.voyage.moves import MOVES, Phase, Role
from rules.voyage.terms import ActionKind

DAMAGE_QUESTIONS = (DamageState.FLAGSHIP_IN_DOUBT, DamageState.NO_ONE_TO_HIT)

_WAITS = {
    Phase.STAGE: events.STAGE,
    Phase.STAGE_RULING: events.PLACE,
    Phase.FORMATION: events.FORMATION,
    Phase.CASUALTIES: events.CASUALTY_REPORT,
    Phase.DAMAGE_RULING: events.DAMAGE_QUESTION,
    Phase.MARKET: events.REPORT,
    Phase.RESULT: events.RESULT,
    Phase.REPAIR: events.REPAIR,
}


def waiting_actions(voyage: Voyage) -> QuerySet[Action]:
    return voyage.actions.filter(state=ActionState.WAITING)


def open_offers(voyage: Voyage) -> QuerySet[Offer]:
    return voyage.offers.filter(state=OfferState.OPEN)


def unsettled_damage(voyage: Voyage) -> QuerySet[Damage]:
    return voyage.damages.exclude(state=DamageState.SETTLED)


def _unsettled_states(voyage: Voyage) -> QuerySet[Any, tuple[str, str]]:
    """Of damage and offers their states, and of waiting actions their kinds."""
    offers = voyage.offers.filter(state__in=[OfferState.OPEN, OfferState.ROLLING])
    parts: list[tuple[str, QuerySet[Any], str]] = [
        ("damage", unsettled_damage(voyage), "state"),
        ("offer", offers, "state"),
        ("action", waiting_actions(voyage), "kind"),
    ]
    first, *rest = (rows.order_by().values_list(Value(what), Cast(name, TextField())) for what, rows, name in parts)
    return first.union(*rest)


def actions_to_rule_on(voyage: Voyage) -> list[Action]:
    """The waiting actions; a retreat is one of them only when it is contested, and all else is settled."""
    actions = list(waiting_actions(voyage))
    others = [action for action in actions if action.pk != voyage.retreat_id]
    if others or voyage.retreat_cleared or open_offers(voyage) or round_is_open(voyage):
        return others
    return actions


def formulas_for(voyage: Voyage) -> dict[str, Formula]:
    """The checks that a Master may offer, by a key that a form can send."""
    return formulas_by_key(voyage.campaign_id)


def situation_of(voyage: Voyage) -> Situation:
    unsettled = list(_unsettled_states(voyage))
    damage, offers, actions = (
        {state for of, state in unsettled if of == what} for what in ("damage", "offer", "action")
    )
    set_out = voyage.formation.headcount if voyage.formation else 0
    return Situation(
        dice_pending=DamageState.ROLLING in damage or OfferState.ROLLING in offers,
        casualties_due=DamageState.REPORT_DUE in damage,
        damage_in_question=not damage.isdisjoint(DAMAGE_QUESTIONS),
        wiped_out=set_out > 0 and headcount(slots_of(voyage.fleet, voyage.formation)) == 0,
        retreating=voyage.retreat_id is not None,
        retreat_blocked=not voyage.retreat_cleared,
        open_business=OfferState.OPEN in offers or bool(actions - {ActionKind.RETREAT}) or round_is_open(voyage),
    )


def owed_in(voyage: Voyage) -> list[Owed]:
    """Every move that the voyage is waiting for."""
    player = voyage.fleet.player
    if voyage.phase in (Phase.FORMATION, Phase.PLAY) and ready_entry(voyage) and not round_is_open(voyage):
        return []
    if role := MOVES[voyage.phase].awaits:
        return [Owed(_WAITS[voyage.phase], voyage.pk, player if role is Role.PLAYER else None)]
    if voyage.phase not in (Phase.PLAY, Phase.RETREAT):
        return []
    owed = [
        Owed(
            events.CONTESTED_RETREAT if action.pk == voyage.retreat_id else events.ACTION, action.pk, None, action.text
        )
        for action in actions_to_rule_on(voyage)
    ]
    if offers := list(open_offers(voyage)):
        owed.append(Owed(events.PICK, voyage.pk, player, " / ".join(str(t) for offer in offers for t in offer.tiers)))
    return owed if owed or round_is_open(voyage) else [Owed(events.NEXT_ENTRY, voyage.pk, player)]
