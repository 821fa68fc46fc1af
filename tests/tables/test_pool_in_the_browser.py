from playwright.sync_api import expect

from tables.models import Character
from tests.tables.evening import HERO, sit_down


def test_a_resolve_carries_the_task_and_the_ending_pays_for_it(cast_site, visit, world):
    master, player = sit_down(cast_site, visit, world, "pool", hero={"experience1": "錠前"})
    master.move("master", "add_task", words="蔵を開ける", points=5)
    master.move("master", "next_phase", phase="scenario")

    player.move(HERO, "will", words="兄の形見を取り戻す")
    player.move(HERO, "declare", what="錠を外す", ability="agility", experience="錠前", resolve=1)
    expect(player.board.locator(".in-play")).to_contain_text("4D10")
    master.move("master", "judge", difficulty=8)

    # A success with no missed die is accepted by itself, and a failure can always become an obsession.
    player.look()
    obsessed = player.can("obsess")
    if player.can("accept"):
        assert player.board.locator(".thrown .die").count() >= 4
        player.move(HERO, "obsess" if obsessed else "accept")
    expect(player.mat("兄の形見").get_by_role("img", name="2/3")).to_be_visible()

    master.move("master", "mark_task")
    master.move("master", "next_phase")
    master.move("master", "end_scene")
    expect(player.look().locator(".task")).to_contain_text("タスク達成")
    assert (Character.objects.get().sheet.points, world.mismatches()) == (5 if obsessed else 6, [])
