"""What goes into a pool: the ability, one experience, items, and a resolve."""

from rules.i18n import gettext as _
from rules.pool.checks import Check, Loadout
from rules.pool.choices import dice_choice
from rules.pool.dice import success_chance
from rules.pool.state import Character, Scenario
from rules.pool.terms import Ability, Step, TaskStatus
from rules.table import Answers, Ask, Choice, One, Several
from rules.table.building import need, percent


def pool_size(character: Character, check: Check) -> int:
    loadout, sheet = check.loadout or Loadout(), character.sheet
    experience = sum(each.level for each in sheet.experiences if each.name == loadout.experience)
    items = sum(item.dice for item in loadout.items)
    return max(sheet.abilities[check.ability] + experience + items + check.cheers + check.extra_dice, 1)


def loadout_asks(scenario: Scenario, character: Character, check: Check | None = None) -> list[Ask]:
    """With a `check`, whose difficulty is known, each choice shows the odds with that one thing added."""
    base, difficulty, help = 0, None, ""
    if check:
        base, difficulty = pool_size(character, check), check.difficulty
        help = _("With nothing added: %(dice)sD10 at difficulty %(difficulty)s, %(odds)s to succeed.")
        help %= {"dice": base, "difficulty": difficulty, "odds": percent(success_chance(base, difficulty))}
    sheet = character.sheet
    experiences = [dice_choice(each.name, each.name, each.level, base, difficulty) for each in sheet.experiences]
    items = [
        dice_choice(str(index), item.name, item.dice, base, difficulty)
        for index, item in enumerate(sheet.items)
        if item.usable
    ]
    wills = [
        Choice(will.task, will.words) for will in character.wills if scenario.task(will.task).status is TaskStatus.OPEN
    ]
    left = _("%(left)s left in this scenario. A success earns an experience point.") % {"left": character.resolves}
    return [
        One(name="experience", label=_("Experience (経験)"), help=help, choices=experiences, required=False),
        Several(name="items", label=_("Items to use"), choices=items, rare=not items),
        One(
            name="resolve",
            label=_("Resolve (決意), in line with this will"),
            help=left,
            choices=wills,
            required=False,
            rare=not (wills and character.resolves),
        ),
    ]


def answered_loadout(scenario: Scenario, character: Character, answers: Answers) -> Loadout:
    items = [character.sheet.items[int(index)] for index in answers["items"]]
    intellect = character.sheet.abilities[Ability.INTELLECT]
    message = _("Intellect allows %(most)s information items in one check.")
    need(sum(item.information for item in items) <= intellect, "too_much_information", message, most=intellect)
    promised = sum(
        each.has_resolve and each.step in (Step.PROPOSED, Step.CALLED) for each in scenario.checks_of(character.key)
    )
    enough = not answers["resolve"] or character.resolves > promised
    need(enough, "no_resolve_left", _("A character has three resolves in a scenario."))
    return Loadout(answers["experience"], items, answers["resolve"])
