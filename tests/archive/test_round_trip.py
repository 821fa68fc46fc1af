"""An imported campaign is the exported one: row by row, and page by page for each of its people."""

import random
import re
from dataclasses import replace

import pytest

from campaign.audit import AUDITS
from campaign.models import Campaign, Member
from operations.demo import play_demo
from rules import cards
from tables.audit import audit_tables
from tests.archive.moving import MARKED_ID, differences, mark_ids, translated, twin_of
from tests.cast import World
from tests.machine.base import new_tally
from tests.machine.test_random_voids import Corrections
from tests.pages.comparing import WORKBOOK, first_difference, read, rolled_back
from tests.pages.planted import CARD, Planted
from tests.pages.walking import visits

pytestmark = pytest.mark.slow

READERS = ["owner", "reader"]
# They show what stays behind: links, hooks and keys.
LEFT_BEHIND = re.compile(r"/(invitations|webhooks|feed|members/$)")


@pytest.mark.long
def test_everyone_sees_what_they_saw_and_each_secret_has_the_readers_it_had(db, monkeypatch):
    for known in (cards._NUMBERS, cards._SORT_ORDER):
        monkeypatch.setitem(known, CARD, 1)
    # The planted card belongs to no pack.
    monkeypatch.setattr("operations.archive.checks.AUDITS", [audit for audit in AUDITS if audit is not audit_tables])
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
        before = read(members, ways)

    twin, ids = twin_of(campaign)

    assert list(differences(campaign, twin, ids)) == []
    twins = {name: Member.objects.get(pk=ids[str(each.pk)]) for name, each in members.items()}
    after = read(twins, [replace(way, address=translated(way.address, ids)) for way in ways])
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
