"""A scenario that the test steers."""

from rules.pool import GAME
from tests.rules.table.playing import Scene, sheet


def scenario(players="a", npcs="x", seed=0, **sheets):
    """In its scenario phase. One letter a character; `a={...}` answers that character's form."""
    party = {key: sheet(GAME, **sheets.get(key, {})) for key in players}
    scene = Scene(GAME, party, {key: sheet(GAME, npc=True, **sheets.get(key, {})) for key in npcs}, seed)
    scene.do(None, "next_phase", phase="scenario")
    return scene


def who(scene, key):
    return scene.state.character(key)


def call(scene, key="a", **terms):
    scene.do(None, "call", **{"who": [key], "ability": "body", **terms})
    return scene


def set_number(scene, key, number, value):
    scene.do(None, "adjust", who=key, number=number, value=value, reason="test")


def with_will(scene, key="a"):
    """Returns the task, which is what a resolve names."""
    scene.do(None, "add_task", words="灯台を直す", points=2)
    task = scene.state.tasks[-1].id
    scene.do(key, "will", task=task, words="必ず灯す")
    return task


def finish(scene, key, *faces, **answers):
    """Roll, and accept if that is asked."""
    scene.do(key, "roll", *faces, **answers)
    accept(scene, key)


def accept(scene, key):
    if any(each.step == "rolled" for each in scene.state.checks_of(key)):
        scene.do(key, "accept")


def outcome(scene, key="a"):
    news = next(each for each in reversed(scene.news) if "critical" in each.data and each.data["name"] == key)
    return news.code, news.data["result"], news.data["critical"]


def awaited(scene):
    return set(GAME.awaited(scene.state))
