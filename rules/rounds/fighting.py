"""Attacks, skills, chains and interruptions, and the defences. A defence spends the action and lasts the turn."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop, listed
from rules.rounds.moves import fighter_choice, need_action, need_defence, need_round, need_round_or_turn_end
from rules.rounds.sheet import Skill
from rules.rounds.state import Fight, Fighter, Phase, Ruling, Stance, Strike, Window
from rules.rounds.strikes import (
    PLAIN_DICE,
    attacked_fighter,
    can_cover,
    chain_skills,
    dice_for,
    effort_asks,
    extra_cost,
    fail_chain,
    gap_to,
    join_chain,
    need_stamina,
    pay_ask,
    payment,
    roll_check,
    spend_stamina,
    success_chance,
    take_stance,
)
from rules.table import Answers, Ask, Choice, Flag, One, Run
from rules.table.asks import percent
from rules.table.common_moves import Moves, need, only_if

MOVES = Moves[Fight]()


def _which_skill_asks(fighter: Fighter, skills: list[Skill], gap: int | None = None, help: str = "") -> list[Ask]:
    """`gap` is None outside a chain."""
    chained, choices = gap is not None, []
    for skill in skills:
        note = _("%(dice)sD6+%(attack)s damage, stamina %(cost)s") if skill.attacks else _("Stamina %(cost)s")
        note %= {"dice": skill.dice, "attack": fighter.attack_of(skill), "cost": skill.cost}
        chance = success_chance(dice_for(fighter, skill, chained=chained), fighter.round, gap or 0)
        choices.append(Choice(str(fighter.skills.index(skill)), skill.label, note, chance))
    odds = percent(success_chance(PLAIN_DICE + 1 + chained, fighter.round, gap or 0))
    ask = One(name="skill", label=_("Skill (スキル)"), help=help, choices=choices, default=choices[0].value)
    return [ask, *effort_asks(fighter, odds)]


def _need_reach(reaches: bool) -> None:
    need(reaches, "out_of_reach", _("A melee attack goes from the front row to the enemy's front row."))


def _attack_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = need_round(fight, key)
    pairs = [(each, skill) for skill in fighter.skills for each in fight.standing if skill.attacks]
    pairs = [(each, skill) for each, skill in pairs if fighter.reaches(each, skill)]
    _need_reach(bool(pairs))
    targets = list(dict.fromkeys(fighter_choice(each) for each, _skill in pairs))
    skills = list(dict.fromkeys(skill for _each, skill in pairs))
    return [One(name="target", label=_("Enemy to attack"), choices=targets), *_which_skill_asks(fighter, skills)]


@MOVES.character(
    gettext_noop("Attack with a skill (攻撃)"),
    _attack_asks,
    ("攻撃", "attack"),
    blind=True,
    help=gettext_noop("It hits on 2D6 at or above your round. Afterwards you can neither dodge nor guard."),
)
def _attack(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    skill = fighter.skills[int(answers["skill"])]
    _need_reach(fighter.reaches(fight.fighters[answers["target"]], skill))
    fighter.turn.strike = Strike(skill, answers["target"], answers["all_out"], extra_cost(fighter, answers, skill))


def _skill_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = need_round(fight, key)
    skills = [skill for skill in fighter.skills if not skill.attacks]
    need(skills, "no_skill", _("This character has no skill other than attacks."))
    targets = [fighter_choice(each) for each in fight.everyone]
    return [
        One(name="target", label=_("On whom"), choices=targets, required=False),
        *_which_skill_asks(fighter, skills),
    ]


@MOVES.character(
    gettext_noop("Use another skill (スキル)"),
    _skill_asks,
    ("スキル", "skill"),
    blind=True,
    help=gettext_noop("If the check succeeds, the Master rules on the effect."),
)
def _skill(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    skill = fighter.skills[int(answers["skill"])]
    cost = extra_cost(fighter, answers, skill)
    fighter.turn.acted = True
    run.tell("skill_used", name=fighter.name, skill=skill.name)
    spend_stamina(fight, fighter, cost, run)
    if roll_check(fighter, dice_for(fighter, skill, all_out=answers["all_out"]), run):
        fight.ruling = Ruling(key, skill.name, answers["target"])


def _chain_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = need_action(fight, key)
    message = _("A chain is declared right after an ally's hit, by one who acts later and can reach the same enemy.")
    need(fight.window is Window.CHAIN and fight.awaits(key), "no_chain", message)
    chain = fight.chains[-1]
    between = (each for each in fight.in_order if fight.last_round(chain) < each.round < fighter.round)
    foes = [each.name for each in between if each.side is not fighter.side and each.free]
    help = _("Acting before you, these could break the chain: %(names)s.") % {"names": listed(foes)} if foes else ""
    return _which_skill_asks(fighter, chain_skills(fight, fighter, chain), gap_to(fight, fighter, chain), help)


@MOVES.character(
    gettext_noop("Chain (チェイン)"),
    _chain_asks,
    ("チェイン", "chain"),
    blind=True,
    help=gettext_noop("One more die, less the gap in rounds. All attacks add up, or all fail if you miss."),
)
def _chain(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    skill = fighter.skills[int(answers["skill"])]
    strike = Strike(skill, fight.chains[-1].target, answers["all_out"], extra_cost(fighter, answers, skill))
    join_chain(fight, fighter, strike, run)


def _interrupt_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = need_round(fight, key)
    chance = success_chance(PLAIN_DICE, fighter.round)
    links = [fight.fighters[chain.links[0]] for chain in fight.breakable(fighter)]
    need(links, "nothing_to_interrupt", _("An interruption needs a round between two links of an enemy's chain."))
    return [
        One(name="link", label=_("Whose chain"), choices=[Choice(each.key, each.name, "", chance) for each in links]),
        *effort_asks(fighter, percent(success_chance(PLAIN_DICE + 1, fighter.round))),
    ]


@MOVES.character(
    gettext_noop("Break the chain (割り込み)"),
    _interrupt_asks,
    ("割り込み", "interrupt"),
    blind=True,
    help=gettext_noop("Success makes every attack in the chain fail, and you draw a card."),
)
def _interrupt(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    cost = extra_cost(fighter, answers)
    fighter.turn.acted = True
    run.tell("interrupting", name=fighter.name, target=fight.fighters[answers["link"]].name)
    spend_stamina(fight, fighter, cost, run)
    passed = roll_check(fighter, dice_for(fighter, all_out=answers["all_out"]), run)
    if passed and (chain := fight.chain_of(answers["link"])):
        fight.chains.remove(chain)
        fighter.hand += fight.deck.draw(1, run)
        run.tell("chain_nullified", name=fighter.name)
        # It is as if the next link had missed.
        broken = fight.fighters[chain.links.pop(0)]
        broken.turn.strike, broken.turn.attacked = None, True
        fail_chain(fight, chain, run)


@MOVES.character(
    gettext_noop("Guard (防御)"),
    only_if(need_defence),
    ("防御", "ガード", "guard"),
    blind=True,
    help=gettext_noop("Attacks hit without a roll, less your guard. It spends your action and lasts the turn."),
    house=True,
)
def _guard(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    take_stance(fight.fighters[key], Stance.GUARD, run)


def _full_guard_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = need_defence(fight, key)
    need_stamina(fighter, 1)
    return [pay_ask(fighter)]


@MOVES.character(
    gettext_noop("Full guard (全力防御)"),
    _full_guard_asks,
    ("全力防御", "full guard"),
    blind=True,
    help=gettext_noop(
        "For 2 stamina in all, damage is reduced by your round card's number, or by your guard if that is more."
    ),
)
def _full_guard(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    take_stance(fighter, Stance.FULL_GUARD, run)
    spend_stamina(fight, fighter, payment(fighter, 1, answers["pay"]), run)


def _dodge_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = need_defence(fight, key)
    odds = (percent(success_chance(dice, fighter.round)) for dice in (PLAIN_DICE, PLAIN_DICE + 1))
    return effort_asks(fighter, " → ".join(odds))


@MOVES.character(
    gettext_noop("Dodge (回避)"),
    _dodge_asks,
    ("回避", "dodge"),
    blind=True,
    help=gettext_noop("Each hit is avoided on 2D6 at or above your round. If that fails, only armour counts."),
)
def _dodge(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    fighter.turn.dodges_all_out = answers["all_out"]
    take_stance(fighter, Stance.DODGE, run)
    spend_stamina(fight, fighter, extra_cost(fighter, answers), run)


def _cover_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = need_action(fight, key)
    if target := attacked_fighter(fight):
        wards = [target] if fight.awaits(key) else []
    else:
        need_round_or_turn_end(fight, key)
        wards = fight.standing
    choices = [fighter_choice(each) for each in wards if can_cover(fighter, each)]
    need(choices, "nobody_to_cover", _("Only an ally in the same row can be covered."))
    help = _("The attacker then has to roll, but only your armour counts.")
    return [
        One(name="ward", label=_("Ally to cover"), choices=choices),
        Flag(name="unguarded", label=_("Do not guard"), help=help, rare=True),
    ]


@MOVES.character(
    gettext_noop("Cover an ally (かばう)"),
    _cover_asks,
    ("かばう", "cover"),
    blind=True,
    help=gettext_noop("Take the attacks on an ally in your row for this turn. You may guard, but not dodge."),
    house=True,
)
def _cover(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    fighter.turn.acted, fighter.turn.ward, fight.asked = True, answers["ward"], []
    run.tell("covering", name=fighter.name, target=fight.fighters[answers["ward"]].name)
    if not answers["unguarded"]:
        take_stance(fighter, Stance.GUARD, run)


def _pass_asks(fight: Fight, key: str) -> list[Ask]:
    asked = fight.awaits(key) and (fight.window or fight.phase is Phase.TURN_END)
    need(asked, "nothing_to_pass", _("Nothing is waiting for this character's answer."))
    flag = Flag(name="whole_turn", label=_("Let every attack through for the rest of this turn"))
    return [flag] if fight.window is Window.DEFENCE else []


@MOVES.character(
    gettext_noop("Let it through (通し)"),
    _pass_asks,
    ("通し", "パス", "pass"),
    blind=True,
    help=gettext_noop("It costs neither your action nor stamina."),
)
def pass_(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    fighter.turn.passing |= answers.get("whole_turn", False)
    fighter.turn.acted = fight.window is None
    fight.asked = [each for each in fight.asked if each != key]
    run.tell("chain_declined" if fight.window is Window.CHAIN else "passed", name=fighter.name)
