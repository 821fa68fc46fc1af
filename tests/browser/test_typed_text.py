"""Nothing sends a half-written text, and nothing loses a written one."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.pages import come_back_to, press

ENTRY = "長い夜だった。\n【灯台を調べる】"
# What each browser sends for the Enter that confirms a conversion. Safari has already ended the composition.
CONFIRMING_ENTER = {"type": "keyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
SAFARI_ENTER = """field => field.dispatchEvent(
  new KeyboardEvent("keydown", { key: "Enter", keyCode: 229, bubbles: true, cancelable: true }))"""
COUNT_SUBMISSIONS = "window.sent = 0; addEventListener('submit', (event) => { sent++; event.preventDefault(); })"


def test_enter_during_ime_conversion_never_submits(cast_site, visit, player):
    fleet = player.found()
    page = visit(cast_site, "player")
    page.goto(f"/fleets/{fleet.pk}/voyages/new/")
    page.evaluate(COUNT_SUBMISSIONS)
    ime = page.context.new_cdp_session(page)
    title, words = page.locator("[name=title]"), page.locator("[name=text]")

    for field in (title, words):
        field.focus()
        ime.send("Input.imeSetComposition", {"text": "しま", "selectionStart": 2, "selectionEnd": 2})
        ime.send("Input.dispatchKeyEvent", CONFIRMING_ENTER)
        # With Ctrl held, which otherwise sends the form from any field.
        ime.send("Input.dispatchKeyEvent", CONFIRMING_ENTER | {"modifiers": 2})
        ime.send("Input.insertText", {"text": "島"})
        expect(field).to_have_value("島")
    safari_would_submit = title.evaluate(SAFARI_ENTER)

    assert (page.evaluate("sent"), safari_would_submit) == (0, False)
    title.press("Enter")
    words.press("Control+Enter")
    assert page.evaluate("sent") == 2


@pytest.fixture
def writing(cast_site, visit, player):
    page = visit(cast_site, "player")
    page.goto(player.sail().get_absolute_url())
    page.get_by_label("航海日誌").fill(ENTRY)
    expect(page.locator("#preview")).to_contain_text("灯台を調べる")
    return page


def entries_of(player):
    return player.voyage.thread.posts.filter(body=ENTRY).count()


def test_typed_text_survives_an_expired_sign_in(writing, player):
    Session.objects.all().delete()
    come_back_to(writing)
    expect(writing.locator("#signed-out")).to_be_visible()

    press(writing, "投稿する")
    expect(writing.locator(".kept")).to_have_value(ENTRY)
    for password in ("wrong", "demo"):
        writing.fill("#id_username", "player")
        writing.fill("#id_password", password)
        press(writing.locator("main"), "ログイン")
        expect(writing.locator(".kept")).to_have_value(ENTRY)
    assert entries_of(player) == 0
    press(writing, "もう一度送る")

    expect(writing.locator("#log")).to_contain_text("長い夜だった。")
    assert entries_of(player) == 1


def test_typed_text_survives_a_stale_csrf_token(writing, player, settings):
    # With no cookie at all, the form and a draft's request would each be given one, and race.
    cookie = next(each for each in writing.context.cookies() if each["name"] == settings.CSRF_COOKIE_NAME)
    writing.context.add_cookies([cookie | {"value": "a" * 32}])

    press(writing, "投稿する")
    expect(writing.locator(".kept")).to_have_value(ENTRY)
    assert entries_of(player) == 0
    press(writing, "もう一度送る")

    expect(writing.locator("#log")).to_contain_text("長い夜だった。")
    assert entries_of(player) == 1


def test_typed_text_survives_news_and_even_the_closing_of_its_form(writing, player):
    player.is_told("風が変わった。")
    come_back_to(writing)
    expect(writing.locator("#log")).to_contain_text("風が変わった。")
    expect(writing.get_by_label("航海日誌")).to_have_value(ENTRY)
    expect(writing.get_by_label("航海日誌")).to_be_focused()

    player.is_told(damage="99")
    come_back_to(writing)
    expect(writing.locator("#unsent-text textarea")).to_have_value(ENTRY)
