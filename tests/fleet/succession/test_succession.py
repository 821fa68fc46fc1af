from fleet import guests, succession
from fleet.succession import leaders_of, proposal_of, version_of
from rules.voyage.flow import GameOver
from rules.voyage.moves import Phase
from rules.voyage.terms import Stat
from tests.fleet.succession.fates import fresh, guest_of, lose, owed, propose, succeed


def names(fleet):
    return sorted(item.name for item in fleet.items.all())


def test_nothing_changes_until_a_master_approves_and_then_everything_does(world, master, player):
    player.sail()
    loot = tuple(world.entry(name).spec for name in ("黒真珠", "渡り鳥の暦", "白鯨級戦艦"))
    player.is_told(loot=loot, damage="1", hit_id=player.item("砲艇").pk)
    lose(player)
    propose(player, ("短艇", "水兵", "照準器"), repair=[player.item("砲艇")])
    fleet = player.fleet
    assert (fleet.culture, fleet.assets, fleet.items.count(), owed()) == (4, 96, 10, [("succession", None)])

    event = succession.approve_succession(master.call, fleet)
    fleet = player.fleet
    assert (list(fleet.base_values.values()), fleet.dsp, fleet.assets, fleet.people) == ([0, 0, 4, 0, 0], 1, 85, 139)
    assert names(fleet) == ["あけぼの", "古い海図", "渡り鳥の暦", "短艇", "砲艇"]
    assert (event.data["unmanned"], event.data["value_lost"]) == (["白鯨級戦艦"], 25 + 16 + 480)
    assert [(leader.generation, leader.name) for leader in leaders_of(player.viewer, fleet)] == [
        (1, "提督"),
        (2, "二代目"),
    ]
    assert (fleet.phase, player.item("砲艇").disabled, owed(), world.mismatches()) == (Phase.PORT, False, [], [])


def test_a_proposal_is_refused_with_every_problem_at_once(player, rival, refused):
    player.found(), rival.found()
    lose(player)
    with refused("bad_succession") as caught:
        propose(player, ("あけぼの",), leader="", points={Stat.ARMS: 6})
    problems = [problem.code for problem in caught.value.problems]
    assert problems == ["bad_name", "not_enough_dsp", "not_owned", "not_half", "too_few_of_kind"]
    with refused("not_your_move"):
        succession.propose_succession(rival.call, player.fleet, leader="簒奪者", points={})


def test_a_master_rules_only_on_the_proposal_they_read_and_never_on_their_own(master, master2, refused):
    master2.found()
    lose(master2)
    propose(master2)
    read = version_of(proposal_of(master2.fleet))
    propose(master2, ("砲艇", "水兵"))
    with refused("moved_on"):
        succession.approve_succession(master.call, master2.fleet, seen=read)
    with refused("not_your_move"):
        succession.approve_succession(master2.call, master2.fleet)
    succession.return_succession(master.call, master2.fleet, "安すぎます。")
    assert owed() == [("choose_successor", "master2")]
    with refused("move_not_allowed"):
        succession.approve_succession(master.call, master2.fleet)


def test_each_guests_own_master_decides_whether_it_stays(world, master, master2, player, refused):
    player.found()
    loyal, fickle, dead = guest_of(master, player), guest_of(master2, player), guest_of(master, player)
    guests.record_guest_death(master.call, dead)
    succeed(player)
    assert owed() == [("guest_fate", "master"), ("guest_fate", "master2")]
    with refused("not_your_guest"):
        guests.retain_guest(master.call, fickle)
    guests.retain_guest(master.call, loyal)
    with refused("moved_on"):
        guests.retain_guest(master.call, loyal)
    guests.release_guest(master2.call, fickle)
    assert (fresh(loyal).host, fresh(fickle).host, owed(), world.mismatches()) == (player.fleet, None, [], [])


def test_a_third_leader_halves_again_and_the_guests_are_asked_again(world, master, player):
    player.found()
    guest = guest_of(master, player)
    succeed(player)
    guests.retain_guest(master.call, guest)
    succeed(player, give_up=["短艇"], leader="三代目", points={})
    fleet = player.fleet
    assert (fleet.leader.generation, fleet.dsp, fleet.wit, owed()) == (3, 2, 0, [("guest_fate", "master")])
    lose(player, GameOver.FLAGSHIP_SUNK)
    assert (fresh(guest).fate_is_open, owed(), world.mismatches()) == (False, [], [])
