"""What the logbook's features share: finding a voyage's rows, asking how it stands, and logging its events."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

from campaign.kinds import EventKind
from campaign.models import Event, Member
from campaign.visibility import events
from campaign.writing import Turn
from fleet.models import Fleet
from fleet.moves import log, may_rule_as_master, moves_during
from fleet.rulings import FLEETS_ON_STAGE
from fleet.succession import DISBANDED, SUCCEEDED
from fleet.voids import Obstacle, Stop, Voiding, live_since, moved_on
from forum.kinds import ThreadKind
from forum.models import Thread
from forum.reading import posts
from logbook.models import Action, ActionState, Damage, DamageState, Offer, OfferState, Scene, Voyage
from market.market import LOT_BOUGHT, SOLD
from rules.voyage import checks, odds
from rules.voyage.checks import Force, Formula, Part
from rules.voyage.flow import ON_STAGE, Ending
from rules.voyage.formation import Slot
from rules.voyage.house import HouseRules
from rules.voyage.moves import Move, Phase, Role
from rules.voyage.offers import Tier
from rules.voyage.terms import ActionKind
from rules.world.effects import FREE, Cost

DAMAGE_QUESTIONS = (DamageState.FLAGSHIP_IN_DOUBT, DamageState.NO_ONE_TO_HIT)
_PREVENT_CALLING_BACK = (SOLD, LOT_BOUGHT, "voyage.reported", SUCCEEDED, DISBANDED)

# These are called for each voyage that a void has changed. `progress.py` adds the one that advances it.
AFTER_VOID: list[Callable[[Voiding, Voyage], None]] = []


def _voyage_url(thread: Thread) -> str:
    return thread.voyages.earliest("pk").get_absolute_url()


def _voyage_parties(thread: Thread) -> list[Member]:
    return [voyage.fleet.player for voyage in thread.voyages.select_related("fleet__player")]


VOYAGE_THREAD = ThreadKind("voyage", _voyage_url, _voyage_parties, gettext_noop("Voyage"))
FLEETS_ON_STAGE.append(lambda thread: Voyage.objects.filter(thread=thread).values_list("fleet", flat=True))


def bare_voyages(viewer: Member) -> QuerySet[Voyage]:
    """Return the voyages with no related rows. Joining all those of `voyages` makes a query far more costly."""
    return Voyage.objects.filter(campaign=viewer.campaign_id)


def voyages(viewer: Member) -> QuerySet[Voyage]:
    return bare_voyages(viewer).select_related("fleet__player__user", "thread", "opened", "formation", "location")


def actions(viewer: Member) -> QuerySet[Action]:
    return Action.objects.filter(post__in=posts(viewer)).select_related("voyage__fleet", "post")


def offers(viewer: Member) -> QuerySet[Offer]:
    return Offer.objects.filter(event__in=events(viewer)).select_related("voyage__fleet", "event", "settled_by")


def damages(viewer: Member) -> QuerySet[Damage]:
    return Damage.objects.filter(campaign=viewer.campaign_id).select_related("voyage__fleet")


def scenes(viewer: Member) -> QuerySet[Scene]:
    return Scene.objects.filter(campaign=viewer.campaign_id).select_related("challenger__player", "opponent__player")


def involving(fleet: Fleet) -> Q:
    """Return a filter for the scenes that the fleet is in."""
    return Q(challenger=fleet) | Q(opponent=fleet)


def open_voyage_of(fleet: Fleet) -> Voyage | None:
    return fleet.voyages.exclude(phase=Phase.CLOSED).first()


def moves_in(viewer: Member, voyage: Voyage) -> frozenset[Move]:
    moves = moves_during(voyage.phase, viewer, voyage.fleet)
    moves -= {Move.SET_STAGE, Move.VOID_STAGE} if voyage.call_id else set()
    return moves if voyage.narrator_id else moves - {Move.CHOOSE, Move.SEND_TO_STEP}


def stage_to_inherit(fleet: Fleet) -> Voyage | None:
    """Return the fleet's last voyage if it was cancelled with a stage, which the next voyage must keep."""
    # A call's stage is the Master's, so it neither binds the fleet nor frees it.
    last = fleet.voyages.filter(call=None).last()
    if last is None or last.ending is not Ending.CANCELLED or last.place is None:
        return None
    # An expedition's own place was no roll, and to keep it would be a way to choose it.
    return None if last.script and last.script.outline.entry_id else last


