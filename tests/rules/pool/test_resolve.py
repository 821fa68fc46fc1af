from rules.pool import GAME
from tests.rules.pool.playing import accept, awaited, call, finish, outcome, scenario, who, with_will
from tests.rules.table.refusing import refused


def test_a_will_attaches_to_a_scenario_task_and_not_to_a_subtask():
    scene = scenario()
    scene.do(None, "add_task", words="油を探す", subtask=True)
    with refused("no_task"):
        scene.do("a", "will", words="探す")


def test_three_resolves_earn_points_that_can_be_spent_at_once():
    scene = scenario(a={"experience1": "航海"})
    task = with_will(scene)
    for _ in range(3):
        finish(call(scene), "a", 5, 5, 5, resolve=task)
    with refused("no_resolve_left"):
        call(scene).do("a", "roll", resolve=task)
    with refused("no_points"):
        scene.do("a", "grow", ability="body")
    scene.do("a", "grow", experience="航海")
    sheet = GAME.sheets(scene.state)["a"]
    assert (sheet.points, sheet.experiences[0].level) == (1, 2)


def test_obsession_turns_minus_one_into_nine_and_earns_nothing():
    scene = call(scenario())
    scene.do("a", "standing_orders", accepting="always")
    scene.do("a", "roll", 1, 1, 6, resolve=with_will(scene))
    scene.do("a", "obsess")
    assert (outcome(scene), who(scene, "a").fatigue, who(scene, "a").sheet.points) == (("succeeded", 9, 0), 0, 0)


def test_obsession_needs_a_resolve_that_is_failing():
    scene = call(scenario())
    scene.do("a", "roll", 2, 2, 2)
    with refused("no_obsession"):
        scene.do("a", "obsess")
    accept(scene, "a")
    call(scene).do("a", "roll", 5, 2, 2, resolve=with_will(scene))
    with refused("no_obsession"):
        scene.do("a", "obsess")


def test_a_resolve_that_an_opponent_overtakes_can_still_become_a_certain_win():
    scene = call(scenario(), opponent="x")
    finish(scene, "a", 5, 2, 2, resolve=with_will(scene))
    finish(scene, "x", *[10] * 12, 5, 5, 5)
    scene.do("a", "obsess")
    assert (outcome(scene), outcome(scene, "x")) == (("won", 11, 0), ("lost", 15, 12))


def test_all_who_share_the_will_are_asked_to_cheer_at_once():
    scene = scenario("abcde")
    task = with_will(scene)
    scene.do(None, "rest", who=list("abcd"))
    scene.do(None, "next_phase", phase="opening")
    scene.do("d", "standing_orders", cheering="always")
    call(scene).do("a", "roll", resolve=task)
    assert awaited(scene) == {2, 3}
    with refused("nothing_to_cheer"):
        scene.do("e", "cheer")
    scene.do("b", "cheer")
    scene.do("c", "stay_silent", *[5] * 5)
    assert outcome(scene) == ("succeeded", 5, 0)


def test_the_master_judges_whether_a_resolve_is_in_line_with_the_will():
    scene = scenario()
    scene.do("a", "propose", what="昼寝", ability="body", resolve=with_will(scene))
    scene.do(None, "judge", no_resolve=True)
    finish(scene, "a", 5, 5, 5)
    assert (who(scene, "a").resolves, who(scene, "a").sheet.points) == (3, 0)


def test_the_ending_pays_once_for_achieved_scenario_tasks_only():
    scene = scenario()
    for answers, status in [({"points": 2}, "done"), ({"subtask": True}, "done"), ({"points": 4}, "failed")]:
        scene.do(None, "add_task", words="灯台", **answers)
        scene.do(None, "mark_task", task=scene.state.tasks[-1].id, status=status)
    assert who(scene, "a").sheet.points == 0
    scene.do(None, "next_phase")
    assert who(scene, "a").sheet.points == 2
    scene.do(None, "end_scene")
    assert {key: each.points for key, each in GAME.sheets(scene.state).items()} == {"a": 2, "x": 0}
