import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.deletion import delete_account
from accounts.passwords import set_password
from notify import notices, tasks
from notify.models import PushDevice, PushedNotice
from notify.push_devices import MOST_DEVICES, choose_pushes
from tests.forum.threads.board import say
from tests.notify.pushes.service import SUBSCRIPTION, Phone, encoded

CHOICES, DEVICES = "/accounts/notifications/", "/accounts/notifications/devices/"
ENGLISH = {"Accept-Language": "en"}


def test_a_subscription_that_is_malformed_or_at_a_private_address_is_refused(service, settings, player):
    phone = Phone(service, player.client)
    bad = [
        *({"endpoint": each} for each in ("", "nonsense", "a\0", phone.endpoint + "x" * 2000)),
        {"endpoint": phone.endpoint.replace("//", "//name:password@")},
        *({"p256dh": each} for each in ("", "鍵", "A", encoded(b"\4" + b"\1" * 64), encoded(b"\0"))),
        *({"auth": each} for each in ("", encoded(b"a" * 15), encoded(b"a" * 17))),
    ]
    answers = [phone.subscribe(**changes) for changes in bad]
    settings.WEBHOOK_PRIVATE_HOSTS = set()
    answers.append(phone.subscribe())

    assert {(answer.status_code, answer.json()["code"]) for answer in answers} == {(422, "bad_subscription")}
    assert not PushDevice.objects.exists()


def test_subscribing_takes_a_sign_in_and_a_csrf_token(service, player):
    careless = Client(enforce_csrf_checks=True)
    careless.cookies = player.client.cookies

    assert [Phone(service, client).subscribe().status_code for client in (Client(), careless)] == [403, 403]
    assert not PushDevice.objects.exists()


def test_a_renewed_subscription_replaces_the_old_and_gets_what_was_waiting(service, phone, thread, rival, later):
    service.answers.append((500, {}))
    say(rival, thread)
    later()
    renewed = Phone(service, phone.client)
    renewed.subscribe()

    assert (later(), len(renewed.take()), PushDevice.objects.count()) == ([], 1, 1)


def test_a_browser_belongs_to_whoever_subscribed_in_it_last(phone, rival):
    phone.client = rival.client
    phone.subscribe()

    assert PushDevice.objects.get().user == rival.user


def test_one_device_too_many_is_refused_until_another_signs_out(service, player, phone_of):
    phones, extra = [phone_of(player) for _each in range(MOST_DEVICES)], Phone(service, player.client)

    assert (extra.subscribe().json()["code"], phones[0].subscribe().status_code) == ("too_many_devices", 200)
    phones[0].client.post("/accounts/logout/")
    assert extra.subscribe().status_code == 200


def test_only_its_owner_sees_tests_and_removes_a_device(phone, player, rival, thread, later):
    device = PushDevice.objects.get()
    choose_pushes(player.user, quiet=(0, 23))
    say(rival, thread)
    for button in ("test", "remove"):
        rival.client.post(DEVICES, {button: device.pk})
    assert later() == []
    assert "Android · Chrome" not in rival.client.get(CHOICES).text
    assert "Android · Chrome" in player.client.get(CHOICES).text

    for _press in range(3):
        player.client.post(DEVICES, {"test": device.pk})
    assert [push["body"] for push in later()] == ["This is a test. Notices reach this device."]
    player.client.post(DEVICES, {"remove": device.pk})
    assert phone.client.get(SUBSCRIPTION).json()["is_on"] is False


@pytest.mark.parametrize("ending", ["sign out", "expiry", "new password", "deletion"])
def test_a_device_gets_nothing_once_its_sign_in_has_ended(ending, phone, player, thread, rival, later, clock):
    say(rival, thread)
    assert len(later()) == 1
    say(rival, thread)
    notices.catch_up()
    {
        "sign out": lambda: phone.client.post("/accounts/logout/"),
        "expiry": lambda: Session.objects.update(expire_date=clock.moment),
        "new password": lambda: set_password(player.user, "another one"),
        "deletion": lambda: delete_account(player.user),
    }[ending]()
    tasks.send_pushes()

    assert (phone.requests, PushDevice.objects.count(), PushedNotice.objects.count()) == ([], 0, 0)


@pytest.mark.parametrize("keeps_keys", [True, False])
def test_the_device_that_changes_the_password_is_kept_only_on_request(keeps_keys, player, rival, thread, phone_of):
    set_password(player.user, "the old one")
    own, other = phone_of(player), phone_of(player)
    sent = {
        "password": "the old one",
        "new_password": "霧笛岬の新しい合言葉",
        "new_password_again": "霧笛岬の新しい合言葉",
    }
    assert own.client.post("/accounts/password/", sent | ({"keep_keys": "on"} if keeps_keys else {})).status_code == 302
    say(rival, thread)
    notices.catch_up()
    tasks.send_pushes()

    assert (len(own.take()), other.take(), PushDevice.objects.count()) == (keeps_keys, [], keeps_keys)


def test_the_inbox_offers_the_button_until_it_is_dismissed_on_that_device(service, player):
    client = player.client
    assert "data-turn-on" in client.get("/inbox/").text
    client.post(DEVICES, {"dismiss": 1})

    assert "data-turn-on" not in client.get("/inbox/").text
    assert "data-turn-on" in client.get(CHOICES).text
    assert "data-turn-on" in player.client.get("/inbox/").text


def test_without_https_the_owner_is_told_what_to_do_and_a_member_why_there_is_no_button(
    service, settings, master, player
):
    settings.SITE_URL = "http://voyage.lan"
    owners, members = (
        [each.client.get(path, headers=ENGLISH).text for path in ("/inbox/", CHOICES)] for each in (master, player)
    )

    assert all("HTTPS proxy" in page and "SITE_URL" in page for page in owners)
    assert ["only from a site with HTTPS" in page for page in members] == [False, True]
    assert not any("data-turn-on" in page for page in owners + members)
    assert Phone(service, player.client).subscribe().json()["code"] == "no_push"


def test_the_demo_says_that_it_sends_nothing(settings, master):
    settings.DEMO = True
    inbox, choices = (master.client.get(path, headers=ENGLISH).text for path in ("/inbox/", CHOICES))

    assert "The demo sends nothing." in choices
    assert "HTTPS" not in inbox