def waiting_actions(voyage: Voyage) -> QuerySet[Action]:
    return voyage.actions.filter(state=ActionState.WAITING)


def open_offers(voyage: Voyage) -> QuerySet[Offer]:
    return voyage.offers.filter(state=OfferState.OPEN)


def unsettled_damage(voyage: Voyage) -> QuerySet[Damage]:
    return voyage.damages.exclude(state=DamageState.SETTLED)


def has_wrecks(voyage: Voyage) -> bool:
    return voyage.fleet.items.filter(disabled=True).exists()


def actions_to_rule_on(voyage: Voyage) -> list[Action]:
    """Return the waiting actions. A retreat is among them only if it is contested and all else is settled."""
    actions = list(waiting_actions(voyage))
    others = [action for action in actions if action.pk != voyage.retreat_id]
    if others or voyage.retreat_cleared or open_offers(voyage) or round_is_open(voyage):
        return others
    return actions


def other_side(voyage: Voyage) -> Voyage | None:
    """Return the other fleet's voyage, if this one is part of a scene."""
    if voyage.scene_id is None:
        return None
    return Voyage.objects.filter(scene=voyage.scene_id).exclude(pk=voyage.pk).select_related("fleet").first()


def company_of(voyage: Voyage) -> dict[str, list[int]]:
    """Return the players of the voyage's call, as `Fleet.stored_company` holds them."""
    if voyage.call_id is None:
        return {}
    return {"member_ids": list(Voyage.objects.filter(call=voyage.call_id).values_list("fleet__player", flat=True))}


def rival_on_stage(voyage: Voyage) -> Voyage | None:
    """Return the other side while it is on the stage. Once it has left, this voyage plays on like any other."""
    other = other_side(voyage)
    return other if other and other.phase in ON_STAGE else None


def round_is_open(voyage: Voyage) -> bool:
    """Return whether a side of the scene has an action, a check or a die to settle. Damage and retreats wait."""
    if rival_on_stage(voyage) is None:
        return False
    in_scene = Q(voyage__scene=voyage.scene_id)
    return (
        Action.objects.filter(in_scene, state=ActionState.WAITING).exclude(kind=ActionKind.RETREAT).exists()
        or Offer.objects.filter(in_scene, state__in=[OfferState.OPEN, OfferState.ROLLING]).exists()
        or Damage.objects.filter(in_scene, state=DamageState.ROLLING).exists()
    )


def entries_are_sealed(voyage: Voyage) -> bool:
    """Return whether an entry written now would be sealed until the other side has written too."""
    return (
        voyage.phase in (Phase.FORMATION, Phase.PLAY)
        and rival_on_stage(voyage) is not None
        and not round_is_open(voyage)
    )


def could_run_voyage(member: Member, voyage: Voyage) -> bool:
    """Return whether the member could be the voyage's Master. Both players of a scene stay parties for good."""
    if not member.is_master:
        return False
    sides = (side for side in (voyage, other_side(voyage)) if side)
    is_party = any(side.fleet.player_id == member.pk for side in sides)
    is_party |= member.pk in company_of(voyage).get("member_ids", ())
    return may_rule_as_master(member, is_party=is_party)


def master_of(voyage: Voyage) -> Member | None:
    """Return the voyage's Master, unless they have since lost the role or become a party when solo play ended."""
    return voyage.master if voyage.master and could_run_voyage(voyage.master, voyage) else None


def log_voyage(turn: Turn, voyage: Voyage, kind: EventKind, /, **details: Any) -> Event:
    """Record an event about a voyage, and post it in the voyage's thread. `details` are as for `fleet.moves.log`."""
    return log(turn, voyage.fleet, kind, voyage_id=voyage.pk, **details)


