"""With solo play on, one person holds a player's seat and the Master's."""

import pytest

from campaign.waiting import waiting_on
from rules.table import MASTER
from tables import seating
from tables.state import seats_of
from tests.tables.sitting import GAMES, Sitting, agree, moves_on

pytestmark = pytest.mark.slow

OWN, NPC = "p1", "p2"


def alone(world, game):
    world.set_rules(solo_play=True)
    sitting = Sitting(world, game, seated=False)
    sitting.seat(world.master, "アン")
    sitting.seat(world.master, "海賊", npc=True)
    seating.start_table(world.master.call, sitting.table)
    return sitting


@pytest.mark.parametrize("game", GAMES)
def test_one_person_is_offered_the_moves_of_both_seats_and_ends_the_scene(world, master, game):
    sitting = alone(world, game)
    assert seats_of(master.viewer, sitting.table) == [1, MASTER]

    offered = {key: moves_on(sitting.page(master, f"?actor={key}")) for key in (OWN, NPC, "master")}
    assert all(offered.values())
    assert [key for key, moves in offered.items() if "end_scene" in moves] == ["master"]

    assert not agree(sitting.page(master, "?actor=master").form("end_scene").send()).failure
    assert sitting.table.closed
    assert world.mismatches() == []


def test_each_move_is_made_from_the_seat_of_its_character(world, master):
    sitting = alone(world, "rounds")
    owed = waiting_on([master.viewer]).filter(topic=sitting.table.topic)
    assert {row.owed_by for row in owed} == {None, master.member}

    assert not sitting.write(master, "【チャージ】").post.as_master
    assert [row.owed_by for row in owed.all()] == [None]
    assert sitting.write(master, "【チャージ】", as_master=True).post.as_master
    assert not sitting.page(master, f"?actor={NPC}").form("seal_charge").send().failure
    assert [row.owed_by for row in owed.all()] == [master.member]
    assert sitting.table.state.turn == 2


def test_ending_solo_play_leaves_the_npcs_and_their_hands_to_another_master(world, master, master2, refused):
    sitting = alone(world, "rounds")
    world.set_rules(solo_play=False)

    assert seats_of(master.viewer, sitting.table) == [1]
    with refused("not_your_character"):
        sitting.do(master, "seal_charge", NPC)
    sitting.do(master2, "seal_charge", NPC)
