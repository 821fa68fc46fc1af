from rules.pool import GAME
from rules.table.asks import checked_answers
from tests.rules.pool.playing import call, scenario, set_number, who
from tests.rules.table.playing import sheet
from tests.rules.table.refusing import refused


def test_a_pc_shares_twelve_points_and_an_npc_any():
    with refused("ability_budget"):
        sheet(GAME, body=4)
    with refused("bad_answer"):
        sheet(GAME, body=6, agility=1, sense=2)
    assert sheet(GAME, npc=True, body=9).abilities["body"] == 9


def test_saving_the_form_unchanged_keeps_growth_and_points():
    scene = scenario(a={"body": 5, "sense": 1, "experience1": "航海", "item1": "縄"})
    set_number(scene, "a", "points", 9)
    scene.do("a", "grow", ability="body")
    scene.do("a", "grow", experience="航海")
    grown = GAME.sheets(scene.state)["a"]
    assert (grown.abilities["body"], grown.points) == (6, 1)
    assert GAME.make_sheet(checked_answers(GAME.sheet_asks(grown, npc=False), {}), grown, npc=False) == grown


def test_body_limits_the_weight_that_is_equipped():
    scene = scenario(a={"item1": "斧", "item1_weight": 2, "item2": "盾", "item2_weight": 2})
    assert [each.equipped for each in who(scene, "a").sheet.items] == [True, False]
    with refused("too_heavy"):
        scene.do("a", "equip", items=["0", "1"])
    with refused("bad_answer"):
        call(scene).do("a", "roll", items=["1"])


def test_intellect_limits_the_information_items_in_a_check():
    books = {"item1": "海図", "item1_information": True, "item2": "日誌", "item2_information": True}
    with refused("too_much_information"):
        call(scenario(a={"intellect": 1, "body": 5, **books})).do("a", "roll", items=["0", "1"])
