"""An effect's line that names an entry which the atlas has already."""

from tests.world.telling import mark, place, tell, values


def test_a_marks_own_number_is_not_taken_for_an_amount(master, player):
    mark(master, "作戦 7")
    player.sail()
    tell(player, "＋称号 作戦 7")
    assert values(master, player.fleet) == {"作戦 7": 1}


def test_naming_a_known_place_with_another_danger_is_refused(master, player, refused):
    place(master, danger=2)
    player.sail()
    with refused("place_differs"):
        tell(player, "＋地名 鯨骨島 危険度4")
    tell(player, "＋地名 鯨骨島 危険度2")
