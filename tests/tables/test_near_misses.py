"""What was meant as a sealed move is never posted, or previewed, as public prose."""

import pytest

from tables import seating
from tests.tables.sitting import ANN, Sitting

NEAR_MISSES = [
    "【目標値 アン 13「縄抜け」】",
    "【目標13 縄抜け】",
    "【もくひょう　１３】",
    "【難易度13以上】",
    "【目標値十三】",
    "【目標値判定縄抜け13点】",
    "【taget アン 13】",
    "【目標値 13",
    "[目標値判定 アン 13「縄抜け」]",
    "《裁定 13》",
    "目標値判定 アン 13「縄抜け」】",
    "目標値判定 アン 13「縄抜け」",
    "「目標値判定 アン 13」",
    "『目標値判定 アン 13「縄抜け」』",
    "縄は固い。では、目標値判定 アン 13「縄抜け」",
]


def test_a_masters_near_miss_of_a_hidden_target_is_refused(world, master, refused):
    sitting = Sitting(world, "contest")
    for text in NEAR_MISSES:
        with refused("near_miss"):
            sitting.write(master, f"縄が軋む。\n{text}")


def test_the_preview_shows_the_refusal_and_not_the_post(world, master):
    form = Sitting(world, "contest").page(master).form("Post to the table")

    shown = form.fill({"text": NEAR_MISSES[0], "preview": "1"}).send(**{"HX-Request": "true"})

    assert "notice error" in shown.html
    assert 'id="preview"' not in shown.html


def test_a_hidden_target_is_kept_out_of_every_box_at_the_table(world, master, refused):
    sitting, bracket = Sitting(world, "contest", started=False), "【目標値判定 アン 13「縄抜け」】"
    with refused("near_miss"):
        seating.open_table(master.call, "contest", "船倉", bracket)
    with refused("near_miss"):
        sitting.write(master, bracket)
    with refused("near_miss"):
        seating.start_table(master.call, sitting.table, bracket)
    seating.start_table(master.call, sitting.table)
    with refused("near_miss"):
        sitting.do(master, "call_degree", text=bracket, characters=[ANN], about="縄抜け")


def test_in_solo_play_the_masters_move_is_not_posted_from_the_players_seat(world, master, refused):
    world.set_rules(solo_play=True)
    sitting = Sitting(world, "pool", seated=False)
    sitting.seat(master, "アン")
    seating.start_table(master.call, sitting.table)
    with refused("near_miss"):
        sitting.write(master, "【イベント 2「落盤」】")


@pytest.mark.parametrize(
    ("game", "who", "text"),
    [
        ("pool", "master", "【イベンド 2「落盤」】"),
        ("pool", "master", "【イベント落盤】"),
        ("rounds", "player", "【ラウンと 4】"),
    ],
)
def test_the_other_games_sealed_moves_are_guarded_too(world, refused, game, who, text):
    with refused("near_miss"):
        Sitting(world, game).write(getattr(world, who), text)


def test_the_words_beside_a_hidden_target_cannot_name_it(world, master, refused):
    sitting, call = Sitting(world, "contest"), {"characters": [ANN], "about": "縄抜け", "target": 13}
    with refused("secret_named"):
        sitting.write(master, "13は要るぞ。【目標値判定 アン 13「縄抜け」】")
    with refused("secret_named"):
        sitting.do(master, "call_target", text="目標は１３。", **call)

    assert "13" in sitting.do(master, "call_target", text="目標は13。", shown=True, **call).post.body


def test_numbers_in_prose_in_a_secret_part_and_from_a_player_are_posted(world, master, player):
    sitting = Sitting(world, "contest")
    for text in [
        "【第3章】【2日目の朝】船が13隻。",
        "`【目標値 13】`と書きます。",
        "ふむ[secret]【目標値 13】[/secret]",
    ]:
        assert sitting.write(master, text).kind == "table.spoke"
    assert sitting.write(player, "【13】と彫ってある。").kind == "table.spoke"


def test_a_sealed_card_in_the_wrong_brackets_is_refused_whatever_its_rank(world, player, refused):
    sitting = Sitting(world, "rounds")
    for text in ("［ラウンド宣言 ♠K］", "（ラウンド宣言 ♥A）", "ラウンド宣言 ♠K】", "「ラウンド宣言 ♠5」"):
        with refused("near_miss"):
            sitting.write(player, text)
    assert sitting.write(player, "「次のラウンド宣言は任せて。残りは 3 だ」")
