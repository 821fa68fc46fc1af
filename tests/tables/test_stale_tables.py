"""A page reads a table's state before its move waits for the lock."""

from dataclasses import asdict

from tables import playing
from tests.tables.sitting import PIRATE, Sitting


def test_a_move_plays_on_the_state_as_it_is_under_the_lock(world, player, refused):
    sitting = Sitting(world, "contest")
    read_earlier = sitting.table
    before = asdict(read_earlier.state)
    request = {"about": "腕相撲", "ability": "strength", "against": [PIRATE]}
    sitting.do(player, "request", **request)
    requested = asdict(sitting.table.state)

    with refused("in_a_check"):
        playing.make_table_move(player.call, read_earlier, "request", request)

    assert asdict(read_earlier.state) == requested != before
