"""A secret of every kind, read through every route and every outgoing channel, by every role.

A new route is walked as soon as it exists. If no role can open it, give it a row in `planted.py` or in the demo.
"""

import re
from collections import defaultdict
from urllib.parse import urljoin, urlsplit

import pytest
from django.db import transaction
from django.test import Client
from django.urls import resolve, reverse

from campaign.models import Campaign
from fleet.models import Fleet
from notify.kinds import FOLLOWERS
from notify.notices import catch_up
from rules import cards
from rules.world.effects import EffectKind
from tests.cast import World
from tests.forum.threads.board import start
from tests.pages.channels import CHANNELS
from tests.pages.planted import CARD, STEM, Planted
from tests.pages.reading import Page, open_page
from tests.pages.routes import addresses
from tests.pages.walking import Role, content_of, visits
from tests.support.snapshots import played_demo
from web.pages import SPECTATOR_ROUTES

pytestmark = pytest.mark.slow

# The routes that no role here can open, and why they need not be read.
NOT_OPENED = {
    "/api/v1/%(rest)s": "It is the answer to a path that does not exist.",
    **dict.fromkeys(["/bcdice/%(key)s", "/bcdice/%(key)s/", "/bcdice/%(key)s/%(route)s"], "It only rolls dice."),
    "/threads/%(thread_id)s/stream/": "It opens only under ASGI, and says only that there is news: see its own tests.",
    "/accounts/reset/": "It is opened by a link from a mail or from the site's owner, and reads no campaign.",
    "/setup/%(token)s/": "It works only while the site has no account.",
    "/join/%(token)s/": "It is opened by an invitation, before there is a viewer.",
    "/unsubscribe/%(key)s/": "It is opened by a key from a mail, and reads no campaign.",
}
# Were one of these blank for a secret's own reader, its being blank for the others would prove nothing.
MUST_CARRY = {
    "mail": "post for a player",
    "digest": "part for one",
    "webhook": "part for masters",
    "/inbox/": "post for a player",
    "/campaigns/%(campaign_id)s/search/": "post for a player",
    "/api/v1/campaigns/%(campaign_id)s/events": "saved formation",
    "/threads/%(thread_id)s/%(number)s/preview/": "post for a player",
    "/threads/%(thread_id)s/rolls.json": "roll",
    "/posts/%(post_id)s/history/": "old revision",
    "/voyages/%(voyage_id)s/live/": "part for masters",
    "/voyages/%(voyage_id)s/replay.html": "picture",
    "/voyages/%(voyage_id)s/replay.txt": "roll",
    "/drafts/sync/": "draft",
    "/campaigns/%(campaign_id)s/board/": "masters title",
    "/threads/%(thread_id)s/": "masters thread",
    "/api/v1/threads/%(thread_id)s/roll-log": "masters roll",
    "/campaigns/%(campaign_id)s/atlas/": "hidden text",
    "/campaigns/%(campaign_id)s/atlas/new/": "hidden faction",
    "/campaigns/%(campaign_id)s/chart/": "discovery",
    "/atlas/%(entry_id)s/": "post for a player",
    "/atlas/%(entry_id)s/edit/": "unrolled row",
    "/atlas/%(entry_id)s/picture/": "atlas picture",
    "/fleets/%(fleet_id)s/": "value of the mark",
    "/fleets/%(fleet_id)s/marks/": "lapsed mark",
    "/items/%(item_id)s/": "true form",
    "/voyages/%(voyage_id)s/": "weak spot",
    "/api/v1/atlas-entries/%(atlas_entry_id)s": "completion",
    "/api/v1/atlas-entries/%(atlas_entry_id)s/units": "unscouted unit",
    "/api/v1/battles/%(battle_id)s": "unscouted power",
    "/api/v1/campaigns/%(campaign_id)s/chart": "hidden place",
    "/api/v1/campaigns/%(campaign_id)s/marks": "results mark",
    "/api/v1/offers/%(offer_id)s": "offered find",
}
TO_SIGN_IN = "sign in"
# It is slow to build, is built without a viewer, and takes its examples from the demo.
SCHEMA = "/api/v1/schema"
AGE = re.compile(r"just now|waiting \d+\s\w+")


@pytest.fixture(scope="module")
def demo(django_db_setup, django_db_blocker):
    """Played once for all these tests, each of which runs in a savepoint of its own."""
    with django_db_blocker.unblock(), transaction.atomic():
        played_demo()
        yield Campaign.objects.get()
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def _thousands_of_requests(settings):
    settings.REQUESTS_PER_MINUTE = 1_000_000


@pytest.fixture
def planted(demo, db, monkeypatch):
    for known in (cards._NUMBERS, cards._SORT_ORDER):
        monkeypatch.setitem(known, CARD, 1)
    return Planted(demo)


def status_of(response):
    return TO_SIGN_IN if response.get("Location", "").startswith(reverse("login")) else response.status_code


