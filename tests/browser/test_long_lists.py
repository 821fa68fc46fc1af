"""A long catalogue and a large fleet, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import agree, press
from tests.cast import ASSETS
from tests.fleet.stocking import enlarge, stock


def search(page, words):
    page.get_by_label("名称・説明・修正で探す").fill(words)
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.mark.parametrize("javascript", [True, False])
def test_an_order_is_gathered_from_several_searches(cast_site, visit, world, player, javascript):
    stock(world, range(70))
    page, path = visit(cast_site, "player", java_script_enabled=javascript), f"/fleets/{player.found().pk}/shop/"
    galley, left = page.locator(f"[name=buy_{world.entry('ガレー0069号').pk}]"), page.locator("output[data-left]")
    page.goto(path)
    search(page, "がれー0069")
    galley.fill("2")
    search(page, "砲艇")
    page.locator(f"[name=buy_{world.entry('砲艇').pk}]").fill("1")
    expect(galley).to_have_value("2")
    if javascript:
        expect(left).to_have_text(str(ASSETS - 31))
        page.go_back()
        page.go_back()
        # The first page was drawn without the galley.
        expect(galley).to_have_value("2")
        expect(left).to_have_text(str(ASSETS - 31))
        page.locator("#shelf-ordered").get_by_text("+", exact=True).click()
        page.locator("#shelf-ordered").get_by_text("−", exact=True).click()
    press(page, "購入")
    agree(page)
    assert player.fleet.assets == ASSETS - 31
    expect(page.locator("#shelf-ordered")).to_have_count(0)


def test_a_name_past_the_list_is_found_as_it_is_typed(cast_site, visit, world, player):
    stock(world, range(70))
    page = visit(cast_site, "master")
    page.goto(f"/fleets/{player.found().pk}/adjust/")
    page.locator("[name=loot]").fill("砲艇、がれー0069")
    page.get_by_role("button", name="ガレー0069号").click()
    expect(page.locator("[name=loot]")).to_have_value("砲艇、ガレー0069号")


def test_a_large_fleets_lists_fill_as_they_are_used_and_from_a_draft(cast_site, visit, world, player):
    enlarge(world, player.found(), range(20))
    page = visit(cast_site, "player")
    page.goto(player.open().get_absolute_url())
    sight = page.get_by_role("combobox", name="照準器 119")
    expect(sight.locator("option")).to_have_count(1)
    page.get_by_role("checkbox", name="砲艇 519").check()
    sight.focus()
    sight.select_option(label="砲艇 519")
    expect(page.locator("#muster li", has_text="砲艇 519")).to_contain_text("照準器 119")
    page.reload()
    expect(sight.locator("option:checked")).to_have_text("砲艇 519")
    page.get_by_label("航海日誌").fill("【島を調べる】")
    press(page, "出航する")
    assert player.voyage.formation.slots.get(item__name="照準器").parent_item.label == "砲艇 519"
