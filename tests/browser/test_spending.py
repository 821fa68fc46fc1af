"""In a real browser, Back and a reload tick nothing, and no button drops what is ticked."""

import pytest
from playwright.sync_api import expect

from rules.voyage.terms import MainAction
from tests.browser.pages import agree, press, unfold

FINDS = ("虹色珊瑚", "龍涎香", "黒真珠", "沈都の石板", "伝説の銛")


def tick(page, name):
    page.locator("label", has_text=name).get_by_role("checkbox").check()


def go_back_past_the_question(page):
    page.go_back()
    expect(page.locator("#question")).to_be_visible()
    page.go_back()


@pytest.mark.parametrize("javascript", [True, False])
def test_after_a_sale_back_ticks_nothing_and_the_next_sale_is_only_of_what_is_ticked(
    cast_site, visit, player, javascript
):
    player.reach_market(*FINDS)
    page, path = visit(cast_site, "player", java_script_enabled=javascript), f"/fleets/{player.fleet.pk}/market/"
    page.goto(path)
    for name in FINDS[:2]:
        tick(page, name)
    press(page, "選んだ品を売却する")
    agree(page)
    go_back_past_the_question(page)
    expect(page.locator("input:checked")).to_have_count(0)

    tick(page, FINDS[4])
    press(page, "結果報告へ")
    expect(page.locator(".reckoning li")).to_have_text(["伝説の銛 90", "合計 90"])
    agree(page)
    expect(page.get_by_role("heading", name="結果報告")).to_be_visible()
    assert set(player.fleet.items.filter(name__in=FINDS).values_list("name", flat=True)) == set(FINDS[2:4])


def test_after_a_purchase_back_holds_no_count_to_be_bought_again(cast_site, visit, world, player):
    page, path = visit(cast_site, "player"), f"/fleets/{player.found().pk}/shop/"
    page.goto(path)
    page.fill("[name=recruits]", "5")
    page.locator("details.shelf").first.evaluate("fold => fold.open = true")
    count = page.locator(f"[name=buy_{world.entry('砲艇').pk}]")
    count.fill("2")
    expect(page.locator("output[data-left]")).to_have_text("49")
    press(page, "購入")
    agree(page)
    go_back_past_the_question(page)
    expect(page.locator("output[data-left]")).to_have_text("49")
    assert (count.input_value(), page.input_value("[name=recruits]"), player.fleet.assets) == ("", "", 49)


def test_the_units_named_count_and_what_is_left_out_holds_for_a_typed_pick(cast_site, visit, player):
    player.found(order={"砲艇": 2, "照準器": 1, "古い海図": 1})
    formation = "１【旗艦】\n２【砲艇 1】\n３【砲艇 2】\n　Ｌ装【照準器】\n４【古い海図】\n"
    voyage = player.sail(formation, "【古い海図を頼りに、砲艇2隻で攻撃する】", MainAction.COMBAT)
    master = visit(cast_site, "master")
    master.goto(f"/actions/{player.actions[0].pk}/")
    expect(master.get_by_role("checkbox", name="古い海図")).to_be_checked()
    value, flagship = master.locator("#odds .submitted > span b"), master.get_by_role("checkbox", name="あけぼの")
    named = int(value.inner_text())
    flagship.check()
    expect(value).to_have_text(str(named + 140))
    flagship.uncheck()
    expect(value).to_have_text(str(named))
    master.fill("[name=target_0]", str(named))
    press(master, "達成値を提示")

    page = visit(cast_site, "player")
    page.goto(voyage.get_absolute_url())
    unfold(page, "この判定に使わないもの")
    page.get_by_role("checkbox", name="砲艇 1").check()
    expect(page.locator("#panel .offer .figure").first).to_have_text(str(named - player.item("砲艇").power))
    page.get_by_label("航海日誌").fill(f"【達成値{named}を選択】")
    expect(page.locator("#preview .picks")).to_contain_text(f"提出値 {named - player.item('砲艇').power}")
    page.reload()
    expect(page.get_by_role("checkbox", name="砲艇 1")).to_be_checked()
