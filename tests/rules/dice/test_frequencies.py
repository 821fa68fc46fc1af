import pytest

from rules.dice.fair import chi_squared_tail, tally


@pytest.mark.parametrize(
    ("value", "freedom", "tail"),
    [
        (3.841, 1, 0.05),
        (5.991, 2, 0.05),
        (11.070, 5, 0.05),
        (15.086, 5, 0.01),
        (15.507, 8, 0.05),
        (0, 9, 1),
        (1e7, 9, 0),
    ],
)
def test_the_tail_matches_the_printed_tables(value, freedom, tail):
    assert chi_squared_tail(value, freedom) == pytest.approx(tail, abs=1e-4)


def test_few_rolls_are_not_judged_however_they_fell():
    assert (tally(6, {1: 29}).chance, tally(6, {1: 29}).is_unusual, tally(6, {1: 30}).is_unusual) == (None, False, True)


def test_ordinary_unevenness_is_within_chance():
    rolled = tally(6, dict(enumerate([5, 8, 9, 8, 10, 20], 1)))
    assert (rolled.times_in_100, rolled.is_unusual) == (2, False)


def test_a_large_dies_faces_are_grouped_with_their_exact_share():
    bars = tally(15, dict.fromkeys(range(1, 16), 4)).bars
    assert [face for bar in bars for face in bar.faces] == list(range(1, 16))
    assert [bar.expected for bar in bars] == pytest.approx([bar.count for bar in bars])
