import pytest

from rules.rounds import GAME
from tests.rules.rounds.fighting import fight, give, hp, seal, stamina

SPEAR = {"skill1": "槍"}


def overrule(scene, skill, number, value):
    return scene.do(None, "adjust_skill", skill=skill, number=number, value=value, reason="刃こぼれ")


def test_a_skill_is_overruled_for_the_scene_and_not_on_the_sheet():
    scene = seal(fight(a=SPEAR), a=2)
    kept = GAME.sheets(scene.state)
    for number, value in (("attack", 10), ("dice", 2), ("cost", 3)):
        (news,) = overrule(scene, "a:1", number, value)

    scene.do("a", "attack", 6, 6, 1, 2, skill="1")

    assert (hp(scene, "x"), stamina(scene, "a")) == (20 - (1 + 2 + 10 - 1), 4)
    assert all(word in GAME.describe(news) for word in ("槍", "3", "刃こぼれ"))
    assert GAME.sheets(scene.state) == kept


def test_it_reaches_a_held_hit_a_plan_and_a_declared_link():
    scene = fight("abc", "xy")
    scene.do("b", "seal", card=give(scene, "b", 6), target="x")
    seal(scene, a=4, y=5)
    overrule(scene, "b:0", "attack", 0)
    scene.do("a", "attack", 3, 3, target="x")
    scene.do("y", "pass")
    overrule(scene, "a:0", "attack", 8)
    overrule(scene, "b:0", "chain_bonus", 5)

    scene.do("y", "focus", 6, 6, 6, 1, 2)

    assert hp(scene, "x") == 20 - (1 + 2 + 8 + 0 + 5 - 1)


@pytest.mark.parametrize(("number", "value"), [("cost", 0), ("cost", 8), ("dice", 21)])
def test_it_keeps_to_the_ranges_of_the_sheet(number, value, refused):
    with refused("out_of_range"):
        overrule(fight(), "a:0", number, value)
