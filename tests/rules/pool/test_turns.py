import pytest

from rules.pool import GAME
from tests.rules.pool.playing import accept, awaited, call, finish, outcome, scenario, who
from tests.rules.table.refusing import refused


def declared(**answers):
    scene = scenario()
    scene.do(None, "add_place", name="灯台")
    scene.do("a", "declare", what="登る", ability="body", place=scene.state.places[0].id, **answers)
    return scene


def work(scene, *faces):
    scene.do("a", "work", *faces)
    accept(scene, "a")
    scene.do(None, "end_turn")
    return state_of_work(scene)


def state_of_work(scene):
    return next((each.progress, each.difficulty, each.done) for each in scene.state.works)


def test_turns_belong_to_the_scenario_phase():
    scene = scenario()
    scene.do(None, "next_phase", phase="opening")
    with refused("wrong_phase"):
        scene.do("a", "skip_turn")


def test_a_turn_action_rolls_as_soon_as_the_master_sets_its_difficulty_and_is_the_only_one():
    scene = declared()
    assert awaited(scene) == {0}
    scene.do(None, "judge", 7, 7, 7, difficulty=7)
    assert (outcome(scene), scene.view("a")["stages"][0]["names"]) == (("succeeded", 3, 0), ["a"])
    with refused("one_turn_action"):
        scene.do("a", "skip_turn")


def test_a_player_may_hear_the_difficulty_before_choosing_what_to_use():
    scene = declared(later=True)
    scene.do(None, "judge")
    assert GAME.awaited(scene.state) == {1: "Roll your check."}


@pytest.mark.parametrize(("verdict", "acted"), [("grant", True), ("refuse", False)])
def test_the_master_may_grant_an_action_or_send_it_back(verdict, acted):
    scene = declared()
    scene.do(None, "judge", verdict=verdict)
    assert (who(scene, "a").acted, scene.state.checks) == (acted, [])


@pytest.mark.parametrize(
    ("rolls", "last"),
    [([2], "only_travelled"), ([5, 2], "action_spoiled"), ([5, 5], "rolled")],
)
def test_travel_and_then_an_encounter_come_before_the_action_and_can_cost_it(rolls, last):
    scene = declared()
    scene.do(None, "judge", travel=5, encounter=5)
    for face in rolls:
        scene.do("a", "roll", face, 2, 2)
        news = scene.do("a", "accept", *[5, 2, 2] * (len(scene.state.checks) == 2))
    assert (news[-1].code, scene.view("a")["mine"][0]["place"]) == (last, "灯台")
    assert sum(each.code == "rolled" for each in scene.news) == len(rolls) + (last == "rolled")


@pytest.mark.parametrize("spoils", [False, True])
def test_resisting_costs_no_action_unless_the_master_says_that_failing_does(spoils):
    scene = call(scenario(), kind="resist", spoils=spoils)
    finish(scene, "a", 2, 2, 2)
    assert who(scene, "a").acted is spoils


def test_a_bad_status_runs_down_as_turns_end():
    scene = scenario()
    scene.do(None, "afflict", who=["a"], status="毒", lasts=2)
    finish(scene, "a", 1, 1, 2)
    for left in (2, 1):
        assert [each.left for each in who(scene, "a").statuses] == [left]
        scene.do(None, "end_turn")
    assert not who(scene, "a").statuses


def test_simple_work_adds_up_and_gets_easier_but_never_to_one():
    scene = scenario()
    scene.do(None, "add_work", who="a", name="穴", ability="body", goal=5)
    assert [work(scene, 5, 4, 4), work(scene, 2, 2, 3), work(scene, 2, 2, 2)] == [
        (1, 3, False),
        (2, 2, False),
        (5, 2, True),
    ]


def test_complex_work_gets_harder_but_never_to_nine():
    scene = scenario()
    scene.do(None, "add_work", who="a", name="絵", ability="sense")
    assert [work(scene, 5, 5, 4), work(scene, 7, 7, 7)] == [(2, 7, False), (5, 8, False)]


@pytest.mark.parametrize(("goal", "expected"), [(9, (0, 5, False)), (None, (1, 6, True))])
def test_stopping_resets_simple_work_and_completes_complex_work(goal, expected):
    scene = scenario()
    scene.do(None, "add_work", who="a", name="作業", ability="body", goal=goal)
    work(scene, 5, 4, 4)
    scene.do("a", "stop_work")
    assert state_of_work(scene) == expected


def test_an_event_is_the_masters_secret_until_the_track_reaches_it():
    scene = scenario()
    assert scene.do(None, "set_event", position=2, words="嵐") == []
    scene.do(None, "end_turn", steps=1)
    assert (scene.view("a")["events"], len(scene.view(None)["events"])) == ([], 1)
    assert "嵐" in GAME.describe(scene.do(None, "move_track", position=3)[-1])
    assert scene.view("a")["events"] == [{"position": 2, "words": "嵐", "fired": True}]


def test_a_player_adds_to_the_map_and_the_subtasks_only_with_the_masters_leave():
    scene = declared()
    scene.do(None, "judge", verdict="grant")
    for wish, refuse in [("set", False), ("stage", True), ("subtask", False)]:
        scene.do("a", "petition", wish=wish, words="灯室")
        scene.do(None, "answer_petition", refuse=refuse)
    assert [(each["name"], [room["name"] for room in each["sets"]]) for each in scene.view("a")["stages"]] == [
        ("灯台", ["灯室"])
    ]
    assert [each.subtask for each in scene.state.tasks] == [True]


def test_the_master_can_move_on_past_silent_players():
    scene = call(scenario("ab"))
    scene.do(None, "move_on", 5, 2, 2)
    scene.do(None, "move_on")
    scene.do(None, "move_on")
    assert GAME.awaited(scene.state) == {0: "Everyone has acted: end the turn."}
