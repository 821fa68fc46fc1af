import pytest

from rules.voyage.declarations import fate_of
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
    ("declared", "retreating", "expected"),
    [
        *[(SEARCH, False, "queued"), (RETREAT, False, "retreats"), (pick(10), False, "picks")],
        *[(pick(8), False, "no_such_target"), (pick(9), False, "ambiguous_target")],
        *[(SEARCH, True, "after_retreat"), (RETREAT, True, "after_retreat"), (pick(10), True, "picks")],
    ],
)
def test_each_declaration_has_one_fate_and_a_retreating_fleet_may_only_pick(declared, retreating, expected):
    assert fate_of(*declared, [9, 9, 10], retreating=retreating) == expected
