import random
import re
from collections import Counter
from dataclasses import replace

import pytest
import yaml

from fleet.starter import starter_catalog
from rules.voyage.checks import Force
from rules.voyage.flow import Ending
from rules.voyage.formation import Slot
from rules.voyage.prices import sale_price
from rules.voyage.terms import BASE_VALUES, PLACES, Check, MainAction
from rules.world.atlas import EntryKind
from rules.world.effects import EffectKind
from rules.world.expeditions import sailing_free, unmet
from rules.world.simulation import Run, flagship_alone
from rules.world.sure_gains import has_a_sure_gain
from scripts import careers
from scripts.careers import AVERAGE, CAREFUL, CATALOG, HOUSE, RECKLESS, STARTER, Career, starter_world

PROSE = {"text", "masters_text", "description", "summary", "title", "label", "hint", "weak_spot", "language"}


@pytest.fixture(params=["ja", "en"])
def pack(request):
    return starter_world(request.param)


def listed(pack):
    return {each.key: each for each in pack.expeditions if not each.rows}


def new_fleet():
    return flagship_alone(dict.fromkeys(BASE_VALUES, 2), HOUSE)


def grown_fleet():
    fleet = flagship_alone(dict.fromkeys(BASE_VALUES, 30), HOUSE)
    cruiser = CATALOG["Armoured cruiser"]
    return replace(fleet, slots=[*fleet.slots, Slot(2, cruiser, crew=cruiser.crew)], people=fleet.people + cruiser.crew)


def play(pack, expedition, fleet, seed, player=None):
    chance = random.Random(seed)
    player = player or (lambda options: chance.randrange(len(options)))
    return Run(pack, expedition, fleet, lambda sides: chance.randint(1, sides), player).play()


def skeleton(language):
    """Return a pack's file without its prose, and with a number for each name."""
    written = yaml.load((STARTER / f"{language}.yaml").read_bytes(), yaml.CSafeLoader)
    named = [each for section in written.values() if isinstance(section, list) for each in section if "name" in each]
    names = [written["name"], *(each["name"] for each in named), *(spec.name for spec in starter_catalog(language))]
    names += {
        "ja": ["旗艦", "戦力", "燃料", "人員", "乙級", "×"],
        "en": ["flagship", "power", "fuel ", "people ", "Class B", " x"],
    }[language]
    a_name = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))

    def bare(value):
        if isinstance(value, dict):
            return [(key, None if key in PROSE else bare(each)) for key, each in value.items()]
        if isinstance(value, list):
            return [bare(each) for each in value]
        return a_name.sub(lambda found: f"<{names.index(found[0])}>", str(value))

    return bare(written)


def test_it_has_a_whole_world(pack):
    kinds = Counter(entry.kind for entry in pack.entries)
    assert [kinds[kind] for kind in (EntryKind.FACTION, EntryKind.PERSON, EntryKind.NPC_FLEET)] == [4, 12, 10]
    assert [entry.details.row for entry in pack.entries if entry.kind is EntryKind.PLACE] == list(PLACES)
    rows = Counter(row for each in pack.expeditions for row in each.rows)
    assert min(rows[row] for row in PLACES) >= 6
    assert len(listed(pack)) == 15
    assert pack.expeditions[0].key == "first-voyage"
    assert all(each.summary and each.danger for each in listed(pack).values())
    assert all(entry.text and entry.masters_text for entry in pack.entries)


def test_only_the_factions_and_the_home_waters_are_public(pack):
    public = [entry for entry in pack.entries if entry.public and entry.kind is not EntryKind.FACTION]
    assert [entry.details.row for entry in public] == [6, 7, 8]


def test_the_two_languages_differ_only_in_words():
    assert skeleton("ja") == skeleton("en")


def test_the_expeditions_cover_the_game(pack):
    steps = [step for each in listed(pack).values() for step in each.steps.values()]
    assert {each.main_action for each in listed(pack).values()} == set(MainAction)
    assert {choice.check for step in steps for choice in step.choices} >= set(Check)
    kinds = {effect.kind for step in steps for effect in step.all_effects}
    assert kinds >= {EffectKind(kind) for kind in ("foe", "identify", "progress", "deal", "table", "mark", "refit")}


def test_every_outcome_has_prose(pack):
    steps = [step for each in pack.expeditions for step in each.steps.values()]
    assert all(way.text for step in steps for choice in step.choices for way in choice.ways)


def test_a_voyage_that_needs_no_formation_deals_no_damage(pack):
    for each in listed(pack).values():
        if each.main_action not in (MainAction.EXPLORE, MainAction.COMBAT):
            kinds = {effect.kind for step in each.steps.values() for effect in step.all_effects}
            assert kinds.isdisjoint({EffectKind.DAMAGE, EffectKind.FOE}), each.key


def test_random_play_reaches_an_end_of_everything_alike_in_both_languages():
    def results(pack, expedition):
        runs = [play(pack, expedition, grown_fleet(), seed) for seed in range(6)]
        return [(run.ending, run.visited, run.dead, run.fleet.assets, run.fleet.dsp) for run in runs]

    ja, en = starter_world("ja"), starter_world("en")
    for in_ja, in_en in zip(ja.expeditions, en.expeditions, strict=True):
        played = results(ja, in_ja)
        assert played == results(en, in_en), in_en.key
        assert Ending.COMPLETED in [ending for ending, *_rest in played], in_en.key


