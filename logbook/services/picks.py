"""A player's answer to an offer, and the DS die."""

from collections.abc import Collection
from dataclasses import asdict, replace

from django.utils.translation import gettext as _

from campaign.kinds import JobKind
from campaign.models import Event, Job
from campaign.services import audiences, dice
from campaign.writing import Turn, write
from fleet.selectors.formations import force_of
from fleet.services.moves import log, require
from logbook import events
from logbook.models import Offer, OfferState, Voyage
from logbook.selectors.offers import shown_offer
from logbook.services.outcomes import apply_outcome
from logbook.services.progress import advance, require_fresh, voyage_move
from rules import Refusal
from rules.dice import plain_die
from rules.voyage import odds
from rules.voyage.moves import Move, Role


@voyage_move(Move.PICK)
def pick(
    turn: Turn,
    voyage: Voyage,
    offer: Offer,
    target: int,
    *,
    left_out: Collection[int] | None = None,
    seen: int | None = None,
) -> Event:
    """`left_out` holds the item ids of units and treasures that take no part. Without it, `leave_out` holds."""
    require_open(voyage, offer)
    require_fresh(voyage, seen)
    if target not in offer.tiers:
        raise Refusal("no_such_target", _("This offer has no target %(target)s."), target=target)
    return pick_target(turn, voyage, offer, target, left_out)


@write
def leave_out(turn: Turn, voyage: Voyage, offer: Offer, left_out: Collection[int]) -> Event:
    """Keep what the player leaves out of an open offer, so that it holds however she then picks.

    The voyage does not advance, so no page of hers goes stale.
    """
    require(turn, voyage.fleet, Move.PICK, voyage.phase)
    require_open(voyage, offer)
    shown = shown_offer(voyage, offer, force_of(voyage.fleet, voyage.formation), left_out)
    offer.leave_out(Role.PLAYER, shown.left_out)
    offer.save(update_fields=["stored_left_out"])
    return turn.record(
        events.LEFT_OUT,
        audience=audiences.only(turn, [voyage.fleet.player]),
        fleet_id=voyage.fleet_id,
        voyage_id=voyage.pk,
        offer_id=offer.pk,
        item_ids=sorted(shown.left_out),
        value=shown.value,
    )


@voyage_move(Move.DECLINE)
def decline(turn: Turn, voyage: Voyage, offer: Offer) -> Event:
    require_open(voyage, offer)
    if offer.compulsory:
        raise Refusal("compulsory", _("This check cannot be declined."))
    event = log(turn, voyage.fleet, events.DECLINED, cause=offer.event, voyage_id=voyage.pk, offer_id=offer.pk)
    offer.state, offer.settled_by = OfferState.DECLINED, event
    offer.save(update_fields=["state", "settled_by"])
    if offer.for_retreat:
        voyage.retreat = None
    return event


def pick_target(
    turn: Turn, voyage: Voyage, offer: Offer, target: int, left_out: Collection[int] | None = None
) -> Event:
    shown = shown_offer(voyage, offer, force_of(voyage.fleet, voyage.formation), left_out)
    event = log(
        turn,
        voyage.fleet,
        events.PICKED,
        cause=offer.event,
        voyage_id=voyage.pk,
        offer_id=offer.pk,
        target=target,
        submitted=shown.value,
        parts=[asdict(part) for part in shown.parts],
        modifier=shown.modifier,
    )
    offer.target, offer.submitted, offer.state, offer.settled_by = target, shown.value, OfferState.ROLLING, event
    offer.save(update_fields=["target", "submitted", "state", "settled_by"])
    if odds.needs_die(shown.value, target):
        commands = {"ds_die": plain_die(odds.ds_die_sides(target))}
        cup = voyage.thread.cup
        dice.ask_for_rolls(turn, cup, commands, kind=DS_DIE_JOB, subject_id=offer.pk, cause=event)
    else:
        _resolve(turn, voyage, offer, None, event)
    return event


def _roll_ds_die(turn: Turn, job: Job) -> None:
    offer = Offer.objects.select_related("event__actor", "voyage__fleet", "voyage__thread").get(pk=job.subject_id)
    _resolve(turn, offer.voyage, offer, dice.roll_for(job)["ds_die"], job.cause)
    advance(turn, offer.voyage)


DS_DIE_JOB = JobKind("ds_die", _roll_ds_die)


def _resolve(turn: Turn, voyage: Voyage, offer: Offer, rolled: dice.Rolled | None, cause: Event) -> None:
    assert offer.target is not None
    assert offer.submitted is not None
    must_exceed = voyage.house_rules.must_exceed
    success = rolled is None or odds.die_succeeds(offer.submitted, offer.target, rolled.total, must_exceed=must_exceed)
    offer.face = rolled.total if rolled else None
    offer.state = OfferState.SUCCEEDED if success else OfferState.FAILED
    offer.save(update_fields=["face", "state"])
    tier = offer.tiers[offer.target]
    outcome = tier.success if success else tier.failure
    event = log(
        replace(turn, written_earlier=offer.event),
        voyage.fleet,
        events.CHECKED,
        body=outcome.text,
        speaker=offer.event.actor,
        cause=cause,
        voyage_id=voyage.pk,
        offer_id=offer.pk,
        formula=offer.stored_formula,
        target=offer.target,
        submitted=offer.submitted,
        face=offer.face,
        dice=rolled.dice if rolled else [],
        success=success,
    )
    apply_outcome(turn, voyage, outcome, event)
    if offer.for_retreat:
        voyage.retreat_cleared = success
        voyage.retreat = voyage.retreat if success else None


def require_open(voyage: Voyage, offer: Offer) -> None:
    if offer.voyage_id != voyage.pk or offer.state is not OfferState.OPEN:
        raise Refusal("offer_closed", _("That offer has already been answered, or has lapsed."))
