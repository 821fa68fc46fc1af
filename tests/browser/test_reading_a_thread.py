import pytest
from playwright.sync_api import expect

from forum.models import ReadMark
from tests.browser.pages import DESKTOP, come_back_to
from tests.forum.threads.board import say, start

pytestmark = pytest.mark.slow


def test_new_posts_arrive_in_a_visible_tab_and_their_anchors_show_in_place(cast_site, visit, master):
    thread = start(master, text="霧が出てきた。")
    page = visit(cast_site, "player", width=DESKTOP)
    page.goto(thread.get_absolute_url())
    page.fill("#comment textarea", "書きかけ")
    say(master, thread, ">>1 のとおり。")

    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_timeout(300)
    assert ReadMark.objects.get().number == 1
    page.evaluate("delete document.hidden")
    come_back_to(page)

    expect(page.locator("#p2")).to_contain_text("のとおり")
    expect(page.locator("#comment textarea")).to_have_value("書きかけ")
    with page.expect_response(lambda response: "/live/" in response.url) as poll:
        come_back_to(page)
    assert (poll.value.status, ReadMark.objects.get().number) == (204, 2)

    anchor, peek = page.locator("#p2 .prose a.anchor"), page.locator(".peek")
    anchor.hover()
    expect(peek).to_contain_text("霧が出てきた。")
    page.locator("h1").hover()
    expect(peek).to_have_count(0)
    anchor.focus()
    expect(peek).to_contain_text("霧が出てきた。")
    page.keyboard.press("Escape")
    expect(peek).to_have_count(0)


def test_on_a_phone_one_tap_previews_an_anchor_and_a_second_follows_it(cast_site, visit, master):
    thread = start(master, text="霧が出てきた。")
    say(master, thread, ">>1 のとおり。")
    page = visit(cast_site, "player", has_touch=True)
    page.goto(thread.get_absolute_url())
    anchor = page.locator("#p2 .prose a.anchor")

    anchor.tap()
    expect(page.locator(".peek")).to_contain_text("霧が出てきた。")
    assert "#" not in page.url

    anchor.tap()
    page.wait_for_url("**#p1")
