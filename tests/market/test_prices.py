import pytest

from rules.voyage import prices
from rules.voyage.house import HouseRules
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Category, Kind


def sale_price(price, *, category=Category.RICHES, purchasable=False, first_hand=True, die=Category.RICHES, **house):
    item = ItemSpec("品", Kind.TREASURE, price, purchasable=purchasable, category=category)
    return prices.sale_price(item, in_demand=die, first_hand=first_hand, house=HouseRules(**house))


@pytest.mark.parametrize(("price", "half"), [(0, 0), (1, 1), (5, 3), (9, 5), (20, 10), (21, 11)])
def test_a_purchasable_item_sells_and_is_repaired_for_half_rounded_up(price, half):
    assert sale_price(price, purchasable=True) == half
    assert prices.repair_cost(ItemSpec("船", Kind.SHIP, price)) == half


@pytest.mark.parametrize(
    ("price", "percent", "paid"),
    [(1, 150, 2), (3, 150, 5), (25, 150, 38), (30, 150, 45), (50, 110, 55), (999_999_999, 150, 1_499_999_999)],
)
def test_the_category_in_demand_sells_high_rounded_up(price, percent, paid):
    assert sale_price(price, premium_percent=percent) == paid


@pytest.mark.parametrize(
    "why", [{"die": Category.CROP}, {"die": None}, {"first_hand": False}, {"category": None, "die": None}]
)
def test_any_other_find_sells_at_its_list_price(why):
    assert sale_price(25, **why) == 25


def test_the_price_die_reads_as_the_book_prints_it():
    named = [prices.category_for(face).value for face in range(1, 10)]
    assert named == ["nature", "crop", "relic", "riches", "wonder", "oopart", "specialty", "legend", "cursed"]


def test_an_order_is_of_1_to_200_purchasable_items(refused):
    boat, pearl = ItemSpec("短艇", Kind.SHIP, 7), ItemSpec("黒真珠", Kind.TREASURE, 25, purchasable=False)
    assert prices.order_cost([(boat, 200)]) == 1400
    for code, order in (("too_many_items", (boat, 201)), ("bad_count", (boat, -1)), ("not_purchasable", (pearl, 1))):
        with refused(code):
            prices.order_cost([order])
