"""What happens to people while they write."""

from contextlib import contextmanager

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.pages import press, unfold
from tests.forum.writers import png


def attach(form):
    unfold(form, "画像を添付する")
    form.locator("[name=image0]").set_input_files({"name": "cove.png", "mimeType": "image/png", "buffer": png()})
    form.locator("[name=alt0]").fill("入江")


@contextmanager
def offline(page):
    page.context.set_offline(True)
    yield
    page.context.set_offline(False)


def expire_sign_in(page):
    """On this device alone."""
    Session.objects.filter(pk__in=[cookie["value"] for cookie in page.context.cookies()]).delete()


def sign_in(page, username):
    page.fill("#id_username", username)
    page.fill("#id_password", "demo")
    press(page.locator("main"), "ログイン")


def expect_saved(scope):
    expect(scope.locator(".draft-status", has_text="保存しました")).to_be_visible()


def open_afresh(page, path):
    """Load a page, and wait until whatever draft it has is back."""
    page.goto(path, wait_until="networkidle")


def forgive_the_network(visit):
    """The browser logs each request that a dead network fails."""
    visit.faults[:] = [
        fault for fault in visit.faults if "ERR_INTERNET_DISCONNECTED" not in fault and "htmx:" not in fault
    ]
