import pytest

from rules.voyage.items import ItemSpec
from rules.voyage.succession import Estate, Holding, Plan, names_of, settle, successor_problems
from rules.voyage.terms import Kind, Stat

BOAT = ItemSpec("短艇", Kind.SHIP, 7, crew=4)
CRUISER = ItemSpec("巡洋艦", Kind.SHIP, 261, crew=60)
GUN = ItemSpec("山砲", Kind.ARMAMENT, 27, crew=5)
SIGHT = ItemSpec("照準器", Kind.EQUIPMENT, 5)
SAILOR = ItemSpec("水兵", Kind.INDIVIDUAL, 4)
PEARL = ItemSpec("黒真珠", Kind.TREASURE, 25)
ALMANAC = ItemSpec("暦", Kind.WORLD_ITEM, 48)
CHART = ItemSpec("海図", Kind.CHART, 10)


def settled(*specs, give_up=(), repair=(), disabled=(), points=None, culture=7, unspent=3, assets=100, people=100):
    """Items are numbered from 1, in the order given."""
    holdings = tuple(Holding(number, spec, number in disabled) for number, spec in enumerate(specs, 1))
    estate = Estate({Stat.CULTURE: culture}, unspent, assets, people, holdings)
    return settle(estate, Plan(points or {}, frozenset(repair), frozenset(give_up)))


def codes(settlement):
    return [problem.code for problem in settlement.problems]


@pytest.mark.parametrize(("allocated", "unspent", "half"), [(10, 0, 5), (10, 1, 5), (7, 5, 6), (0, 1, 0), (0, 0, 0)])
def test_allocated_and_unspent_dsp_are_halved_together_rounding_down(allocated, unspent, half):
    assert settled(culture=allocated, unspent=unspent).unspent == half


def test_base_values_start_again_from_zero_and_the_rest_stays_unspent():
    settlement = settled(points={Stat.ARMS: 3, Stat.WIT: 1})
    assert settlement.base_values == {Stat.ARMS: 3, Stat.CULTURE: 0, Stat.WIT: 1, Stat.CRAFT: 0, Stat.INTEL: 0}
    assert (settlement.unspent, codes(settlement)) == (1, [])


@pytest.mark.parametrize(
    ("points", "problems"),
    [
        ({Stat.ARMS: 5}, []),
        ({Stat.ARMS: 6}, ["not_enough_dsp"]),
        ({Stat.ARMS: 6, Stat.WIT: -1}, ["bad_allocation"]),
        ({Stat.POWER: 1}, ["bad_allocation"]),
    ],
)
def test_only_the_half_can_be_allocated_and_only_to_base_values(points, problems):
    assert codes(settled(points=points)) == problems


def test_every_treasure_is_lost_while_assets_world_items_and_charts_stay():
    settlement = settled(PEARL, ALMANAC, CHART, PEARL)
    assert (names_of(settlement.lost), names_of(settlement.kept)) == (["黒真珠", "黒真珠"], ["暦", "海図"])
    assert (settlement.assets, settlement.value_lost, codes(settlement)) == (100, 50, [])


@pytest.mark.parametrize(("held", "due"), [(0, 0), (1, 0), (2, 1), (3, 1), (7, 3)])
def test_half_of_the_items_is_rounded_down(held, due):
    assert settled(*[BOAT] * held).share.due == due


@pytest.mark.parametrize(
    "kind",
    [
        Kind.ARMAMENT,
        Kind.VEHICLE,
        Kind.SHIP,
        Kind.WEAPON,
        Kind.EXTENSION,
        Kind.FLAGSHIP,
        Kind.EQUIPMENT,
        Kind.INDIVIDUAL,
    ],
)
def test_units_spare_flagships_equipment_and_individuals_are_all_halved(kind):
    assert codes(settled(*[ItemSpec("品", kind, 1)] * 2)) == ["not_half", "too_few_of_kind"]


@pytest.mark.parametrize(
    ("give_up", "problems"),
    [
        ({1, 3, 5}, []),
        ({1, 2, 3}, []),
        ({1, 3}, ["not_half"]),
        ({1, 3, 5, 6}, ["not_half"]),
        ({3, 4, 6}, ["too_few_of_kind"]),
    ],
)
def test_exactly_half_goes_in_all_and_at_least_half_of_each_kind(give_up, problems):
    assert codes(settled(BOAT, CRUISER, SIGHT, SIGHT, GUN, SAILOR, give_up=give_up)) == problems


def test_the_value_given_up_is_shown_against_the_value_at_stake():
    settlement = settled(BOAT, CRUISER, PEARL, CHART, give_up={1})
    assert (settlement.value_given_up, settlement.value_at_stake, settlement.value_lost) == (7, 268, 32)


@pytest.mark.parametrize(("give_up", "problem"), [(3, "not_halved"), (4, "not_halved"), (9, "not_owned")])
def test_a_treasure_a_chart_or_a_strangers_item_does_not_pay_the_half(give_up, problem):
    assert codes(settled(BOAT, GUN, PEARL, CHART, give_up={give_up})) == [problem, "not_half"]


@pytest.mark.parametrize(("people", "scrapped"), [(60, []), (59, ["巡洋艦"]), (4, ["巡洋艦", "山砲"])])
def test_each_kept_unit_is_judged_alone_against_all_the_people(people, scrapped):
    assert names_of(settled(CRUISER, GUN, SIGHT, give_up={3}, people=people).unmanned) == scrapped


def test_a_unit_that_is_given_up_is_not_lost_again_for_want_of_a_crew():
    settlement = settled(CRUISER, BOAT, give_up={1}, people=10)
    assert (names_of(settlement.lost), settlement.value_lost) == (["巡洋艦"], 261)


def test_an_unrepaired_wreck_is_scrapped_and_neither_counts_nor_pays():
    settlement = settled(BOAT, BOAT, disabled={1})
    assert (names_of(settlement.wrecks), settlement.share.due, codes(settlement)) == (["短艇"], 0, [])
    assert codes(settled(BOAT, BOAT, BOAT, disabled={1}, give_up={1}))[0] == "wreck_given_up"


@pytest.mark.parametrize(("assets", "left", "problems"), [(131, 0, []), (130, -1, ["not_enough_assets"])])
def test_a_repair_costs_half_the_price_rounded_up_and_there_is_no_debt(assets, left, problems):
    settlement = settled(CRUISER, disabled={1}, repair={1}, assets=assets)
    assert (settlement.assets, codes(settlement)) == (left, problems)


def test_a_repair_that_is_lost_anyway_is_pointed_out():
    assert names_of(settled(CRUISER, disabled={1}, repair={1}, people=59).repaired_in_vain) == ["巡洋艦"]


def test_a_sound_unit_cannot_be_repaired():
    assert codes(settled(BOAT, repair={1})) == ["not_disabled"]


@pytest.mark.parametrize(("name", "count"), [("二代目", 0), ("", 1), ("　", 1), ("あ" * 1000, 1)])
def test_the_successor_needs_a_name(name, count):
    assert len(list(successor_problems(name, ""))) == count
