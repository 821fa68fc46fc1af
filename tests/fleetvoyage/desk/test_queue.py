from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import joining
from administration import invitations, queue
from campaign.models import Invitation, Member, Waiting
from market import trades
from tests.cast import World
from tests.pages.reading import open_page


def listed(person, query=""):
    lists = [each for each in open_page(person.client, f"/desk/{query}").root.all("ul") if "queue" in each["class"]]
    return [" ".join(row.text.split()) for rows in lists for row in rows.all("li")]


def names(person, query=""):
    return [word.removesuffix("船団") for row in listed(person, query) for word in row.split() if word.endswith("船団")]


def test_one_queue_spans_campaigns_oldest_first_and_filters_by_campaign_kind_and_fleet(world, master, player, rival):
    other = World("far")
    invited = invitations.invite(other.master.call, as_master=True)
    joining.join(Invitation.objects.get(pk=invited.data["invitation_id"]), master.user)
    rival.apply()
    other.player.sail()
    player.sail()

    assert names(master) == ["rival", "farplayer", "player"]
    assert names(master, f"?campaign={world.campaign_id}") == ["rival", "player"]
    assert names(master, "?kind=action") == ["farplayer", "player"]
    assert names(master, f"?fleet={player.fleet.pk}") == ["player"]
    assert names(master, "?kind=nonsense&fleet=x&page=99") == ["rival", "farplayer", "player"]
    assert names(world.master2, f"?fleet={other.player.fleet.pk}") == []
    assert listed(player) == listed(player, "?on=them") == []


def test_a_trade_is_found_under_either_fleet(master, player, rival):
    trades.propose_trade(player.call, player.found(), rival.found(), give_assets=1)

    for person in (player, rival):
        (row,) = listed(master, f"?on=them&fleet={person.fleet.pk}")
        assert "rival's move" in row


def test_players_claims_and_a_masters_own_fleet_wait_on_them(master, master2, player, rival):
    player.sail()
    rival.open()
    master.apply()
    queue.claim(master2.call, Waiting.objects.get(kind="action"))
    Member.objects.filter(pk=rival.member.pk).update(dormant_since=timezone.now())
    Waiting.objects.filter(kind="action").update(since=timezone.now() - timedelta(days=4, hours=1))

    claimed, dormant, own = listed(master, "?on=them")

    assert listed(master) == []
    assert "waiting 4 days Claimed by master2" in claimed
    assert "rival's move" in dormant
    assert dormant.count("Dormant") == 1
    assert "The Master's move" in own
    assert names(master2) == ["player", "master"]


def test_the_desk_asks_as_often_for_500_items_as_for_5(world, master, master2, player):
    client = master.client

    def counts_with(items):
        Waiting.objects.all().delete()
        Waiting.objects.bulk_create(
            Waiting(campaign_id=world.campaign_id, kind="action", subject_id=number, title="x", **whose)
            for number in range(items)
            for whose in ({}, {"owed_by": player.member} if number % 2 else {"claimed_by": master2.member})
        )
        counts = []
        for query in ("", "?on=them", "?kind=action&page=2"):
            with CaptureQueriesContext(connection) as captured:
                assert client.get(f"/desk/{query}").text.count('<a class="row"') == min(items, 25)
            counts.append(len(captured))
        return counts

    counts_with(1)
    few = counts_with(5)
    assert counts_with(500) == few
    assert max(few) <= 16
