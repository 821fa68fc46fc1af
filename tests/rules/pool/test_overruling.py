from rules.pool import GAME
from tests.rules.pool.playing import finish, scenario, who

ROPE = {"item1": "縄"}


def test_an_items_dice_are_overruled_also_in_a_check_that_is_not_rolled_yet():
    scene = scenario(a=ROPE)
    scene.do("a", "propose", what="登る", ability="body", items=["0"])

    (news,) = scene.do(None, "amend_item", dice=3, reason="上物")

    assert all(word in GAME.describe(news) for word in ("縄", "+3D10", "上物"))
    scene.do(None, "judge", 2, 2, 2, 2, 2, 2)
    assert len(scene.state.checks[0].dice) == 3 + 3


def test_an_item_that_becomes_too_heavy_is_put_away_and_a_lost_one_is_gone(refused):
    scene = scenario(a=ROPE)
    scene.do(None, "amend_item", weight=4, reason="濡れた")
    assert [(each.weight, each.dice, each.equipped) for each in who(scene, "a").sheet.items] == [(4, 1, False)]

    scene.do(None, "amend_item", lost=True, reason="流された")
    with refused("no_item"):
        scene.do(None, "amend_item", lost=True, reason="流された")


def test_the_time_that_a_status_has_left_is_overruled():
    scene = scenario()
    scene.do(None, "afflict", who=["a"], status="毒")
    finish(scene, "a", 1, 1, 2)

    scene.do(None, "amend_status", left=2, reason="薬草")

    for left in ([1], []):
        scene.do(None, "end_turn")
        assert [each.left for each in who(scene, "a").statuses] == left
