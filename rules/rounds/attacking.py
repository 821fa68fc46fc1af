"""Moves with an action check on one's round: skills, chains and interruptions."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds import strikes, timing
from rules.rounds.checks import PLAIN_DICE, check, dice_for, success_chance
from rules.rounds.sheet import Skill
from rules.rounds.stamina import effort_asks, extra_cost, spend
from rules.rounds.state import Fight, Fighter, Ruling, Strike
from rules.rounds.terms import Window
from rules.table import Answers, Ask, Choice, One, Rule, Run
from rules.table.building import need, percent
from rules.wording import listed


def _skill_asks(fighter: Fighter, skills: list[Skill], gap: int | None = None, help: str = "") -> list[Ask]:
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


def _attack_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = timing.on_round(fight, key)
    pairs = [(each, skill) for skill in fighter.skills for each in fight.standing if skill.attacks]
    pairs = [(each, skill) for each, skill in pairs if fighter.reaches(each, skill)]
    _need_reach(bool(pairs))
    targets = list(dict.fromkeys(timing.fighter_choice(each) for each, _skill in pairs))
    skills = list(dict.fromkeys(skill for _each, skill in pairs))
    return [One(name="target", label=_("Enemy to attack"), choices=targets), *_skill_asks(fighter, skills)]


def _need_reach(reaches: bool) -> None:
    need(reaches, "out_of_reach", _("A melee attack goes from the front row to the enemy's front row."))


def _attack(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    skill = fighter.skills[int(answers["skill"])]
    _need_reach(fighter.reaches(fight.fighters[answers["target"]], skill))
    fighter.turn.strike = Strike(skill, answers["target"], answers["all_out"], extra_cost(fighter, answers, skill))


def _other_skill_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = timing.on_round(fight, key)
    skills = [skill for skill in fighter.skills if not skill.attacks]
    need(skills, "no_skill", _("This character has no skill other than attacks."))
    targets = [timing.fighter_choice(each) for each in fight.everyone]
    return [One(name="target", label=_("On whom"), choices=targets, required=False), *_skill_asks(fighter, skills)]


def _other_skill(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    skill = fighter.skills[int(answers["skill"])]
    cost = extra_cost(fighter, answers, skill)
    fighter.turn.acted = True
    run.tell("skill_used", name=fighter.name, skill=skill.name)
    spend(fight, fighter, cost, run)
    if check(fighter, dice_for(fighter, skill, all_out=answers["all_out"]), run):
        fight.ruling = Ruling(key, skill.name, answers["target"])


def _chain_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = timing.unspent(fight, key)
    message = _("A chain is declared right after an ally's hit, by one who acts later and can reach the same enemy.")
    need(fight.window is Window.CHAIN and fight.awaits(key), "no_chain", message)
    chain = fight.chains[-1]
    between = (each for each in fight.in_order if fight.last_round(chain) < each.round < fighter.round)
    foes = [each.name for each in between if each.side is not fighter.side and each.free]
    help = _("Acting before you, these could break the chain: %(names)s.") % {"names": listed(foes)} if foes else ""
    return _skill_asks(
        fighter, strikes.chain_skills(fight, fighter, chain), strikes.gap_to(fight, fighter, chain), help
    )


def _chain(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    skill = fighter.skills[int(answers["skill"])]
    strike = Strike(skill, fight.chains[-1].target, answers["all_out"], extra_cost(fighter, answers, skill))
    strikes.join(fight, fighter, strike, run)


def _interrupt_asks(fight: Fight, key: str) -> list[Ask]:
    fighter = timing.on_round(fight, key)
    chance = success_chance(PLAIN_DICE, fighter.round)
    links = [fight.fighters[chain.links[0]] for chain in fight.breakable(fighter)]
    need(links, "nothing_to_interrupt", _("An interruption needs a round between two links of an enemy's chain."))
    return [
        One(name="link", label=_("Whose chain"), choices=[Choice(each.key, each.name, "", chance) for each in links]),
        *effort_asks(fighter, percent(success_chance(PLAIN_DICE + 1, fighter.round))),
    ]


def _interrupt(fight: Fight, key: str, answers: Answers, run: Run) -> None:
    fighter = fight.fighters[key]
    cost = extra_cost(fighter, answers)
    fighter.turn.acted = True
    run.tell("interrupting", name=fighter.name, target=fight.fighters[answers["link"]].name)
    spend(fight, fighter, cost, run)
    if check(fighter, dice_for(fighter, all_out=answers["all_out"]), run) and (
        chain := fight.chain_of(answers["link"])
    ):
        fight.chains.remove(chain)
        fighter.hand += fight.deck.draw(1, run)
        run.tell("chain_nullified", name=fighter.name)
        # It is as if the next link had missed.
        broken = fight.fighters[chain.links.pop(0)]
        broken.turn.strike, broken.turn.attacked = None, True
        strikes.fail(fight, chain, run)


RULES: list[Rule[Fight]] = [
    Rule(
        "attack",
        gettext_noop("Attack with a skill (攻撃)"),
        _attack_asks,
        _attack,
        ("攻撃", "attack"),
        blind=True,
        help=gettext_noop("It hits on 2D6 at or above your round. Afterwards you can neither dodge nor guard."),
    ),
    Rule(
        "skill",
        gettext_noop("Use another skill (スキル)"),
        _other_skill_asks,
        _other_skill,
        ("スキル", "skill"),
        blind=True,
        help=gettext_noop("If the check succeeds, the Master rules on the effect."),
    ),
    Rule(
        "chain",
        gettext_noop("Chain (チェイン)"),
        _chain_asks,
        _chain,
        ("チェイン", "chain"),
        blind=True,
        help=gettext_noop("One more die, less the gap in rounds. All attacks add up, or all fail if you miss."),
    ),
    Rule(
        "interrupt",
        gettext_noop("Break the chain (割り込み)"),
        _interrupt_asks,
        _interrupt,
        ("割り込み", "interrupt"),
        blind=True,
        help=gettext_noop("Success makes every attack in the chain fail, and you draw a card."),
    ),
]
