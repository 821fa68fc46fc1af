"""Two people on phones, from the setup link to a verified roll log. The dice are real, so no step needs a face."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import agree, come_back_to, press, unfold

PASSWORD = "潮の満ち引き 2 度"


@pytest.mark.long
def test_a_group_plays_a_whole_voyage_and_then_loses_a_landing_party(live_site, visit, tmp_path):
    site = live_site()
    master, player = visit(site), visit(site)

    invitation = start_a_campaign(master, site.setup_link)
    player.goto(invitation)
    sign_up(player, "minato", "みなと", "アカウントを作って参加する")
    found_a_fleet(player, master)
    set_sail(player)
    win_loot_at_a_cost(player, master)
    file_the_casualties(player)
    retreat_and_trade(player)
    come_home(player, master)
    verify_the_rolls(player, site, tmp_path / "rolls.json")
    lose_everyone(player, master)

    audit = site.run("audit")
    assert (audit.returncode, audit.stdout) == (0, "Clean. Campaigns audited: 1.\n")
    assert "Traceback" not in site.output


def sign_up(page, username, name, button):
    page.get_by_label("ユーザー名").fill(username)
    page.get_by_label("表示名").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(page, button)


def start_a_campaign(master, setup_link):
    master.goto(setup_link)
    sign_up(master, "toudai", "灯台守", "アカウントを作る")
    master.get_by_label("キャンペーン名").fill("珊瑚海の冒険")
    press(master, "この内容で始める")
    press(master, "プレイヤーを招待")
    return master.get_by_label("プレイヤー用リンク").input_value()


def open_from_the_desk(master, what):
    master.goto("/desk/")
    with master.expect_navigation():
        master.get_by_role("link", name=what).first.click()


def found_a_fleet(player, master):
    press(player, "船団を結成する")
    for label, text in {"船団名": "朝凪船団", "統率者": "ミナト", "旗艦の名前": "あさなぎ"}.items():
        player.get_by_label(label, exact=True).fill(text)
    for stat, points in {"culture": "4", "wit": "3", "craft": "3"}.items():
        player.fill(f"[name={stat}]", points)
    for name, count in {"砲艇": 1, "短艇": 2}.items():
        shelf = player.locator(".shelf li", has=player.get_by_text(name, exact=True))
        shelf.get_by_text("+", exact=True).click(click_count=count)
    unfold(player, re.compile("^装備"))
    player.get_by_label(re.compile("^照準器")).fill("1")
    expect(player.locator(".tally output")).to_have_text(["0", "110"])
    press(player, "申請する")
    expect(player.locator("main")).to_contain_text("マスターの番")

    open_from_the_desk(master, "朝凪船団")
    press(master, "承認する")


def set_sail(player):
    player.reload()
    press(player, "航海を始める")
    player.get_by_label("航海の題名").fill("はじめての島")
    press(player, "この内容で始める")
    expect(player.locator("#log .stage .die")).to_have_count(4)

    panel = player.locator("#panel")
    for unit in ("砲艇", "短艇 1", "短艇 2"):
        panel.get_by_role("checkbox", name=unit).check()
    panel.get_by_role("combobox", name="照準器").select_option(label="砲艇")
    panel.get_by_label("航海日誌").fill("白い浜に艇を寄せた。\n")
    panel.get_by_role("button", name="探索", exact=True).click()
    player.keyboard.insert_text("岬の洞窟")
    expect(player.locator("#muster .total")).to_contain_text("12 / 140")
    expect(player.locator("#preview")).to_contain_text(re.compile("岬の洞窟.*裁定を待ちます"))
    press(player, "出航する")
    expect(panel.get_by_role("status")).to_contain_text("マスターの番")


def win_loot_at_a_cost(player, master):
    open_from_the_desk(master, "岬の洞窟")
    master.get_by_label("プレイヤーに伝える描写").fill("奥で何かが光っている。")
    for row, target in enumerate(["7", "10", ""]):
        master.fill(f"[name=target_{row}]", target)
    master.fill("[name=success_0-text]", "選ばれなかった結末")
    # Both outcomes of the tier that is picked give the same, since the die may fall either way.
    for box in ("success_1-text", "failure_1-text"):
        master.fill(f"[name={box}]", "岩が崩れたが、箱は運び出した。\n＋損害 2D1\n＋入手 珊瑚の小箱（価格30）")
    expect(master.locator(".chance .odds")).to_have_text(["確実", "60% 3/5"])
    press(master, "達成値を提示")
    with master.expect_navigation():
        master.locator(".settled a").click()

    come_back_to(player)
    tiers = player.locator("#panel button.tier")
    expect(tiers).to_contain_text(["確実", "3/5"])
    assert "珊瑚の小箱" not in player.content()
    with player.expect_navigation():
        tiers.nth(1).click()
    for page in (player, master):
        come_back_to(page)
        expect(page.locator("#log .verdict")).to_have_text(re.compile("成功|失敗"))
    expect(player.locator("#log")).to_contain_text("2ダメージ")
    expect(player.locator("#log")).to_contain_text("珊瑚の小箱")
    assert "選ばれなかった結末" not in player.content()


def file_the_casualties(player):
    places = player.locator("#panel [name^=dead_]")
    expect(places).to_have_count(3)
    for place in places.all():
        place.fill("")
    expect(player.locator("#panel output")).to_have_text("2")
    player.locator("#panel").get_by_label("砲艇").fill("2")
    press(player, "修正データを提出する")
    agree(player)
    expect(player.locator("#aside li", has_text="砲艇")).to_contain_text("戦闘不能")


def retreat_and_trade(player):
    player.get_by_label("航海日誌").fill("長居は無用だ。【撤退】")
    press(player, "投稿する")
    agree(player)
    player.get_by_role("link", name="市場へ行く").wait_for()
    press(player, "市場へ行く")
    player.get_by_role("checkbox", name="珊瑚の小箱").check()
    press(player, "選んだ品を売却する")
    agree(player)
    expect(player.locator("main")).to_contain_text("珊瑚の小箱を売却しました（資産＋30）")
    with player.expect_navigation():
        player.get_by_role("button", name=re.compile("珊瑚の小箱")).click()
    agree(player)
    expect(player.locator("main")).to_contain_text("珊瑚の小箱を購入しました（資産−30）")
    press(player, "結果報告へ")


def come_home(player, master):
    player.get_by_label("ひとこと").fill("二人を失いました。")
    press(player, "結果を報告する")

    come_back_to(master)
    master.get_by_label("DSP", exact=True).fill("2")
    press(master, "リザルトを配布する")

    come_back_to(player)
    expect(player.locator("#panel output")).to_have_text("99")
    press(player, "修理・破棄を確定する")
    agree(player)
    voyage = player.url
    with player.expect_navigation():
        player.get_by_role("link", name="DSPを割り振る").click()
    player.fill("[name=wit]", "2")
    press(player, "割り振る")
    agree(player)
    for name, number in {"資産": 99, "人員": 138, "機転": 5}.items():
        expect(player.locator(".gauges > div", has_text=name).first.locator("dd")).to_contain_text(str(number))
    player.goto(voyage)


def verify_the_rolls(player, site, file):
    unfold(player, "この航海は終了しました")
    press(player, "出目を検証する")
    with player.expect_download() as download:
        player.get_by_role("link", name="ダイス記録をダウンロード").click()
    download.value.save_as(file)

    verified = site.run("verify", file)

    # Place, time, the DS die, the damage and the price die.
    assert (verified.returncode, verified.stdout) == (0, "Rolls verified: 5.\n")
    (seed,) = json.loads(file.read_text(encoding="utf-8"))["seeds"]
    assert {roll["nonce_from"] for roll in seed["rolls"]} == {"client"}


def lose_everyone(player, master):
    press(player, "珊瑚海の冒険")
    press(player, "航海を始める")
    press(player, "この内容で始める")
    player.get_by_label("航海日誌").fill("主要行動：【探索】\n派遣人数：【４】\n１【砲艇】\n【沼地を調べる】")
    press(player, "出航する")

    open_from_the_desk(master, "沼地を調べる")
    master.get_by_label("プレイヤーに伝える描写").fill("沼は底なしだった。\n＋損害 9")
    press(master, "描写")
    with master.expect_navigation():
        master.locator(".settled a").click()

    come_back_to(player)
    expect(player.locator("#panel")).to_contain_text("強制撤退")
    press(player, "結果を報告する")
    player.locator("#panel").get_by_role("checkbox", name="砲艇").uncheck()
    press(player, "修理・破棄を確定する")
    agree(player)
    expect(player.locator("#log")).to_contain_text("砲艇を破棄しました")
    come_back_to(master)
    expect(master.locator("#panel")).to_contain_text("この航海は終了しました")
    assert "リザルト：" not in master.locator("#log").inner_text()
