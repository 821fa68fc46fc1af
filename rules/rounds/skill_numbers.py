"""The Master overrules a skill, for this scene only."""

from dataclasses import replace

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.rounds.sheet import HAND, MOST_DICE
from rules.rounds.state import Fight
from rules.rounds.terms import SkillNumber
from rules.table import Answers, Ask, Choice, Number, One, Rule, Run
from rules.table.building import need, reason, term_choices

RANGES = {SkillNumber.DICE: (0, MOST_DICE), SkillNumber.COST: (1, HAND)}


def _asks(fight: Fight, actor: None) -> list[Ask]:
    need(fight.roster, "nobody_here", _("No character is at the table yet."))
    skills = [
        Choice(f"{fighter.key}:{index}", f"{fighter.name}: {skill.label}")
        for fighter in fight.everyone
        for index, skill in enumerate(fighter.skills)
    ]
    return [
        One(name="skill", label=_("Skill (スキル)"), choices=skills),
        One(name="number", label=_("Which number"), choices=term_choices(*SkillNumber)),
        Number(name="value", label=_("New value")),
        reason(),
    ]


def _adjust(fight: Fight, actor: None, answers: Answers, run: Run) -> None:
    key, _colon, index = answers["skill"].rpartition(":")
    fighter, number, value = fight.fighters[key], SkillNumber(answers["number"]), answers["value"]
    least, most = RANGES.get(number, (value, value))
    message = _("That number runs from %(least)s to %(most)s.")
    need(least <= value <= most, "out_of_range", message, least=least, most=most)
    skill = replace(fighter.skills[int(index)], **{number.value: value})
    fighter.overruled[skill.name] = skill
    held = [hit for chain in fight.chains for hit in chain.hits if hit.attacker == key]
    for use in (fighter.turn.plan, fighter.turn.strike, *held):
        if use and use.skill.name == skill.name:
            use.skill = skill
    run.tell(
        "skill_set", name=fighter.name, skill=skill.name, skill_number=number, value=value, reason=answers["reason"]
    )


RULE: Rule[Fight] = Rule(
    "adjust_skill",
    gettext_noop("Overrule a skill"),
    _asks,
    _adjust,
    ("スキル修正", "adjust skill"),
    by_master=True,
    rare=True,
    help=gettext_noop("For this scene, and for any attack whose damage is still to be rolled."),
)
