"""The foe's side of a battle: it fires once the fleet's actions are settled, and can answer those actions itself."""

from dataclasses import replace

from django.db.models import QuerySet
from django.utils import translation
from django.utils.translation import gettext_noop

from campaign.kinds import EventKind, Reversal
from campaign.models import Event
from campaign.writing import Turn
from fleet.formations import force_of
from fleet.voids import live_since
from logbook.battle_ends import end_battle, end_if_foe_is_gone
from logbook.models import Action, ActionState, Battle, Offer, OfferState, Voyage
from logbook.offers import make_pick
from logbook.progress import AUTOMATIC_STEPS
from logbook.rulings import record_offer, uncounted_units
from logbook.state import actions_to_rule_on, log_voyage, open_offers, waiting_actions
from logbook.suggestions import Suggestion
from rules.voyage.checks import FORMULAS, Force
from rules.voyage.moves import Role
from rules.voyage.offers import Outcome, Tier, aimed_at
from rules.voyage.terms import ActionKind, Check
from rules.world import stakes
from rules.world.battles import Orders, Shot, Stance, volley
from rules.world.effects import EffectKind

# A void of one of the round's rulings undoes it, and with it the shots that it caused.
VOLLEY = EventKind("battle.volley", gettext_noop("Round %(round)s: the foe's turn."), undo=Reversal())
_ANSWERED_BY_THE_RULES = (ActionKind.ATTACK, ActionKind.SCOUT, ActionKind.RETREAT)


def volleys_of(battle: Battle) -> QuerySet[Event]:
    assert battle.began is not None
    return live_since(battle.began, VOLLEY, battle_id=battle.pk).order_by("number")


def _round_began(battle: Battle) -> Event:
    began = volleys_of(battle).last() or battle.began
    assert began is not None
    return began


def take_foes_step(turn: Turn, voyage: Voyage) -> bool:
    """Do the next thing in a battle that needs no one's decision. Return whether there was one."""
    battle = voyage.battle
    if battle is None:
        return False
    # What the rules do here is no one's move, and follows from no one event.
    turn = replace(turn, member=None, as_master=False, by_bot=False, cause=None)
    if end_if_foe_is_gone(turn, voyage):
        return True
    return _roll_defences(turn, voyage) or _answer_an_action(turn, voyage, battle) or _take_turn(turn, voyage, battle)


AUTOMATIC_STEPS.append(take_foes_step)


def _roll_defences(turn: Turn, voyage: Voyage) -> bool:
    """Roll each defence that has only one target, and so nothing to pick."""
    defences = [offer for offer in open_offers(voyage) if offer.formula.one_unit and len(offer.tiers) == 1]
    for offer in defences:
        make_pick(turn, voyage, offer, min(offer.tiers))
    return bool(defences)


def _answer_an_action(turn: Turn, voyage: Voyage, battle: Battle) -> bool:
    """Offer the suggested check for an attack, a scouting or a retreat, if the foe plays itself."""
    if not battle.automatic:
        return False
    force = force_of(voyage.fleet, voyage.formation)
    for action in actions_to_rule_on(voyage):
        suggestion = Suggestion(voyage, battle.master, action)
        if action.kind in _ANSWERED_BY_THE_RULES and _is_routine(voyage, battle, force, suggestion):
            offer = Offer(voyage=voyage, for_retreat=action.pk == voyage.retreat_id)
            offer.leave_out(Role.MASTER, uncounted_units(force.slots, [action], None, None))
            record_offer(
                turn, offer, suggestion.formula, suggestion.tiers(), [action], by=battle.master, automatic=True
            )
            return True
    return False


def _is_routine(voyage: Voyage, battle: Battle, force: Force, suggestion: Suggestion) -> bool:
    """Whether the rules may answer an action. In a round the fleet scouts once, and each unit attacks once."""
    action: Action | None = suggestion.action
    assert action is not None
    if action.kind is ActionKind.RETREAT:
        return action.pk == voyage.retreat_id and not voyage.retreat_contested
    made = voyage.offers.filter(event__gt=_round_began(battle).pk).exclude(state=OfferState.VOID)
    alike = [offer for offer in made if offer.formula == suggestion.formula]
    if action.kind is ActionKind.SCOUT:
        effects = [effect.kind for tier in suggestion.tiers() for effect in tier.success.effects]
        return not alike and EffectKind.SCOUT in effects
    working = {slot.item_id for slot in force.slots if slot.is_unit and not slot.disabled}
    attackers = working - uncounted_units(force.slots, [action], None, None)
    return bool(attackers) and all(attackers <= offer.left_out_by(Role.MASTER) for offer in alike)


def _take_turn(turn: Turn, voyage: Voyage, battle: Battle) -> bool:
    """Have the foe fire or flee, once the fleet has acted in this round and nothing of that is left to settle."""
    is_leaving = voyage.retreat_id and voyage.retreat_cleared
    if is_leaving or waiting_actions(voyage).exists() or open_offers(voyage).exists():
        return False
    if not voyage.actions.filter(state=ActionState.RULED, settled_by__gt=_round_began(battle).pk).exists():
        return False
    assert battle.began is not None
    foe, orders = battle.met.foe, battle.orders
    battle.orders = Orders()
    battle.save(update_fields=["stored_orders"])
    if foe.flees(orders.stance, began_with=battle.began.data["letters"]):
        end_battle(turn, voyage, fled=True, by_order=orders.stance is Stance.FLEE)
        return True
    # The shots tell of it themselves, so it has no post.
    event = log_voyage(turn, voyage, VOLLEY, is_posted=False, battle_id=battle.pk, round=volleys_of(battle).count() + 1)
    for shot in volley(foe, force_of(voyage.fleet, voyage.formation), orders):
        shooter = {"letter": shot.letter, "name": foe.shown(shot.letter).name}
        offer = Offer(voyage=voyage, attacked_id=shot.item_id, compulsory=True)
        tiers = [_tier_of(turn, shot)]
        record_offer(
            replace(turn, cause=event), offer, FORMULAS[Check.DEFENCE], tiers, by=battle.master, shooter=shooter
        )
    return True


def _tier_of(turn: Turn, shot: Shot) -> Tier:
    with translation.override(turn.campaign.language):
        held, hit = (stakes.stock_words(Check.DEFENCE, success=each) for each in (True, False))
    return aimed_at(shot.item_id, Tier(shot.target, "", Outcome(held), Outcome(hit, damage=shot.damage)))
