from playwright.sync_api import expect

from rules.voyage.moves import Phase
from tests.browser.pages import agree, press


def test_a_voyage_is_played_from_port_to_port_without_javascript(cast_site, visit, world, player):
    player.found()
    her, master = (visit(cast_site, name, java_script_enabled=False) for name in ("player", "master"))

    her.goto(world.campaign.get_absolute_url())
    press(her, "航海を始める")
    press(her, "この内容で始める")
    expect(her.get_by_role("status")).to_contain_text("ダイス")
    world.roll(3, 4, 3, 4)
    # The page reloads itself while a die is rolling.
    her.get_by_role("checkbox", name="砲艇").check()
    her.get_by_label("航海日誌").fill("【入江を調べる】")
    press(her, "プレビュー")
    expect(her.locator("#muster .total")).to_contain_text("4 / 140")
    expect(her.locator("#preview")).to_contain_text("入江を調べる")
    press(her, "出航する")

    master.goto("/desk/")
    master.get_by_role("link", name="入江を調べる").click()
    for row, target in enumerate(["7", "10", ""]):
        master.fill(f"[name=target_{row}]", target)
    press(master, "達成値を提示")

    her.reload()
    her.locator("button.tier", has_text="確実").click()
    expect(her.locator("#log .verdict")).to_have_text("成功")
    her.get_by_label("航海日誌").fill("【撤退】")
    press(her, "投稿する")
    agree(her)
    world.roll(1)
    her.reload()
    press(her, "結果を報告する")

    master.locator(".settled a").click()
    master.get_by_label("DSP", exact=True).fill("1")
    press(master, "リザルトを配布する")

    assert (player.fleet.phase, player.fleet.dsp) == (Phase.PORT, 1)
