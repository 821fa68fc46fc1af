"""Questions and conditions that many moves share."""

from collections.abc import Iterable

from rules.i18n import gettext as _
from rules.pool.checks import Check
from rules.pool.dice import EASIEST, HARDEST, success_chance
from rules.pool.state import Character, Scenario
from rules.pool.terms import Ability
from rules.table import Ask, Choice, Number, One, Several
from rules.table.building import need, term_choices, term_names, with_level


def present(scenario: Scenario, key: str) -> Character:
    character = scenario.character(key)
    need(not character.out, "out_of_the_scene", _("%(name)s is out of the scene."), name=character.name)
    return character


def named(characters: Iterable[Character]) -> list[Choice]:
    choices = [Choice(each.key, each.name) for each in characters]
    need(choices, "nobody_here", _("There is no character for that."))
    return choices


def who_ask(characters: Iterable[Character]) -> Ask:
    return One(name="who", label=_("Which character"), choices=named(characters))


def group_ask(characters: Iterable[Character]) -> Ask:
    return Several(name="who", label=_("Which characters"), choices=named(characters), least=1)


def ability_ask(
    character: Character | None = None, *, name: str = "ability", label: str = "", rare: bool = False
) -> Ask:
    """A rare one may be left blank."""
    choices = term_choices(*Ability)
    if character:
        dice = character.sheet.abilities
        choices = [
            Choice(each.value, each.label, f"{dice[each]}D10", names=term_names(each, dice[each])) for each in Ability
        ]
    return One(name=name, label=label or _("Ability (能力値)"), choices=choices, required=not rare, rare=rare)


def difficulty_ask(default: int | None, *, name: str = "difficulty", label: str = "", rare: bool = False) -> Ask:
    label = label or _("Difficulty (難易度)")
    return Number(name=name, label=label, least=EASIEST, most=HARDEST, default=default, required=False, rare=rare)


def place_name(scenario: Scenario, id: str) -> str:
    place = scenario.place(id)
    return f"{scenario.place(place.within).name} / {place.name}" if place.within else place.name


def place_ask(scenario: Scenario, label: str) -> Ask:
    choices = [Choice(each.id, place_name(scenario, each.id)) for each in scenario.places]
    return One(name="place", label=label, choices=choices, required=False, rare=not choices)


def title(check: Check) -> str:
    return check.what or check.kind.short


def check_ask(scenario: Scenario, checks: list[Check]) -> Ask:
    need(checks, "no_check", _("No check is waiting for that."))
    choices = [
        Choice(
            each.id, f"{scenario.character(each.who).name}: {title(each)}", f"{each.kind.short} / {each.ability.short}"
        )
        for each in checks
    ]
    return One(name="check", label=_("Which check"), choices=choices, default=checks[0].id)


def dice_choice(value: str, label: str, added: int, base: int, difficulty: int | None) -> Choice:
    chance = None if difficulty is None else success_chance(base + added, difficulty)
    return Choice(value, label, f"+{added}D10", chance, with_level(label, added))
