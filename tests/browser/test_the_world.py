"""The world, played on phones with nothing kept outside the site."""

import pytest
from playwright.sync_api import expect

from fleet.models import Item
from logbook.models import Battle
from rules.voyage.terms import MainAction, Stat
from tests.browser.pages import press, unfold
from tests.world.telling import sail_home, tell

SMALL_PHONE_HEIGHT = 667
TELLS = "プレイヤーに伝える描写"
SHARP_EYED = {Stat.WIT: 4, Stat.INTEL: 4, Stat.CRAFT: 2}
SCHOLARLY = {Stat.CULTURE: 3, Stat.CRAFT: 4, Stat.INTEL: 3}


class Table:
    """A Master and a player, each at a phone."""

    def __init__(self, site, visit, world):
        self.world, self.player = world, world.player
        self.master_page, self.page = visit(site, "master"), visit(site, "player")

    def look(self):
        self.world.roll()
        self.page.goto(self.player.voyage.get_absolute_url())
        return self.page

    def post(self, text):
        self.look().locator("#write_entry_text").fill(text)
        press(self.page, "投稿する")

    def open_ruling(self):
        """Open the one thing on the desk."""
        self.world.roll()
        self.master_page.goto("/desk/")
        row = self.master_page.locator(".queue a.row")
        expect(row).to_have_count(1)
        with self.master_page.expect_navigation():
            row.click()
        return self.master_page

    def send(self, button):
        press(self.master_page.locator(".tally"), button)
        expect(self.master_page.locator(".calm")).to_be_visible()

    def narrate(self, text):
        self.open_ruling().get_by_label(TELLS).fill(text)
        self.send("描写")

    def pick(self, hint):
        with self.look().expect_navigation():
            self.page.locator("button.tier", has_text=hint).click()
        return self.look()


@pytest.fixture
def at(cast_site, visit, world):
    yield Table(cast_site, visit, world)
    assert world.mismatches() == []


def chip(page, word, name=""):
    chips = page.locator(".effect-chips")
    if not chips.get_by_role("button", name=f"＋{word}", exact=True).is_visible():
        chips.get_by_role("button", name="ほかの効果").click()
    chips.get_by_role("button", name=f"＋{word}", exact=True).click()
    if name:
        page.keyboard.insert_text(name[:2])
        chips.get_by_role("button", name=name, exact=True).click()


def test_a_battle_of_three_rounds_costs_one_post_and_one_screen_a_round(at):
    master = at.master_page
    master.goto(f"/campaigns/{at.world.campaign_id}/atlas/")
    press(master, "＋敵船団")
    master.locator("[name=name]").fill("黒帆団")
    master.get_by_label("編成").fill("砲艇×２\n水雷艇：魚雷")
    master.get_by_label("逃げるとき").select_option(label="半数を失ったとき")
    master.get_by_label("マスター用の記述").fill("頭目は元・水路部の測量士。")
    press(master, "保存する")
    at.player.found(points=SHARP_EYED)
    at.player.sail("１【あけぼの】\n２【砲艇】\n　Ｌ装【照準器】\n", "【海域を見回る】", MainAction.COMBAT)
    at.open_ruling().get_by_label(TELLS).fill("霧の中から黒い帆が三つ現れた。")
    chip(master, "敵出現", "黒帆団")
    at.send("描写")
    foes = at.look().locator("#battle .foes li")
    expect(foes).to_have_text([f"敵{letter} 数値は未偵察" for letter in "ABC"])

    at.page.get_by_role("button", name="敵を偵察").click()
    press(at.page, "投稿する")
    expect(at.open_ruling().locator("[name=hint_1]")).to_have_value("敵の戦力")
    at.send("達成値を提示")
    at.pick("敵の戦力")
    expect(foes.last).to_contain_text("敵C（水雷艇）")
    expect(foes.last).to_contain_text("戦力 18")

    at.post("右の一隻を叩く。【旗艦で敵Bを攻撃】")
    expect(at.open_ruling().locator("[name=hint_1]")).to_have_value("敵Bを撃沈する")
    unfold(master, "敵の手番")
    master.get_by_label("敵C（水雷艇）", exact=True).last.select_option(label="あけぼの")
    at.send("達成値を提示")
    at.pick("敵Bを撃沈する")
    expect(foes.nth(1)).to_contain_text("撃沈")
    expect(at.page.get_by_text("敵C（水雷艇）があけぼのを狙います。").last).to_be_visible()

    at.post("【旗艦で敵の水雷艇を拿捕する】")
    expect(at.open_ruling().locator("[name=hint_2]")).to_have_value("敵Cを拿捕する")
    at.send("達成値を提示")
    at.pick("敵Cを拿捕する")

    expect(at.page.get_by_text("黒帆団は逃げ去りました。")).to_be_visible()
    expect(at.page.locator("#battle")).to_have_count(0)
    assert Battle.objects.get().ended is not None
    assert at.player.voyage.actions.count() == 1 + 3
    assert at.player.fleet.items.filter(name__in=["水雷艇", "魚雷"]).count() == 2
    at.page.goto(Battle.objects.get().met.entry.get_absolute_url())
    expect(at.page.locator(".foes .out")).to_have_count(2)
    expect(at.page.get_by_text("元・水路部")).to_have_count(0)


