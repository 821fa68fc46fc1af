"""An attack from its declaration to its damage: the defence, the roll, the chain."""

from rules.rounds.checks import SIDES, check, dice_for
from rules.rounds.sheet import Skill
from rules.rounds.stamina import payment, spend
from rules.rounds.state import Chain, Fight, Fighter, Hit, Strike
from rules.rounds.terms import Reaction, Stance, Stat, Window
from rules.table import Run

GUARDS = (Stance.GUARD, Stance.FULL_GUARD)


def take_stance(fighter: Fighter, stance: Stance, run: Run) -> None:
    fighter.turn.acted, fighter.turn.stance = True, stance
    run.tell("stance_taken", name=fighter.name, stance=stance)


def can_cover(fighter: Fighter, ward: Fighter) -> bool:
    beside = fighter.side is ward.side and fighter.row is ward.row
    return beside and fighter is not ward and fighter.standing and ward.standing


def victim_of(fight: Fight, target: Fighter) -> Fighter:
    return next((each for each in fight.in_order if each.turn.ward == target.key and can_cover(each, target)), target)


def reduction(victim: Fighter, skill: Skill, stance: Stance | None) -> int:
    if stance is Stance.FULL_GUARD:
        return victim.round
    if stance is Stance.GUARD:
        return victim.stats[Stat.MAGIC_GUARD if skill.magic else Stat.PHYSICAL_GUARD]
    return victim.stats[Stat.MAGIC_ARMOUR if skill.magic else Stat.PHYSICAL_ARMOUR]


def roll_of(fight: Fight, attacker: Fighter, strike: Strike) -> tuple[int, int]:
    """How many dice, and the gap in rounds that is taken off them."""
    chain = fight.chain_of(attacker.key)
    dice = dice_for(attacker, strike.skill, all_out=strike.all_out, chained=chain is not None)
    return dice, attacker.round - fight.last_round(chain) if chain else 0


def launch(fight: Fight, attacker: Fighter, strike: Strike, run: Run) -> None:
    """Ask the target and all who could cover it, together."""
    target = fight.fighters[strike.target]
    attacker.turn.acted = attacker.turn.attacked = True
    run.tell("attacked", name=attacker.name, target=target.name, skill=strike.skill.name)
    spend(fight, attacker, strike.pay, run)
    strike.pay = []
    fight.window, fight.striker, fight.asked = Window.DEFENCE, attacker.key, []
    if victim_of(fight, target) is target:
        fight.asked = [each.key for each in fight.in_order if each.free and (each is target or can_cover(each, target))]


def answer_by_orders(fight: Fight, run: Run) -> None:
    """Take out of the open window all who have answered in advance, or can no longer answer."""
    for fighter in [fight.fighters[key] for key in fight.asked]:
        if not fighter.free or _answers_in_advance(fight, fighter, run):
            fight.asked.remove(fighter.key)


def _answers_in_advance(fight: Fight, fighter: Fighter, run: Run) -> bool:
    orders, plan = fighter.orders, fighter.turn.plan
    if fight.window is Window.CHAIN:
        chain = fight.chains[-1]
        skills = chain_skills(fight, fighter, chain)
        if plan and plan.chain and plan.target == chain.target and plan.skill in skills:
            join(fight, fighter, Strike(plan.skill, plan.target, pay=payment(fighter, plan.skill.cost - 1)), run)
            return True
        return not skills or not orders.ask_chain
    if fighter.turn.passing:
        return True
    if fighter is not attacked(fight):
        return not orders.ask_cover
    if orders.reaction in (Reaction.GUARD, Reaction.DODGE):
        take_stance(fighter, Stance(orders.reaction.value), run)
    return orders.reaction is not Reaction.ASK


def incoming(fight: Fight) -> tuple[Fighter, Strike] | None:
    """The attack that waits for its answer."""
    attacker = fight.fighters[fight.striker] if fight.striker else None
    return (attacker, attacker.turn.strike) if attacker and attacker.turn.strike else None


def attacked(fight: Fight) -> Fighter | None:
    return fight.fighters[attack[1].target] if (attack := incoming(fight)) else None


