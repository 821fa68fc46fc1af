import pytest

from tests.rules.pool.playing import call, finish, outcome, scenario, who
from tests.rules.table.refusing import refused


def counting(**answers):
    scene = scenario("ab", "x", a={"agility": 4, "body": 2, "item1": "縄"})
    scene.do(None, "start_count", **answers)
    return scene


def order(scene):
    return "".join(scene.view("a")["count"]["order"])


def test_the_order_is_by_agility_and_those_who_stay_out_have_acted():
    assert (order(counting()), order(counting(who=["x", "a"]))) == ("abx", "ax")
    with refused("not_your_count"):
        counting().do("b", "move", metres=1)


def test_a_move_is_five_metres_for_each_point_of_agility_or_a_posture():
    scene = counting()
    for code, answers in [
        ("bad_answer", {"metres": 21}),
        ("bad_answer", {"area": "own_base"}),
        ("move_or_posture", {"metres": 1, "posture": "伏せ"}),
    ]:
        with refused(code):
            scene.do("a", "move", **answers)
    scene.do("a", "move", metres=20, area="own_rear")
    assert who(scene, "a").area == "own_rear"


def test_equipping_is_the_one_support_action_and_comes_after_the_move():
    scene = counting()
    scene.do("a", "equip")
    with refused("move_spent"):
        scene.do("a", "move", metres=1)
    with refused("support_spent"):
        scene.do("a", "support", what="構える", ability="sense")


def test_handing_over_is_free_and_the_main_action_ends_the_count_action_but_not_the_turn():
    scene = counting()
    scene.do("a", "give_item", to="b")
    scene.do("a", "support", what="構える", ability="sense")
    scene.do("a", "main", what="殴る", ability="body")
    scene.do(None, "judge", verdict="grant")
    scene.do(None, "judge", 5, 5)
    assert (outcome(scene), order(scene), who(scene, "a").acted) == (("succeeded", 2, 0), "bx", False)


@pytest.mark.parametrize(("faces", "expected"), [((5, 5, 2), "bax"), ((5, 2, 2), "abx")])
def test_cutting_in_takes_a_win_on_agility_and_is_tried_once(faces, expected):
    scene = counting()
    scene.do("b", "interrupt")
    finish(scene, "a", 5, 2, 2, 2)
    finish(scene, "b", *faces)
    assert order(scene) == expected
    with refused("cannot_interrupt"):
        scene.do(expected[1], "interrupt")


def test_cutting_in_on_one_who_has_begun_waits_for_the_next_initiative():
    scene = counting()
    scene.do("a", "move", metres=1)
    scene.do("x", "interrupt")
    scene.do("a", "stand_by")
    assert [(each.who, each.passive) for each in scene.state.checks] == [("x", False), ("b", True)]


def test_a_failed_resistance_can_cost_the_count_action():
    scene = call(counting(), "b", kind="resist", spoils=True)
    finish(scene, "b", 2, 2, 2)
    assert (order(scene), who(scene, "b").acted) == ("ax", False)


def test_a_count_runs_bad_statuses_down_and_can_repeat():
    scene = counting(repeats=True)
    scene.do(None, "afflict", who=["b"], status="転倒", lasts=1, unit="counts")
    finish(scene, "b", 1, 1, 1)
    assert who(scene, "b").statuses
    for key in "xba":
        scene.do(key, "stand_by")
    assert (who(scene, "b").statuses, scene.state.count.number, order(scene)) == ([], 2, "abx")


def test_a_turn_action_waits_for_the_count_without_holding_it_up():
    scene = counting()
    scene.do("b", "declare", what="説得", ability="sense")
    scene.do(None, "judge", opponent="x")
    finish(scene, "x", 5, 2, 2)
    for key in "abx":
        assert scene.state.initiative == key
        scene.do(key, "stand_by", *[5, 5, 5] * (key == "x"))
    assert outcome(scene, "b") == ("won", 3, 0)
