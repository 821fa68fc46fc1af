import pytest

from rules.dice import plain_die, roll_command
from tests.rules.dice.rolling import SameFace, refusal, roll


@pytest.mark.parametrize(
    ("command", "faces", "text", "total"),
    [
        ("1D5", [4], "(1D5) ＞ 4", 4),
        ("1D1", [1], "(1D1) ＞ 1", 1),
        ("d12", [9], "(1D12) ＞ 9", 9),
        ("2D", [6, 2], "(2D6) ＞ 8[6,2] ＞ 8", 8),
        ("1D8+2*3", [7], "(1D8+2*3) ＞ 7[7]+2*3 ＞ 13", 13),
        ("(1D8+2)*3", [7], "((1D8+2)*3) ＞ (7[7]+2)*3 ＞ 27", 27),
        ("9-1D4-2", [3], "(9-1D4-2) ＞ 9-3[3]-2 ＞ 4", 4),
        ("(5-3)D(2*4)", [8, 1], "(2D8) ＞ 9[8,1] ＞ 9", 9),
        ("1D8+-5", [2], "(1D8-5) ＞ 2[2]-5 ＞ -3", -3),
        ("1D8--5", [2], "(1D8+5) ＞ 2[2]+5 ＞ 7", 7),
        ("1D8+-5*2", [2], "(1D8+-5*2) ＞ 2[2]+-5*2 ＞ -8", -8),
        ("-1D8", [2], "(-1D8) ＞ -2[2] ＞ -2", -2),
        ("--01D08", [2], "(1D8) ＞ 2", 2),
        ("1D8/3c", [7], "(1D8/3U) ＞ 7[7]/3U ＞ 3", 3),
        ("4D8KH2", [5, 8, 1, 3], "(4D8KH2) ＞ 13[1,3,5,8] ＞ 13", 13),
        ("2D8max", [5, 2], "(2D8KH1) ＞ 5[2,5] ＞ 5", 5),
        ("2DDL", [5, 2], "(2D6DL1) ＞ 5[2,5] ＞ 5", 5),
        ("1D66+1", [4, 2], "(1D66+1) ＞ 42[42]+1 ＞ 43", 43),
        ("D66", [5, 3], "(D66) ＞ 53", 53),
        ("D66N", [5, 3], "(D66N) ＞ 53", 53),
        ("D66A", [5, 3], "(D66A) ＞ 35", 35),
        ("D66S", [5, 3], "(D66S) ＞ 35", 35),
        ("D66D", [3, 5], "(D66D) ＞ 53", 53),
        ("C(120-35)", [], "c(120-35) ＞ 85", 85),
        ("c(2+3)*(4)", [], "c((2+3)*(4)) ＞ 20", 20),
        ("c9--2", [], "c(9--2) ＞ 11", 11),
        ("c9/2u", [], "c(9/2C) ＞ 5", 5),
    ],
)
def test_a_sum_shows_its_working_and_its_total(command, faces, text, total):
    result = roll(command, *faces)
    assert (result.text, result.total, result.success, result.failure) == (text, total, False, False)


@pytest.mark.parametrize(
    ("rounding", "positive", "negative"), [("", 2, -3), ("F", 2, -3), ("U", 3, -2), ("C", 3, -2), ("R", 3, -3)]
)
def test_a_half_is_rounded_as_its_letter_says(rounding, positive, negative):
    assert roll(f"1D6/2{rounding}", 5).total == positive
    assert roll(f"1D6/-2{rounding}", 5).total == negative


@pytest.mark.parametrize(
    ("rule", "total"),
    [("KH3", 14), ("KL3", 7), ("DH3", 1), ("DL3", 8), ("MIN", 1), ("KH0", 0), ("DH0", 15), ("KH9", 15), ("DH9", 0)],
)
def test_the_highest_or_lowest_dice_are_kept_or_dropped(rule, total):
    assert roll(f"4D8{rule}", 4, 8, 1, 2).total == total


@pytest.mark.parametrize(
    ("typed", "shown", "wins"),
    [
        (">=", ">=", {4, 5}),
        ("=>", ">=", {4, 5}),
        ("<=", "<=", {3, 4}),
        ("=<", "<=", {3, 4}),
        (">", ">", {5}),
        ("<", "<", {3}),
        ("==", "=", {4}),
        ("!=", "<>", {3, 5}),
    ],
)
def test_a_comparison_succeeds_or_fails(typed, shown, wins):
    for face in (3, 4, 5):
        result = roll(f"1D8{typed}2*2", face)
        assert result.text == f"(1D8{shown}4) ＞ {face} ＞ {'成功' if face in wins else '失敗'}"
        assert (result.success, result.failure) == (face in wins, face not in wins)


def test_a_target_left_open_gives_no_verdict():
    result = roll("1D8>=?", 6)
    assert (result.text, result.success, result.failure) == ("(1D8>=?) ＞ 6", False, False)


@pytest.mark.parametrize("sides", [1, 5, 65, 66, 67, 10_000])
def test_a_plain_die_is_one_die_even_with_66_sides(sides):
    dice = SameFace(sides)
    assert roll_command(plain_die(sides), dice).total == sides
    assert dice.sides == [sides]


@pytest.mark.parametrize("command", ["2D8/0", "2D8/(3-3)U", "C5/0R", "1D(4/0)", "1D8>=1/0"])
def test_division_by_zero_is_refused_before_any_die(command):
    assert refusal(command).code == "division_by_zero"


def test_a_divisor_that_is_rolled_as_zero_is_refused():
    assert refusal("8/(1D4-1)", SameFace(1)).code == "division_by_zero"


def test_a_negative_number_of_dice_cannot_be_kept():
    assert refusal("3D8KH(1-2)").code == "dice_filter_negative"
