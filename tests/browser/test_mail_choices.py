"""A player turns mail on from the inbox, on a phone without JavaScript."""

import re

from playwright.sync_api import expect

from notify.models import Mail, Subscription
from tests.browser.pages import press


def test_an_address_is_confirmed_and_a_digest_chosen(cast_site, visit, settings):
    settings.MAIL_ENABLED, settings.SITE_URL = True, cast_site.url
    page = visit(cast_site, "player", java_script_enabled=False)
    page.goto("/inbox/")
    page.get_by_role("link", name="通知").click()
    page.get_by_label("メールアドレス").fill("me@example.org")
    page.get_by_label("パスワード").fill("demo")
    press(page, "確認メールを送る")
    page.goto(re.search(r"http\S+", Mail.objects.get().body)[0])
    press(page, "このアドレスを確認する")
    page.get_by_label("1日1回").check()
    page.get_by_label("参加スレッドの投稿").uncheck()
    press(page, "保存する")

    expect(page.get_by_label("1日1回")).to_be_checked()
    subscription = Subscription.objects.get()
    assert (subscription.address, subscription.delivery, subscription.muted) == ("me@example.org", "digest", ["post"])
