"""A page asks the database as often for fifty rows as for one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from administration import invitations
from fleet.saved_formations import MOST_SAVED, save_formation
from forum.posts import post_comment
from rules.voyage.formation import Placement
from rules.world.atlas import EntryKind
from rules.world.places import Place
from tests.world.telling import prepare, tell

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

    counts_hold(pages, grow, home=6, inbox=9, desk=9, campaign=14, members=8)


def test_a_thread_of_posts_secrets_and_waiting_actions(player, master, counts_hold):
    voyage = player.sail()
    # The ruling screen's last few posts then have a voice, and no cause that is further up.
    for _ in range(4):
        player.write("あたりを見回す。")
    post_comment(master.call, voyage.thread, "内緒", readers=[player.member])
    pages = {
        "players_page": (player, voyage.get_absolute_url()),
        "masters_page": (master, voyage.get_absolute_url()),
        "earlier_page": (player, f"{voyage.get_absolute_url()}?before=3"),
        "poll": (player, reverse("voyage_live", args=[voyage.pk])),
        "ruling": (master, reverse("rule_on_action", args=[player.actions[0].pk])),
    }

    def grow():
        for number in range(1, ROWS):
            post_comment(master.call, voyage.thread, "内緒", readers=[player.member] * (number % 2))
        player.write("".join(f"【{number}番目の島を調べる】" for number in range(1, ROWS)))

    counts_hold(pages, grow, players_page=27, masters_page=25, earlier_page=19, poll=24, ruling=25)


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


def test_the_atlas_the_chart_and_marks(world, player, master, counts_hold):
    guild = prepare(master, EntryKind.FACTION, "灯台組合", public=True)
    voyage = player.sail()

    def add(number):
        isle = prepare(master, EntryKind.PLACE, f"{number}番島", Place(4, 2, faction_id=guild.pk))
        prepare(master, EntryKind.PLACE, f"{number}番岬", Place(9, 2, faction_id=guild.pk), public=True)
        tell(player, f"@灯台組合の島だ。\n＋領有 {isle.name}\n＋称号 {number}番の旗\n＋発見 灯台組合")

    add(0)
    pages = {name: (master, reverse(name, args=[world.campaign_id])) for name in ("atlas", "chart", "roster")}
    pages |= {name: (player, reverse(name, args=[voyage.fleet_id])) for name in ("fleet", "marks_ledger")}
    pages["entry"] = master, guild.get_absolute_url()

    def grow():
        for number in range(1, ROWS):
            add(number)

    counts_hold(pages, grow, atlas=9, chart=11, roster=13, fleet=23, marks_ledger=11, entry=21)
