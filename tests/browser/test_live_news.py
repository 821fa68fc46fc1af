"""An open page gets news from its stream, and by a slow poll where there is none."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import come_back_to
from tests.forum.threads.board import say, start
from tests.support.site import wait_for
from tests.support.streams import new_campaign, start_thread
from tests.support.wire import Wire

pytestmark = pytest.mark.slow

# Keeps the streams that a page opens, for the test to look at.
WATCH_STREAMS = """
window.streams = [];
window.EventSource = class extends EventSource {
  constructor(url) {
    super(url);
    streams.push(this);
    this.addEventListener("displaced", () => (window.wasDisplaced = true));
  }
};
"""
OPEN_STREAMS = "streams.filter((stream) => stream.readyState === EventSource.OPEN).length"


def is_poll(response):
    return "/live/" in response.url


def wait_until(page, expression):
    wait_for(lambda: page.evaluate(expression), lambda: expression)


def test_a_page_hears_of_posts_without_polling_and_catches_up_after_any_gap(live_site, visit):
    site = live_site()
    wire = Wire(site)
    thread_id = start_thread(wire, new_campaign(wire)[0])["thread_id"]
    page, polls = visit(site, "owner", password="right"), []
    page.context.add_init_script(WATCH_STREAMS)
    page.clock.install()

    def post(text):
        wire.api("POST", f"threads/{thread_id}/posts", text=text)
        return page.locator("#log").get_by_text(text)

    with page.expect_response(is_poll):
        page.goto(f"/threads/{thread_id}/")
    page.on("request", lambda request: is_poll(request) and polls.append(request))
    page.clock.run_for(40_000)
    expect(post("すぐに届く")).to_be_visible(timeout=10_000)
    assert len(polls) == 1

    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    come_back_to(page)
    missed = post("隠れている間")
    page.clock.run_for(40_000)
    assert (page.evaluate(OPEN_STREAMS), len(polls)) == (0, 1)
    page.evaluate("delete document.hidden")
    come_back_to(page)
    expect(missed).to_be_visible()
    wait_until(page, OPEN_STREAMS)

    # With a stream each, six windows would leave the browser no connection for a seventh.
    windows = [page.context.new_page() for _each in range(6)]
    for window in windows:
        with window.expect_response(is_poll):
            window.goto(page.url)
    wait_until(page, "window.wasDisplaced")
    assert [window.evaluate(OPEN_STREAMS) for window in windows[-3:]] == [1, 1, 1]
    for window in windows:
        window.close()
    page.evaluate("dispatchEvent(new Event('focus'))")
    wait_until(page, OPEN_STREAMS)

    page.context.request.post("/accounts/logout/", headers={"X-CSRFToken": page.input_value("[data-signs-out] input")})
    expect(page.locator("#signed-out")).to_be_visible()
    wait_until(page, f"{OPEN_STREAMS} === 0")


def test_without_a_stream_a_page_polls_slowly_and_waits_when_it_is_told_to(cast_site, visit, master):
    thread = start(master)
    page = visit(cast_site, "player")
    page.clock.install()
    with page.expect_response(lambda response: "/stream/" in response.url) as refused:
        page.goto(thread.get_absolute_url())
    assert refused.value.status == 204
    say(master, thread, "ゆっくり届く")
    page.clock.run_for(15_000)
    expect(page.locator("#p2")).to_contain_text("ゆっくり届く", timeout=10_000)

    say(master, thread, "待ってから届く")
    page.route("**/live/*", lambda route: route.fulfill(status=429, headers={"Retry-After": "50"}), times=1)
    with page.expect_response(is_poll):
        come_back_to(page)
    page.wait_for_timeout(200)
    page.clock.run_for(20_000)
    page.wait_for_timeout(200)
    expect(page.locator("#p3")).to_have_count(0)
    page.clock.run_for(30_000)
    expect(page.locator("#p3")).to_contain_text("待ってから届く", timeout=10_000)
    visit.faults[:] = [fault for fault in visit.faults if "429" not in fault]
