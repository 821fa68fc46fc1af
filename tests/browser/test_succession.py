"""A leader's death and its aftermath, on phones."""

from playwright.sync_api import expect

from tests.browser.pages import press, unfold
from tests.fleet.succession.fates import guest_of


def follow(page, start, link):
    page.goto(start)
    with page.expect_navigation():
        page.get_by_role("link", name=link).first.click()


def test_a_fleet_loses_its_leader_and_sails_on_under_a_second(cast_site, visit, world):
    voyage = world.player.sail()
    world.player.is_told(loot=(world.entry("黒真珠").spec,))
    guest_of(world.master, world.player)
    master, player = visit(cast_site, "master"), visit(cast_site, "player")

    master.goto(voyage.get_absolute_url())
    unfold(master, "ゲームオーバーを裁定する")
    ruling = master.locator("#end-game")
    ruling.get_by_role("radio").first.check()
    ruling.get_by_role("textbox").fill("提督は波にさらわれた。")
    ruling.get_by_role("checkbox").check()
    press(ruling, "ゲームオーバーを裁定する")

    follow(player, "/inbox/", "続投か解散かの選択")
    outcome = player.locator("#outcome")
    player.get_by_label("新しい統率者").fill("ナミ")
    player.fill("#id_wit", "6")
    expect(outcome).to_contain_text("ちょうど2点を手放してください")
    expect(player.locator("#dsp-left b")).to_have_text("-1")
    player.fill("#id_wit", "4")
    for name in ("短艇", "水兵"):
        player.get_by_role("checkbox", name=name).first.check()
    expect(player.locator("#chosen b")).to_have_text("2 / 2")
    expect(outcome.locator(".notice")).to_have_count(0)
    expect(outcome.locator(".price")).to_have_text("36")
    press(player, "継承を申請する")

    follow(master, "/desk/", "継承の承認")
    expect(master.locator("#proposal .price")).to_have_text("36")
    press(master, "継承を承認する")
    press(master, "船団に残る")
    master.locator(".settled a").click()
    expect(master.locator(".log")).to_contain_text("トウジは新しい統率者のもとで")

    fleet = world.player.fleet
    assert (fleet.leader.name, fleet.wit, fleet.dsp, fleet.items.count()) == ("ナミ", 4, 1, 5)
    assert world.mismatches() == []
