"""The fleets of a call fight one foe."""

import pytest

from fleet.rulings import try_void, void_ruling
from fleet.voids import Obstacle
from logbook.homecoming import send_report
from logbook.moving_on import move_call_on
from rules.voyage.terms import Check
from rules.world.npc_fleets import Nerve
from tests.world.calling import set_sail, started
from tests.world.setting_out import choose, install, prepared, step
from tests.world.telling import foe, outcome, sentences, tell, tier
from world.models import AtlasEntry

pytestmark = pytest.mark.usefixtures("english", "audited")


@pytest.fixture(autouse=True)
def fleets(player, rival):
    player.found()
    rival.found()
    return player, rival


def meet(master, fleets, **terms):
    call = started(master, *fleets, foe=foe(master, **{"units": "水雷艇", **terms}))
    set_sail(*fleets)
    move_call_on(master.call, call, outcome(master, "黒い帆だ。\n+Foe 黒帆団"))
    return call


def on_the_reef(world, fleets, *, shared):
    install(world.master)
    raiders = AtlasEntry.objects.get(name="礁荒らし") if shared else None
    started(world.master, *fleets, expedition=prepared(world), foe=raiders)
    set_sail(*fleets, entry="")


def lie_in_wait(*people):
    for person in people:
        choose(person, "漁師に施す", "待ち受ける")


def in_battle(fleets):
    return [each.voyage.battle_id is not None for each in fleets]


@pytest.mark.parametrize("line", ["+Sink A", "+Capture A", "+Flee"])
def test_a_foe_that_is_gone_is_gone_for_all_at_once_until_a_void(master, player, rival, fleets, line):
    meet(master, fleets)
    rival.is_offered(tier(master, 7, "+Sink A"), check=Check.ATTACK)
    seen = rival.voyage.version
    ruling = tell(player, f"終わった。\n{line}")
    assert (in_battle(fleets), rival.voyage.offers.get().state) == ([False, False], "lapsed")
    assert rival.voyage.version > seen

    assert try_void(master.viewer, ruling).stops == []
    void_ruling(master.call, ruling, "誤り")
    assert (in_battle(fleets), rival.voyage.offers.get().state) == ([True, True], "open")


def test_a_foe_that_loses_its_nerve_flees_from_all(master, player, fleets):
    meet(master, fleets, units="砲艇×2", nerve=Nerve.AT_HALF)
    player.write("【敵Aを攻撃】")
    ruling = tell(player, "+Sink A")
    assert sentences(player.voyage)[-2:] == ["黒帆団 has fled. The battle is over."] * 2
    void_ruling(master.call, ruling, "誤り")
    assert in_battle(fleets) == [True, True]


def test_a_retreat_that_the_foe_held_up_goes_ahead_and_a_void_holds_it_again(world, master, player, rival, fleets):
    meet(master, fleets)
    rival.write("【撤退】")
    ruling = tell(player, "+Sink A")
    world.roll()
    assert rival.voyage.phase == "market"
    void_ruling(master.call, ruling, "誤り")
    assert (rival.voyage.phase, in_battle(fleets)) == ("retreat", [True, True])


def test_moving_on_rules_on_every_fleet_before_any_battle_ends(master, player, fleets):
    call = meet(master, fleets)
    for each in fleets:
        each.write("【降伏を勧める】")
    move_call_on(master.call, call, outcome(master, "去っていく。\n+Flee"))
    assert in_battle(fleets) == [False, False]
    assert not any("did not happen" in each for each in sentences(player.voyage))


def test_a_battle_step_shares_its_foe_and_every_story_goes_on_when_it_is_beaten(world, master, player, rival, fleets):
    on_the_reef(world, fleets, shared=False)
    lie_in_wait(*fleets)
    ruling = tell(player, "+Sink A\n+Sink B")
    assert [step(each) for each in fleets] == ["home", "home"]
    void_ruling(master.call, ruling, "誤り")
    assert [(step(each), each.voyage.phase) for each in fleets] == [("fight", "play")] * 2
    assert rival.voyage.battle.met == player.voyage.battle.met


@pytest.mark.parametrize(("shared", "reached"), [(True, "home"), (False, "fight")])
def test_a_latecomer_finds_a_template_beaten_only_if_the_call_shares_it(world, player, rival, fleets, shared, reached):
    on_the_reef(world, fleets, shared=shared)
    lie_in_wait(player)
    tell(player, "+Sink A\n+Sink B")
    lie_in_wait(rival)
    assert step(rival) == reached


def test_a_fleet_that_has_reported_keeps_its_whole_story(world, master, player, rival, fleets):
    on_the_reef(world, fleets, shared=True)
    lie_in_wait(*fleets)
    ruling = tell(player, "+Sink A\n+Sink B")
    world.roll()
    send_report(rival.call, rival.voyage)
    assert [stop.obstacle for stop in try_void(master.viewer, ruling).stops] == [Obstacle.OTHER_SIDE]
    void_ruling(master.call, ruling, "誤り")
    assert ([step(each) for each in fleets], in_battle(fleets)) == (["fight", "home"], [True, False])