def test_a_relic_is_identified_and_stays_one_relic(at):
    at.player.found(points=SCHOLARLY)
    at.player.sail()
    at.narrate("祠に円盤が埋まっていた。\n＋入手 錆びた円盤 価格3 → 星読みの羅針盤")
    relic = at.player.item("錆びた円盤")
    at.page.goto(f"/items/{relic.pk}/")
    expect(at.page.get_by_text("星読みの羅針盤")).to_have_count(0)

    at.post("【円盤の刻印を解析する】")
    expect(at.open_ruling().get_by_label("成功したら（非公開）").first).to_have_value(
        "ついに謎が解けた。\n＋鑑定 錆びた円盤"
    )
    at.send("達成値を提示")
    page = at.pick("正体を突き止める")

    expect(page.get_by_text("錆びた円盤の正体は「星読みの羅針盤」でした。")).to_be_visible()
    assert list(Item.objects.filter(origin="found").values_list("pk", "name", "price")) == [
        (relic.pk, "星読みの羅針盤", 30)
    ]


def test_a_ship_is_refitted_when_the_voyage_closes_and_keeps_its_history(at):
    at.player.found(points=SCHOLARLY)
    at.player.sail(entry="【砲艇を改造する】")
    gunboat, assets = at.player.item("砲艇"), at.player.fleet.assets
    at.open_ruling()
    at.send("達成値を提示")
    expect(at.look().locator("button.tier").first).to_contain_text("費用 資産 6")
    page = at.pick("戦力+3")
    expect(page.get_by_text("砲艇は、帰港したときに改装されます：戦力+3")).to_be_visible()
    assert (at.player.item("砲艇").power, at.player.fleet.assets) == (6, assets - 6)

    sail_home(at.player)

    page.goto(f"/items/{gunboat.pk}/")
    expect(page.locator(".traits")).to_contain_text("戦力+9")
    expect(page.get_by_text("砲艇の改装が終わりました")).to_be_visible()
    expect(page.locator(".life .post")).to_be_visible()


def test_a_compass_is_sold_to_a_merchant_on_the_terms_that_the_player_proposed(at):
    at.player.reach_market("星読みの羅針盤", price_die=0)
    at.world.roll()
    at.player.come_home()
    assets = at.player.fleet.assets
    at.page.goto(f"/fleets/{at.player.fleet.pk}/voyages/new/")
    at.page.locator("[name=main_action][value=trade]").check()
    at.page.locator("[name=place]").select_option("7")
    at.page.locator("[name=text]").fill("星読みの羅針盤を８０で売りたい。")
    press(at.page, "この内容で始める")
    at.look().locator("#set_sail_text").fill("【商人と交渉する】")
    press(at.page, "出航する")

    master = at.open_ruling()
    expect(master.locator(".proposal")).to_contain_text("星読みの羅針盤を８０で売りたい。")
    at.send("達成値を提示")
    page = at.pick("星読みの羅針盤を80で売る")

    expect(page.get_by_text("取引成立：星読みの羅針盤 → 資産80")).to_be_visible()
    assert at.player.fleet.assets == assets + 80
    assert not at.player.fleet.items.filter(name="星読みの羅針盤").exists()


