"""The rules of marks, places and projects."""

import pytest

from rules.voyage.checks import FORMULAS
from rules.voyage.house import HouseRules
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.terms import Check
from rules.world.atlas import EntryKind, checked_details
from rules.world.effects import Cost, Effect, EffectKind
from rules.world.marks import MarkRules, MarkStep, MarkValue, replayed
from rules.world.places import Place, place_met, rising_targets, targets_at
from rules.world.projects import Project

VOYAGE = MarkStep(ends_voyage=True)
TRUCE = MarkStep(1, lasts=2)


@pytest.mark.parametrize(
    ("steps", "standing"),
    [
        ([MarkStep(2), MarkStep(-5), VOYAGE], MarkValue(-3)),
        ([TRUCE, VOYAGE], MarkValue(1, 1)),
        ([TRUCE, VOYAGE, VOYAGE], MarkValue()),
        ([TRUCE, VOYAGE, TRUCE], MarkValue(2, 2)),
        ([TRUCE, VOYAGE, MarkStep(1)], MarkValue(2, 1)),
        ([TRUCE, MarkStep(-1), MarkStep(1), VOYAGE, VOYAGE], MarkValue(1)),
    ],
    ids=["for good", "counting", "lapsed", "renewed", "raised", "given anew"],
)
def test_a_marks_ledger_gives_its_value_and_its_life(steps, standing):
    assert replayed(steps) == standing


def test_targets_follow_the_ladder_and_double_where_power_counts():
    house = HouseRules()
    assert targets_at(3, FORMULAS[Check.RESEARCH], house) == [21, 29, 38]
    assert targets_at(3, FORMULAS[Check.ATTACK], house) == [42, 59, 76]


def test_targets_at_either_end_are_distinct_and_can_be_rolled():
    assert rising_targets(0, (100, 140, 180)) == [3, 4, 5]
    assert rising_targets(10**9, (100, 140, 180)) == [HIGHEST_TARGET - 2, HIGHEST_TARGET - 1, HIGHEST_TARGET]


def test_a_row_leads_to_a_hidden_place_first_and_then_to_each_known_one_in_turn():
    assert place_met(["隠し入江"], ["鯨骨島"], 1) == "隠し入江"
    assert [place_met([], ["鯨骨島", "霧笛岬"], voyages) for voyages in range(4)] == [None, "鯨骨島", "霧笛岬", None]


@pytest.mark.parametrize(
    ("kind", "details", "code"),
    [
        (EntryKind.MARK, MarkRules(lasts=1000), "bad_amount"),
        (EntryKind.MARK, MarkRules(secret=True, check=Check.ATTACK), "secret_bonus"),
        (EntryKind.PLACE, Place(14, 1), "bad_amount"),
        (EntryKind.PLACE, Place(4, 6), "bad_danger"),
        (EntryKind.PLACE, Place(4, 1, "F1"), "bad_spot"),
        (EntryKind.PLACE, None, "bad_details"),
        (EntryKind.PERSON, Place(4, 1), "bad_details"),
        (EntryKind.PROJECT, Project(0), "bad_amount"),
        (EntryKind.PROJECT, Project(3, Check.ATTACK), "bad_project"),
        (EntryKind.PROJECT, Project(3, cost=Cost(assets=-1)), "bad_amount"),
        (EntryKind.PROJECT, Project(3, effects=(Effect(EffectKind.GIVE),)), "incomplete_effect"),
    ],
)
def test_details_that_make_no_sense_are_refused(refused, kind, details, code):
    with refused(code):
        checked_details(kind, details)
