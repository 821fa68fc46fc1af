"""A person at a browser. Every page they load is checked: no console error, and nothing sticking out sideways.

Use the `visit` fixture: `page = visit(site, "player1")`, or `visit(site)` for someone not yet signed in.
"""

import re

from playwright.sync_api import expect

PHONE, DESKTOP = 375, 1280
PATIENCE_MS = 30_000
# The browser logs each refused form and lost sign-in as an error, though the page is the one intended.
_ANSWERED_ON_PURPOSE = re.compile(r"(status of|Status Error Code) (403|410|422)\b")
# htmx logs these for a preview that a newer one replaces. A request that fails is logged by the browser as well.
_CALLED_OFF = ("htmx:sendAbort", "htmx:afterRequest")
_REPORT_OVERFLOW = """
const reportOverflow = () => {
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) console.error(`${scrollWidth - clientWidth}px wider than the screen`);
};
for (const moment of ["load", "htmx:afterSettle", "toggle"]) addEventListener(moment, reportOverflow, true);
"""

expect.set_options(timeout=PATIENCE_MS)


class Visitors:
    def __init__(self, browser):
        self.browser = browser
        self.faults = []

    def __call__(self, site, username=None, *, password="demo", width=PHONE, locale="ja", **options):
        """A page in a browser of its own. `page.goto` takes paths; `options` go to Playwright's `new_context`."""
        viewport = {"width": width, "height": 800}
        # Installing the worker takes time, and a page that it handles passes `page.route` by.
        options.setdefault("service_workers", "block")
        context = self.browser.new_context(
            base_url=site.url, viewport=viewport, locale=locale, reduced_motion="reduce", **options
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_REPORT_OVERFLOW)
        context.on("console", self._note)
        context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        page = context.new_page()
        if username:
            page.goto("/accounts/login/")
            page.fill("#id_username", username)
            page.fill("#id_password", password)
            with page.expect_navigation():
                page.press("#id_password", "Enter")
        return page

    def _note(self, message):
        if message.type == "error" and not (_ANSWERED_ON_PURPOSE.search(message.text) or message.text in _CALLED_OFF):
            self.faults.append(f"{message.page.url}: {message.text}")


def press(scope, name):
    """Click the button or link with exactly this name, and wait for the page that it leads to."""
    control = scope.get_by_role("button", name=name, exact=True).or_(scope.get_by_role("link", name=name, exact=True))
    with control.page.expect_navigation():
        control.first.click()


def agree(page):
    """Say yes to the question that a form asks first."""
    with page.expect_navigation():
        page.locator("#question button.primary").click()


def unfold(scope, summary):
    scope.locator("details:not([open]) > summary", has_text=summary).first.click()


def come_back_to(page):
    """Return to a tab, which then asks for news at once instead of at its next poll."""
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
