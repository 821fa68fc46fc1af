"""Whatever is owed is in the inbox of someone who may act on it, or of someone who can make that so."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from administration import absence, members
from administration.absence import clock_of
from administration.house_rules import change_house_rules
from administration.queue import claim
from campaign.models import Member, User, Waiting
from fleet import guests
from fleet.models import Fleet, Guest
from logbook import entries
from logbook.handover import hand_over_voyage, keep_voyage_notes
from market import trades
from market.models import Trade
from notify.models import Notice
from notify.notices import catch_up
from tests.api.client import Api
from tests.cast import TWO_BOATS
from tests.fleet.succession import fates
from tests.pages.reading import open_page

pytestmark = pytest.mark.slow


def inbox(person):
    return [row.kind for row in person.client.get("/inbox/").context["owed"]]


def solo_play(person, on):
    change_house_rules(person.call, solo_play=on)


def take_leave(person):
    absence.declare_leave(person.call, (timezone.localdate() + timedelta(5)))


def fall_dormant(person):
    Member.objects.filter(pk=person.member.pk).update(dormant_since=timezone.now())


def vacate(person):
    User.objects.filter(pk=person.user.pk).update(is_active=False)


def test_a_claim_on_ones_own_voyage_ends_with_solo_play(master, master2):
    solo_play(master, True)
    master.sail()
    claim(master.call, Waiting.objects.get())
    solo_play(master, False)

    assert (inbox(master), inbox(master2)) == ([], ["action"])
    assert master2.client.get("/desk/").context["mine"] == 1
    assert "The Master's move" in open_page(master.client, master.voyage.get_absolute_url()).html
    master.is_told()


@pytest.mark.parametrize("go", [take_leave, fall_dormant, vacate])
def test_what_an_absent_master_holds_goes_to_the_others(master, master2, player, go):
    hand_over_voyage(master2.call, player.sail(), master2.member)
    assert inbox(master) == []
    go(master2)

    assert inbox(master) == ["action"]
    player.is_told()
    player.write("【洞窟を調べる】")
    assert inbox(master) == ["action"]


def test_a_voyage_is_its_masters_again_after_the_leave(master, master2, player, refused):
    hand_over_voyage(master2.call, player.sail(), master2.member)
    take_leave(master2)
    assert inbox(master) == ["action"]
    Member.objects.update(away_until=timezone.now() - timedelta(minutes=1))

    assert (inbox(master), inbox(master2)) == ([], ["action"])
    with refused("claimed"):
        player.is_told()


def test_a_master_is_not_dormant_for_what_another_let_lie(world, master, master2, player):
    hand_over_voyage(master2.call, player.sail(), master2.member)
    long_ago = timezone.now() - timedelta(30)
    Waiting.objects.update(since=long_ago)
    world.campaign.events.update(created_at=long_ago)
    Member.objects.update(joined_at=long_ago)
    fall_dormant(master2)

    assert inbox(master) == ["action"]
    assert not clock_of(world.campaign).finds_dormant(master.viewer)


def leave_a_guests_fate_open(owner, guests_master):
    owner.found()
    fates.guest_of(guests_master, owner)
    fates.succeed(owner)
    return Guest.objects.get()


def test_the_fate_of_an_absent_masters_guest_goes_to_the_others(master, master2, player):
    guest = leave_a_guests_fate_open(player, master)
    take_leave(master)

    assert inbox(master2) == ["guest_fate"]
    guests.hand_over_guest(master2.call, guest, master2.member)
    guests.retain_guest(master2.call, guest)
    assert not Waiting.objects.exists()


def test_the_fate_of_a_guest_of_ones_own_fleet_goes_to_the_others_when_solo_play_ends(master, master2):
    solo_play(master, True)
    leave_a_guests_fate_open(master, master)
    solo_play(master, False)

    assert (inbox(master), inbox(master2)) == ([], ["guest_fate"])


@pytest.mark.parametrize(("begin", "kind"), [("apply", "new_fleet"), ("sail", "action")])
def test_a_lone_master_is_told_of_solo_play(world, master, master2, begin, kind):
    getattr(master, begin)()
    members.remove_member(master.call, master2.member)
    house_rules = f"/campaigns/{world.campaign_id}/house-rules/"

    assert inbox(master) == [kind]
    for path in ("/inbox/", "/", Waiting.objects.get().get_absolute_url() if begin == "apply" else "/desk/"):
        assert "solo play" in open_page(master.client, path).html, path
    assert house_rules in open_page(master.client, "/inbox/").html
    assert master.client.get("/").context["frame"]["inbox"] == 1
    (listed,) = Api(master).get("inbox")["results"]
    assert (listed["yours"], "solo play" in listed["advice"]) == (False, True)

    solo_play(master, True)
    assert inbox(master) == [kind]
    assert "solo play" not in open_page(master.client, "/inbox/").html


def test_the_voyage_of_a_lone_master_says_why_it_waits(master, master2, player):
    path = master.sail().get_absolute_url()
    members.unmake_master(master.call, master2.member)

    assert "solo play" in open_page(master.client, path).html
    assert "No Master is free to rule" in open_page(player.client, path).html
    assert inbox(player) == []


def test_a_master_is_told_when_the_only_one_who_may_rule_goes_on_leave(master, master2):
    master.sail()
    take_leave(master2)
    catch_up()

    assert Notice.objects.filter(member=master.member, waiting=Waiting.objects.get()).exists()
    assert inbox(master) == inbox(master2) == ["action"]


def test_solo_play_is_not_advised_to_a_master_whom_it_would_be_refused(master, master2):
    voyage = master.sail()
    hand_over_voyage(master2.call, voyage, master2.member)
    keep_voyage_notes(master2.call, voyage, "島の主は竜。")
    take_leave(master2)

    html = open_page(master.client, "/inbox/").html
    assert "make another member a Master" in html
    assert "solo play" not in html


def test_the_open_voyage_of_one_who_left_is_brought_to_the_masters_notice(master, player):
    player.open()
    members.quit_campaign(player.call)

    assert inbox(master) == ["formation"]
    assert "player has left" in open_page(master.client, "/inbox/").html


def test_a_move_of_an_unclaimed_place_is_brought_to_the_masters_notice(master, player):
    player.open()
    vacate(player)

    assert "No one has claimed the place of player" in open_page(master.client, "/inbox/").html


def test_a_master_with_a_stake_is_not_asked_to_stand_in_even_in_solo_play(master, master2, rival):
    solo_play(master, True)
    trades.propose_trade(master.call, master.found(), rival.found(), give_assets=5)
    members.quit_campaign(rival.call)

    assert Trade.objects.get().topic in [row.topic for row in master2.client.get("/desk/").context["rows"]]
    assert master.client.get("/desk/").context["mine"] == 0


def test_an_offer_to_a_fleet_that_has_sealed_its_entry_is_its_players_move(player, rival, meet):
    meet(player, rival)
    for side in (player, rival):
        entries.set_sail(side.call, side.voyage, f"{TWO_BOATS}\n【様子を見る】")
    for side in (player, rival):
        side.is_told()
    player.write("【砲撃する】")

    player.is_offered(5)

    assert (inbox(player), inbox(rival)) == (["pick"], [])


def test_standing_in_is_shown_and_can_be_ended_on_pages_outside_the_campaign(world, master, player):
    take_leave(player)
    client = master.client
    client.post(f"/campaigns/{world.campaign_id}/view-as/", {"member": player.member.pk})

    for path in ("/desk/", "/inbox/", "/"):
        assert "Standing in for player" in open_page(client, path).html, path
    open_page(client, "/desk/").form("Back to yourself").send()
    assert "Standing in for" not in open_page(client, "/desk/").html


def test_a_move_that_waits_for_want_of_a_master_is_not_told_on_another_fleets_ruling(master, master2, player):
    master.sail()
    take_leave(master2)
    player.sail()

    assert "solo play" in open_page(master.client, master.voyage.get_absolute_url()).html
    assert "solo play" not in open_page(master.client, reverse("rule_on_action", args=[player.actions[0].pk])).html


def test_a_master_who_meets_a_fleet_in_a_scene_is_not_asked_about_its_guest_meanwhile(master, master2, player):
    leave_a_guests_fate_open(player, master)
    Fleet.objects.filter(pk=player.fleet.pk).update(opponent=master.member)

    assert (inbox(master), inbox(master2)) == ([], ["guest_fate"])
