import pytest
from playwright.sync_api import expect

from tests.archive.sites import RELEASES, unpacked
from tests.browser.pages import come_back_to

pytestmark = pytest.mark.slow

SAY = """
from campaign.models import Member
from campaign.writing import Caller
from forum.models import Thread
from forum.posts import post_comment as comment
thread = Thread.objects.filter(kind="talk").first()
for number in range({count}):
    comment(Caller(Member.objects.get(is_owner=True)), thread, "{text}")
print(thread.get_absolute_url())
"""


def test_a_tab_left_open_through_a_restore_shows_the_new_posts_and_keeps_what_was_typed(new_site, visit):
    site = new_site()
    unpacked(RELEASES[-1], site.data)
    site.serve(demo=True)
    assert site.run("backup", "backup.zip").returncode == 0
    address = site.python(SAY.format(count=3, text="失われる投稿"))
    page = visit(site, "player1")
    page.goto(address)
    page.locator("textarea").last.fill("書きかけの返事")
    # Once the draft is saved the tab is hidden, so that it sends nothing to a server that is away.
    page.wait_for_timeout(3000)
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")

    site.server.stop()
    assert site.run("restore", "backup.zip").returncode == 0
    site.python(SAY.format(count=1, text="復元後の投稿"))
    site.start("serve", "--demo", "--port", site.port).wait_for_output("Ctrl-C")
    page.evaluate("delete document.hidden")
    come_back_to(page)

    expect(page.get_by_text("復元後の投稿")).to_be_visible()
    expect(page.get_by_text("失われる投稿")).to_have_count(0)
    expect(page.locator("textarea").last).to_have_value("書きかけの返事")
