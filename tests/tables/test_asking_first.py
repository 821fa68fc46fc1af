"""Whatever spends, destroys or closes at a table shows what it comes to before it happens."""

import pytest

from tables.models import TablePhase
from tests.pages.reading import open_page
from tests.tables.sitting import ANN, GAMES, Sitting, agree, question_on


@pytest.mark.parametrize("game", GAMES)
def test_ending_the_scene_asks_first_and_going_back_keeps_the_words(world, master, game):
    sitting = Sitting(world, game)

    asked = sitting.page(master, "?actor=master").form("end_scene").fill({"text": "夜が明ける。"}).send()

    assert "never opens again" in question_on(asked)
    assert "夜が明ける。" in asked.form("back").send().boxes
    assert sitting.table.phase is TablePhase.PLAY
    agree(asked)
    assert sitting.table.phase is TablePhase.CLOSED


def test_a_bracket_asks_as_the_form_does_and_shows_the_points_at_stake(world, master):
    sitting = Sitting(world, "pool")
    for words, points in (("蔵を開ける", 3), ("犬を探す", 4)):
        sitting.do(master, "add_task", words=words, points=points)
    form = sitting.page(master).form("Post to the table")
    assert "蔵を開ける" in form.fill({"text": "【シーン終了】"}).send().failure

    asked = form.fill({"text": "【シーン終了 Task achieved Task failed】"}).send()

    assert next(each for each in asked.root.all("li") if each["class"] == "sum").text.endswith("3")
    assert "犬を探す" in question_on(asked)
    agree(asked)
    assert sitting.table.places.get(key=ANN).character.sheet.points == 3


def test_ending_a_turn_asks_only_when_it_cuts_something_short(world, master, player, rival):
    sitting = Sitting(world, "pool")
    sitting.do(master, "next_phase", phase="scenario")
    for person in (player, rival):
        sitting.do(person, "skip_turn")
    assert not question_on(sitting.page(master, "?actor=master").form("end_turn").send())
    sitting.do(player, "declare", what="梁を登る", ability="body")

    asked = question_on(sitting.page(master, "?actor=master").form("end_turn").send())

    assert ("梁を登る" in asked, "ベン" in asked, sitting.table.state.turn) == (True, True, 2)


def test_growing_shows_its_cost_and_a_reload_spends_it_once(world, master, player):
    sitting = Sitting(world, "pool")
    sitting.do(master, "adjust", who=ANN, number="points", value=9, reason="前回の分")

    asked = sitting.page(player).form("grow").fill({"ask_ability": "body"}).send()

    assert "9 → 5" in question_on(asked)
    assert [agree(asked).failure, agree(asked).failure] == ["", ""]
    assert sitting.table.state.character(ANN).sheet.points == 5


def test_using_up_an_item_names_it_first(world, master, player):
    sitting = Sitting(world, "pool")
    sitting.do(master, "grant_item", who=ANN, item="狼煙")

    assert "狼煙" in question_on(sitting.page(player).form("use_item").send())
    assert len(sitting.table.state.character(ANN).sheet.items) == 1


@pytest.mark.parametrize("game", GAMES)
def test_moving_on_names_those_who_lose_their_answer(world, master, game):
    sitting = Sitting(world, game)
    calls = {
        "hero": ("call_check", {"characters": [ANN], "about": "綱"}),
        "contest": ("call_degree", {"characters": [ANN], "about": "綱"}),
        "pool": ("call", {"who": [ANN], "ability": "body"}),
    }
    if game in calls:
        sitting.do(master, calls[game][0], **calls[game][1])

    assert "アン" in question_on(sitting.page(master, "?actor=master").form("move_on").send())


def test_calling_a_table_off_asks_first_and_keeps_the_opening_words(world, master):
    sitting = Sitting(world, "hero", started=False)
    form = sitting.page(master).form("Call the table off").fill({"text": "霧が出た。"})

    asked = form.send()

    assert "アン" in question_on(asked)
    assert "霧が出た。" in asked.form("back").send().boxes
    agree(asked)
    assert sitting.table.phase is TablePhase.CLOSED


def test_an_award_shows_all_that_it_gives_first(world, master, player):
    fleet, sitting = player.found(), Sitting(world, "pool")
    sitting.end()
    form = open_page(master.client, f"{sitting.url}award/").form("Award a fleet")

    asked = form.fill({"assets": "30", "text": "＋入手 水兵×2\n＋称号 賭場の主"}).send()

    assert f"{fleet.assets} → {fleet.assets + 30}" in question_on(asked)
    assert "水兵 ×2" in question_on(asked)
    assert "賭場の主" in question_on(asked)
    assert player.fleet.assets == fleet.assets
