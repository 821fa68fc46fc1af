from contextlib import suppress

import pytest
from hypothesis import example, given

from rules import Refusal
from rules.dice import roll_command, size_of_command, verdict_in
from rules.dice.grammar import Comparison
from tests.rules.dice.test_properties import SeededDice, near_commands, seeded


@pytest.mark.parametrize(
    ("command", "dice", "repeats"),
    [
        ("2D6+3D8>=7 見張り", 5, 1),
        ("Sx3 D66", 6, 3),
        ("2D6 + 3D8", 5, 1),
        ("x4 S2B6", 8, 4),
        ("choice2[北,南,東]", 2, 1),
        ("C(1+2)", 0, 1),
        ("5U6[6]", 6, 1),
        ("x2 3R6[>=4]", 12, 2),
        ("1R100[<>7]", 100, 1),
    ],
)
def test_a_command_is_measured_without_rolling_it(command, dice, repeats):
    size = size_of_command(command)
    assert (size.dice, size.repeats) == (dice, repeats)


@pytest.mark.parametrize("sign", ["<", "<=", "=", "<>", ">=", ">"])
def test_the_chance_of_a_comparison_is_its_share_of_the_faces(sign):
    for target in range(-1, 9):
        comparison = Comparison(sign, target)
        assert comparison.chance(6) == comparison.hits(range(1, 7)) / 6


@seeded
@given(near_commands)
@example("2D6>=2")
@example("S1D6>6 成功")
@example("x1 2D6>=2")
@example("choice 成功 成功")
@example("2B6>=1")
def test_a_rolls_text_tells_its_verdict(text):
    with suppress(Refusal):
        if result := roll_command(text, SeededDice()):
            verdict = verdict_in(result.text)
            assert (verdict is True, verdict is False) == (result.success, result.failure)
            assert size_of_command(text).repeats >= 1
