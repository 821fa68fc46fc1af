"""Solo play shows a Master the secrets of their own fleet, so they cannot turn it on to get at them."""

import pytest

from administration.house_rules import change_house_rules
from fleet import guests
from fleet.models import Guest
from logbook.handover import hand_over_voyage, keep_voyage_notes
from tables import seating
from tests.tables.sitting import Sitting
from tests.world.calling import started


def solo_play(person, on):
    change_house_rules(person.call, solo_play=on)


def voyage_notes(master, master2):
    hand_over_voyage(master2.call, master.sail(), master2.member)
    keep_voyage_notes(master2.call, master.voyage, "島の主は竜。")


def guest_notes(master, master2):
    guests.introduce_guest(master2.call, "灯台守", host=master.found())
    guests.keep_guest_notes(master2.call, Guest.objects.get(), "実は密偵。")


def another_fleet_of_the_call(master, master2):
    player = master.world.player
    master.found(), player.found()
    started(master2, master, player)
    return player


def notes_on_another_voyage_of_the_call(master, master2):
    voyage = another_fleet_of_the_call(master, master2).voyage
    hand_over_voyage(master2.call, voyage, master2.member)
    keep_voyage_notes(master2.call, voyage, "島の主は竜。")


def notes_on_a_guest_in_the_call(master, master2):
    host = another_fleet_of_the_call(master, master2).fleet
    guests.introduce_guest(master2.call, "灯台守", notes="実は密偵。", host=host)


def the_masters_hand_at_a_table(master, master2):
    sitting = Sitting(master.world, "rounds", seated=False)
    sitting.seat(master, "アン")
    sitting.seat(master2, "海賊", npc=True)
    seating.start_table(master2.call, sitting.table)


@pytest.mark.parametrize(
    "keep",
    [
        voyage_notes,
        guest_notes,
        notes_on_another_voyage_of_the_call,
        notes_on_a_guest_in_the_call,
        the_masters_hand_at_a_table,
    ],
)
def test_solo_play_cannot_be_turned_on_to_see_what_another_master_keeps(master, master2, refused, keep):
    keep(master, master2)

    with refused("not_impartial"):
        solo_play(master, True)
    solo_play(master2, True)


def test_ones_own_notes_do_not_stand_in_the_way_of_solo_play(world, master):
    solo_play(master, True)
    hand_over_voyage(master.call, master.sail(), master.member)
    keep_voyage_notes(master.call, master.voyage, "島の主は竜。")
    solo_play(master, False)

    solo_play(master, True)
    assert world.campaign.house_rules.solo_play
