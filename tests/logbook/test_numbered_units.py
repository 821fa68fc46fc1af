"""Two items of one name are told apart by a number, which they keep."""

import pytest

from fleet import corrections, rulings
from logbook import damage, homecoming
from logbook.declarations import read_entry
from market import market, shop
from tests.api.client import Api
from tests.pages.reading import open_page

# The sight and the sailor are on the second boat.
PAIR = "１【短艇】\n２【砲艇 2】\n　Ｌ装【照準器】\n　Ｌ個【水兵】\n３【砲艇 1】\n"
LOADED = "砲艇 2 (照準器, 水兵)"


@pytest.fixture
def player(player):
    player.found(order={"砲艇": 2, "短艇": 1, "照準器": 1, "水兵": 1})
    return player


def words(page):
    return " ".join(page.root.text.split())


def voyage_page(person, voyage):
    return words(open_page(person.client, voyage.get_absolute_url()))


def labels(person, name="砲艇"):
    return [item.label for item in person.fleet.items.filter(name=name)]


def test_an_item_is_numbered_once_the_fleet_has_another_of_its_name(world, player):
    assert (labels(player), labels(player, "短艇")) == (["砲艇 1", "砲艇 2"], ["短艇"])
    shop.buy_from_catalog(player.call, player.fleet, [(world.entry("短艇"), 1)])
    assert labels(player, "短艇") == ["短艇 1", "短艇 2"]


def test_a_unit_keeps_its_number_when_its_namesake_is_sold_and_another_is_bought(world, player):
    player.sail(PAIR)
    player.reach_market()
    second = player.item("砲艇", 1)
    assert market.sell_items(player.call, player.fleet, [player.item("砲艇")]).data["items"] == ["砲艇 1"]
    assert labels(player) == ["砲艇 2"]
    shop.buy_from_catalog(player.call, player.fleet, [(world.entry("砲艇"), 2)])
    assert (labels(player), player.item("砲艇")) == (["砲艇 2", "砲艇 1", "砲艇 3"], second)


def test_a_unit_that_a_void_brings_back_shares_no_number(world, master, player):
    taken = corrections.adjust_fleet(master.call, player.fleet, "没収", take=[player.item("砲艇")])
    shop.buy_from_catalog(player.call, player.fleet, [(world.entry("砲艇"), 1)])
    rulings.void_ruling(master.call, taken, "誤り")
    assert (labels(player), world.mismatches()) == (["砲艇 3", "砲艇 2", "砲艇 1"], [])


def test_voiding_the_gift_of_a_namesake_takes_the_number_away_again(world, master, player):
    gift = corrections.adjust_fleet(master.call, player.fleet, "贈り物", give=[world.entry("短艇").spec])
    rulings.void_ruling(master.call, gift, "誤り")
    assert labels(player, "短艇") == ["短艇"]


def test_a_unit_keeps_its_number_when_its_figures_are_corrected(master, player):
    corrections.adjust_fleet(master.call, player.fleet, "没収", take=[player.item("砲艇")])
    corrections.restate_item(master.call, player.item("砲艇"), player.item("砲艇").spec, "訂正")
    assert labels(player) == ["砲艇 2"]


@pytest.mark.parametrize("name", ["砲艇 2", "砲艇２", "砲艇　２", "砲艇#2", "砲艇②", "砲艇2号", "砲艇2番艦"])
def test_the_template_takes_a_number_even_after_a_line_without_one(player, name):
    slots = player.sail(f"１【砲艇】\n２【{name}】\n　Ｌ装【照準器】\n").formation.slots
    assert slots.get(item__name="照準器").parent_item == player.item("砲艇", 1)


def test_a_line_without_a_number_leaves_the_unit_that_a_later_line_names(player):
    slots = player.sail("１【砲艇】\n　Ｌ装【照準器】\n２【砲艇 1】\n").formation.slots
    assert slots.get(item__name="照準器").parent_item == player.item("砲艇", 1)


