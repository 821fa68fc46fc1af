"""A Master works through the queue, on a phone and at a keyboard."""

from playwright.sync_api import expect

from fleet.rulings import flag_ruling
from logbook import homecoming
from tests.browser.pages import DESKTOP, press

COUNT_TAPS = "addEventListener('pointerdown', () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1), true)"


def test_a_mixed_queue_is_cleared_on_a_phone_and_a_routine_offer_takes_three_taps(cast_site, visit, world):
    player, rival, founder = world.player, world.rival, world.join("founder")
    player.sail()
    ruling = player.is_told("浜に足跡が続いている。")
    player.write("足跡は森へ消えている。灯りを掲げて、\n【森の奥を探索する】")
    founder.apply()
    rival.reach_market()
    homecoming.send_report(rival.call, rival.voyage)
    flag_ruling(player.call, ruling, "足跡は何人分ですか")
    page = visit(cast_site, "master", has_touch=True)
    page.add_init_script(COUNT_TAPS)
    page.goto("/desk/")

    page.get_by_role("link", name="森の奥を探索する").tap()
    send = page.get_by_role("button", name="達成値を提示")
    for part in (page.locator(".entry"), page.get_by_text("浜に足跡").first, page.locator("#formation"), send):
        expect(part).to_be_in_viewport()
    assert page.evaluate("scrollY") == 0
    first = page.locator(".tier-fields").first.bounding_box()
    assert first["y"] + first["height"] <= send.bounding_box()["y"]
    expect(page.locator(".tier-fields .odds")).to_have_count(3)
    page.get_by_label("プレイヤーに伝える描写").tap()
    page.keyboard.insert_text("枝の折れる音がした。")
    send.tap()

    expect(page.locator(".settled")).to_contain_text("森の奥を探索する")
    assert page.evaluate("sessionStorage.taps") == "3"
    assert player.offer.event.post.body == "枝の折れる音がした。"
    press(page, "承認する")
    expect(page.get_by_role("link", name="後回し")).to_be_in_viewport()
    expect(page.get_by_label("DSP", exact=True)).to_be_in_viewport()
    page.get_by_label("DSP", exact=True).fill("2")
    press(page, "リザルトを配布する")
    page.locator("[name=reason]").fill("一人分です。")
    with page.expect_navigation():
        page.locator("[value=uphold]").tap()
    expect(page.locator(".calm")).to_be_visible()
    assert (rival.fleet.dsp, founder.fleet.phase) == (2, "port")


def test_keys_rule_and_odds_follow_but_no_key_fires_while_typing(cast_site, visit, world):
    world.player.sail(entry="【東を調べる】【西を調べる】")
    page = visit(cast_site, "master", width=DESKTOP)
    page.goto("/desk/")
    keys, heading = page.keyboard, page.locator("h1")
    with page.expect_navigation():
        keys.press("o")

    keys.press("?")
    expect(page.locator("#keys")).to_be_visible()
    keys.press("Escape")
    page.locator("body").dispatch_event("keydown", {"key": "?", "isComposing": True})
    page.locator("body").dispatch_event("keydown", {"key": "?", "keyCode": 229})
    keys.press("t")
    keys.type("s?d1")
    expect(page.locator("#id_text")).to_have_value("s?d1")
    expect(page.locator("#keys")).to_be_hidden()

    for key in ("Escape", "c", "ArrowRight"):
        keys.press(key)
    expect(page.locator("[name=check][value=standard]")).not_to_be_checked()
    keys.press("3")
    keys.type("99")
    expect(page.locator("#chance3")).to_contain_text("不可能")
    expect(page.locator("#odds .warning")).to_contain_text("99")
    with page.expect_navigation():
        keys.press("Control+Enter")
    expect(heading).to_contain_text("西を調べる")
    with page.expect_navigation():
        keys.press("s")
    expect(page.locator(".queue li")).to_have_count(1)
