"""The units of an NPC fleet and the rows of a random table, as they are typed."""

import pytest

from rules.voyage.terms import Kind
from rules.world.effects import Effect, EffectKind
from rules.world.npc_fleets import NpcFleet, NpcUnit, checked_npc_fleet, read_units, with_hulls
from rules.world.random_tables import RandomTable, TableRow, checked_table, read_rows
from tests.rules.world.things import CATALOG, GUN, GUNBOAT, SIGHT, SLOOP, find

PAYS = (Effect(EffectKind.ASSETS, amount=5),)


@pytest.mark.parametrize(
    "typed",
    [
        '砲艇：照準器\n砲艇：照準器\nSloop Mk:2: 6" gun',
        '\ufeff砲艇×２ ： 照準器\r\n\r\n\u200b\r\n　Sloop Mk:2：6" gun　',
        '砲艇 2隻:照準器\nSloop Mk:2:6" gun\n',
    ],
)
def test_a_line_is_a_kind_of_unit_with_what_each_carries(typed):
    assert read_units(typed, CATALOG) == (*[NpcUnit(GUNBOAT, (SIGHT,))] * 2, NpcUnit(SLOOP, (GUN,)))


def test_the_colon_of_a_number_does_not_begin_the_load():
    ship = find("海賊船", 30, Kind.SHIP, slots=1)
    assert read_units("海賊船 船舶 価格:30 装：1：照準器", CATALOG) == (NpcUnit(ship, (SIGHT,)),)


def test_a_class_of_flagship_is_a_unit():
    assert read_units("乙級", with_hulls(CATALOG))[0].spec.power == 180


@pytest.mark.parametrize(
    ("typed", "code", "named"),
    [
        ("砲艇\n：照準器", "bad_npc_fleet", "：照準器"),
        ("砲艇\n砲挺×2", "unknown_item", "砲挺×2"),
        ("砲艇×13", "bad_npc_fleet", "12"),
        ("照準器", "bad_npc_fleet", "照準器"),
        ("砲艇：照準器×2", "bad_npc_fleet", "砲艇"),
        ("砲艇" + "：" * 2000, "line_too_long", "2000"),
    ],
    ids=range(6),
)
def test_units_that_make_no_fleet_are_refused(refused, typed, code, named):
    with refused(code) as caught:
        checked_npc_fleet(NpcFleet(read_units(typed, CATALOG)))
    assert named in caught.value.message


@pytest.mark.parametrize(
    "typed",
    [
        *(f"1{dash}3 海藻\n4 樽\n＋資産 5" for dash in "-ー–~〜～"),
        *(f"1-3{gap}海藻\n4{gap}樽\n＋資産 5" for gap in ("　", "\t", ". ", "．", "：", "、", ",", ";", "|", ") ")),
        "\ufeff１－３海藻\r\n\r\n④樽\r\n\r\n＋資産 5\r\n",
        "(1-3)\n海藻\n【4】\n樽\n＋資産 5",
    ],
)
def test_a_row_begins_with_its_numbers(typed):
    assert read_rows(typed, CATALOG) == (TableRow(1, 3, "海藻"), TableRow(4, 4, "樽", PAYS))


def test_without_numbers_each_line_of_prose_is_a_row():
    rows = read_rows("- 海藻\n\u200b\n- 樽\n＋資産 5\n3隻の船", CATALOG)
    assert rows == (TableRow(1, 1, "- 海藻"), TableRow(2, 2, "- 樽", PAYS), TableRow(3, 3, "3隻の船"))


def test_a_row_keeps_its_paragraphs_and_an_escaped_number():
    assert read_rows("1 Sails!\n\n\\100 of them.", CATALOG) == (TableRow(1, 1, "Sails!\n\n100 of them."),)


@pytest.mark.parametrize(
    ("typed", "dice", "named"),
    [
        ("出目\t結果\n1\t海藻\n2\t樽", "", "出目"),
        ("1 海藻\n3 樽", "", "2"),
        ("1-3 海藻\n3-4 樽", "", "3"),
        ("2-11 海藻", "2D6", "12"),
        ("1-7 海藻", "1D6", "7"),
        ("0 海藻", "", "0"),
        ("1-6 海藻", "1D6+1", "2D6"),
        ("1-6 海藻", "サイコロ", "2D6"),
        ("海藻\n" * 101, "", "100"),
    ],
    ids=range(9),
)
def test_a_table_needs_one_row_for_each_total(refused, typed, dice, named):
    with refused("bad_table") as caught:
        checked_table(RandomTable(read_rows(typed, CATALOG), dice))
    assert named in caught.value.message


def test_a_row_has_no_cost(refused):
    with refused("cost_not_possible"):
        read_rows("1 関所だ。\n＋費用 5", CATALOG)


def test_a_total_leads_to_its_row_in_whatever_order_they_were_typed():
    table = checked_table(RandomTable(read_rows("8-12 樽\n2-7 海藻", CATALOG), "２ｄ６"))
    assert (table.command, [table.row_for(total).text for total in (7, 8)]) == ("2D6", ["海藻", "樽"])
