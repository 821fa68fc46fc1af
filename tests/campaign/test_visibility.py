import json

from campaign.visibility import events
from forum.reading import posts
from rules.voyage.offers import Outcome, Tier
from tests.cast import World

TIER = Tier(7, "hint", success=Outcome("prize"), failure=Outcome("trap"))


def known_to(person):
    viewer = person.viewer
    read = json.dumps(
        [list(events(viewer).values_list("data")), list(posts(viewer).values_list("body", "event__data"))]
    )
    return {word for word in ("hint", "prize", "trap") if f'"{word}"' in read}


def test_outcomes_are_the_masters_secret_and_only_the_one_that_happens_is_told(master, master2, player, rival):
    stranger = World("other-").master
    player.sail()
    player.is_offered(TIER)
    assert known_to(master) == known_to(master2) == {"hint", "prize", "trap"}
    assert known_to(player) == known_to(rival) == {"hint"}
    player.pick(7)
    assert known_to(player) == known_to(rival) == {"hint", "prize"}
    assert known_to(stranger) == set()


def test_a_master_sees_no_secret_about_their_own_fleet_except_in_solo_play(world, master):
    master.sail()
    master.is_offered(TIER)
    assert known_to(master) == {"hint"}
    world.set_rules(solo_play=True)
    assert known_to(master) == {"hint", "prize", "trap"}
