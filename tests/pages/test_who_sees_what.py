"""The demo holds every feature in mid-play, so it is what the routes are tried against."""

from urllib.parse import urljoin, urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve

from campaign import spectators
from campaign.models import Campaign, User
from fleet.models import Fleet
from fleetvoyage.demo import play_demo
from forum.models import Post
from tests.cast import World, signed_in
from tests.pages.reading import Page
from tests.pages.routes import addresses, routes

SECRET = "霧笛岬の隠し入江"


@pytest.fixture(scope="module")
def demo(django_db_setup, django_db_blocker):
    """Played once for all these tests, each of which runs in a savepoint of its own."""
    with django_db_blocker.unblock(), transaction.atomic():
        play_demo()
        yield Campaign.objects.get()
        transaction.set_rollback(True)


@pytest.fixture
def private_words(demo, db):
    return [demo.name, *Fleet.objects.values_list("name", flat=True)]


def body_of(response):
    return (response.getvalue() + response.serialize_headers()).decode(errors="replace")


def test_a_visitor_who_is_not_signed_in_gets_nothing_from_any_route(demo, private_words):
    visitor, answers = Client(), {}
    for address, names_a_row in addresses():
        for send in (visitor.get, visitor.post):
            response = send(address)
            assert not [word for word in private_words if word in body_of(response)], address
            if names_a_row:
                answers[address, send.__name__] = response.status_code, response.get("Location", "").split("?")[0]

    assert answers[demo.get_absolute_url(), "get"] == (302, "/accounts/login/")
    turned_away = [(302, "/accounts/login/"), (401, ""), (403, ""), (404, "")]
    assert {request: answer for request, answer in answers.items() if answer not in turned_away} == {}
    assert Campaign.objects.get().event_count == demo.event_count


def test_to_the_owner_of_another_campaign_nothing_of_this_one_exists(demo, private_words):
    everywhere = list(addresses())
    outsider, answers = World("other_").master.client, {}
    for address, names_a_row in everywhere:
        for send in (outsider.get, outsider.post):
            response = send(address)
            assert not [word for word in private_words if word in body_of(response)], address
            if names_a_row:
                answers[address, send.__name__] = response.status_code

    assert answers[demo.get_absolute_url(), "get"] == 404
    # 401 is the answer of a route that takes only tokens, and 405 of one that does not take the method.
    assert {request: answer for request, answer in answers.items() if answer not in (401, 404, 405)} == {}
    assert Campaign.objects.get(pk=demo.pk).event_count == demo.event_count


def test_the_walk_finds_routes_of_every_app():
    apps = {view.__module__.split(".")[0] for _path, _names, view in routes()}
    assert apps >= {"campaign", "forum", "fleet", "market", "logbook", "fleetvoyage"}


def secret_post():
    return Post.objects.get(body__contains=SECRET)


def client_of(username):
    return signed_in(User.objects.get(username=username))


@pytest.mark.parametrize("username", ["master", "player1", "master2", "player2", "player3"])
def test_the_secret_is_in_its_thread_for_its_writer_and_its_reader_alone(demo, db, username):
    post, client = secret_post(), client_of(username)
    voyage = post.thread.get_absolute_url()

    ways = [voyage, f"{voyage}?from=1", f"{voyage}live/?after=0", post.get_absolute_url()]
    shown = [SECRET in body_of(client.get(way, follow=True)) for way in ways]

    assert shown == [username in ("master", "player1")] * len(ways)


@pytest.mark.parametrize("username", ["master2", "player2"])
def test_no_route_shows_the_secret_to_another_master_or_another_player(demo, db, username):
    post, client = secret_post(), client_of(username)
    voyage = post.thread.voyages.get()

    for address, _names_a_row in addresses(post, post.thread, voyage, voyage.fleet, voyage.actions.first()):
        assert SECRET not in body_of(client.get(address, {"q": SECRET[:3]})), address


def test_a_spectator_gets_the_listed_pages_and_the_feed_and_no_secret_and_changes_nothing(demo, db):
    Campaign.objects.update(open_to_spectators=True)
    post, spectator, opened = secret_post(), Client(), set()
    voyage = post.thread.voyages.get()

    for address, names_a_row in addresses(post, post.thread, voyage, voyage.fleet):
        response = spectator.get(address, {"q": SECRET[:3], "secrets": "1"})
        assert SECRET not in body_of(response), address
        if names_a_row:
            assert spectator.post(address).status_code in (401, 403, 404), address
            if response.status_code == 200:
                opened.add(resolve(address).url_name)
                assert "noindex" in response["X-Robots-Tag"]

    assert {"campaign", "voyage", "replay", "replay_html", "feed"} <= opened <= spectators.ROUTES | {"feed"}
    assert Campaign.objects.get().event_count == demo.event_count


def test_a_spectator_is_shown_no_form_to_send_and_no_link_that_is_closed_to_them(demo, db):
    Campaign.objects.update(open_to_spectators=True)
    spectator, faults, visits = Client(), set(), {}
    ahead = [demo.get_absolute_url()]
    while ahead:
        path = ahead.pop(0)
        name = resolve(path).url_name
        seen = visits.setdefault(name, set())
        if path in seen or len(seen) >= (8 if name in ("voyage", "first_unread", "fleet", "port_log") else 1):
            continue
        seen.add(path)
        response = spectator.get(path, follow=True)
        assert (response.status_code, "login" in response.request["PATH_INFO"]) == (200, False), path
        if "text/html" not in response["Content-Type"]:
            continue
        root = Page(spectator, response).root
        sent_to = [form["action"] for form in root.all("form") if form["method"] == "post"]
        faults |= {(name, f"form {action}") for action in sent_to if action != "/accounts/language/"}
        faults |= {(name, "poll") for each in root.all() if "every" in each["hx-trigger"]}
        links = [link["href"] for link in root.all("a")]
        links += [form["action"] for form in root.all("form") if form["method"] != "post"]
        for link in (urlsplit(urljoin(path, link)) for link in links):
            target = "login" if link.scheme else resolve(link.path).url_name
            if target in spectators.ROUTES:
                ahead.append(link.path)
            elif target not in ("login", "home", "feed"):
                faults.add((name, target))

    assert not faults, str(sorted(faults))
    assert set(visits) >= {"board", "first_unread", "voyage", "scene", "fleet", "ledger", "bazaar", "replay", "rolls"}
