import pytest

from rules.voyage.checks import FORMULAS
from rules.voyage.odds import HIGHEST_TARGET, Risk, risk_of, success_chance, suggested_targets
from rules.voyage.offers import OfferTemplate, Tier, checked_tiers, tiers_for
from rules.voyage.terms import Check


def scaled(targets, then, now):
    return tiers_for(OfferTemplate(FORMULAS[Check.STANDARD], then, tuple(map(Tier, targets))), now)


@pytest.mark.parametrize(
    ("now", "targets"), [(10, [10, 13, 17]), (20, [20, 26, 34]), (200, [200, 260, 340]), (3, [3, 4, 5])]
)
def test_targets_keep_their_ratio_to_the_fleets_value(now, targets):
    assert [tier.target for tier in scaled([10, 13, 17], 10, now)] == targets


@pytest.mark.parametrize("then", [-3, 0, 1, 7, 200])
@pytest.mark.parametrize("now", [-3, 0, 1, 7, 200, HIGHEST_TARGET, 10**8])
def test_scaled_targets_can_always_be_offered_and_keep_their_order(then, now):
    tiers = scaled([1, 2, 8, 9, 300, HIGHEST_TARGET], then, now)
    assert checked_tiers(tiers) == tiers


def test_the_suggested_tiers_are_safe_even_and_a_long_shot():
    for value in range(5, 300):
        assert [risk_of(success_chance(value, target)) for target in suggested_targets(value)] == list(Risk), value
