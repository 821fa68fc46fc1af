from dataclasses import replace
from itertools import permutations

import pytest

from fleet.starter import starter_catalog
from rules.voyage.items import ItemSpec
from rules.voyage.terms import BASE_VALUES, CARRY_RIDERS, UNITS, Category, Check, Kind, Stat

JAPANESE = starter_catalog("ja")
ENGLISH = starter_catalog("en")
ON_SALE = [spec for spec in ENGLISH if spec.purchasable]


def numbers(spec):
    return replace(spec, name="", description="")


def test_both_languages_have_the_same_numbers():
    assert [numbers(spec) for spec in JAPANESE] == [numbers(spec) for spec in ENGLISH]


@pytest.mark.parametrize(("language", "first"), [("ja-JP", "伝馬船"), ("en-gb", "Skiff"), ("fr", "Skiff")])
def test_the_language_is_japanese_or_else_english(language, first):
    assert starter_catalog(language)[0].name == first


def test_every_item_is_described_in_its_own_language():
    assert all(spec.description and (spec.name + spec.description).isascii() for spec in ENGLISH)
    assert all(spec.description.endswith("。") and not spec.name.isascii() for spec in JAPANESE)


def test_there_are_56_items_on_sale_and_26_finds():
    assert (len(ON_SALE), len(ENGLISH) - len(ON_SALE)) == (56, 26)


def test_every_kind_appears_and_every_category_has_a_treasure():
    assert {spec.kind for spec in ENGLISH} == set(Kind)
    assert {spec.category for spec in ENGLISH if spec.kind is Kind.TREASURE} == set(Category)


def test_flagships_treasures_and_world_items_are_only_found():
    assert not {spec.kind for spec in ON_SALE} & {Kind.FLAGSHIP, Kind.TREASURE, Kind.WORLD_ITEM}


def test_units_and_only_units_need_a_crew():
    assert all((spec.crew > 0) == (spec.kind in UNITS) for spec in ENGLISH)


def test_every_check_has_equipment_of_its_own():
    assert {spec.only_for for spec in ON_SALE} == {None, *Check}


def test_charts_shift_both_ways_and_reach_the_rows_that_dice_cannot():
    charts = [spec for spec in ENGLISH if spec.kind is Kind.CHART]
    assert {chart.chart_shift for chart in charts} == {-2, -1, 0, 1, 2}
    assert {chart.chart_place for chart in charts} == {None, 1, 13}
    assert [chart.name for chart in charts if chart.reusable] == ["Living chart"]


@pytest.mark.parametrize("stat", Stat)
def test_the_poorest_new_fleet_has_several_ways_to_raise_each_value(stat):
    assert sum(spec.bonus(stat) > 0 and spec.price <= 30 and spec.crew <= 6 for spec in ON_SALE) >= 3


def test_a_point_outside_combat_never_costs_less_than_seven():
    for spec in ON_SALE:
        points = sum(spec.bonus(stat) for stat in BASE_VALUES if stat is not Stat.ARMS)
        assert spec.only_for or spec.price >= 7 * points, spec.name


def test_nothing_on_sale_is_beaten_in_every_way_by_another_item():
    def role(spec):
        return ("unit" if spec.kind in UNITS else spec.kind, spec.chart_shift, spec.chart_place)

    def merits(spec):
        bonuses = [spec.bonus(stat) if spec.only_for in (None, check) else 0 for stat in Stat for check in Check]
        return [-spec.price, -spec.crew, spec.slots, spec.kind in CARRY_RIDERS, *bonuses]

    beaten = [
        (worse.name, better.name)
        for worse, better in permutations(ON_SALE, 2)
        if role(worse) == role(better) and all(a <= b for a, b in zip(merits(worse), merits(better), strict=True))
    ]
    assert beaten == []


@pytest.mark.parametrize(
    ("japanese", "spec"),
    [
        ("砲艇", ItemSpec("Gunboat", Kind.SHIP, 21, crew=4, slots=1, power=6)),
        ("測量艇", ItemSpec("Survey boat", Kind.SHIP, 18, crew=2, slots=1, wit=1, intel=1)),
        ("短艇", ItemSpec("Cutter", Kind.SHIP, 7, crew=4, slots=1, power=1)),
        ("照準器", ItemSpec("Gunsight", Kind.EQUIPMENT, 5, power=2)),
        ("水兵", ItemSpec("Sailor", Kind.INDIVIDUAL, 4, slots=1, power=1)),
        ("博物学者", ItemSpec("Naturalist", Kind.INDIVIDUAL, 15, slots=1, culture=2)),
        ("小銃", ItemSpec("Rifle", Kind.EQUIPMENT, 2, power=1)),
        ("古い海図", ItemSpec("Old chart", Kind.CHART, 10, chart_shift=2)),
        ("星読みの羅針盤", ItemSpec("Stargazer's compass", Kind.TREASURE, 30, False, wit=1, category=Category.RELIC)),
        ("黒真珠", ItemSpec("Black pearl", Kind.TREASURE, 25, False, category=Category.RICHES)),
    ],
)
def test_the_items_that_the_demo_and_docs_use_keep_their_numbers(japanese, spec):
    english = {ja.name: en for ja, en in zip(JAPANESE, ENGLISH, strict=True)}
    assert replace(english[japanese], description="") == spec
