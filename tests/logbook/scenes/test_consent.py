from campaign.waiting import waiting_on
from logbook import game_over, scenes, stage
from rules.voyage.flow import Ending, GameOver
from rules.voyage.moves import Phase
from tests.cast import ASSETS


def owed(person):
    return [row.kind for row in waiting_on([person.viewer])]


def test_a_scene_begins_only_when_the_other_player_agrees(world, propose, player, rival, master, refused):
    scene = propose(wager=30)
    assert (player.fleet.phase, owed(rival)) == (Phase.PORT, ["challenge"])
    for someone_else in (player, master):
        with refused("not_your_move"):
            scenes.accept_scene(someone_else.call, scene)

    scenes.accept_scene(rival.call, scene)
    world.roll()

    ours, theirs = player.voyage, rival.voyage
    assert (ours.thread, ours.place, ours.time, ours.phase) == (
        theirs.thread,
        theirs.place,
        theirs.time,
        Phase.FORMATION,
    )
    assert (player.fleet.assets, rival.fleet.assets) == (ASSETS - 30, ASSETS - 30)
    assert owed(player) == owed(rival) == ["formation"]
    assert world.mismatches() == []


def test_a_scene_that_was_called_off_cannot_be_accepted(propose, player, rival, refused):
    scene = propose()
    scenes.drop_scene(player.call, scene)
    with refused("moved_on"):
        scenes.accept_scene(rival.call, scene)
    assert owed(rival) == []


def test_cancelling_closes_both_sides_returns_the_wager_and_is_no_reroll(world, propose, player, rival):
    scenes.accept_scene(rival.call, propose(wager=30))
    stage.cancel_voyage(rival.call, rival.voyage)

    place = player.voyage.place
    for side in (player, rival):
        assert (side.voyage.ending, side.fleet.phase, side.fleet.assets) == (Ending.CANCELLED, Phase.PORT, ASSETS)
        assert side.open(place=None, time=None).place == place is not None
    assert world.mismatches() == []


def test_a_master_does_not_rule_on_a_scene_that_their_own_fleet_is_in(propose, master2, player, refused):
    scenes.accept_scene(master2.call, propose(master2, place=7, time=7))
    with refused("not_your_move"):
        stage.set_stage(master2.call, player.voyage, place=3, time=3)


def test_only_what_was_staked_can_be_lost(world, duel, master, player, rival, refused):
    duel(leaders_staked=True)
    with refused("not_staked"):
        game_over.end_game(master.call, player.voyage, GameOver.FLAGSHIP_SUNK, "轟沈")
    game_over.end_game(master.call, player.voyage, GameOver.LEADER_DIED, "狙撃")

    assert (player.fleet.phase, rival.fleet.phase) == (Phase.SUCCESSION, Phase.PLAY)
    assert rival.voyage.thread.seed_chain.seeds.get().revealed_at is None
    assert world.mismatches() == []
