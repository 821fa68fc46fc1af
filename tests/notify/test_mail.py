import re
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from campaign.kinds import NoticeReason
from campaign.models import Campaign, Member, User
from forum.posts import post_comment
from notify import mail, notices, subscriptions
from notify.mail import confirmed_address
from notify.models import Delivery, Mail, Subscription
from operations import environment

CHOICES = "/accounts/notifications/"


def subscribe(person, delivery=Delivery.AT_ONCE, **options):
    notices.catch_up()
    Subscription.objects.create(user=person.user, address=f"{person.user.username}@example.org")
    subscriptions.choose_delivery(person.user, delivery, **options)


def test_guessing_at_the_password_beside_a_new_address_is_locked_out(player, postbox):
    player.user.set_password("secret")
    player.user.save()
    client = player.client
    for guess in [*"abcde", "secret"]:
        response = client.post(CHOICES, {"do": "address", "address": "me@example.org", "password": guess})

    assert (response.status_code, Mail.objects.count()) == (429, 0)


def test_an_address_gets_news_only_once_its_owner_has_confirmed_it(player, rival, postbox, clock):
    player.user.set_password("secret")
    player.user.save()
    client, asked = player.client, {"do": "address", "address": "me@example.org"}
    assert client.post(CHOICES, {**asked, "password": "guess"}).status_code == 422
    client.post(CHOICES, {**asked, "password": "secret"})
    client.post(CHOICES, {"do": "delivery", "delivery": "at_once", "digest_hour": 8, "mailed": list(NoticeReason)})
    thread = player.found().port_thread
    clock.passes()
    (confirmation,) = postbox.take()
    link = re.search(r"https://voyage.example.org(/\S+)", confirmation.get_content())[1]
    client.get(link)
    rival.client.post(link)
    assert (confirmed_address(player.user), confirmed_address(rival.user), Mail.objects.get().body) == ("", "", "")

    client.post(link)
    post_comment(rival.call, thread, "確認後の投稿")
    clock.passes()
    (news,) = postbox.take()
    assert (news.recipients, news.get_content().count("\n> ")) == (["me@example.org"], 1)
    assert "確認後の投稿" in news.get_content()


def test_a_confirmation_expires_and_few_are_sent_in_a_day(player, postbox, clock, refused):
    for _ in range(5):
        subscriptions.ask_to_confirm(player.user, "me@example.org")
    with refused("too_many_confirmations"):
        subscriptions.ask_to_confirm(player.user, "me@example.org")
    clock.passes(days=3, seconds=1)
    with refused("bad_confirmation"):
        subscriptions.confirm_address(player.user, Subscription.objects.get().confirmation_key)


def test_a_move_is_mailed_once_then_reminded_of_and_names_stay_text_in_headers(player, master, postbox, clock):
    subscribe(master)
    subscribe(player)
    User.objects.update(language="en")
    Campaign.objects.update(name="海\r\nBcc: x@example.org =?utf-8?q?a?=")
    player.apply(order={})
    clock.passes()
    clock.passes()
    (message,) = postbox.take()
    assert message["Subject"].strip() == "[海 Bcc: x@example.org = ?utf-8?q?a?=] Your move: player船団"
    assert (message.recipients, message["Bcc"]) == (["master@example.org"], None)
    clock.passes(days=3)
    assert ["Reminder: player船団" in each["Subject"] for each in postbox.take()] == [True]


def test_one_click_unsubscribes_without_a_cookie_or_a_redirect(player, master, postbox, clock):
    subscribe(master)
    player.apply(order={})
    clock.passes()
    (message,) = postbox.take()
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.fullmatch(r"<https://voyage.example.org(/\S+)>", dict(message.raw_items())["List-Unsubscribe"].strip())[1]
    mailbox = Client(enforce_csrf_checks=True)
    assert mailbox.get(link).status_code == 200
    assert mailbox.post("/unsubscribe/wrong/").status_code == 404
    assert Subscription.objects.get().wants_mail

    assert mailbox.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    clock.passes(days=3)
    assert postbox.take() == []


