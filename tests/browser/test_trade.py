"""Two players haggle on their phones, and a Master approves."""

from playwright.sync_api import expect

from tests.browser.pages import agree, press, unfold
from tests.cast import ASSETS


def open_from(page, path, label):
    page.goto(path)
    with page.expect_navigation():
        page.get_by_role("link", name=label).click()


def test_a_gunboat_changes_hands_after_a_counter_offer(cast_site, visit, world, player, rival):
    player.found()
    rival.found()
    gunboat = player.item("砲艇")
    seller, buyer, master = (visit(cast_site, name) for name in ("player", "rival", "master"))

    open_from(seller, f"/fleets/{player.fleet.pk}/trades/", "rival船団")
    seller.get_by_role("group", name="player船団が渡すもの").get_by_role("checkbox", name="砲艇").check()
    seller.get_by_label("求める資産").fill("30")
    press(seller, "この条件で申し込む")
    agree(seller)
    expect(seller.locator(".status")).to_contain_text("次はrivalさんが返答する番です")

    open_from(buyer, "/inbox/", "取引への返答")
    unfold(buyer, "別の条件を出す")
    buyer.get_by_label("支払う資産").fill("18")
    buyer.get_by_label("相手へのひとこと").fill("中古ですから。")
    press(buyer, "この条件で申し込む")
    agree(buyer)

    open_from(seller, "/inbox/", "取引への返答")
    expect(seller.locator("main")).to_contain_text("中古ですから。")
    press(seller, "この条件で合意する")
    agree(seller)

    open_from(master, "/desk/", "取引の承認")
    press(master, "取引を承認する")
    master.locator(".settled a").click()
    expect(master.locator(".status")).to_contain_text("取引成立")

    open_from(buyer, buyer.url, "砲艇")
    expect(buyer.locator(".card > .pairs")).to_contain_text("rival船団")
    assert gunboat in rival.fleet.items.all()
    assert (player.fleet.assets, rival.fleet.assets, world.mismatches()) == (ASSETS + 18, ASSETS - 18, [])
