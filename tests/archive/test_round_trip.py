"""An imported campaign is the exported one: row by row, and page by page for each of its people."""

import random
import re
from contextlib import contextmanager

import pytest
from django.db import transaction
from django.test import Client

from campaign import kinds
from campaign.models import Campaign, Member
from fleetvoyage.demo import play_demo
from rules import cards
from tables.audit import audit_tables
from tests.archive.moving import MARKED_ID, differences, mark_ids, translated, twin_of
from tests.cast import World
from tests.machine.base import new_tally
from tests.machine.test_random_voids import Corrections
from tests.pages.planted import CARD, Planted
from tests.pages.walking import Role, visits

pytestmark = pytest.mark.slow

READERS = ["owner", "reader"]
# What differs between any two requests.
FRESH = re.compile(
    r'name="(csrfmiddlewaretoken|key)" value="[^"]*"|X-CSRFToken[^}]*|just now|(waiting )?\d+\s(minutes?|分)'
)
# They show what stays behind: links, hooks and keys.
LEFT_BEHIND = re.compile(r"/(invitations|webhooks|feed|members/$)")
# A workbook holds the time at which it was made.
WORKBOOK = ".xlsx"


def read(members, ways, ids):
    roles = {name: Role.of(member) for name, member in members.items()} | {"spectator": Role(Client())}
    pages = {}
    for name, role in roles.items():
        role.query.pop("key", None)
        for number, way in enumerate(ways):
            address = translated(way.address, ids)
            answer = role.client.get(address, way.query, headers=role.headers | {"Accept-Language": "en"})
            text = answer.get("Location", "") + answer.getvalue().decode(errors="replace")
            pages[name, number, way.route] = answer.status_code, FRESH.sub("", text)
    return pages


def test_everyone_sees_what_they_saw_and_each_secret_has_the_readers_it_had(db, monkeypatch):
    for known in (cards._NUMBERS, cards._PLACES):
        monkeypatch.setitem(known, CARD, 1)
    # The planted card belongs to no pack.
    monkeypatch.setattr(kinds, "AUDITS", [audit for audit in kinds.AUDITS if audit is not audit_tables])
    mark_ids(7)
    play_demo()
    planted = Planted(Campaign.objects.get())
    planted.plant_whole_posts()
    planted.plant_the_rest()
    Campaign.objects.update(open_to_spectators=True)
    campaign, members = planted.campaign, {name: planted.people[name].member for name in READERS}
    ways = [way for way in visits(planted) if way.sent is None and MARKED_ID.search(way.address)]
    ways = [way for way in ways if not way.address.endswith(WORKBOOK)]
    ways = list({way.route: way for way in reversed(ways) if not LEFT_BEHIND.search(way.address)}.values())
    # Reading marks posts as read, so both sides are read from the same marks.
    with rolled_back():
        before = read(members, ways, {})

    twin, ids = twin_of(campaign)

    assert list(differences(campaign, twin, ids)) == []
    after = read({name: Member.objects.get(pk=ids[str(each.pk)]) for name, each in members.items()}, ways, ids)
    unequal = {
        page: first_difference(translated(text, ids), after[page][1]) for page, (_status, text) in before.items()
    }
    assert not any(unequal.values()), "\n".join(f"{page}: {how}" for page, how in unequal.items() if how)
    assert [status for status, _text in after.values()] == [status for status, _text in before.values()]
    assert sum(status == 200 for status, _text in after.values()) > 100
    for name in READERS:
        seen = planted.shown_in("".join(text for page, (_status, text) in after.items() if page[0] == name).encode())
        assert seen, name
        assert seen <= {kind for kind, secret in planted.secrets.items() if name in secret.readers}


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def first_difference(one, other):
    # A cursor is an id in disguise. An invitation's id is the one thing in the log that does not travel.
    one, other = (re.sub(r'"invitation_id":\w+|"cursor":"[^"]*"', "", text) for text in (one, other))
    at = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), len(other))
    return None if one == other else (one[max(at - 60, 0) : at + 60], other[max(at - 60, 0) : at + 60])


def test_random_play_with_voids_arrives_row_for_row(db):
    mark_ids(7)
    world = World()
    for owner in (world.player, world.master):
        owner.sail()
    game = Corrections(world, new_tally())
    game.random = random.Random(1)
    try:
        for _move in range(16):
            game.play(game.random.choice(game.owners))
        campaign = world.campaign
        assert campaign.events.filter(void__isnull=False).exists()
        assert list(differences(campaign, *twin_of(campaign))) == []
    finally:
        game.teardown()
