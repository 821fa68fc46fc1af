from playwright.sync_api import expect

from tests.browser.pages import press, unfold
from tests.fleetvoyage.sheet.reading import make_voyage
from tests.images import plain


def test_a_player_raises_a_flag_traces_a_number_and_copies_and_prints_a_past_sheet(cast_site, player, visit):
    make_voyage(player, assets=30)
    page = visit(cast_site, "player", permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"/campaigns/{player.world.campaign_id}/roster/")
    press(page, "資産")
    press(page, "player船団")

    press(page, "旗と肖像")
    page.get_by_label("画像ファイル").first.set_input_files(
        {"name": "旗.jpg", "mimeType": "image/jpeg", "buffer": plain("JPEG", (900, 600))}
    )
    press(page, "この旗を掲げる")
    press(page, "player船団")
    expect(page.locator("img.flag")).to_have_js_property("naturalWidth", 600)

    with page.expect_navigation():
        page.locator("#numbers .gauges > div").first.click(position={"x": 4, "y": 4})
    with page.expect_navigation():
        page.get_by_role("link", name="リザルト").click()
    expect(page.locator(".post:target")).to_contain_text("30")

    press(page, "player船団")
    press(page, "当時のシート")
    unfold(page, "テキストで写す")
    page.get_by_role("button", name="コピー").click()
    assert page.evaluate("navigator.clipboard.readText()").startswith("■player船団\n第1航海を終えた時点\n")

    page.emulate_media(media="print")
    expect(page.locator(".masthead")).to_be_hidden()
    expect(page.locator("#sheet-text")).to_be_hidden()
    expect(page.locator(".sea-chart > svg")).to_be_visible()
