"""Projects: work that takes several voyages, such as a weapon to build or a script to decipher."""

from dataclasses import dataclass, replace

from rules import Refusal
from rules.i18n import gettext as _
from rules.typed import checked_amount, checked_text
from rules.voyage.checks import FORMULAS
from rules.voyage.terms import Check
from rules.world.effects import FREE, Cost, Effect, checked_cost, checked_effects
from rules.world.places import checked_danger

LONGEST_GAUGE = 1000
PROJECT_CHECKS = [check for check, formula in FORMULAS.items() if not formula.combat_only]


@dataclass(frozen=True)
class Project:
    # What its gauge must reach.
    goal: int
    check: Check = Check.DEVELOPMENT
    # The rung of the ladder that its targets come from.
    danger: int = 1
    # What each try costs.
    cost: Cost = FREE
    # All fleets fill one gauge, and the one that completes it gets the effects.
    shared: bool = False
    # What is told, and what happens, when the gauge is full.
    text: str = ""
    effects: tuple[Effect, ...] = ()


def checked_project(project: Project) -> Project:
    checked_amount(project.goal, least=1, most=LONGEST_GAUGE)
    checked_danger(project.danger)
    checked_cost(project.cost)
    if project.check not in PROJECT_CHECKS:
        raise Refusal("bad_project", _("A project takes a standard, research or development check."))
    return replace(project, text=checked_text(project.text), effects=checked_effects(project.effects))
