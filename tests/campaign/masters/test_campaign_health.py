from datetime import timedelta

from django.db.models import F

from campaign.models import Waiting
from fleet import corrections, rulings
from fleet.models import Account
from forum.models import Post
from forum.posts import post_comment
from logbook.rulings import narrate
from overview import health
from overview.health import Granted
from rules.voyage.offers import Outcome, Tier
from tests.pages.reading import open_page
from tests.pages.test_query_counts import queries


def test_what_was_handed_out_is_net_of_voids_and_counts_against_the_giver(master, master2, player, rival):
    rival.found()
    player.sail()
    player.is_offered(Tier(5, success=Outcome("金貨。", assets=9)))
    player.pick(5)
    mistake = player.is_told(assets=500)
    rulings.void_ruling(master2.call, mistake, "桁違い")
    narrate(master2.call, player.voyage, Outcome("銅貨。", assets=2))
    player.reach_market()
    player.come_home(dsp=3, assets=10)
    corrections.adjust_fleet(master2.call, rival.fleet, "罰金", changes={Account.ASSETS: -4, Account.DSP: 1})

    grants = health.grants(master.viewer)

    assert grants.by_fleet == [Granted("rival船団", 1, -4), Granted("player船団", 3, 21)]
    assert grants.by_master == [Granted("master", 3, 19), Granted("master2", 1, -2)]


def test_the_time_to_a_ruling_runs_from_the_declaration(master, player):
    player.sail()
    for hours in (1, 30, 4):
        Post.objects.filter(pk=player.actions[0].post_id).update(created_at=F("created_at") - timedelta(hours=hours))
        player.is_told()
        player.write(f"【{hours}番目の浜を探索する】")
    pace, each = health.ruling_paces(master.viewer)
    assert (pace.count, pace.median // timedelta(hours=1), pace.slow // timedelta(hours=1)) == (3, 4, 30)
    assert each == [("master", pace)]


def test_a_voyage_is_stalled_after_a_week_and_listed_once(master, player, rival):
    player.sail(entry="【島を探索する】\n【村長と交渉する】")
    rival.open()
    for person, days in ((player, 7), (rival, 6)):
        Waiting.objects.filter(topic=person.voyage.topic).update(since=F("since") - timedelta(days))
    assert [row.title for row in health.stalled_voyages(master.viewer)] == ["player船団"]


def test_only_public_rolls_are_tallied(master, player):
    thread = player.found().thread
    post_comment(player.call, thread, "[[7D6]] [[S2D6]]")
    post_comment(player.call, thread, "[[30D20]]", for_masters=True)
    assert [(tally.sides, tally.rolled) for tally in health.face_tallies(master.viewer)] == [(6, 7)]


def test_the_page_is_for_masters_and_its_queries_do_not_grow(world, master, player, rival):
    path = f"/campaigns/{world.campaign_id}/health/"
    assert "No dice have been rolled yet." in open_page(master.client, path).html
    player.sail()
    player.is_told(assets=1)
    at_first = queries(master, path)
    rival.sail()
    for _turn in range(3):
        for person in (player, rival):
            person.write("[[20D6]] [[2D100]]\n【さらに探索する】")
            person.is_told(assets=1)
    Waiting.objects.update(since=F("since") - timedelta(30))
    assert queries(master, path) == at_first
    assert "Too few rolls to judge: it takes about 50." in open_page(master.client, path).html
    assert "Stalled voyages" not in open_page(player.client, path).html
