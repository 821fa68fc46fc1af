import re

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from notify import notices, tasks, web_push
from notify.models import PushDevice
from tests.forum.threads.board import say
from tests.notify.pushes.service import P256, SITE, SUBSCRIPTION, decoded, decrypt, verified


def test_the_tests_decryption_reads_the_example_of_rfc_8291():
    key = ec.derive_private_key(int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94")), P256)
    header = (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27ml"
        "mlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8"
    )
    record = "8pfeW0KbunFT06SuDKoJH9Ql87S1QUrdirN6GcG7sFz1y1sqLgVi1VhjVkHsUoEsbI_0LpXMuGvnzQ"

    plaintext = decrypt(decoded(header) + decoded(record), key, decoded("BTBZMqHH6r4Tts7J_aSIgg"))

    assert plaintext == b"When I grow up, I want to be a watermelon"


@pytest.mark.parametrize("site", [SITE, "https://voyage.example.org:8443"])
def test_a_push_is_encrypted_for_the_phone_and_signed_with_the_key_that_it_subscribed_to(
    phone, service, thread, rival, clock, settings, site
):
    settings.SITE_URL = site
    post = say(rival, thread, "北に島影あり")
    notices.catch_up()
    tasks.send_pushes()

    (request,) = phone.requests
    claims, key = verified(request.headers["Authorization"])
    assert (claims["aud"], claims["sub"]) == (service.origin, site)
    assert 3600 < claims["exp"] - clock.moment.timestamp() < 24 * 3600
    assert key == phone.client.get(SUBSCRIPTION).json()["key"]
    assert decoded(key) != request.body[21:86]
    assert request.headers.get_all("Content-Encoding") == ["aes128gcm"]
    assert (request.headers["TTL"], request.headers.get_all("Urgency")) == ("604800", ["normal"])
    assert re.fullmatch(r"[A-Za-z0-9_-]{32}", request.headers["Topic"])
    (push,) = phone.take()
    assert (push["title"], push["body"]) == ("A post in your thread · 雑談", "rival: 北に島影あり")
    assert push["path"] == post.get_absolute_url()


def test_each_push_has_a_new_salt_and_key_and_a_topic_is_shared_only_by_one_place_on_one_device(
    phone, phone_of, player
):
    second = phone_of(player)
    for device in PushDevice.objects.all():
        for topic in ("a", "a", "b"):
            web_push.send(device, web_push.Push("title", "body", "/", topic))

    requests = phone.requests + second.requests
    topics = [request.headers["Topic"] for request in requests]
    assert [topics.index(topic) for topic in topics] == [0, 0, 2, 3, 3, 5]
    assert len({each.body[:16] for each in requests}) == len({each.body[21:86] for each in requests}) == 6
    assert len({each.headers["Authorization"] for each in requests}) == 1


@pytest.mark.parametrize("character", ["\x01", "\u0301", "🚢", '"'])
def test_no_text_takes_a_push_past_4096_bytes(phone, character):
    web_push.send(PushDevice.objects.get(), web_push.Push(character * 9000, character * 9000, "/" * 200, "t" * 100))

    assert len(phone.requests[0].body) <= 4096
    assert phone.take()[0]["body"] == character * 299 + "…"


@pytest.mark.parametrize(
    ("endpoint", "origin"),
    [
        ("https://Push.Example.org:443/a/b?c", "https://push.example.org"),
        ("https://push.example.org:8443/a", "https://push.example.org:8443"),
    ],
)
def test_the_audience_is_the_endpoints_origin(endpoint, origin):
    assert web_push.origin_of(endpoint) == origin


def test_the_signing_key_depends_on_the_sites_secret_key_alone(settings):
    """Were the derivation ever to change, every stored subscription would be refused by its service."""
    key = "BNX6FtJp90HsSHVYpfICHE0trY9Cyrv1CNlS0PL9M3Tp-vIZSj9d8rWtFbv9RwMuBp1Rb2B-clOKjWGGu7IfPeE"
    assert web_push.public_key() == key
    settings.SECRET_KEY = "another site's"
    assert web_push.public_key() != key