def test_the_digest_comes_once_a_day_in_the_readers_zone_and_language(player, rival, postbox, clock):
    thread = player.found().port_thread
    User.objects.filter(pk=player.user.pk).update(language="en", time_zone="Europe/London")
    subscribe(player, Delivery.DIGEST, digest_hour=8, muted=[NoticeReason.MENTION])
    for text in ("first", "second", "@player muted"):
        post_comment(rival.call, thread, text)
    # It is 04:00 in London.
    clock.passes(hours=3, minutes=59)
    assert postbox.take() == []
    clock.passes(minutes=1)
    (digest,) = postbox.take()
    assert digest["Subject"] == "Your digest for 2031-04-01"
    assert re.findall(r"(\d\d:\d\d) .*\n> (\w+)", digest.get_content()) == [("04:00", "first"), ("04:00", "second")]
    post_comment(rival.call, thread, "third")
    clock.passes(hours=23)
    assert postbox.take() == []
    clock.passes(hours=1)
    assert len(postbox.take()) == 1
    clock.passes(days=1)
    assert postbox.take() == []


def test_a_retry_holds_only_what_the_reader_may_see_by_then(player, master, master2, postbox, clock):
    thread = player.found().port_thread
    subscribe(master2)
    post_comment(master.call, thread, "@master2 表の話\n[secret]\n黒幕\n[/secret]")
    postbox.refusals = ["451 Later"]
    clock.passes()
    Member.objects.filter(pk=master2.member.pk).update(is_master=False)
    clock.passes(minutes=1)
    (message,) = postbox.take()
    assert ("表の話" in message.get_content(), "黒幕" in message.get_content()) == (True, False)


def test_failures_back_off_and_a_refusal_for_good_is_given_up(db, postbox, clock):
    mail.queue_mail("a@example.org", "件名", "本文")
    postbox.refusals = ["451 Later"] * 2
    for seconds, failures in [(0, 1), (59, 1), (1, 2), (119, 2)]:
        clock.passes(seconds=seconds)
        assert (Mail.objects.get().failures, postbox.received) == (failures, [])
    clock.passes(seconds=1)
    assert [message["Subject"] for message in postbox.take()] == ["件名"]

    mail.queue_mail("gone@example.org", "件名", "本文")
    postbox.refusals = ["550 No such user"]
    clock.passes()
    clock.passes(days=1)
    assert postbox.take() == []


def test_a_second_sender_leaves_alone_a_mail_that_is_being_sent(db, postbox):
    mail.queue_mail("a@example.org", "件名", "本文")
    with mock.patch("django.core.mail.EmailMessage.send", side_effect=mail.send_due_mail) as send:
        mail.send_due_mail()
    assert send.call_count == 1


def test_without_a_mail_server_mail_is_neither_offered_nor_queued(player, refused):
    assert 'name="address"' not in player.client.get(CHOICES).text
    with refused("no_mail"):
        mail.queue_mail("a@example.org", "件名", "本文")


@pytest.mark.parametrize(
    ("url", "site", "cause"),
    [("smtp://localhost", "", "needs SITE_URL"), ("imap://localhost", "https://a.example", "must start with smtp")],
)
def test_a_bad_mail_setting_is_refused_by_name(monkeypatch, url, site, cause):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(ImproperlyConfigured, match=cause):
        environment.mail_server(site)


def test_japanese_mail_travels_in_seven_bits(db, postbox, clock):
    body = f"港で待つ🚢\nhttps://voyage.example.org/?token={'a' * 90}\n"
    mail.queue_mail("me@example.org", "霧笛岬より", body)
    clock.passes()
    (sent,) = postbox.take()
    assert sent.raw.isascii()
    assert (sent["Subject"], sent.get_content().replace("\r\n", "\n")) == ("霧笛岬より", body)


def test_an_address_typed_in_full_width_is_taken(player, postbox):
    player.user.set_password("secret")
    player.user.save()
    player.client.post(CHOICES, {"do": "address", "address": "Ｍｅ＠ｅｘａｍｐｌｅ．ｏｒｇ　", "password": "secret"})
    assert [each.to for each in Mail.objects.all()] == ["Me@example.org"]
