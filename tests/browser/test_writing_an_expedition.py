"""A Master writes, tries and publishes an expedition on a phone, and a player plays it."""

import pytest
from playwright.sync_api import expect

from logbook import entries
from tests.browser.pages import press, unfold
from tests.cast import TWO_BOATS
from world.models import Playtest
from world.tasks import run_playtest

pytestmark = pytest.mark.slow


def write_the_opening(page, with_scripts):
    press(page, "場面「導入」を書く")
    page.get_by_label("描写", exact=True).fill("崖の上に灯台が見える。")
    climb, leave = page.locator(".written-choice").nth(0), page.locator(".written-choice").nth(1)
    climb.get_by_label("選択肢の名前").fill("崖を登る")
    expect(climb.get_by_label("達成値", exact=True).first).to_be_hidden()
    climb.get_by_label("判定", exact=True).select_option("standard")
    climb.get_by_label("達成値", exact=True).first.fill("10")
    climb.get_by_label("成功", exact=True).first.fill("銀貨を拾った。\n＋資産 20")
    climb.get_by_label("失敗", exact=True).first.fill("足場が崩れた。\n＋損害 1D3")
    climb.get_by_label("成功したら進む場面").first.fill("灯室")
    climb.get_by_label("失敗したら進む場面").first.fill("帰路")
    unfold(leave.locator(".."), "選択肢を追加")
    leave.get_by_label("選択肢の名前").fill("引き返す")
    leave.get_by_label("次の場面").fill("帰路")
    if with_scripts:
        expect(page.locator(".draft-status")).to_contain_text("まだシナリオには反映されていません")
    press(page, "保存する")


def write_an_end(page, name, text):
    press(page, f"場面「{name}」を書く")
    page.get_by_label("描写", exact=True).fill(text)
    page.locator("[name=kind][value=end]").check()
    page.get_by_label("DSP", exact=True).fill("2")
    press(page, "保存する")


@pytest.mark.parametrize("with_scripts", [True, False])
def test_an_expedition_is_written_published_and_played(cast_site, visit, world, player, with_scripts):
    player.found()
    page = visit(
        cast_site, "master", java_script_enabled=with_scripts, color_scheme="light" if with_scripts else "dark"
    )
    page.goto(f"/campaigns/{world.campaign_id}/expeditions/")
    press(page, "シナリオを書く")
    page.get_by_label("題名").fill("消えた灯")
    press(page, "書き始める")
    write_the_opening(page, with_scripts)
    expect(page.locator(".node.missing")).to_have_count(2)
    write_an_end(page, "灯室", "灯がともった。")
    write_an_end(page, "帰路", "島をあとにした。")

    press(page, "試し遊び")
    press(page, "最初から試す")
    with page.expect_navigation():
        page.locator("button.choice", has_text="成功").click()
    expect(page.locator(".trial")).to_contain_text("灯がともった。")

    press(page, "自動テスト")
    press(page, "自動テストを実行")
    while (playtest := Playtest.objects.get()).is_running:
        run_playtest(playtest.pk, playtest.done)
    if not with_scripts:
        press(page, "進み具合を見る")
    expect(page.locator(".bars").first).to_contain_text("灯室")

    press(page, "場面")
    press(page, "シナリオを公開する")
    sailor = visit(cast_site, "player")
    sailor.goto(f"/fleets/{player.fleet.pk}/voyages/new/")
    with sailor.expect_navigation():
        sailor.locator("button[value=expedition]").click()
    world.roll()
    entries.set_sail(player.call, player.voyage, TWO_BOATS)
    sailor.goto(player.voyage.get_absolute_url())
    with sailor.expect_navigation():
        sailor.locator("#choices button", has_text="引き返す").click()
    expect(sailor.locator("main")).to_contain_text("島をあとにした。")
