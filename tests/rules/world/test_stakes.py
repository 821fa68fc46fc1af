"""Suggested tiers, and the deal that a player's words propose."""

import pytest

from rules.voyage.formation import Slot
from rules.voyage.offers import checked_tiers
from rules.world import stakes
from rules.world.effects import Cost, Effect, EffectKind, Owned, Refit
from rules.world.places import DANGERS
from rules.world.projects import Project
from tests.rules.world.things import CATALOG, CHART, GOGGLES, GUNBOAT, PEARL, SIGHT

TARGETS = (7, 10, 13)
HELD = [Slot(1, PEARL), Slot(2, GUNBOAT), Slot(3, CHART, number=1), Slot(4, CHART, number=2)]


def sale(price, *item_ids):
    sold = tuple(Owned(slot.label, slot.item_id) for slot in HELD if slot.item_id in item_ids)
    return Effect(EffectKind.DEAL, amount=price, cost=Cost(items=sold))


def purchase(price, *specs):
    return Effect(EffectKind.DEAL, specs=specs, cost=Cost(assets=price))


@pytest.mark.parametrize(
    ("text", "deal"),
    [
        ("黒真珠を８０で売る", sale(80, 1)),
        ("黒真珠80で売りたい", sale(80, 1)),
        ("黒真珠を売却", sale(25, 1)),
        ("黒真珠を1,200で買い取ってもらう", sale(1200, 1)),
        ("黒真珠を80で買ってくれないか", sale(80, 1)),
        ("砲艇で港へ行き、黒真珠を80で売る", sale(80, 1)),
        ("黒真珠を80で売る。相場は25だが", sale(80, 1)),
        ("黒真珠を売る（2D6）", sale(25, 1)),
        ("黒真珠を売って砲艇を買う", sale(25, 1)),
        ("Sell the old chart 2 for 15 and buy a 砲艇 for 9", sale(15, 4)),
        ("Sell two old charts at 12 each", sale(24, 3, 4)),
        ("照準器を2個買う", purchase(10, SIGHT, SIGHT)),
        ("照準器を3個、1個4で買う", purchase(12, SIGHT, SIGHT, SIGHT)),
        ("黒真珠を20で売ってもらう", purchase(20, PEARL)),
        ("黒真珠を譲ってほしい", purchase(25, PEARL)),
        ("黒真珠は売らない", None),
        ("黒真珠は売りません", None),
        ("照準器は買いません", None),
        ("I won't sell the old chart", None),
        ("砲艇で売店を探す", None),
        ("照準器を売る", None),
        ("砲艇を9999隻買う", None),
    ],
)
def test_the_deal_that_a_declaration_proposes(text, deal):
    assert stakes.proposed_deal(text, HELD, CATALOG.specs) == deal


@pytest.mark.parametrize(
    ("deal", "prices"),
    [
        (sale(80, 1), [80, 88, 100]),
        (sale(4, 1), [4, 5, 6]),
        (purchase(80, SIGHT), [80, 72, 60]),
        (purchase(4, SIGHT), [4, 3, 2]),
        (purchase(1, SIGHT), [1, 1, 1]),
    ],
)
def test_a_higher_tier_strikes_a_better_price_and_its_hint_says_so(deal, prices):
    tiers = stakes.deal_tiers(TARGETS, 1, deal)
    struck = [tier.success.effects[0] for tier in tiers]
    assert [each.amount or each.cost.assets for each in struck] == prices
    assert all(str(price) in tier.hint for price, tier in zip(prices, tiers, strict=True))


@pytest.mark.parametrize("risks_lives", [False, True])
def test_pay_rises_with_the_tier_and_with_the_danger_and_failure_always_costs(risks_lives):
    offers = [checked_tiers(stakes.ordinary_tiers(TARGETS, danger, risks_lives=risks_lives)) for danger in DANGERS]
    pay = [[tier.success.assets for tier in tiers] for tiers in offers]

    for amounts in (*pay, *zip(*pay, strict=True)):
        assert list(amounts) == sorted(set(amounts))
    for tiers in offers:
        assert all(tier.failure.assets < 0 or tier.failure.damage for tier in tiers)
        assert [bool(tier.failure.damage) for tier in tiers] == [False, risks_lives, risks_lives]


def test_every_tier_of_research_identifies_the_find():
    tiers = stakes.research_tiers(TARGETS, 2, Owned("円盤", 9))
    assert {tier.success.effects for tier in tiers} == {(Effect(EffectKind.IDENTIFY, "円盤", item_id=9),)}
    assert [(tier.success.assets, tier.failure.assets) for tier in tiers] == [(0, -4), (6, -8), (16, -12)]


@pytest.mark.parametrize(("spec", "best"), [(GUNBOAT, Refit(power=9)), (GOGGLES, Refit(intel=3))])
def test_a_refit_improves_what_the_item_is_best_at_for_a_rising_cost(spec, best):
    tiers = stakes.refit_tiers(TARGETS, Slot(1, spec))
    assert tiers[-1].success.effects[0].refit == best
    assert [tier.cost.assets for tier in tiers] == [6, 12, 18]


@pytest.mark.parametrize(("cost", "lost"), [(Cost(assets=5), 0), (Cost(), -2)])
def test_a_try_at_a_project_has_its_cost_or_else_a_loss_on_failure(cost, lost):
    tiers = stakes.project_tiers(TARGETS, Project(4, cost=cost), Effect(EffectKind.PROGRESS, "新型砲"))
    assert [tier.success.effects[0].amount for tier in tiers] == [1, 2, 3]
    assert (tiers[0].cost, tiers[0].failure.assets) == (cost, lost)