def resolve(fight: Fight, attacker: Fighter, strike: Strike, run: Run) -> None:
    target = fight.fighters[strike.target]
    victim, (dice, gap) = victim_of(fight, target), roll_of(fight, attacker, strike)
    attacker.turn.strike = fight.window = fight.striker = None
    if chain := fight.chain_of(attacker.key):
        fight.chains.remove(chain)
        chain.links.remove(attacker.key)
    if victim is not target:
        run.tell("covered", name=victim.name, target=target.name)
    hits = victim.turn.stance in GUARDS or check(attacker, dice, run, gap)
    if hits and victim.turn.stance is Stance.DODGE:
        hits = not check(victim, dice_for(victim, all_out=victim.turn.dodges_all_out), run)
    run.tell("hit" if hits else "missed", name=attacker.name, target=victim.name)
    if hits:
        chain = chain or Chain(target.key)
        chain.hits.append(
            Hit(attacker.key, strike.skill, victim.key, reduction(victim, strike.skill, victim.turn.stance))
        )
        fight.chains.append(chain)
        if not chain.links:
            fight.window, fight.asked = Window.CHAIN, [each.key for each in fight.in_order]
    elif chain:
        run.tell("chain_failed", target=target.name)
        for key in chain.links:
            release(fight.fighters[key], run)


def chain_skills(fight: Fight, fighter: Fighter, chain: Chain) -> list[Skill]:
    """It goes by the size of the hand, which everyone knows, and never by its cards."""
    if not fighter.free or fighter.turn.delaying or fighter.round < fight.last_round(chain):
        return []
    target = fight.fighters[chain.target]
    return [
        skill
        for skill in fighter.skills
        if skill.attacks and fighter.reaches(target, skill) and skill.cost - 1 <= len(fighter.hand)
    ]


def join(fight: Fight, fighter: Fighter, strike: Strike, run: Run) -> None:
    chain = fight.chains[-1]
    fighter.turn.acted, fighter.turn.strike, fighter.turn.plan = True, strike, None
    chain.links = [each.key for each in fight.in_order if each is fighter or each.key in chain.links]
    run.tell("chain_declared", name=fighter.name, target=fight.fighters[chain.target].name, round=fighter.round)


def release(fighter: Fighter, run: Run) -> None:
    """An attack that was never started gives its action back."""
    fighter.turn.strike = None
    if fighter.standing and not fighter.turn.attacked:
        fighter.turn.acted = False
        run.tell("action_returned", name=fighter.name)


def land(fight: Fight, hits: list[Hit], run: Run) -> None:
    """The last attacker rolls for all, with that weapon's chain bonus."""
    last = hits[-1]
    attacker, victim = fight.fighters[last.attacker], fight.fighters[last.victim]
    if not victim.standing:
        return
    power = sum(fight.fighters[hit.attacker].attack_of(hit.skill) for hit in hits)
    if len(hits) > 1:
        power += attacker.stats[Stat.CHAIN_BONUS] if last.skill.chain_bonus is None else last.skill.chain_bonus
    faces = run.roll(last.skill.dice, SIDES)
    damage = max(sum(faces) + power - last.reduction, 0)
    victim.hp = max(victim.hp - damage, 0)
    run.tell(
        "chain_damage" if len(hits) > 1 else "damage",
        dice=[(SIDES, face) for face in faces],
        name=attacker.name,
        target=victim.name,
        rolled=sum(faces),
        power=power,
        reduction=last.reduction,
        damage=damage,
        hp=victim.hp,
    )
    if not victim.hp:
        run.tell("fell", name=victim.name)


def tidy(fight: Fight, run: Run) -> bool:
    """Drop attacks that have lost their attacker or target, and land a chain that nobody follows."""
    for fighter in fight.everyone:
        strike = fighter.turn.strike
        if strike and not (fighter.standing and fighter.reaches(fight.fighters[strike.target], strike.skill)):
            release(fighter, run)
    if fight.window is Window.DEFENCE and not incoming(fight):
        fight.window, fight.striker, fight.asked = None, None, []
    for chain in fight.chains:
        chain.links = [key for key in chain.links if fight.fighters[key].turn.strike]
        if not chain.links and not (fight.window is Window.CHAIN and chain is fight.chains[-1]):
            fight.chains.remove(chain)
            land(fight, chain.hits, run)
            return True
    return False
