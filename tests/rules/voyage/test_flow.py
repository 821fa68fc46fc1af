import pytest

from rules.voyage.declarations import fates
from rules.voyage.flow import Ending, GameOver, Situation, after_game_over, after_report, next_in_play
from rules.voyage.terms import ActionKind

SEARCH, RETREAT = (ActionKind.SEARCH, None), (ActionKind.RETREAT, None)


def pick(target):
    return ActionKind.PICK, target


def test_dice_damage_and_a_wipe_out_all_come_before_a_retreat():
    unsettled = ["dice_pending", "casualties_due", "damage_in_question", "wiped_out", "open_business", "retreating"]
    steps = [next_in_play(Situation(**dict.fromkeys(unsettled[settled:], True))) for settled in range(7)]
    assert " ".join(step.name for step in steps) == "DICE CASUALTIES DAMAGE_RULING WIPED_OUT RETREAT RETREAT PLAY"
    assert [isinstance(step, Ending) for step in steps[4:6]] == [False, True]


@pytest.mark.parametrize(
    ("ending", "has_wrecks", "phase"),
    [
        (Ending.RETREAT, True, "result"),
        (Ending.CONCLUDED, False, "result"),
        (Ending.WIPED_OUT, True, "repair"),
        (Ending.WIPED_OUT, False, "closed"),
    ],
)
def test_a_forced_retreat_gets_no_result(ending, has_wrecks, phase):
    assert after_report(ending, has_wrecks=has_wrecks) == phase


def test_only_a_leader_can_be_succeeded():
    assert {cause: after_game_over(cause) for cause in GameOver} == {
        "flagship_sunk": "ended",
        "flagship_disabled": "ended",
        "leader_died": "succession",
    }


@pytest.mark.parametrize(
    ("declared", "targets", "expected"),
    [
        ([SEARCH, RETREAT, SEARCH, RETREAT], [], ["queued", "retreats", "after_retreat", "after_retreat"]),
        ([pick(9), pick(10)], [9, 10], ["picks", "second_pick"]),
        ([pick(8), pick(9), pick(10)], [9, 9, 10], ["no_such_target", "ambiguous_target", "picks"]),
    ],
)
def test_each_declaration_has_one_fate(declared, targets, expected):
    assert fates(declared, targets, retreating=False) == expected


def test_a_retreating_fleet_may_still_pick_but_begins_nothing():
    assert fates([SEARCH, pick(9)], [9], retreating=True) == ["after_retreat", "picks"]