def voyage_to_restore(voiding: Voiding, event: Event) -> Voyage:
    """Read the voyage of an event that is being undone, and have it advance once the void is finished."""
    voyage = Voyage.objects.get(thread=event.post.thread_id, fleet=event.data["fleet_id"])

    def put_in_order() -> None:
        for step in AFTER_VOID:
            step(voiding, Voyage.objects.get(pk=voyage.pk))

    voiding.afterwards(voyage.topic, put_in_order)
    return voyage


def _may_be_called_back(voiding: Voiding, event: Event) -> bool:
    """Return whether this event took another fleet off the stage unasked, and that fleet has done nothing since.

    It was driven off, or its story or its retreat went on when the foe of its call was gone.
    """
    ending = event.data.get("ending")
    was_driven_off = event.kind == "fleet.game_over" or ending == Ending.WIPED_OUT
    was_freed = ending == Ending.COMPLETED or (event.cause is not None and event.cause.kind == "battle.ended")
    if not (was_driven_off or (was_freed and event.post.thread_id == voiding.ruling.post.thread_id)):
        return False
    return not live_since(event, *_PREVENT_CALLING_BACK, fleet_id=event.data["fleet_id"]).exists()


def voyage_to_reopen(voiding: Voiding, event: Event) -> Voyage:
    """Return the event's voyage, or raise `Stop` if too much has happened since for a void to reopen it."""
    voyage = voyage_to_restore(voiding, event)
    if voyage.fleet_id != voiding.ruling.data.get("fleet_id") and not _may_be_called_back(voiding, event):
        raise Stop(Obstacle.OTHER_SIDE, voyage.fleet_id, voyage.fleet.name)
    game_over = live_since(event, "fleet.game_over", fleet_id=voyage.fleet_id).first()
    if voyage != voyage.fleet.voyages.last() or (game_over and game_over not in voiding.under_way):
        raise moved_on(voyage.fleet)
    return voyage


@dataclass(frozen=True)
class ShownTier:
    target: int
    hint: str
    chance: Fraction
    # None when the value reaches the target.
    die_sides: int | None
    cost: Cost = FREE


@dataclass(frozen=True)
class ShownOffer:
    """What a player may see of an offer: none of its outcomes."""

    id: int
    formula: Formula
    compulsory: bool
    parts: list[Part]
    modifier: int
    value: int
    tiers: list[ShownTier]
    # What the player may leave out: the treasures, and the units that the ruling counts.
    optional: list[Slot]
    # The ids of those that the player does leave out.
    left_out: frozenset[int]

    @property
    def has_costs(self) -> bool:
        return any(tier.cost for tier in self.tiers)


def shown_tier(house: HouseRules, value: int, tier: Tier) -> ShownTier:
    chance = odds.success_chance(value, tier.target, must_exceed=house.must_exceed)
    die_sides = odds.ds_die_sides(tier.target) if odds.needs_die(value, tier.target) else None
    return ShownTier(tier.target, tier.hint, chance, die_sides, tier.cost)


def shown_offer(voyage: Voyage, offer: Offer, force: Force, left_out: Collection[int] | None = None) -> ShownOffer:
    """Work out an offer's value and odds. `left_out` defaults to what the player last chose to leave out."""
    present = {slot.item_id for slot in force.slots}
    uncounted = offer.left_out_by(Role.MASTER) & present
    left_out = offer.left_out_by(Role.PLAYER) & present if left_out is None else frozenset(left_out)
    parts = checks.breakdown(
        offer.formula, force, attacked=offer.attacked_id, left_out=uncounted | left_out, rider_gear=offer.rider_gear
    )
    optional = [slot for slot in force.slots if checks.may_leave_out(slot) and not slot.disabled]
    optional = [slot for slot in optional if slot.item_id not in uncounted]
    value = checks.total(parts) + offer.modifier
    tiers = [shown_tier(voyage.house_rules, value, tier) for tier in offer.tiers.values()]
    return ShownOffer(
        offer.pk, offer.formula, offer.compulsory, parts, offer.modifier, value, tiers, optional, left_out
    )
