import re

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from administration.members import remove_member
from forum.drafts import drafts_of, save_draft
from forum.models import Attachment, Draft
from tests.browser.drafting import (
    attach,
    expect_saved,
    expire_sign_in,
    forgive_the_network,
    offline,
    open_afresh,
    sign_in,
)
from tests.browser.pages import come_back_to, press
from tests.forum.writers import board_thread
from tests.tables.sitting import Sitting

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
    tab = phone.context.new_page()
    tab.goto("/accounts/login/")
    sign_in(tab, "player")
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


@pytest.fixture
def thread(player):
    return board_thread(player)


@pytest.fixture
def writing(cast_site, visit, thread):
    page = visit(cast_site, "player")
    page.goto(thread.get_absolute_url())
    return page


def test_a_secret_whose_reader_has_left_does_not_come_back_public(writing, thread, master, rival):
    writing.locator(".readers > summary").click()
    writing.get_by_label("rival").check()
    writing.fill("#comment_text", "鍵は樽の底。")
    expect_saved(writing)
    remove_member(master.call, rival.member)

    for _ in range(2):
        writing.reload()
        expect(writing.get_by_label("退会した参加者")).to_be_checked()
        expect(writing.get_by_label("退会した参加者")).to_be_visible()
        writing.locator("#comment_text").press_sequentially("。")
    press(writing, "コメントを投稿")
    expect(writing.locator("#failure")).to_be_visible()
    press(writing, "コメントを投稿")

    assert all(post.is_secret for post in thread.posts.filter(body__contains="鍵は樽の底"))


def test_a_devices_copy_waits_for_its_own_account(writing, visit, thread, player):
    with offline(writing):
        writing.fill("#comment_text", "まだ誰にも言わない。")
        expect(writing.locator(".draft-status.bad")).to_be_visible()
        expire_sign_in(writing)
    writing.reload()

    sign_in(writing, "rival")
    open_afresh(writing, thread.get_absolute_url())
    expect(writing.locator("#comment_text")).to_have_value("")
    assert not Draft.objects.exists()
    press(writing, "ログアウト")

    writing.goto(thread.get_absolute_url())
    sign_in(writing, "player")
    expect(writing.locator("#comment_text")).to_have_value("まだ誰にも言わない。")
    press(writing, "ログアウト")
    assert "まだ誰にも" not in writing.evaluate("JSON.stringify(localStorage)")
    assert drafts_of(player.user).get().text == "まだ誰にも言わない。"
    forgive_the_network(visit)


def test_words_typed_offline_are_saved_when_the_network_returns(writing, visit, player):
    with offline(writing):
        writing.fill("#comment_text", "圏外の岬にて。")
        expect(writing.locator(".draft-status.bad")).to_be_visible()
    expect_saved(writing)
    assert drafts_of(player.user).get().text == "圏外の岬にて。"
    forgive_the_network(visit)


def test_what_was_posted_does_not_come_back_by_back_or_from_a_refusals_page(writing, thread, player):
    writing.fill("#comment_text", "[secret]閉じ忘れ")
    attach(writing)
    press(writing, "コメントを投稿")
    writing.fill("#comment_text", "直しました")
    writing.reload()
    expect(writing.locator("#comment_text")).to_have_value("直しました")
    press(writing, "コメントを投稿")
    assert Attachment.objects.get().post.body == "直しました"

    for _ in range(2):
        writing.go_back(wait_until="networkidle")
        expect(writing.locator("#comment_text")).to_have_value("")
    writing.fill("#comment_text", "次の話")
    press(writing, "コメントを投稿")

    assert (thread.posts.count(), Attachment.objects.count(), drafts_of(player.user).count()) == (3, 1, 0)


def test_words_added_offline_to_a_draft_posted_elsewhere_are_offered_and_not_put_back(
    writing, cast_site, visit, thread
):
    writing.fill("#comment_text", "出発は朝。")
    expect_saved(writing)
    with offline(writing):
        writing.fill("#comment_text", "出発は朝。水も要る。")
        desk = visit(cast_site, "player")
        desk.goto(thread.get_absolute_url())
        expect(desk.locator("#comment_text")).to_have_value("出発は朝。")
        press(desk, "コメントを投稿")
    writing.reload()

    expect(writing.locator(".other-draft")).to_contain_text(re.compile("すでに送信.*水も要る", re.DOTALL))
    expect(writing.locator("#comment_text")).to_have_value("")
    writing.locator("[data-use]").click()
    writing.fill("#comment_text", "水も要る。")
    press(writing, "コメントを投稿")
    assert [post.body for post in thread.posts.all()][1:] == ["出発は朝。", "水も要る。"]
    forgive_the_network(visit)


