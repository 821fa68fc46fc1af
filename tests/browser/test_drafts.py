import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from forum.selectors.drafts import drafts_of
from tests.browser.pages import come_back_to, press
from tests.forum.writers import board_thread

pytestmark = pytest.mark.slow


def test_a_draft_survives_an_expired_sign_in_and_follows_to_a_second_device(cast_site, visit, player, rival):
    thread = board_thread(player)
    phone = visit(cast_site, "player")
    phone.goto(thread.get_absolute_url())
    phone.locator(".readers > summary").click()
    phone.get_by_label("rival").check()
    phone.fill("#comment_text", "今夜")
    expect(phone.locator(".draft-status")).to_contain_text("保存しました")

    Session.objects.all().delete()
    phone.fill("#comment_text", "今夜、入江で")
    expect(phone.locator(".draft-status.bad")).to_be_visible()
    sign_in = phone.context.new_page()
    sign_in.goto("/accounts/login/")
    sign_in.fill("#id_username", "player")
    sign_in.fill("#id_password", "demo")
    press(sign_in.locator("main"), "ログイン")
    come_back_to(phone)
    expect(phone.locator(".draft-status")).to_contain_text("保存しました")

    desk = visit(cast_site, "player")
    desk.goto(thread.get_absolute_url())
    expect(desk.locator("#comment_text")).to_have_value("今夜、入江で")
    expect(desk.get_by_label("rival")).to_be_checked()
    desk.fill("#comment_text", "今夜、入江で会おう。")
    expect(desk.locator(".draft-status")).to_contain_text("保存しました")

    phone.fill("#comment_text", "合言葉は霧。")
    expect(phone.locator(".other-draft")).to_contain_text("今夜、入江で会おう。")
    assert drafts_of(player.user).count() == 2
    come_back_to(desk)
    desk.locator(".other-draft [data-keep]").click()
    with desk.expect_navigation():
        desk.locator("#comment .buttons > button").first.click()

    post = thread.posts.last()
    assert (post.body, post.is_secret) == ("今夜、入江で会おう。\n\n合言葉は霧。", True)
    expect(desk.locator("#comment_text")).to_have_value("")
    assert not drafts_of(player.user).exists()
