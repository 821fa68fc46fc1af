"""A Master's answers to what a player declared. Each may also come unprompted."""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from campaign.kinds import EventKind
from campaign.models import Event
from campaign.services import audiences
from campaign.writing import Turn
from fleet.models import Item
from fleet.selectors.formations import force_of, slots_of
from fleet.services.formations import use_chart
from fleet.services.moves import log
from forum.services.posts import hold_readers
from logbook import events
from logbook.models import Action, ActionState, Offer, OfferState, Voyage
from logbook.selectors.offers import shown_tier
from logbook.selectors.play import actions_to_rule_on, open_offers
from logbook.services.declarations import settle_actions
from logbook.services.outcomes import apply_outcome, require_possible, require_unit
from logbook.services.progress import end_play, voyage_move
from rules import Refusal
from rules.typed import chosen, required_reason, required_text
from rules.voyage import checks
from rules.voyage.checks import Formula
from rules.voyage.flow import Ending
from rules.voyage.formation import Slot, descriptions
from rules.voyage.moves import Move, Role
from rules.voyage.naming import charts_named, units_named
from rules.voyage.offers import Outcome, Tier, checked_outcome, checked_tiers


@voyage_move(Move.NARRATE)
def narrate(
    turn: Turn,
    voyage: Voyage,
    outcome: Outcome,
    *,
    actions: Sequence[Action] = (),
    charts: Sequence[Item] | None = None,
) -> Event:
    """Tell what happens, with no check. To narrate a contested retreat is to let the fleet go.

    `charts` are used up; left out, they are those that the actions use.
    """
    outcome = checked_outcome(outcome)
    slots = slots_of(voyage.fleet, voyage.formation)
    require_possible(voyage, outcome, slots)
    charts = charts_used_by(actions, slots) if charts is None else charts
    event = _rule(turn, voyage, events.NARRATED, required_text(outcome.text), actions, charts=charts)
    voyage.retreat_cleared |= voyage.retreat in actions
    apply_outcome(turn, voyage, outcome, event)
    return event


@voyage_move(Move.REFUSE)
def refuse(turn: Turn, voyage: Voyage, reason: str, *, actions: Sequence[Action]) -> Event:
    event = _rule(turn, voyage, events.REFUSED, required_reason(reason), chosen(actions), ActionState.REFUSED)
    if voyage.retreat in actions:
        voyage.retreat = None
    return event


@voyage_move(Move.OFFER)
def offer_targets(
    turn: Turn,
    voyage: Voyage,
    formula: Formula,
    tiers: Sequence[Tier],
    *,
    text: str = "",
    actions: Sequence[Action] = (),
    attacked_id: int | None = None,
    compulsory: bool = False,
    rider_gear: bool = False,
    unit_ids: Collection[int] | None = None,
    charts: Sequence[Item] | None = None,
) -> Event:
    """`rider_gear` lets riders' own equipment count. A defence is always compulsory.

    Only `unit_ids` count, and `charts` are used up. Left out, they are those that the actions name.
    """
    tiers, force = checked_tiers(tiers), force_of(voyage.fleet, voyage.formation)
    outcomes = [outcome for tier in tiers for outcome in (tier.success, tier.failure)]
    checks.require_usable(formula, force, in_combat=voyage.in_combat, attacked=attacked_id)
    require_unit(attacked_id, force.slots)
    for outcome in outcomes:
        require_possible(voyage, outcome, force.slots)
    uncounted = uncounted_units(force.slots, actions, unit_ids, attacked_id)
    parts = checks.breakdown(formula, force, attacked=attacked_id, left_out=uncounted, rider_gear=rider_gear)
    value = checks.total(parts)
    shown = [shown_tier(voyage, value, tier.target, tier.hint) for tier in tiers]
    names = descriptions(force.slots)
    counted = [slot.label for slot in force.slots if slot.is_unit and slot.item_id not in uncounted]
    compulsory = formula.is_compulsory(asked=compulsory)
    event = _rule(
        turn,
        voyage,
        events.OFFERED,
        text,
        actions,
        charts=charts_used_by(actions, force.slots) if charts is None else charts,
        formula=asdict(formula),
        value=value,
        tiers=[asdict(tier) | {"chance": tier.chance.as_integer_ratio()} for tier in shown],
        attacked=names[attacked_id] if attacked_id else "",
        compulsory=compulsory,
        # None when every unit counts.
        units=counted if uncounted else None,
    )
    offer = Offer(
        campaign=turn.campaign,
        voyage=voyage,
        event=event,
        stored_formula=asdict(formula),
        stored_tiers=[asdict(tier) for tier in tiers],
        attacked_id=attacked_id,
        rider_gear=rider_gear,
        compulsory=compulsory,
        for_retreat=voyage.retreat in actions,
    )
    offer.leave_out(Role.MASTER, uncounted)
    offer.save()
    hold_readers(event, [outcome.text for outcome in outcomes])
    if any(outcome != Outcome() for outcome in outcomes):
        masters = audiences.masters(turn, parties=events.VOYAGE_THREAD.parties(voyage.thread))
        log(
            turn, voyage.fleet, events.OUTCOMES_WRITTEN, audience=masters, voyage_id=voyage.pk, tiers=offer.stored_tiers
        )
    return event