@pytest.mark.long
def test_each_secret_reaches_its_readers_and_no_one_else_by_any_route_or_channel(planted):
    assert set(CHANNELS) == set(FOLLOWERS), "A follower of the log needs a reader in channels.py."
    planted.add_webhooks()
    planted.plant_whole_posts()
    planted.plant_the_rest()
    assert planted.effects_applied == set(EffectKind), "A new kind of effect needs a line in planted.py."
    catch_up()
    ways = list(visits(planted))
    Campaign.objects.update(open_to_spectators=True)
    roles = {name: Role.of(person.member) for name, person in planted.people.items()}
    roles["lens"] = Role.of(planted.master2.member, viewing_as=planted.player.member)
    roles |= {"spectator": Role(), "outsider": Role.of(World("other_").master.member)}
    events_before, statuses, spectated = planted.campaign.event_count, defaultdict(set), set()

    # Channels come first: what was seen in the inbox is not mailed.
    read = [answer for channel in CHANNELS.values() for answer in channel(planted)]
    for name, role in roles.items():
        for way in (way for way in ways if way.route != SCHEMA or name == "owner"):
            for response in way.answers(role):
                # A lens is on one campaign. The inbox and the like stay the Master's own.
                who = "master2" if name == "lens" and not way.names_a_row else name
                read.append((who, way.route, content_of(response)))
                statuses[way.route].add(status_of(response))
                if name == "spectator" and way.names_a_row and response.status_code == 200:
                    spectated.add(resolve(way.address).url_name)
                    assert "noindex" in response["X-Robots-Tag"]

    shown = {(kind, name, way) for name, way, content in read for kind in planted.shown_in(content)}
    owed = {(kind, name) for kind, secret in planted.secrets.items() for name in secret.readers}
    # 405 is the answer of a route that only takes forms.
    unopened = {route for route, got in statuses.items() if not got & {200, 302, 405}}
    faults = {
        "leaked": {(kind, name, way) for kind, name, way in shown if (kind, name) not in owed},
        "never reached its reader": owed - {(kind, name) for kind, name, _way in shown},
        "did not carry": MUST_CARRY.items() - {(way, kind) for kind, _name, way in shown},
        "not covered": unopened ^ set(NOT_OPENED),
        "crashed": {route for route, got in statuses.items() if 500 in got},
        "open to spectators": spectated - SPECTATOR_ROUTES - {"feed"},
        "closed to spectators": {"campaign", "voyage", "replay", "replay_html", "feed"} - spectated,
    }
    assert not any(faults.values()), "\n".join(f"{fault}: {each}" for fault in faults for each in sorted(faults[fault]))
    assert planted.campaign.event_count == events_before


def test_a_secret_post_moves_no_unread_count_last_poster_or_board_order_for_others(planted):
    Campaign.objects.update(open_to_spectators=True)
    start(planted.master, "いちばん新しい話題")
    clients = {name: person.client for name, person in planted.people.items()} | {"spectator": Client()}

    def signs_of_news():
        catch_up()
        board, search = (reverse(name, args=[planted.campaign_id]) for name in ("board", "search"))
        paths = [board, f"{search}?q={STEM}", planted.campaign.get_absolute_url()]
        return {
            name: [AGE.sub("", open_page(client, path).root.text) for path in paths] for name, client in clients.items()
        }

    before = signs_of_news()
    planted.plant_whole_posts()
    after = signs_of_news()

    for name in ("captain", "rival", "spectator"):
        assert after[name] == before[name], name
    for name in ("owner", "master2", "reader"):
        assert after[name][0] != before[name][0], name


@pytest.mark.parametrize(
    ("who", "turned_away"),
    # 401 is the answer of a route that takes only tokens, and 405 of one that does not take the method.
    [("visitor", {TO_SIGN_IN, 401, 403, 404}), ("owner of another campaign", {401, 404, 405})],
)
def test_from_outside_a_private_campaign_nothing_of_it_can_be_read_or_changed(demo, db, who, turned_away):
    everywhere, answers = [each for each in addresses() if each[0] != SCHEMA], {}
    names = [name.encode() for name in (demo.name, *Fleet.objects.values_list("name", flat=True))]
    role = Role() if who == "visitor" else Role.of(World("other_").master.member)

    for address, names_a_row in everywhere:
        for send in (role.client.get, role.client.post):
            response = send(address, headers=role.headers)
            assert not [name for name in names if name in content_of(response)], address
            if names_a_row:
                answers[address, send.__name__] = status_of(response)

    assert answers[demo.get_absolute_url(), "get"] == (TO_SIGN_IN if who == "visitor" else 404)
    assert {request: answer for request, answer in answers.items() if answer not in turned_away} == {}
    assert Campaign.objects.get(pk=demo.pk).event_count == demo.event_count


def test_a_spectator_can_send_nothing(demo, db):
    Campaign.objects.update(open_to_spectators=True)
    spectator = Client()

    answers = {address: spectator.post(address).status_code for address, names_a_row in addresses() if names_a_row}

    assert {address: answer for address, answer in answers.items() if answer not in (401, 403, 404)} == {}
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
        faults |= {(name, "poll") for each in root.all() if "every" in each["hx-trigger"] or "data-poll" in each}
        links = [link["href"] for link in root.all("a")]
        links += [form["action"] for form in root.all("form") if form["method"] != "post"]
        for link in (urlsplit(urljoin(path, link)) for link in links):
            target = "login" if link.scheme else resolve(link.path).url_name
            if target in SPECTATOR_ROUTES:
                ahead.append(link.path)
            elif target not in ("login", "home", "feed"):
                faults.add((name, target))

    assert not faults, str(sorted(faults))
    assert set(visits) >= {"board", "first_unread", "voyage", "scene", "fleet", "ledger", "bazaar", "replay", "rolls"}
    assert set(visits) >= {"chart", "atlas", "atlas_entry", "marks_ledger"}
