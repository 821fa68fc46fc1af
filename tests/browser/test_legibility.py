import pytest

from forum.posts import post_comment
from tests.browser.pages import PHONE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("locale", ["ja", "en"])
def test_the_whole_masthead_stays_on_a_phones_screen_with_text_at_twice_the_size(cast_site, visit, player, locale):
    player.sail()
    page = visit(cast_site, "master", locale=locale)
    page.goto("/inbox/")

    page.evaluate("document.documentElement.style.fontSize = '200%'")

    edges = page.locator(".masthead a").evaluate_all("links => links.map(link => link.getBoundingClientRect().right)")
    assert len(edges) == 4
    assert max(edges) <= PHONE
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE


def test_ruby_is_large_enough_to_read(cast_site, visit, player):
    thread = player.found().port_thread
    post_comment(player.call, thread, "｜羅針盤《らしんばん》を見る")
    page = visit(cast_site, "player")
    page.goto(thread.get_absolute_url())

    assert page.locator("rt").evaluate("reading => parseFloat(getComputedStyle(reading).fontSize)") >= 11
