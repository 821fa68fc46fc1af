"""A page asks the database as often for fifty rows as for one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from administration import invitations
from fleet.saved_formations import MOST_SAVED, save_formation
from forum.posts import post_comment
from rules.voyage.formation import Placement

pytestmark = pytest.mark.slow

ROWS = 50


def queries(person, path):
    client = person.client
    # A first visit may also move a read mark.
    client.get(path)
    with CaptureQueriesContext(connection) as captured:
        assert client.get(path).status_code == 200, path
    return len(captured)


@pytest.fixture
def counts_hold():
    """`pages` maps a name to who opens which path, and `grow` takes them from one row to fifty."""

    def check(pages, grow, **at_most):
        at_one = {name: queries(*page) for name, page in pages.items()}
        grow()
        assert {name: queries(*page) for name, page in pages.items()} == at_one
        assert {name: count for name, count in at_one.items() if count > at_most[name]} == {}

    return check


def test_lists_of_members_fleets_and_waiting_moves(world, player, master, counts_hold):
    player.apply(order={})
    pages = {name: (master, reverse(name)) for name in ("home", "inbox", "desk")}
    pages |= {name: (master, reverse(name, args=[world.campaign_id])) for name in ("campaign", "members")}

    def grow():
        for number in range(1, ROWS):
            world.join(f"player{number}").apply(order={})
            invitations.invite(master.call, as_master=True)

    counts_hold(pages, grow, home=10, inbox=12, desk=15, campaign=16, members=12)


def test_a_thread_of_posts_secrets_and_waiting_actions(player, master, counts_hold):
    voyage = player.sail()
    post_comment(master.call, voyage.thread, "内緒", readers=[player.member])
    pages = {
        "players_page": (player, voyage.get_absolute_url()),
        "masters_page": (master, voyage.get_absolute_url()),
        "poll": (player, reverse("voyage_live", args=[voyage.pk])),
        "ruling": (master, reverse("rule_on_action", args=[player.actions[0].pk])),
    }

    def grow():
        player.write("".join(f"【{number}番目の島を調べる】" for number in range(1, ROWS)))
        for number in range(1, ROWS):
            post_comment(master.call, voyage.thread, "内緒", readers=[player.member] * (number % 2))

    counts_hold(pages, grow, players_page=23, masters_page=24, poll=20, ruling=26)


def test_pickers_of_items_and_saved_formations(world, player, counts_hold):
    fleet = player.found(order={"伝馬船": 1})
    lineup = [Placement(fleet.flagship_id, None)]
    save_formation(player.call, fleet, "0", lineup)
    voyage = player.open()
    pages = {
        "formations": (player, reverse("formations", args=[fleet.pk])),
        "set_sail": (player, voyage.get_absolute_url()),
    }

    def grow():
        (boat,) = fleet.items.filter(name="伝馬船")
        for _ in range(1, ROWS):
            boat.pk = None
            boat.save()
        for number in range(1, MOST_SAVED):
            save_formation(player.call, fleet, str(number), lineup)

    counts_hold(pages, grow, formations=15, set_sail=22)
