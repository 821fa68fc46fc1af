"""Expeditions on a phone: alone from an empty site, and with a Master who steps in."""

from playwright.sync_api import expect

from tests.browser.pages import agree, come_back_to, press, unfold
from tests.browser.test_whole_voyage import sign_up
from tests.world.setting_out import install, set_out
from world.starter import starter_world

MOST_MOVES = 30


def test_a_new_owner_plays_the_first_voyage_alone_and_sees_no_spoilers(live_site, visit):
    site = live_site()
    page, seen = visit(site), []
    page.on("load", lambda: seen.append(page.url))
    page.goto(site.setup_link)
    sign_up(page, "hitori", "ひとり", "アカウントを作る")
    press(page, "ひとりで遊ぶ")
    for label, text in {"船団名": "朝凪船団", "統率者": "ミナト", "旗艦の名前": "あさなぎ"}.items():
        page.get_by_label(label, exact=True).fill(text)
    for stat, points in {"culture": "4", "wit": "3", "craft": "3"}.items():
        page.fill(f"[name={stat}]", points)
    with page.expect_navigation():
        page.locator(".tally button.primary").click()
    world = starter_world("ja")
    assert not [entry.name for entry in world.entries if entry.masters_text and entry.masters_text in page.content()]
    press(page.locator(".prospect").first, "このシナリオに出る")
    page.locator("#panel").get_by_role("checkbox", name="あさなぎ").check()
    press(page, "出航する")
    expect(page.locator("#log")).to_contain_text(world.expeditions[0].steps[world.expeditions[0].start].text[:10])
    assert len(seen) <= 7

    option, report = page.locator("#panel button.tier:enabled").first, page.get_by_role("button", name="結果を報告する")
    for _move in range(MOST_MOVES):
        expect(option.or_(report)).to_be_visible()
        if report.is_visible():
            break
        with page.expect_navigation():
            option.click()
    press(page, "結果を報告する")
    expect(page.locator("#panel")).to_contain_text("完走")
    assert site.run("audit").returncode == 0


def test_a_free_declaration_reaches_a_master_who_sends_the_fleet_on(cast_site, visit, world):
    install(world.master)
    world.player.found()
    voyage = set_out(world.player)
    player, master = visit(cast_site, "player"), visit(cast_site, "master")
    player.goto(voyage.get_absolute_url())
    player.locator("#write_entry_text").fill("門には目もくれず、\n【礁の下を泳いで抜ける】")
    press(player, "投稿する")
    expect(player.get_by_role("button", name="引き返す")).to_be_disabled()

    master.goto(voyage.get_absolute_url())
    press(master, "別の場面へ進めるには、シナリオを開いてください")
    with master.expect_navigation():
        master.locator("[value=open]").click()
    agree(master)
    expect(master.locator("#step-gate")).to_contain_text("鍵を使う")
    master.goto(voyage.get_absolute_url())
    unfold(master, "別の場面へ進める")
    master.locator("#send_to_step_step").select_option("gate")
    master.locator("#send_to_step_text").fill("息の続くかぎり潜ると、門の裏に出た。")
    press(master, "別の場面へ進める")

    come_back_to(player)
    expect(player.locator("#log")).to_contain_text("門の奥から櫂の音")
    player.locator("#write_entry_text").fill("物陰に隠れて、\n【待ち受ける】")
    expect(player.locator("#preview")).to_contain_text("この選択肢を選びます")
    press(player, "投稿する")
    expect(player.locator("#battle")).to_contain_text("敵B")
