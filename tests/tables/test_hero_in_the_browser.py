from playwright.sync_api import expect

from tests.browser.pages import agree
from tests.tables.evening import FOE, HERO, sit_down


def test_a_duel_is_fought_to_the_fourth_wound(cast_site, visit, world):
    sheets = {"hero": {"card": "♠K", "style": "attack"}, "foe": {"card": "♣J", "style": "social"}}
    master, player = sit_down(cast_site, visit, world, "hero", **sheets)

    player.move(HERO, "attack", card=0)
    expect(player.hand("アン")).to_have_count(3)
    expect(player.hand("海賊")).to_have_count(0)
    expect(player.board.locator(".in-play")).to_contain_text("返答待ち：海賊")

    master.move(FOE, "take")
    expect(master.hand("海賊")).to_have_count(6)
    expect(master.hand("アン")).to_have_count(0)
    master.move(FOE, "set_orders", defence="never", passes=True)
    for wounds in (2, 3, 4):
        player.move(HERO, "attack", card=0)
        expect(player.mat("海賊")).to_contain_text(f"ダメージ {wounds}/4")
    expect(player.mat("海賊")).to_contain_text("死亡")

    master.write("海賊は波間に消えた。【シーン終了】")
    agree(master.page)
    expect(master.board).to_contain_text("シーン終了")
    expect(master.hand("アン")).to_have_count(4)
    assert world.mismatches() == []