def test_the_first_voyage_is_safe_for_a_flagship_alone(pack):
    runs = [play(pack, pack.expeditions[0], new_fleet(), seed) for seed in range(50)]
    assert {(run.ending, run.dead) for run in runs} == {(Ending.COMPLETED, 0)}


def test_the_story_goes_on_for_a_fleet_that_retreated_at_once(pack):
    fleet, parts = grown_fleet(), listed(pack)
    for this, following in (("petrel-1", "petrel-2"), ("petrel-2", "petrel-3")):
        standing = Run(pack, parts[following], fleet, int, lambda _options: None).standing
        assert unmet(parts[following].requires, standing)
        assert play(pack, parts[this], fleet, 1, lambda _options: None).ending is Ending.RETREAT
        assert not unmet(parts[following].requires, standing)
    assert {"unsent", "alone"} <= {
        key for seed in range(5) for key in play(pack, parts["petrel-3"], fleet.copy(), seed).visited
    }


def test_the_story_remembers_what_became_of_the_log(pack):
    parts, openings = listed(pack), set()
    for seed in range(20):
        fleet = grown_fleet()
        play(pack, parts["petrel-1"], fleet, seed)
        openings.add(play(pack, parts["petrel-2"], fleet, seed).visited[1])
    assert openings == {"told", "burned", "sold"}


def test_a_new_fleet_comes_home_recklessness_kills_and_growth_opens_danger_5():
    careful, average, reckless = (careers.figures(temper, 5) for temper in (CAREFUL, AVERAGE, RECKLESS))
    assert min(careful["new_home_from_danger_1"], average["new_home_from_danger_1"]) >= 0.9
    assert reckless["dead"] > 2 * careful["dead"]
    assert reckless["came_home"] < 0.6 < average["came_home"]
    assert 12 <= average["median_voyages_to_danger_5"] < careers.VOYAGES


def test_nothing_repeatable_gives_a_new_fleet_much_without_risk():
    world, runs = starter_world(), 20
    for expedition in [*(each for each in world.expeditions if each.repeatable), *map(careers.free_voyage, PLACES)]:
        gained = dsp = 0
        for seed in range(runs):
            career = Career(replace(CAREFUL, rolls_at=1), random.Random(seed))
            before = career.fleet.assets
            run = play(world, expedition, career.fleet, seed, career.pick)
            if not run.dead:
                gained += run.fleet.assets - before + sum(spec.price for spec, _true in run.fleet.hold)
                dsp += run.fleet.dsp
        assert gained / runs <= 20, expedition.key or list(expedition.steps)[-1]
        assert dsp / runs <= 1, expedition.key or list(expedition.steps)[-1]


def worth(fleet):
    """What a fleet has, with each find at the best price that the market could give."""
    best = (sale_price(spec, in_demand=spec.category, first_hand=True, house=HOUSE) for spec, _true in fleet.hold)
    return fleet.assets + fleet.people * HOUSE.recruit_price + sum(best), fleet.fuel, fleet.dsp


def is_no_gain(before, after):
    return all(now <= then for now, then in zip(worth(after), worth(before), strict=True))


def test_no_choice_of_an_encounter_pays_without_a_check_or_a_battle(pack):
    for encounter in (each for each in pack.expeditions if each.rows):
        start = encounter.steps[encounter.start]
        for choice in start.choices:
            if choice.way and not encounter.steps[choice.way.go].battle:
                steps = {**encounter.steps, encounter.start: replace(start, choices=(choice,))}
                run = play(pack, replace(encounter, steps=steps), new_fleet(), 1)
                assert is_no_gain(new_fleet(), run.fleet), (encounter.key, choice.label)


@pytest.mark.parametrize("value", [2, 5, 10, 20, 50])
def test_in_solo_play_no_encounter_pays_a_fleet_twice_for_taking_only_what_is_certain(value):
    world, fleet = starter_world(), flagship_alone(dict.fromkeys(BASE_VALUES, value), HOUSE)
    chance, force = random.Random(value), Force(fleet.base, fleet.slots)

    def only_the_certain(chances):
        certain = [place for place, each in enumerate(chances) if each == 1]
        return chance.choice(certain) if certain else None

    again = [each for each in world.expeditions if each.rows and not has_a_sure_gain(each, force)]
    assert bool(again) == (value < 50)
    for encounter in again:
        for seed in range(6):
            run = play(world, sailing_free([encounter]), fleet.copy(), seed, only_the_certain)
            assert is_no_gain(fleet, run.fleet), encounter.key


def test_a_fleet_that_cannot_fail_runs_out_of_repeatable_expeditions_that_pay():
    world, fleet = starter_world(), flagship_alone(dict.fromkeys(BASE_VALUES, 500), HOUSE)
    for expedition in (each for each in world.expeditions if each.repeatable):
        standing = Run(world, expedition, fleet, int, lambda _options: None).standing
        for seed in range(30):
            before = fleet.copy()
            if not unmet(expedition.requires, standing):
                play(world, expedition, fleet, seed)
            assert seed < 20 or is_no_gain(before, fleet), expedition.key
