import re

from playwright.sync_api import expect

from tests.browser.pages import press, unfold


def total(page, check):
    return page.locator("#muster .gauges > div", has_text=check).locator("dd")


def expect_the_gunboat_party(page):
    expect(page.get_by_role("checkbox", name="砲艇")).to_be_checked()
    expect(page.locator("#muster li", has_text="砲艇")).to_contain_text(
        re.compile(r"装備\s+1/1.*個人戦力の席\s+1/4.*照準器.*水兵", re.DOTALL)
    )
    expect(page.locator("#muster .total")).to_contain_text("4 / 140")


def test_a_formation_is_built_with_live_totals_saved_by_name_and_sailed_again(cast_site, visit, player):
    page = visit(cast_site, "player")
    page.goto(player.open().get_absolute_url())

    page.get_by_role("checkbox", name="砲艇").check()
    # Power 6, arms 1 and wit 3; then 2 for the sight and 1 for the sailor.
    expect(total(page, "攻撃")).to_have_text("10")
    for item in ("照準器", "水兵"):
        page.get_by_role("combobox", name=item).select_option(label="砲艇")
    expect(total(page, "攻撃")).to_have_text("13")
    expect_the_gunboat_party(page)
    unfold(page, "この編成を保存")
    page.get_by_label("編成の名前").fill("砲艇一隻")
    page.get_by_label("航海日誌").fill("【島を調べる】")
    press(page, "出航する")
    player.reach_market()
    player.come_home()

    page.goto(player.open().get_absolute_url())
    page.get_by_label("航海日誌").fill("二度目の朝。【沖を調べる】")
    press(page, "前回と同じ")
    expect_the_gunboat_party(page)
    expect(page.get_by_label("航海日誌")).to_have_value("二度目の朝。【沖を調べる】")

    page.get_by_role("checkbox", name="短艇 1").check()
    expect(page.locator("#muster .total")).to_contain_text("8 / 140")
    press(page, "砲艇一隻")
    expect_the_gunboat_party(page)
    press(page, "出航する")
    assert (player.voyage.number, player.voyage.formation.headcount) == (2, 4)
