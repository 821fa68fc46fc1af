import math
import random
from contextlib import suppress
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal, limits
from rules.dice import roll_command
from tests.rules.dice.rolling import roll

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


class SeededDice:
    def __init__(self):
        self.random = random.Random(7)
        self.faces = []

    def roll(self, sides):
        assert 1 <= sides <= limits.DIE_SIDES
        self.faces.append(self.random.randint(1, sides))
        return self.faces[-1]


PIECES = [*"0126DBRUCFS+-*/()[]<>=!?@, ×≧２［、\x00", "66", "200", "9" * 10, "KH", "DL", "MAX", "TZ", "x3 ", "choice"]
OPENINGS = ["", "2D6", "2B6", "2R6", "2U6", "2U6[5]", "C", "x2 ", "choice[", "choice2 "]
near_commands = st.builds(
    lambda opening, pieces: opening + "".join(pieces),
    st.sampled_from(OPENINGS),
    st.lists(st.sampled_from(PIECES), max_size=8),
)


@settings(seeded, max_examples=1000)
@given(near_commands | st.text())
def test_any_text_is_refused_ignored_or_rolled_so_that_its_faces_replay_it(text):
    dice = SeededDice()
    with suppress(Refusal):
        result = roll_command(text, dice)
        assert roll(text, *dice.faces) == result
        assert result or not dice.faces
    assert len(dice.faces) <= limits.DICE_PER_COMMAND


def outcome(text):
    try:
        return roll_command(text, SeededDice())
    except Refusal as refusal:
        return refusal.message


@seeded
@given(
    st.integers(0, 3) | st.integers(199, 201),
    st.sampled_from([0, 1, 6, 66, 10_000, 10_001]),
    st.sampled_from(["", "+0", "+3", "-3", "+03", "-999999999", "+1000000000"]),
)
def test_the_shortcut_for_simple_sums_agrees_with_the_full_grammar(count, sides, modifier):
    text = f"{count}d{sides}{modifier}"
    assert outcome(text) == outcome(f"{text} with a comment")


# Each strategy below gives a command's text, its faces, and the value worked out from the tree, not from the text.
@st.composite
def dice_terms(draw):
    sides = draw(st.integers(1, 20))
    faces = draw(st.lists(st.integers(1, sides), min_size=1, max_size=5))
    rule, how_many = draw(st.sampled_from(["", "KH", "KL", "DH", "DL"])), draw(st.integers(0, 6))
    if not rule:
        return f"{len(faces)}D{sides}", faces, sum(faces)
    picked = sum(sorted(faces, reverse=rule[1] == "H")[:how_many])
    return f"{len(faces)}D{sides}{rule}{how_many}", faces, picked if rule[0] == "K" else sum(faces) - picked


def half_away_from_zero(number):
    return int(number + Fraction(1 if number > 0 else -1, 2))


ROUNDINGS = {"": math.floor, "F": math.floor, "U": math.ceil, "C": math.ceil, "R": half_away_from_zero}


@st.composite
def products(draw, factors):
    text, faces, value = draw(factors)
    for right_text, right_faces, right in draw(st.lists(factors, max_size=2)):
        if right and (draw(st.booleans()) or abs(value * right) > 10**6):
            letter = draw(st.sampled_from(list(ROUNDINGS)))
            text, value = f"{text}/{right_text}{letter}", ROUNDINGS[letter](Fraction(value, right))
        else:
            text, value = f"{text}*{right_text}", value * right
        faces = faces + right_faces
    return text, faces, value


@st.composite
def sums(draw, factors):
    text, faces, value = draw(products(factors))
    for right_text, right_faces, right in draw(st.lists(products(factors), max_size=2)):
        sign, factor = draw(st.sampled_from([("+", 1), ("-", -1)]))
        text, faces, value = text + sign + right_text, faces + right_faces, value + factor * right
    return text, faces, value


simple = dice_terms() | st.integers(-30, 30).map(lambda number: (str(number), [], number))
negated_groups = sums(simple).map(lambda inner: (f"-({inner[0]})", inner[1], -inner[2]))


@seeded
@given(sums(simple | negated_groups).filter(lambda case: case[1]), st.integers(-20, 40))
def test_totals_and_verdicts_agree_with_exact_arithmetic(case, target):
    text, faces, value = case
    result = roll(f"{text}>={target}", *faces)
    assert (result.total, result.success, result.failure) == (value, value >= target, value < target)


@seeded
@given(st.integers(1, 20), st.integers(2, 12), st.integers(2, 12))
def test_a_reroll_earns_one_die_for_each_hit(count, sides, threshold):
    dice = SeededDice()
    result = roll_command(f"{count}R{sides}>={threshold}", dice)
    hits = sum(face >= threshold for face in dice.faces)
    assert len(dice.faces) == count + hits
    assert result.text.endswith(f"成功数{hits}")


@seeded
@given(st.integers(1, 20), st.integers(2, 12), st.integers(2, 12), st.integers(-9, 9))
def test_exploding_dice_add_up_every_face(count, sides, threshold, modifier):
    dice = SeededDice()
    assert roll_command(f"{count}U{sides}[{threshold}]{modifier:+}", dice).total == sum(dice.faces) + modifier
    assert sum(face < threshold for face in dice.faces) == count
