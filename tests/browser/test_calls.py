"""A call, played on phones."""

from playwright.sync_api import expect

from logbook.calls import sign_up_for_call
from logbook.models import Call
from tests.browser.pages import agree, press
from tests.cast import ASSETS
from tests.world.calling import set_sail
from tests.world.telling import project


def test_three_fleets_sail_in_a_call_and_one_stays_silent(cast_site, visit, world):
    player, rival, silent = people = [world.player, world.rival, world.join("third")]
    for person in people:
        person.found()
    project(world.master, "防波堤", "完成した。", goal=6, shared=True)
    master_page, page = visit(cast_site, "master"), visit(cast_site, "player")

    master_page.goto(world.campaign.get_absolute_url())
    press(master_page, "依頼を出す")
    master_page.get_by_label("依頼の題名").fill("灯油船の護衛")
    master_page.get_by_label("オープニング").fill("灯台の油が、あと十日で尽きる。")
    master_page.get_by_label("募集の締切日").fill("2099-01-31")
    master_page.get_by_label("共同ゲージ").select_option(label="防波堤")
    press(master_page, "依頼を出す")

    page.goto(world.campaign.get_absolute_url())
    with page.expect_navigation():
        page.locator("#calls a").click()
    press(page, "参加を申し込む")
    for person in (rival, silent):
        sign_up_for_call(person.call, Call.objects.get())
    press(master_page, "依頼を開始する")
    agree(master_page)

    set_sail(player, rival)
    press(master_page, "場面を進める")
    expect(master_page.locator("#on-stage li", has_text="third船団")).to_contain_text("待機")
    master_page.locator("#id_text").fill("船団は岬を回った。\n＋資産 5")
    press(master_page, "場面を進める")

    page.goto(silent.voyage.get_absolute_url())
    expect(page.get_by_text("third船団はその場で待機しています。")).to_be_visible()
    page.locator("#write_entry_text").fill("【先を急ぐ】")
    press(page, "投稿する")
    assert [action.text for action in player.actions] == ["先を急ぐ"]

    press(master_page, "複数の船団に送る")
    master_page.locator("#id_text").fill("通行税を取られた。\n＋資産 -2")
    press(master_page, "選んだ船団に送る")
    assert [person.fleet.assets - ASSETS for person in people] == [3, 3, 0]
    assert world.mismatches() == []
