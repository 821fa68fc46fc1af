"""What holds for every request: the token, the limit, and errors as problems."""

from unittest import mock

import pytest
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from operations import environment
from web.api.problems import MEDIA_TYPE


@pytest.fixture
def two_a_minute(settings):
    settings.REQUESTS_PER_MINUTE = 2
    cache.clear()
    with mock.patch("web.limits.time") as clock:
        clock.time.return_value = 45
        yield clock
    cache.clear()


def test_the_index_says_who_asks_and_each_link_answers(as_player, player):
    index = as_player.get("")
    assert (index["user"]["username"], index["token"]["scope"]) == ("player", "play")
    assert [member["id"] for member in index["memberships"]] == [player.member.pk]
    assert {as_player.client.get(link).status_code for link in index["links"].values()} == {200}


def test_the_schema_and_its_page_are_open_to_all_and_load_nothing_from_elsewhere(db):
    assert Client().get("/api/v1/schema").json()["openapi"].startswith("3.")
    page = Client().get("/api/v1/docs")
    assert (page.status_code, "//" in page.text) == (200, False)


@pytest.mark.parametrize("path", ["nothing", "campaigns/", "campaigns/x", "posts/-1"])
def test_an_unknown_path_is_a_problem_and_never_the_sign_in_page(db, path):
    response = Client(enforce_csrf_checks=True).post(f"/api/v1/{path}")
    assert (response.status_code, response["Content-Type"]) == (404, MEDIA_TYPE)


def test_a_wrong_method_a_huge_body_and_a_crash_are_problems(as_player, settings):
    client = as_player.client
    client.raise_request_exception, settings.LARGEST_REQUEST = False, 10
    answers = [client.delete("/api/v1/campaigns"), client.post("/api/v1/campaigns", "x" * 11, "application/json")]
    with mock.patch("web.api.access.memberships", side_effect=OSError):
        answers.append(client.get("/api/v1/campaigns"))
    assert [(each.status_code, each["Content-Type"]) for each in answers] == [(n, MEDIA_TYPE) for n in (405, 413, 500)]


def test_a_misspelt_filter_is_refused_and_not_ignored(world, as_player):
    assert as_player.refusal("GET", f"campaigns/{world.campaign_id}/threads", knid="talk") == (400, "invalid")


def test_each_token_has_a_rate_limit_of_its_own(api, player, two_a_minute):
    first, second = api(player), api(player)
    answers = [first.send("GET", "campaigns") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert answers[2]["Retry-After"] == "15"
    assert second.send("GET", "campaigns").status_code == 200

    two_a_minute.time.return_value = 60
    assert first.send("GET", "campaigns").status_code == 200


def test_on_the_pages_the_limit_is_per_person_whatever_the_device(player, rival, two_a_minute):
    answers = [person.client.get("/inbox/") for person in (player, player, player, rival)]
    assert [answer.status_code for answer in answers] == [200, 200, 429, 200]
    assert answers[2]["Retry-After"] == "15"


def test_the_limit_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("REQUESTS_PER_MINUTE", " 30 ")
    assert environment.requests_per_minute() == 30
    monkeypatch.setenv("REQUESTS_PER_MINUTE", "-1")
    with pytest.raises(ImproperlyConfigured, match="REQUESTS_PER_MINUTE"):
        environment.requests_per_minute()


def test_a_pointer_escapes_the_name_of_its_field(world, as_master):
    answer = as_master.send("POST", f"campaigns/{world.campaign_id}/pause", {"a/b~1": 1}).json()
    assert [cause["pointer"] for cause in answer["problems"]] == ["/a~1b~01"]
