import pytest

from rules.dice import roll_command
from tests.rules.dice.rolling import SameFace, refusal

LIMITS = [
    ("200D8", "201D8", "dice_count_out_of_range", 200),
    ("1D8", "0D8", "dice_count_out_of_range", 200),
    ("200B8", "1B8+201B8", "dice_count_out_of_range", 200),
    ("200TY8", "201TY8", "dice_count_out_of_range", 200),
    ("1D10000", "1D(10000+1)", "dice_sides_out_of_range", 10_000),
    ("1U1[2]", "1U0[2]", "dice_sides_out_of_range", 10_000),
    ("1TZ20", "1TZ21", "tally_sides_out_of_range", 20),
    ("200D8+" * 50 + "1", "200D8+" * 50 + "1D8", "too_many_dice", 10_000),
    ("x50 200B8", "x51 200B8", "too_many_dice", 10_000),
    ("x25 200D66", "x26 200D66", "too_many_dice", 10_000),
    ("(" * 32 + "1D8" + ")" * 32, "(" * 33 + "1D8" + ")" * 33, "dice_nested_too_deep", 32),
    ("(1)+" * 40 + "1D8", "C" + "(" * 19_000, "dice_nested_too_deep", 32),
    ("1D8+999999999", "1D8+1000000000", "dice_number_too_large", 999_999_999),
    ("1D8+" + "0" * 9_000, "1D8+" + "9" * 9_000, "dice_number_too_large", 999_999_999),
    ("C999999999*1000000", "C" + "999999999*" * 1_900 + "9", "dice_result_too_large", 999_999_999_999_999),
    ("x100 1D8", "x101 1D8", "repeats_out_of_range", 100),
    ("x1 1D8", "x0 1D8", "repeats_out_of_range", 100),
    ("x100 C1" + "+1" * 499, "x100 C1" + "+1" * 500, "repeat_too_long", 100_000),
    ("choice[1-100]", "choice[1-999999999]", "too_many_choices", 100),
    ("choice" + " a" * 100, "choice" + " a" * 101, "too_many_choices", 100),
    ("1D10" + "+1" * 9_998, "1D100" + "+1" * 9_998, "dice_command_too_long", 20_000),
    ("-" * 19_997 + "1D8", "-" * 19_998 + "1D8", "dice_command_too_long", 20_000),
]


@pytest.mark.parametrize(("within", "past", "code", "limit"), LIMITS, ids=[case[2] for case in LIMITS])
def test_a_command_past_a_limit_is_refused_by_name_before_any_die(within, past, code, limit):
    assert roll_command(within, SameFace()) is not None
    refused = refusal(past)
    assert refused.code == code
    assert str(limit) in refused.message


@pytest.mark.parametrize("command", ["1U8[8]", "200R8>=8", "x100 1R8[8]"])
def test_rerolls_stop_at_the_limit_of_dice(command):
    dice = SameFace(8)
    assert refusal(command, dice).code == "too_many_dice"
    assert len(dice.sides) == 10_000


def test_a_product_of_faces_cannot_grow_without_bound():
    dice = SameFace(10_000)
    assert refusal("*".join(["1D10000"] * 2_000), dice).code == "dice_result_too_large"
    assert len(dice.sides) == 4
