"""What is refused for the size or the number of requests names its limit."""

from concurrent.futures import ThreadPoolExecutor
from time import sleep
from unittest import mock

import pytest
from django.core.cache import cache
from django.urls import reverse

from accounts.tokens import create_token
from campaign import images
from campaign.models import Scope
from tests.api.client import Api
from tests.images import plain
from tests.pages.reading import ENGLISH


@pytest.mark.parametrize(
    ("sent", "limit"),
    [({"text": "a" * 7_000_000}, "6 MB"), ({"to": ["1"] * 11_001}, "11000 values")],
    ids=["text", "fields"],
)
def test_a_form_too_large_to_read_says_so_and_how_to_get_the_text_back(player, sent, limit):
    path = reverse("comment", args=[player.found().port_thread.pk])
    response = player.client.post(path, sent, headers=ENGLISH | {"Accept": "text/html"})
    assert (response.status_code, limit in response.text, "Go back" in response.text) == (413, True, True)


@pytest.mark.parametrize(
    "fields",
    [{"reader_ids": [1] * 11_000}, {"reader_ids": [[]] * 500_000}, {str(key): 1 for key in range(5500)}],
    ids=["ids", "lists", "keys"],
)
def test_json_with_too_many_values_is_refused_before_any_is_looked_up(player, fields, django_assert_max_num_queries):
    api, path = Api(player), f"threads/{player.found().port_thread.pk}/posts"
    with django_assert_max_num_queries(6):
        answer = api.send("POST", path, {"text": "やあ", **fields}).json()
    assert (answer["status"], answer["detail"]) == (400, "One request holds at most 11000 values.")


def test_what_is_inside_a_text_does_not_count_as_values(player):
    thread, text = player.found().port_thread, '",1' * 6000 + "\\"
    Api(player).post(f"threads/{thread.pk}/posts", text=text)
    assert thread.posts.last().body == text


def test_too_many_requests_are_told_the_limit_at_every_entrance(player, client, settings):
    settings.REQUESTS_PER_MINUTE = 2
    cache.clear()
    browser, api = player.client, Api(player)
    version = reverse("bcdice", args=[create_token(player.user, "chat", Scope.ROLL)]) + "/v2/version"

    with mock.patch("web.limits.time", mock.Mock(time=lambda: 15)):
        for ask in (
            lambda: browser.get("/inbox/", headers=ENGLISH),
            lambda: api.send("GET", "campaigns"),
            lambda: client.get(version, headers=ENGLISH),
        ):
            answers = [ask() for _time in range(3)]
            assert [each.status_code for each in answers] == [200, 200, 429]
            assert "2 requests in a minute" in answers[-1].text
    cache.clear()


def test_images_that_arrive_together_are_decoded_one_after_another():
    decode, decoding, seen = images._read_frames, [], []

    def watched(*arguments):
        decoding.append(True)
        sleep(0.02)
        seen.append(len(decoding))
        decoding.pop()
        return decode(*arguments)

    with mock.patch.object(images, "_read_frames", watched), ThreadPoolExecutor(3) as pool:
        list(pool.map(images.clean_image, [plain()] * 3))
    assert seen == [1, 1, 1]