def uncounted_units(
    slots: Sequence[Slot], actions: Sequence[Action], unit_ids: Collection[int] | None, attacked_id: int | None
) -> set[int]:
    """The units that take no part: all but the attacked one and `unit_ids`, which default to those named."""
    for unit_id in unit_ids or ():
        require_unit(unit_id, slots)
    counted = units_named([(each.kind, each.text) for each in actions], slots) if unit_ids is None else unit_ids
    return {slot.item_id for slot in slots if slot.is_unit} - {*counted, attacked_id}


def charts_used_by(actions: Sequence[Action], slots: Sequence[Slot]) -> list[Item]:
    return list(Item.objects.filter(pk__in=charts_named([(action.kind, action.text) for action in actions], slots)))


@voyage_move(Move.SET_CONDITIONS)
def set_conditions(turn: Turn, voyage: Voyage, *, engaged: bool, retreat_contested: bool) -> Event:
    """A retreat that was already sounded is not contested after the fact; lifting the mark does free it."""
    voyage.engaged, voyage.retreat_contested = engaged, retreat_contested
    voyage.retreat_cleared |= not retreat_contested
    event = log(
        turn,
        voyage.fleet,
        events.CONDITIONS_SET,
        voyage_id=voyage.pk,
        in_combat=voyage.in_combat,
        retreat_contested=retreat_contested,
    )
    if not retreat_contested:
        open_offers(voyage).filter(for_retreat=True).update(state=OfferState.LAPSED, settled_by=event)
    return event


@voyage_move(Move.CONCLUDE)
def conclude(turn: Turn, voyage: Voyage, text: str = "") -> Event:
    event = log(turn, voyage.fleet, events.CONCLUDED, body=text, voyage_id=voyage.pk)
    end_play(turn, voyage, Ending.CONCLUDED)
    return event


def _rule(
    turn: Turn,
    voyage: Voyage,
    kind: EventKind,
    text: str,
    actions: Sequence[Action],
    state: ActionState = ActionState.RULED,
    *,
    charts: Sequence[Item] = (),
    **data: Any,
) -> Event:
    retreat = voyage.retreat
    if (
        retreat
        and retreat in actions
        and retreat.state is ActionState.WAITING
        and retreat not in actions_to_rule_on(voyage)
    ):
        raise Refusal("retreat_goes_last", _("A retreat is ruled on only when it is contested, and after all else."))
    answered = [action.text for action in actions]
    event = log(turn, voyage.fleet, kind, body=text, voyage_id=voyage.pk, actions=answered, **data)
    settle_actions(voyage, actions, state, event)
    voyage.ruling_count += 1
    for chart in dict.fromkeys(charts):
        used = log(turn, voyage.fleet, events.CHART_USED, voyage_id=voyage.pk, chart=chart.label)
        use_chart(used, voyage.fleet, chart, voyage.formation)
    return event