def test_another_device_is_told_of_an_image_and_a_removed_one_stays_removed(writing, cast_site, visit, thread):
    attach(writing)
    writing.fill("#comment_text", "写生です")
    expect_saved(writing)
    desk = visit(cast_site, "player")
    desk.goto(thread.get_absolute_url())
    expect(desk.locator(".draft-warnings")).to_contain_text("cove.png")

    writing.get_by_role("button", name="この画像を外す").click()
    open_afresh(writing, thread.get_absolute_url())
    press(writing, "コメントを投稿")

    assert (thread.posts.last().body, Attachment.objects.count()) == ("写生です", 0)


def test_a_draft_that_a_restored_server_has_lost_is_handed_in_again(writing, player):
    writing.fill("#comment_text", "控えのあとの言葉")
    expect_saved(writing)
    Draft.objects.all().delete()
    with writing.expect_response(lambda answer: answer.request.method == "POST" and "/drafts/" in answer.url):
        writing.reload()
    expect(writing.locator("#comment_text")).to_have_value("控えのあとの言葉")
    assert drafts_of(player.user).get().text == "控えのあとの言葉"


def test_a_rulings_drafts_of_single_boxes_come_back_together_and_survive_a_claim(cast_site, visit, master, player):
    player.sail()
    path = reverse("rule_on_action", args=[player.actions[0].pk])
    boxes = {"text": "波が高い。", "success_0-text": "真珠だ。", "failure_4-text": "流された。"}
    for number, (name, text) in enumerate(boxes.items()):
        place = f"{path}#id_{'text' if '4' in name else name}"
        save_draft(master.user, f"old{number}", place, {name: [text]}, text=text)
    page = visit(cast_site, "master")
    page.goto(path)
    expect(page.locator("[name=failure_4-text]")).to_have_value("流された。")
    page.fill("[name=hint_0]", "古い海図")

    press(page, "自分が対応する")

    for name, text in (boxes | {"hint_0": "古い海図"}).items():
        expect(page.locator(f"[name={name}]")).to_have_value(text)
    assert drafts_of(master.user).count() == 1


def test_a_draft_does_not_overwrite_stored_values_that_have_changed_since(cast_site, visit, world):
    page = visit(cast_site, "master")
    page.goto(reverse("house_rules", args=[world.campaign_id]))
    page.fill("[name=starting_dsp]", "12")
    page.reload()
    expect(page.locator("[name=starting_dsp]")).to_have_value("12")

    world.set_rules(recruit_price=9)
    page.reload()

    expect(page.locator(".other-draft")).to_be_visible()
    expect(page.locator("[name=recruit_price]")).to_have_value("9")


def test_founding_and_trading_keep_their_choices_and_taking_items_away_does_not(cast_site, visit, world, player, rival):
    page = visit(cast_site, "player")
    page.goto(reverse("found_fleet", args=[world.campaign_id]))
    page.fill("[name=flagship]", "しののめ")
    page.locator("[name=flagship_class]").last.check()
    page.locator("[data-fill]").first.click()
    page.reload()
    expect(page.locator("[name=flagship]")).to_have_value("しののめ")
    expect(page.locator("[name=flagship_class]").last).to_be_checked()
    expect(page.locator("[data-left=dsp]")).to_have_text("0")

    page.goto(reverse("new_trade", args=[player.found().pk, rival.found().pk]))
    page.get_by_role("checkbox", name="照準器").first.check()
    page.reload()
    expect(page.get_by_role("checkbox", name="照準器").first).to_be_checked()

    page = visit(cast_site, "master")
    page.goto(reverse("adjust", args=[player.fleet.pk]))
    page.locator("details:has([name=take]) > summary").click()
    page.locator("[name=take]").first.check()
    page.fill("[name=reason]", "数え違い")
    page.reload()
    expect(page.locator("[name=reason]")).to_have_value("数え違い")
    expect(page.locator("[name=take]:checked")).to_have_count(0)


def test_a_side_tables_story_survives_news_and_a_reload_and_goes_once_posted(cast_site, visit, world, player):
    sitting = Sitting(world, "hero")
    page = visit(cast_site, "player")
    page.goto(sitting.url)
    page.fill("#story-text", "帆桁に飛び乗る。")
    sitting.write(world.master, "風が吹いた。")
    come_back_to(page)
    expect(page.locator("#log")).to_contain_text("風が吹いた。")

    page.reload()
    expect(page.locator("#story-text")).to_have_value("帆桁に飛び乗る。")
    press(page, "卓に投稿する")

    expect(page.locator("#log")).to_contain_text("帆桁に飛び乗る。")
    assert not drafts_of(player.user).exists()