def test_a_truce_is_on_the_sheet_until_it_lapses(at):
    at.player.sail(entry="【海賊と交渉する】")
    at.open_ruling().get_by_label(TELLS).fill("頭目は渋々うなずいた。")
    chip(at.master_page, "称号")
    at.master_page.keyboard.insert_text("黒帆団との休戦　１航海")
    expect(at.master_page.locator("#id_text_read .chip")).to_have_text("称号 黒帆団との休戦 (+1 1航海)")
    expect(at.master_page.locator("#id_text_read")).to_contain_text("新しい項目として加わります")
    at.send("描写")
    sail_home(at.player)
    at.page.goto(at.player.fleet.get_absolute_url())
    expect(at.page.locator("#marks .row")).to_have_text("黒帆団との休戦 あと1航海 1")

    at.player.sail()
    tell(at.player, "何事もなかった。")
    sail_home(at.player)

    expect(at.look().get_by_text("「黒帆団との休戦」の期限が切れました。")).to_be_visible()
    at.page.goto(at.player.fleet.get_absolute_url())
    expect(at.page.locator("#marks")).to_have_count(0)


def test_a_fleet_returns_to_an_island_that_another_holds(at):
    rival = at.world.rival
    rival.sail()
    at.narrate("白い骨のアーチが浜に立っている。\n＋地名 鯨骨島 危険度2\n＋領有")
    sail_home(rival)
    at.player.found()

    at.page.goto(f"/campaigns/{at.world.campaign_id}/chart/")
    with at.page.expect_navigation():
        at.page.locator(".sea-chart").get_by_role("link", name="鯨骨島").click()
    expect(at.page.locator(".pairs")).to_contain_text("領有者 rival船団")
    press(at.page, "ここへ出航する")
    press(at.page, "この内容で始める")
    expect(at.look().get_by_text("rival船団の領地")).to_be_visible()
    at.page.locator("#set_sail_text").fill("１【砲艇】\n\n@鯨骨島の旗は見て見ぬふりだ。【上陸】")
    press(at.page, "出航する")

    master = at.open_ruling()
    expect(master.locator("#place > summary")).to_contain_text("⚑ rival船団")
    expect(master.locator("[name=target_0]")).to_have_value("10")
    with at.look().expect_navigation():
        at.page.get_by_role("link", name="@鯨骨島").click()
    expect(at.page.locator(".log .post")).to_have_count(4)
    expect(at.page.get_by_text("旗は見て見ぬふりだ")).to_be_visible()


def test_three_tiers_with_outcomes_take_two_screens_and_follow_the_check_until_they_are_touched(at):
    at.player.sail(entry="【砲艇を調べる】")
    master = at.open_ruling()
    success = master.get_by_label("成功したら（非公開）")
    expect(success.last).to_have_value("大勝負は大当たりだった。\n＋資産 15\n＋DSP 1")
    tiers = master.locator(".tiers").bounding_box()
    assert tiers["y"] + tiers["height"] <= 2 * SMALL_PHONE_HEIGHT

    master.locator("[name=check][value=development]").check()
    expect(success.first).to_have_value("仕上がりは上々だ。\n＋費用 資産 6\n＋改装 砲艇 戦力+3")
    success.first.fill("＋入手 黒真殊")
    expect(master.locator(".effects-read .errorlist")).to_contain_text("近いもの：黒真珠")
    master.locator("[name=check][value=standard]").check()
    expect(master.locator(".submitted b").first).to_have_text("7")
    expect(success.first).to_have_value("＋入手 黒真殊")

    master.get_by_role("button", name="達成値を船団に合わせる").click()
    expect(master.locator(".risk")).to_have_text(["堅実", "五分五分", "大穴"])
