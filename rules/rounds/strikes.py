"""An attack from its declaration to its damage: the defence, the roll, the chain."""

from fractions import Fraction
from itertools import islice

from rules.rounds.checks import SIDES, check, dice_for, success_chance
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
    guard = victim.stats[Stat.MAGIC_GUARD if skill.magic else Stat.PHYSICAL_GUARD]
    if stance is Stance.FULL_GUARD:
        return max(victim.round, guard)
    if stance is Stance.GUARD:
        return guard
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
        planned = plan and plan.chain and plan.target == chain.target and plan.skill in skills
        if plan and planned and _chain_pays(fight, fighter, plan.skill, chain):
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


def _chain_pays(fight: Fight, fighter: Fighter, skill: Skill, chain: Chain) -> bool:
    """Whether joining deals more on average than attacking alone. A miss would lose the allies' hits too."""

    def average(attacker: Fighter, used: Skill) -> Fraction:
        return Fraction(SIDES + 1, 2) * used.dice + attacker.attack_of(used)

    held, own = sum(average(fight.fighters[hit.attacker], hit.skill) for hit in chain.hits), average(fighter, skill)
    linked = success_chance(dice_for(fighter, skill, chained=True), fighter.round, gap_to(fight, fighter, chain))
    alone = success_chance(dice_for(fighter, skill), fighter.round)
    return linked * (held + own + fighter.chain_bonus_of(skill)) >= held + alone * own


def gap_to(fight: Fight, fighter: Fighter, chain: Chain) -> int:
    """How many rounds would lie between this fighter and the link before."""
    rounds = [fight.last_round(chain), *(fight.fighters[link].round for link in chain.links)]
    return fighter.round - max(each for each in rounds if each <= fighter.round)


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
        fail(fight, chain, run)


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


def fail(fight: Fight, chain: Chain, run: Run) -> None:
    """The held hits are lost. The links that were never reached get their actions back."""
    run.tell("chain_failed", target=fight.fighters[chain.target].name)
    for key in chain.links:
        release(fight.fighters[key], run)


def land(fight: Fight, hits: list[Hit], run: Run) -> None:
    """The last attacker rolls every link's damage, and adds that weapon's chain bonus."""
    last = hits[-1]
    attacker, victim = fight.fighters[last.attacker], fight.fighters[last.victim]
    if not victim.standing:
        return
    attacks = [fight.fighters[hit.attacker].attack_of(hit.skill) for hit in hits]
    power = sum(attacks) + (attacker.chain_bonus_of(last.skill) if len(hits) > 1 else 0)
    faces = run.roll(sum(hit.skill.dice for hit in hits), SIDES)
    reduced_by = last.reduction
    if len(hits) > 1:
        # The last link may meet a far better defence, which must not make the chain weaker than its hits apart.
        dice = iter(faces)
        alone = [attack + sum(islice(dice, hit.skill.dice)) for hit, attack in zip(hits, attacks, strict=True)]
        reduced_by = min(reduced_by, sum(min(hit.reduction, each) for hit, each in zip(hits, alone, strict=True)))
    damage = max(sum(faces) + power - reduced_by, 0)
    victim.hp = max(victim.hp - damage, 0)
    run.tell(
        "chain_damage" if len(hits) > 1 else "damage",
        dice=[(SIDES, face) for face in faces],
        name=attacker.name,
        target=victim.name,
        rolled=sum(faces),
        power=power,
        reduction=reduced_by,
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
