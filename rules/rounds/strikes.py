"""How an action is paid for and rolled, and an attack from its declaration to its damage."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import islice, product

from rules.cards import Card, in_order
from rules.i18n import gettext as _
from rules.rounds.sheet import HAND, Skill, Stat
from rules.rounds.state import Boost, Chain, Fight, Fighter, Hit, Reaction, Stance, Strike, Window
from rules.table import Answers, Ask, Flag, Run, Several, card_choice
from rules.table.common_moves import need

SIDES = 6
PLAIN_DICE = 2

GUARDS = (Stance.GUARD, Stance.FULL_GUARD)


@cache
def success_chance(dice: int, round: int, gap: int = 0) -> Fraction:
    """Return the chance of passing a check. It rolls four dice at most, so every throw can be counted."""
    throws = product(range(1, SIDES + 1), repeat=dice)
    return Fraction(sum(sum(faces) - gap >= round for faces in throws), SIDES**dice)


def boosted(fighter: Fighter, skill: Skill | None) -> bool:
    boost = fighter.turn.boost
    return skill is not None and ((boost is Boost.FOCUS and skill.attacks) or (boost is Boost.CHANT and skill.magic))


def dice_for(fighter: Fighter, skill: Skill | None = None, *, all_out: bool = False, chained: bool = False) -> int:
    """Return how many dice a check rolls. A chain adds one, and all out, focus or chant add one between them."""
    return PLAIN_DICE + (all_out or boosted(fighter, skill)) + chained


def dice_formula(dice: int, gap: int) -> str:
    return f"{dice}D6−{gap}" if gap else f"{dice}D6"


def roll_check(fighter: Fighter, dice: int, run: Run, gap: int = 0) -> bool:
    faces = run.roll(dice, SIDES)
    total = sum(faces) - gap
    passed = total >= fighter.round
    shown = [(SIDES, face) for face in faces]
    code = "check_passed" if passed else "check_failed"
    run.tell(code, dice=shown, name=fighter.name, formula=dice_formula(dice, gap), total=total, round=fighter.round)
    return passed


def pay_ask(fighter: Fighter) -> Ask:
    return Several(
        name="pay",
        label=_("Cards to discard for extra stamina"),
        help=_("If you pick none, your highest cards go."),
        choices=[card_choice(card) for card in in_order(fighter.hand)],
        from_hand=True,
        face_down=True,
        rare=True,
    )


def effort_asks(fighter: Fighter, odds: str) -> list[Ask]:
    """Ask whether to go all out, and what to pay. It is asked even where it is barred, so a refusal can say why."""
    help = _("One more stamina for a third die: %(odds)s.") % {"odds": odds}
    barred = fighter.tempo is not None or fighter.turn.delaying or not fighter.hand
    flag = Flag(name="all_out", label=_("All out (全力行動)"), help="" if barred else help, rare=barred)
    return [flag, pay_ask(fighter)]


def extra_cost(fighter: Fighter, answers: Answers, skill: Skill | None = None) -> list[Card]:
    """Return the cards that an action with a check costs. The round card pays its first point of stamina."""
    if answers["all_out"]:
        timed = fighter.tempo or (skill and skill.tempo)
        need(not timed, "all_out_barred", _("An all-out action cannot be combined with Slow, Instant or Haste."))
        need(not fighter.turn.delaying, "all_out_barred", _("One who waits and sees cannot go all out."))
        need(not boosted(fighter, skill), "no_stacking", _("This check has its third die already."))
    return payment(fighter, (skill.cost - 1 if skill else 0) + answers["all_out"], answers["pay"])


def need_stamina(fighter: Fighter, count: int) -> None:
    message = _("That takes %(count)s more stamina, and the hand holds %(held)s.")
    need(len(fighter.hand) >= count, "no_stamina", message, count=count, held=len(fighter.hand))


def payment(fighter: Fighter, count: int, picked: Sequence[Card] = ()) -> list[Card]:
    need_stamina(fighter, count)
    need(len(picked) <= count, "overpaid", _("That takes only %(count)s more stamina."), count=count)
    rest = in_order(list((Counter(fighter.hand) - Counter(picked)).elements()))
    return [*picked, *reversed(rest)][:count]


def discard(fight: Fight, fighter: Fighter, cards: Sequence[Card]) -> None:
    for card in cards:
        fighter.hand.remove(card)
        fight.deck.discards.append(card)


def spend_stamina(fight: Fight, fighter: Fighter, cards: Sequence[Card], run: Run) -> None:
    discard(fight, fighter, cards)
    if cards:
        run.tell("stamina_spent", name=fighter.name, count=len(cards))


def charge(fight: Fight, fighter: Fighter, run: Run) -> None:
    fighter.hand += fight.deck.draw(HAND - len(fighter.hand), run)
    fighter.turn.acted = True
    run.tell("charged", name=fighter.name, count=len(fighter.hand))


def take_stance(fighter: Fighter, stance: Stance, run: Run) -> None:
    fighter.turn.acted, fighter.turn.stance = True, stance
    run.tell("stance_taken", name=fighter.name, stance=stance)


def can_cover(fighter: Fighter, ward: Fighter) -> bool:
    beside = fighter.side is ward.side and fighter.row is ward.row
    return beside and fighter is not ward and fighter.standing and ward.standing


def victim_of(fight: Fight, target: Fighter) -> Fighter:
    return next((each for each in fight.in_order if each.turn.ward == target.key and can_cover(each, target)), target)


def damage_reduction(victim: Fighter, skill: Skill, stance: Stance | None) -> int:
    guard = victim.stats[Stat.MAGIC_GUARD if skill.magic else Stat.PHYSICAL_GUARD]
    if stance is Stance.FULL_GUARD:
        return max(victim.round, guard)
    if stance is Stance.GUARD:
        return guard
    return victim.stats[Stat.MAGIC_ARMOUR if skill.magic else Stat.PHYSICAL_ARMOUR]


def roll_of(fight: Fight, attacker: Fighter, strike: Strike) -> tuple[int, int]:
    """Return how many dice an attack rolls, and the gap in rounds that is taken off their total."""
    chain = fight.chain_of(attacker.key)
    dice = dice_for(attacker, strike.skill, all_out=strike.all_out, chained=chain is not None)
    return dice, attacker.round - fight.last_round(chain) if chain else 0


def launch_attack(fight: Fight, attacker: Fighter, strike: Strike, run: Run) -> None:
    """Start an attack: ask its target, and all who could cover the target, at the same time."""
    target = fight.fighters[strike.target]
    attacker.turn.acted = attacker.turn.attacked = True
    run.tell("attacked", name=attacker.name, target=target.name, skill=strike.skill.name)
    spend_stamina(fight, attacker, strike.pay, run)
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
            join_chain(fight, fighter, Strike(plan.skill, plan.target, pay=payment(fighter, plan.skill.cost - 1)), run)
            return True
        return not skills or not orders.ask_chain
    if fighter.turn.passing:
        return True
    if fighter is not attacked_fighter(fight):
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


def incoming_attack(fight: Fight) -> tuple[Fighter, Strike] | None:
    """Return the attack that waits for its answer, with its attacker."""
    attacker = fight.fighters[fight.striker] if fight.striker else None
    return (attacker, attacker.turn.strike) if attacker and attacker.turn.strike else None


def attacked_fighter(fight: Fight) -> Fighter | None:
    return fight.fighters[attack[1].target] if (attack := incoming_attack(fight)) else None


def resolve_attack(fight: Fight, attacker: Fighter, strike: Strike, run: Run) -> None:
    target = fight.fighters[strike.target]
    victim, (dice, gap) = victim_of(fight, target), roll_of(fight, attacker, strike)
    attacker.turn.strike = fight.window = fight.striker = None
    if chain := fight.chain_of(attacker.key):
        fight.chains.remove(chain)
        chain.links.remove(attacker.key)
    if victim is not target:
        run.tell("covered", name=victim.name, target=target.name)
    hits = victim.turn.stance in GUARDS or roll_check(attacker, dice, run, gap)
    if hits and victim.turn.stance is Stance.DODGE:
        hits = not roll_check(victim, dice_for(victim, all_out=victim.turn.dodges_all_out), run)
    run.tell("hit" if hits else "missed", name=attacker.name, target=victim.name)
    if hits:
        chain = chain or Chain(target.key)
        chain.hits.append(
            Hit(attacker.key, strike.skill, victim.key, damage_reduction(victim, strike.skill, victim.turn.stance))
        )
        fight.chains.append(chain)
        if not chain.links:
            fight.window, fight.asked = Window.CHAIN, [each.key for each in fight.in_order]
    elif chain:
        fail_chain(fight, chain, run)


def chain_skills(fight: Fight, fighter: Fighter, chain: Chain) -> list[Skill]:
    """Return the skills with which a fighter could join a chain. This never depends on which cards are held."""
    if not fighter.free or fighter.turn.delaying or fighter.round < fight.last_round(chain):
        return []
    target = fight.fighters[chain.target]
    return [
        skill
        for skill in fighter.skills
        if skill.attacks and fighter.reaches(target, skill) and skill.cost - 1 <= len(fighter.hand)
    ]


def join_chain(fight: Fight, fighter: Fighter, strike: Strike, run: Run) -> None:
    chain = fight.chains[-1]
    fighter.turn.acted, fighter.turn.strike, fighter.turn.plan = True, strike, None
    chain.links = [each.key for each in fight.in_order if each is fighter or each.key in chain.links]
    run.tell("chain_declared", name=fighter.name, target=fight.fighters[chain.target].name, round=fighter.round)


def _return_action(fighter: Fighter, run: Run) -> None:
    """Cancel a declared attack. If it was never started, the fighter gets the action back."""
    fighter.turn.strike = None
    if fighter.standing and not fighter.turn.attacked:
        fighter.turn.acted = False
        run.tell("action_returned", name=fighter.name)


def fail_chain(fight: Fight, chain: Chain, run: Run) -> None:
    """Give up a chain: its held hits are lost, and the links that were never reached get their actions back."""
    run.tell("chain_failed", target=fight.fighters[chain.target].name)
    for key in chain.links:
        _return_action(fight.fighters[key], run)


def _deal_damage(fight: Fight, hits: list[Hit], run: Run) -> None:
    """Deal the damage of a hit or a chain. The last attacker rolls for every link, and adds their chain bonus."""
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


def clear_finished_attacks(fight: Fight, run: Run) -> bool:
    """Drop attacks that have lost their attacker or target, and land a chain that nobody follows."""
    for fighter in fight.everyone:
        strike = fighter.turn.strike
        if strike and not (fighter.standing and fighter.reaches(fight.fighters[strike.target], strike.skill)):
            _return_action(fighter, run)
    if fight.window is Window.DEFENCE and not incoming_attack(fight):
        fight.window, fight.striker, fight.asked = None, None, []
    for chain in fight.chains:
        chain.links = [key for key in chain.links if fight.fighters[key].turn.strike]
        if not chain.links and not (fight.window is Window.CHAIN and chain is fight.chains[-1]):
            fight.chains.remove(chain)
            _deal_damage(fight, chain.hits, run)
            return True
    return False
