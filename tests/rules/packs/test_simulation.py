from dataclasses import replace

import pytest

from rules.voyage.flow import Ending
from rules.voyage.house import HouseRules
from rules.voyage.terms import Stat
from rules.world.expeditions import sailing_free
from rules.world.simulation import Run, flagship_alone, simulate
from tests.rules.packs.samples import EVERYTHING, EXAMPLE, read, with_steps

HOUSE = HouseRules()


def new_fleet():
    return flagship_alone({Stat.CULTURE: 3, Stat.WIT: 4}, HOUSE)


def play(text, *, picks=(), dice=(), expedition=None):
    """Play with these picks, and with dice given as (sides, face). All of both must be used."""
    pack, picks, dice = read(text), list(picks), list(dice)

    def roll(sides):
        expected, face = dice.pop(0)
        assert sides == expected
        return face

    run = Run(pack, expedition or pack.expeditions[0], new_fleet(), roll, lambda _chances: picks.pop(0)).play()
    assert (picks, dice) == ([], [])
    return run


def tally_of(text, runs, seed=1):
    pack = read(text)
    return simulate(pack, pack.expeditions[0], new_fleet(), HOUSE, runs, seed)


def test_a_success_gives_the_item_that_opens_a_choice_and_pays_its_cost():
    run = play(EXAMPLE, picks=[0, 0], dice=[(5, 3)])

    assert run.visited == ["deck", "deck", "widow"]
    assert (run.fleet.assets, run.fleet.dsp, run.fleet.hold, run.dead) == (160, 2, [], 0)


def test_a_failure_kills_one_person_for_each_point_of_damage():
    run = play(EXAMPLE, picks=[0], dice=[(5, 2), (3, 2)])

    assert (run.visited, run.dead, run.fleet.people) == (["deck", "home"], 2, 138)


def test_a_loss_stops_at_0_and_a_cost_that_cannot_be_paid_closes_its_choice():
    steps = """
        start:
          effects: [{assets: -500}]
          choices: [{label: Pay, cost: 1, go: rich}, {label: Leave, go: home}]
        rich: {end: {dsp: 9}}
    """
    run = play(with_steps(steps), picks=[0])

    assert (run.visited, run.fleet.assets) == (["start", "home"], 0)


def test_damage_that_cripples_the_flagship_drives_the_fleet_off_without_its_result():
    tally = tally_of(with_steps("start: {effects: [{dsp: 3}, {damage: 100}], go: home}"), 5)

    assert (tally.endings, tally.forced, tally.means) == ({"start": 5}, 5, {"assets": 0, "dsp": 0, "dead": 100})


def test_a_mark_adds_to_its_check():
    steps = "start: {effects: [{mark: Blessing +3}], choices: [{label: Try, go: home, tiers: [{target: 10}]}]}"

    assert play(with_steps(steps), picks=[0], dice=[]).visited == ["start", "home"]


def test_a_table_is_rolled_and_a_captured_unit_goes_to_the_hold():
    steps = "start: {effects: [{table: Flotsam}], battle: {foe: Wreckers, won: home}}"
    run = play(with_steps(steps), picks=[2], dice=[(2, 2)])

    assert (run.fleet.assets, [spec.name for spec, _true_form in run.fleet.hold]) == (154, ["Raft"])


def test_a_step_draws_three_others_and_none_twice():
    steps = "start: {draw: [a, b, c, d], go: home}\n" + "".join(f"{key}: {{go: start}}\n" for key in "abcd")
    run = play(with_steps(steps), dice=[(4, 2), (3, 2), (2, 1)])

    assert run.visited == ["start", "b", "start", "c", "start", "a", "start", "home"]


@pytest.mark.parametrize("key", ["calm", "{calm}"])
def test_sailing_free_pays_each_encounter_and_ends_at_home(key):
    calm = replace(read(EVERYTHING).expeditions[1], key=key)
    run = play(EVERYTHING, expedition=sailing_free([calm, calm]), picks=[0, 1], dice=[(2, 2)])

    assert (run.visited, run.fleet.dsp) == (["at-sea", f"2.{key}.calm", "at-sea", f"1.{key}.calm", "home"], 2)


def test_a_player_who_never_leaves_a_loop_retreats():
    pack = read(with_steps("start: {choices: [{label: Wait, go: start}, {label: Leave, go: home}]}"))

    assert Run(pack, pack.expeditions[0], new_fleet(), lambda _sides: 1, lambda _all: 0).play().ending is Ending.RETREAT


def test_a_long_expedition_is_played_to_its_end():
    keys = ["start", *(f"mile{number}" for number in range(600)), "home"]
    steps = (f"{key}: {{choices: [{{label: Go, go: {keys[place + 1]}}}]}}" for place, key in enumerate(keys[:-1]))

    assert tally_of(with_steps("\n".join(steps)), 1).endings == {"home": 1}


def test_many_runs_come_near_the_exact_odds():
    # Half search. 7 against 10 needs 3 or more on 1D5, and half of those who find the bell return it.
    tally = tally_of(EXAMPLE, 3000)

    assert tally.endings["widow"] / 3000 == pytest.approx(0.15, abs=0.02)
    assert tally.means["dead"] == pytest.approx(0.5 * 0.4 * 2, abs=0.05)
    assert (tally.assets, tally.dsp) == (10 * tally.endings["widow"], 2 * tally.endings["widow"])


def test_a_seed_decides_the_figures():
    assert tally_of(EVERYTHING, 40, seed=7) == tally_of(EVERYTHING, 40, seed=7) != tally_of(EVERYTHING, 40, seed=8)
