from dataclasses import replace

import pytest

from campaign.models import Event, Waiting
from campaign.waiting import waiting_on
from campaign.writing import Caller
from logbook import entries, offers, retreats, rulings
from logbook.models import Voyage
from market.shop import recruit
from tests.cast import ASSETS, PEOPLE, World


def test_a_repeat_gets_the_first_result_even_when_the_move_is_no_longer_allowed(player):
    player.found()
    call = player.call
    first = recruit(call, player.fleet, 5)
    player.open()
    events = Event.objects.count()
    again = recruit(call, player.fleet, 5)
    assert (again, first.is_repeat, again.is_repeat) == (first, False, True)
    assert (player.fleet.people, Event.objects.count()) == (PEOPLE + 5, events)


def test_a_key_serves_one_request_of_one_person(player, rival, refused):
    recruit(Caller(player.member, "key"), player.found(), 5)
    with refused("key_reused"):
        recruit(Caller(player.member, "key"), player.fleet, 6)
    recruit(Caller(rival.member, "key"), rival.found(), 6)
    assert (player.fleet.people, rival.fleet.people) == (PEOPLE + 5, PEOPLE + 6)


def test_a_refusal_leaves_no_trace_and_does_not_use_up_its_key(world, player, refused):
    player.found()
    call, events = player.call, Event.objects.count()
    with refused("not_enough_assets"):
        recruit(call, player.fleet, ASSETS + 1)
    assert Event.objects.count() == world.campaign.event_count == events
    assert recruit(call, player.fleet, ASSETS).number == events + 1


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        ({"key": ""}, "bad_key"),
        ({"key": "k" * 256}, "bad_key"),
        ({"key": "a\x00"}, "unstorable_text"),
        ({"nonce": "n" * 65}, "bad_nonce"),
        ({"nonce": "1:2"}, "bad_nonce"),
    ],
)
def test_a_key_or_random_value_that_cannot_be_stored_is_refused(player, wrong, code, refused):
    with refused(code):
        recruit(replace(player.call, **wrong), player.found(), 1)


def test_text_that_a_database_cannot_hold_is_refused_but_writing_about_it_is_not(player, refused):
    player.sail()
    for text in ("a\x00", "\\\x00", "\ud800"):
        with refused("unstorable_text"):
            player.write(text)
    assert player.write("\\u0000").post.body == "\\u0000"


def test_a_write_reads_its_rows_again_under_the_lock(player, refused):
    stale = player.found()
    recruit(player.call, player.fleet, ASSETS)
    with refused("not_enough_assets"):
        recruit(player.call, stale, 1)


def test_a_row_of_another_campaign_is_refused(master, refused):
    with refused("other_campaign"):
        rulings.conclude_voyage(master.call, World("other-").player.sail())


def test_a_move_from_a_page_that_the_voyage_has_left_behind_is_refused(player, refused):
    seen = player.sail().version
    offer = player.is_offered(7)
    for move in (
        lambda: entries.write_entry(player.call, player.voyage, "【撤退】", seen=seen),
        lambda: retreats.retreat(player.call, player.voyage, seen=seen),
        lambda: offers.pick_target(player.call, player.voyage, offer, 7, seen=seen),
    ):
        with refused("moved_on"):
            move()
    offers.pick_target(player.call, player.voyage, offer, 7, seen=player.voyage.version)


def test_only_a_master_who_is_not_its_player_rules_on_a_fleet(world, master, master2, rival, refused):
    voyage = master.sail()
    for person in (master, rival):
        with refused("not_your_move"):
            rulings.conclude_voyage(person.call, voyage)
    with refused("not_your_move"):
        retreats.retreat(master2.call, voyage)
    assert [waiting_on([person.viewer]).count() for person in (master, master2, rival)] == [0, 1, 0]
    world.set_rules(solo_play=True)
    rulings.conclude_voyage(master.call, voyage)
    assert Voyage.objects.get().ending == "concluded"


def test_a_move_that_is_still_owed_keeps_its_age_and_its_claim(master, player):
    player.sail()
    Waiting.objects.update(claimed_by=master.member)
    first = Waiting.objects.values().get()
    player.write("【石板を解析する】")
    assert (Waiting.objects.count(), Waiting.objects.values().first()) == (2, first)
    player.is_offered(9)
    assert [(row.owed_by, row.summary) for row in Waiting.objects.all()] == [(player.member, "9")]
