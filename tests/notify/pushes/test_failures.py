import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone
from django.utils.http import http_date

from campaign.models import Job
from fleetvoyage.celery import app
from notify import mail, notices, outgoing, tasks
from notify.models import PushDevice, PushedNotice
from notify.outgoing import Fault
from operations.environment import OUTBOUND_QUEUE
from tests.forum.threads.board import read, say, start
from tests.notify.pushes.service import running_service

DEVICES = "/accounts/notifications/devices/"


@pytest.mark.parametrize("status", [307, 400, 403, 413, 429, 500])
def test_a_refused_push_is_sent_again_once_and_the_list_says_so(status, service, phone, thread, rival, later, caplog):
    service.answers.append((status, {"Location": service.origin + "/elsewhere"}))
    say(rival, thread)

    assert later() == later(seconds=20) == service.requests == []
    assert f"(HTTP {status})" in phone.client.get("/accounts/notifications/").text
    assert (len(later(seconds=10)), later(hours=2)) == (1, [])
    assert PushDevice.objects.get().failures == 0
    assert service.origin in caplog.text
    assert phone.path not in caplog.text


def test_a_notice_outlasts_a_week_of_failures(service, thread, rival, later):
    service.answers += [(500, {})] * 7
    say(rival, thread)

    assert [len(later(days=1)) for _day in range(9)] == [0] * 7 + [1, 0]


def test_of_two_pushes_only_the_one_that_failed_is_sent_again(service, thread, rival, later):
    service.answers += [(201, {}), (500, {})]
    say(rival, thread, "一")
    start(rival, "別件", "@player 二")

    assert [[push["body"][-1] for push in later(minutes=1)] for _turn in range(3)] == [["一"], ["二"], []]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed_even_by_a_test(as_date, service, phone, thread, rival, later, clock):
    until = http_date((clock.moment + timedelta(hours=2)).timestamp()) if as_date else "7200"
    service.answers.append((429, {"Retry-After": until}))
    say(rival, thread)
    later()
    phone.client.post(DEVICES, {"test": PushDevice.objects.get().pk})

    assert later(minutes=119) == []
    assert [push["tag"].split(":")[0] for push in later(minutes=2)] == ["test", "news"]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_gone_is_dropped_and_the_inbox_keeps_the_news(
    status, service, phone, thread, rival, later
):
    service.answers.append((status, {}))
    say(rival, thread)
    later()

    inbox = phone.client.get("/inbox/").context
    assert (PushDevice.objects.count(), len(inbox["new"]), inbox["push"]["device"]) == (0, 1, None)


def test_a_service_that_hangs_costs_one_timeout_and_loses_nothing(
    service, settings, monkeypatch, player, phone_of, thread, rival, later
):
    monkeypatch.setattr(outgoing, "TOTAL_SECONDS", 1)
    with running_service(settings) as other:
        at_the_same, elsewhere = phone_of(player), phone_of(player, at=other)
        service.hangs = True
        say(rival, thread)

        assert (later(), len(elsewhere.take())) == ([], 1)
        assert [device.fault for device in PushDevice.objects.all()] == [Fault.TIMEOUT, None, None]
        service.hangs = False
        assert (len(later(minutes=2)), len(at_the_same.take()), elsewhere.take()) == (1, 1, [])


@pytest.mark.django_db(transaction=True)
def test_while_a_push_hangs_no_second_thread_is_taken_and_dice_and_mail_go_on(
    service, settings, world, player, phone, phone_of, thread, rival, postbox
):
    def send_pushes():
        tasks.send_pushes()
        connection.close()

    assert app.amqp.router.route({}, tasks.send_pushes.name)["queue"].name == OUTBOUND_QUEUE
    phone_of(player)
    player.sail()
    player.is_offered(10)
    notices.catch_up()
    service.hangs = True
    first = threading.Thread(target=send_pushes)
    first.start()
    try:
        assert service.hanging.wait(10)
        service.hanging.clear()
        hung_at = timezone.now()
        tasks.send_pushes()
        player.pick(10, 5)
        mail.queue_mail("me@example.org", "件名", "本文")
        tasks.send_mail()

        assert (service.hanging.is_set(), first.is_alive(), len(postbox.take())) == (False, True, 1)
        assert Job.objects.latest("pk").done_at > hung_at
    finally:
        service.released.set()
        first.join()


def test_the_guard_checks_the_endpoint_again_at_each_push(settings, service, thread, rival, later):
    settings.WEBHOOK_PRIVATE_HOSTS = set()
    say(rival, thread)

    assert (later(), PushDevice.objects.get().fault) == ([], Fault.NOT_PUBLIC)


def test_the_mark_of_a_push_goes_once_its_notice_is_read(player, thread, rival, later):
    say(rival, thread)
    later()
    assert (later(days=1), PushedNotice.objects.count()) == ([], 1)
    read(player, thread)
    assert (later(days=1), PushedNotice.objects.count()) == ([], 0)