@pytest.mark.parametrize(
    ("template", "code"),
    [("１【砲艇 3】", "unknown_item"), ("１【砲艇 1】\n２【砲艇 1】", "too_few"), ("１【砲艇 1】×２", "too_few")],
)
def test_the_template_guesses_no_number(player, refused, template, code):
    with refused("illegal_formation") as caught:
        player.sail(f"{template}\n")
    assert [problem.code for problem in caught.value.problems] == [code]


def test_the_casualty_report_and_its_card_show_numbers_and_loads(player):
    voyage = player.sail(PAIR)
    player.is_told(damage="1")
    form = next(
        form for form in open_page(player.client, voyage.get_absolute_url()).root.all("form") if "aboard" in form.text
    )
    assert [next(row.all("b")).text for row in form.all("li")] == ["短艇", LOADED, "砲艇 1"]
    event = damage.file_casualties(player.call, player.voyage, voyage.damages.get(), {player.item("砲艇", 1).pk: 1})
    assert (event.data["units"][0]["name"], f"{LOADED} Disabled" in voyage_page(player, voyage)) == ("砲艇 2", True)


def test_the_offer_the_ruling_page_and_the_leave_out_list_show_them(master, player):
    voyage = player.sail(PAIR)
    assert LOADED in words(open_page(master.client, f"/actions/{player.actions[0].pk}/"))
    player.is_offered(10)
    assert f"this check 短艇 {LOADED} 砲艇 1" in voyage_page(player, voyage)


def test_the_market_the_repairs_the_sheet_and_a_trade_show_them(master, player, rival):
    voyage = player.sail(PAIR)
    player.is_told(damage="1", hit_id=player.item("砲艇", 1).pk)
    player.reach_market()
    fleet = player.fleet
    market = words(open_page(player.client, f"/fleets/{fleet.pk}/market/"))
    assert (f"{LOADED} 11" in market, "砲艇 1" in market) == (True, True)
    assert all(name in words(open_page(player.client, fleet.get_absolute_url())) for name in ("砲艇 1", LOADED))
    assert "砲艇 1" in words(open_page(player.client, f"/fleets/{fleet.pk}/trades/with/{rival.found().pk}/"))
    homecoming.send_report(player.call, player.voyage)
    homecoming.give_result(master.call, player.voyage, dsp=0)
    assert f"voyage closes. {LOADED}" in voyage_page(player, voyage)
    assert homecoming.repair_units(player.call, player.voyage, []).data["scrapped"] == ["砲艇 2"]


def test_the_api_gives_each_item_its_label(player):
    api, fleet = Api(player, "play"), player.fleet
    expected = [item.label for item in fleet.items.all()]
    assert [item["label"] for item in api.get(f"fleets/{fleet.pk}/formation-options")["items"]] == expected
    assert [item["label"] for item in api.get(f"fleets/{fleet.pk}/sheet")["holdings"]] == expected
    assert api.get(f"items/{player.item('砲艇', 1).pk}")["label"] == "砲艇 2"


def notes_on(person, text):
    return [note.message for note in read_entry(person.voyage, text).notes]


def test_a_declaration_that_names_a_unit_left_in_port_gets_a_note(player):
    player.sail("１【砲艇 1】\n")
    assert notes_on(player, "【砲艇 1で探索する】【砲艇で探索する】") == []
    assert notes_on(player, "【砲艇 2と短艇で探索する】") == [
        "砲艇 2は編成に入っていません。",
        "短艇は編成に入っていません。",
    ]


@pytest.mark.parametrize(
    "text",
    ["【黒真珠を鑑定する】", "【短艇を売却する】", "【売却：短艇、照準器】", "【短艇を買う】", "【敵の短艇を追う】"],
)
def test_loot_goods_for_sale_and_the_enemys_boats_get_no_such_note(world, player, text):
    player.sail("１【砲艇 1】\n")
    player.is_told(loot=(world.entry("黒真珠").spec,))
    assert notes_on(player, text) == []


def test_to_use_loot_gets_a_note_that_it_waits_for_the_next_voyage(world, player):
    player.sail("１【砲艇 1】\n")
    player.is_told(loot=(world.entry("伝説の銛").spec,))
    (note,) = notes_on(player, "【伝説の銛で攻撃する】")
    assert "次の航海" in note
