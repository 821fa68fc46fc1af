"""What becomes of open checks and tasks when the Master moves the scenario on."""

import pytest

from rules.pool import GAME
from rules.table import MASTER
from tests.rules.pool.playing import call, outcome, scenario, set_number, who, with_will
from tests.rules.table.refusing import refused


def rolled_resolve(*faces, move="declare", **terms):
    scene = scenario("ab")
    task = with_will(scene)
    if move == "main":
        scene.do(None, "start_count", who=["a"])
    scene.do("a", move, what="梁を登る", ability="body", resolve=task)
    scene.do(None, "judge", *faces, **terms)
    return scene, task


def codes(news):
    return [each.code for each in news]


@pytest.mark.parametrize(
    ("move", "ending"),
    [("declare", "end_turn"), ("declare", "next_phase"), ("main", "end_count"), ("main", "end_turn")],
)
def test_a_roll_that_was_not_accepted_stands_when_the_master_moves_on(move, ending):
    scene, _task = rolled_resolve(7, 7, 2, move=move)

    scene.do(None, ending)

    assert outcome(scene) == ("succeeded", 2, 0)
    assert (who(scene, "a").sheet.points, who(scene, "a").resolves, who(scene, "a").acted) == (1, 2, False)


def test_a_bad_roll_stands_too():
    scene, _task = rolled_resolve(1, 1, 2)
    scene.do(None, "end_turn")
    assert (outcome(scene), who(scene, "a").fatigue) == (("failed", -2, 0), 2)


def test_an_opponent_who_has_not_rolled_does_so_against_the_roll_that_stands():
    scene, _task = rolled_resolve(7, 7, 2, opponent="x")
    scene.do(None, "end_turn", 6, 2, 2)
    assert (outcome(scene), outcome(scene, "x"), who(scene, "a").sheet.points) == (("won", 2, 0), ("lost", 1, 0), 1)


def test_a_roll_stands_when_the_scene_ends():
    scene, task = rolled_resolve(7, 7, 2, move="propose")
    scene.do(None, "end_scene", **{f"task_{task}": "failed"})
    assert GAME.sheets(scene.state)["a"].points == 1


def test_a_resolve_that_never_reached_the_dice_comes_back_and_the_table_hears_of_it():
    scene = scenario("ab")
    task = with_will(scene)
    scene.do(None, "rest", who=["a", "b"])
    scene.do("a", "declare", what="梁を登る", ability="body", resolve=task)
    scene.do(None, "judge")
    assert who(scene, "a").resolves == 2

    news = scene.do(None, "end_turn")

    assert who(scene, "a").resolves == 3
    assert {"check_lapsed", "resolve_returned"} <= set(codes(news))


@pytest.mark.parametrize(
    ("move", "answers"),
    [("amend", {"cancel": True, "reason": "勘違い"}), ("arrange", {"who": ["x"], "presence": "out"})],
)
def test_a_resolve_comes_back_when_its_check_is_called_off(move, answers):
    scene, _task = rolled_resolve(7, 7, 2, opponent="x")
    scene.do(None, move, **answers)
    assert who(scene, "a").resolves == 3


@pytest.mark.parametrize(("status", "points"), [("done", 2), ("failed", 0)])
def test_ending_the_scene_asks_how_each_open_task_ended(status, points):
    scene = scenario()
    task = with_will(scene)
    scene.do(None, "add_task", words="油を探す", subtask=True)
    with refused("bad_answer"):
        scene.do(None, "end_scene")

    scene.do(None, "end_scene", **{f"task_{task}": status})

    assert GAME.sheets(scene.state)["a"].points == points


def test_a_task_that_is_set_in_the_opening_asks_each_player_for_a_will():
    scene = scenario("ab")
    scene.do(None, "next_phase", phase="opening")
    with_will(scene, "a")

    awaited = GAME.awaited(scene.state)

    assert (set(awaited), awaited[2].answers) == ({MASTER, 2}, ("will",))
    assert "意思" in awaited[MASTER]
    assert "next_phase" in awaited[MASTER].answers


@pytest.mark.parametrize("called", [False, True])
def test_a_player_without_a_will_hears_of_it_before_acting(called):
    scene = scenario("ab")
    with_will(scene, "a")
    if called:
        call(call(scene, "a"), "b")

    awaited = GAME.awaited(scene.state)

    assert [("意思" in awaited[seat], "will" in awaited[seat].answers) for seat in (1, 2)] == [
        (False,) * 2,
        (True,) * 2,
    ]


def test_the_wait_names_an_obsession_and_a_limit_check():
    scene, _task = rolled_resolve(2, 2, 2)
    set_number(scene, "b", "fatigue", 10)
    awaited = GAME.awaited(scene.state)
    assert ("執念" in awaited[1], "限界判定" in awaited[2]) == (True, True)


def test_the_master_hears_when_no_player_character_is_left():
    scene = scenario()
    scene.do(None, "arrange", who=["a"], presence="out")
    assert "end_scene" in GAME.awaited(scene.state)[MASTER].answers
