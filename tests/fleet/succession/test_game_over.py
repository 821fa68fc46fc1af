import pytest

from fleet import guests, succession
from fleet.guests import guests_of
from fleet.succession import ending_of
from logbook.game_over import end_game
from market import shop
from rules.voyage.flow import Ending, GameOver
from rules.voyage.moves import Phase
from tests.fleet.succession.fates import fresh, guest_of, lose, owed
from tests.pages.reading import open_page


@pytest.mark.parametrize(
    ("how", "phase", "leader_dies", "guest_dies", "guest_stays", "waits"),
    [
        (GameOver.LEADER_DIED, Phase.SUCCESSION, True, False, True, [("choose_successor", "player")]),
        (GameOver.FLAGSHIP_DISABLED, Phase.ENDED, False, False, False, []),
        (GameOver.FLAGSHIP_SUNK, Phase.ENDED, True, True, True, []),
    ],
)
def test_each_game_over_closes_the_voyage_and_freezes_the_sheet(
    world, master, player, refused, how, phase, leader_dies, guest_dies, guest_stays, waits
):
    player.sail()
    player.is_offered(9)
    guest = guest_of(master, player)
    event = lose(player, how)

    fleet, guest = player.fleet, fresh(guest)
    assert (player.voyage.phase, player.voyage.ending, fleet.phase) == (Phase.CLOSED, Ending.GAME_OVER, phase)
    assert (fleet.leader.death == event, guest.death == event) == (leader_dies, guest_dies)
    assert (guest.host == fleet, owed()) == (guest_stays, waits)
    assert ending_of(fleet) == (event if phase is Phase.ENDED else None)
    assert list(guests_of(player.viewer, fleet)) == [guest]
    with refused("move_not_allowed"):
        shop.recruit(player.call, fleet, 1)
    with refused("move_not_allowed"):
        guest_of(master, player)
    if phase is Phase.ENDED:
        with refused("move_not_allowed"):
            succession.propose_succession(player.call, fleet, leader="二代目", points={})
    assert world.mismatches() == []


def test_only_another_master_rules_a_game_over_with_a_reason_and_a_confirmation(master, master2, refused):
    voyage = master2.sail()
    with refused("not_your_move"):
        end_game(master2.call, voyage, GameOver.LEADER_DIED, "自分で")
    form = open_page(master.client, voyage.get_absolute_url()).form("Rule a game over")
    assert "how" not in form.fields
    unconfirmed = form.fill({"how": "flagship_sunk", "text": "轟沈"}).send()
    assert (unconfirmed.status, master2.fleet.phase) == (422, Phase.PLAY)
    unconfirmed.form("Rule a game over").fill({"confirmed": "on"}).send()
    assert ending_of(master2.fleet).data["how"] == "flagship_sunk"


def test_a_game_over_does_not_outrun_a_pending_die(world, player):
    player.sail()
    player.is_offered(9)
    player.pick(9)
    lose(player)
    kinds = list(world.campaign.events.order_by("number").values_list("kind", flat=True))
    world.roll()
    assert list(world.campaign.events.order_by("number").values_list("kind", flat=True)) == kinds
    assert (player.fleet.phase, world.mismatches()) == (Phase.SUCCESSION, [])


def test_disbanding_frees_the_guests_and_the_player_founds_anew_with_nothing(world, master, player, refused):
    old = player.found()
    guest = guest_of(master, player)
    with refused("move_not_allowed"):
        succession.disband_fleet(player.call, old)
    lose(player)
    with refused("one_fleet_each"):
        player.apply()
    with refused("not_your_move"):
        succession.disband_fleet(master.call, old)
    event = succession.disband_fleet(player.call, old, "さらば。")
    assert (event.data["freed_guests"], event.post.voice, owed()) == (["トウジ"], "", [])
    assert "Found a new fleet" in open_page(player.client, f"/fleets/{old.pk}/succession/").html

    new = player.found(order={})
    guests.host_guest(master.call, guest, new)
    assert (new.assets, new.items.count(), new.leader.generation) == (150, 1, 1)
    assert [list(guests_of(player.viewer, fleet)) for fleet in (old, new)] == [[guest], [guest]]
    assert world.mismatches() == []


@pytest.mark.parametrize(("stage", "phase"), [({}, Phase.STAGE_DICE), ({"place": 7, "time": 7}, Phase.FORMATION)])
def test_a_game_over_can_come_before_the_fleet_has_sailed(world, master, player, stage, phase):
    voyage = player.open(**{"place": None, "time": None} | stage)
    assert voyage.phase is phase
    lose(player, GameOver.FLAGSHIP_DISABLED)
    assert (player.fleet.phase, owed(), world.mismatches()) == (Phase.ENDED, [], [])
    assert "The flagship was disabled" in open_page(master.client, voyage.get_absolute_url()).html
