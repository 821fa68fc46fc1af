import logging
import re
from datetime import datetime, timedelta
from unittest import mock

import pytest
from standardwebhooks import Webhook as Verifier
from standardwebhooks import WebhookVerificationError

from campaign.kinds import EVENTS
from forum.posts import post_comment
from notify import deliveries, notices, webhooks
from notify.models import Cursor, Stop, Subscription, WebhookDelivery


@pytest.fixture
def say(player):
    thread = player.found().port_thread
    return lambda text="やあ": post_comment(player.call, thread, text)


def test_an_event_arrives_once_and_the_standard_library_verifies_it(say, player, hook, later, clock, monkeypatch):
    monkeypatch.setattr("standardwebhooks.webhooks.datetime", mock.Mock(wraps=datetime, now=clock.now))
    webhook, event = hook(player, turns=False), say("**霧**が出た")

    (request,) = later()

    verified = Verifier(webhook.secret).verify(request.body, dict(request.headers))
    assert (verified["type"], verified["data"]["id"]) == ("post.commented", event.pk)
    assert verified["data"]["text"] == "霧が出た"
    assert verified["data"]["url"].startswith("https://voyage.example.org/")
    with pytest.raises(WebhookVerificationError):
        Verifier(webhook.secret).verify(request.body + b" ", dict(request.headers))
    Cursor.objects.all().delete()
    assert later(seconds=5) == []


def test_a_failure_is_retried_under_the_same_id_with_a_new_timestamp(say, player, hook, later, receiver):
    webhook, _event = hook(player, turns=False), say()
    receiver.answers = [(500, {}, b""), (302, {"Location": receiver.url}, b"")]

    tries = [later(), later(seconds=10), later(seconds=25), later(seconds=60), later(seconds=65), later(days=1)]

    assert [len(each) for each in tries] == [1, 0, 1, 0, 1, 0]
    headers = [each[0].headers for each in tries if each]
    assert [len({each[name] for each in headers}) for name in ("webhook-id", "webhook-timestamp")] == [1, 3]
    webhook.refresh_from_db()
    assert (webhook.deliveries.get().state, webhook.failing_since) == ("delivered", None)


def test_three_days_of_failure_turn_it_off_with_a_notice_and_what_was_lost_can_be_resent(
    say, player, hook, later, receiver, postbox
):
    Subscription.objects.create(user=player.user, address="player@example.org")
    webhook, _event, receiver.status = hook(player, turns=False), say(), 503
    tries = later() + [request for _step in range(11) for request in later(hours=6, minutes=1)]
    webhook.refresh_from_db()
    assert (len(tries), webhook.enabled) == (12, True)

    assert [len(later(hours=6)), len(later(hours=6))] == [1, 0]

    webhook.refresh_from_db()
    assert (webhook.stopped, webhook.deliveries.get().state) == (Stop.FAILING, "failed")
    (mail,) = postbox.take()
    assert webhook.get_absolute_url() in mail.get_content()
    assert "very-secret" not in mail.get_content()
    assert Stop.FAILING.label in player.client.get("/inbox/").text

    receiver.status = 200
    webhooks.switch_webhook(player.call, webhook, on=True)
    webhook.refresh_from_db()
    webhooks.redeliver(player.call, webhook, webhook.deliveries.all())
    assert [each.headers["webhook-id"] for each in later()] == [tries[0].headers["webhook-id"]]


def test_one_refused_message_neither_blocks_the_next_nor_turns_the_webhook_off(say, player, hook, later, receiver):
    webhook, _first, _second = hook(player, turns=False), say("一"), say("二")
    receiver.answers = [(400, {}, b""), (400, {}, b""), (200, {}, b"")]
    receiver.status = 400

    texts = [each.json["data"]["text"] for _step in range(3) for each in later(seconds=31)]
    later(days=3)

    assert texts == ["一", "一", "二"]
    webhook.refresh_from_db()
    assert (webhook.enabled, [each.state for each in webhook.deliveries.order_by("pk")]) == (
        True,
        ["failed", "delivered"],
    )


def test_gone_turns_it_off_at_once(say, player, hook, later, receiver):
    webhook, receiver.status = hook(player, turns=False), 410
    say(), say()
    assert len(later()) == 1
    say()
    assert later(days=1) == []
    webhook.refresh_from_db()
    assert (webhook.stopped, [each.state for each in webhook.deliveries.all()]) == (Stop.GONE, ["failed"] * 2)


def test_a_sender_that_dies_leaves_its_delivery_to_the_next(say, player, hook, later):
    hook(player, turns=False), say()
    notices.catch_up()
    with mock.patch("notify.outgoing.post", side_effect=SystemExit), pytest.raises(SystemExit):
        deliveries.send_due_deliveries()
    assert [len(later(seconds=30)), len(later(minutes=2))] == [0, 1]


def test_no_log_holds_the_url_even_when_sending_breaks(say, player, hook, later, receiver, caplog):
    caplog.set_level(logging.DEBUG)
    webhook, _event = hook(player, turns=False), say()
    with mock.patch("notify.outgoing.post", side_effect=ValueError(receiver.url)):
        later()
    assert webhook.deliveries.get().fault == "internal"
    assert len(later(minutes=1)) == 1
    assert "ValueError" in caplog.text
    assert "very-secret" not in caplog.text


def test_a_test_is_tried_once_and_the_log_is_pruned_after_thirty_days(player, hook, later, receiver):
    webhook, receiver.status = hook(player), 500
    webhooks.ping(player.call, webhook), webhooks.ping(player.call, webhook)
    assert [each.json["type"] for each in later() + later(days=29)] == ["webhook.ping"]
    assert WebhookDelivery.objects.get().state == "failed"
    later(days=2)
    assert not WebhookDelivery.objects.exists()


@pytest.mark.parametrize(
    ("asked", "seconds"), [("120", 120), ("Tue, 01 Apr 2031 03:10:00 GMT", 600), ("1e99", 21600), ("nan", 30)]
)
def test_retry_after_is_kept_to_within_reason(say, player, hook, later, receiver, clock, asked, seconds):
    webhook, _event = hook(player, turns=False), say()
    receiver.answers = [(503, {"Retry-After": asked}, b"")]
    later()
    webhook.refresh_from_db()
    assert round((webhook.ready_at - clock.moment) / timedelta(seconds=1)) == seconds


def test_an_idle_round_costs_the_same_for_any_number_of_webhooks(player, hook, later, django_assert_num_queries):
    player.found()
    for _each in range(5):
        hook(player)
        later()
        with django_assert_num_queries(3):
            deliveries.queue_turns()
            deliveries.send_due_deliveries()


def test_every_type_is_spelt_as_standard_webhooks_advises():
    assert [kind for kind in EVENTS if not re.fullmatch(r"\w+(\.\w+)+", kind, re.ASCII)] == []


def test_retry_after_on_a_redirect_is_kept_to(say, player, hook, later, receiver):
    hook(player)
    receiver.answers = [(307, {"Retry-After": "600"}, b"")]
    say()
    assert [len(later()), len(later(minutes=9)), len(later(minutes=2))] == [1, 0, 1]
