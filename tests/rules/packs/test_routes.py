import random

import pytest

from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind
from rules.world.effects import FREE, Cost, Effect, EffectKind, Owned
from rules.world.expeditions import Choice, End, Expedition, Need, Requirement, Step, Way, unmet
from rules.world.packs import Pack
from rules.world.packs.routes import route_problems
from tests.rules.packs.samples import only_problem, read, refusal_of, with_steps

NOT_LOOTED = "requires: [{mark: Looted, at_most: 0}]"


def hub(*choices, more=""):
    """Return a pack that starts at these choices and a way home."""
    lines = "".join(f"  - {{label: Choice {number}, {choice}}}\n" for number, choice in enumerate(choices))
    return with_steps(f"start: # here\n  choices:\n  - {{label: Leave, go: home}}\n{lines}{more}")


@pytest.mark.parametrize(
    ("steps", "code"),
    [
        ("start: {go: home}\nattic: {go: home} # here", "unreachable_step"),
        ("start: {draw: [pit], go: home}\npit: {text: Dark.} # here", "no_way_on"),
        ("start: {go: home, end: {}} # here", "no_way_on"),
        ("start: {draw: [pit], go: home}\npit: {choices: [{label: Wait, go: pit}]} # here", "no_way_on"),
        ("start: {choices: [{label: Pay, cost: 5, go: home}]} # here", "no_way_on"),
        ("start: {draw: [home], go: start} # here", "endless_loop"),
        (f"start: {{branches: [{{{NOT_LOOTED}, go: start}}], draw: [start], go: home}} # here", "endless_loop"),
    ],
)
def test_a_step_that_is_not_reached_or_not_left_is_refused(steps, code):
    assert only_problem(with_steps(steps)).code == code


PAYING = {
    **{
        effect: hub(f"effects: [{{{effect}}}], go: start")
        for effect in ("assets: 1", "people: 1", "dsp: 1", "give: Raft", "mark: Blessing", "table: Flotsam")
    },
    "a check": hub("go: start, tiers: [{target: 20, success: {effects: [{assets: 5}]}}]"),
    "a step's effects": hub("go: cave", more="cave: {effects: [{assets: 5}], go: start}"),
    "more than the cost": hub("cost: 4, effects: [{assets: 5}], go: start"),
    "DSP at any cost": hub("cost: 999999999, effects: [{dsp: 1}], go: start"),
    "an item for a loss": hub("effects: [{assets: -99}, {give: Raft}], go: start"),
    "captures": with_steps(
        "start: {battle: {foe: Wreckers, won: sea}} # here\n"
        "sea: {choices: [{label: Again, go: start}, {label: Leave, go: home}]}"
    ),
    "a mark that is never set": hub(f"{NOT_LOOTED}, effects: [{{assets: 5}}], go: start"),
    "a mark that is not asked for": hub("effects: [{assets: 5}, {mark: Looted}], go: start"),
    "a mark that is cleared": hub(
        f"{NOT_LOOTED}, effects: [{{assets: 5}}, {{mark: Looted}}], go: start",
        "effects: [{mark: Looted -1}], go: start",
    ),
    "a key that comes back": hub("cost: Brass key, effects: [{assets: 1}, {give: Brass key}], go: start"),
    "buying and selling dearer": hub(
        "effects: [{deal: Brass key → 11}], go: start", "effects: [{deal: 10 → Brass key}], go: start"
    ),
}
HARMLESS = {
    "going back": hub("go: cave", more="cave: {choices: [{label: Back, go: start}]}"),
    "retrying": hub("tiers: [{target: 9, success: {effects: [{dsp: 1}], go: home}, failure: {go: start}}]"),
    "damage": hub("effects: [{damage: 1}], go: start"),
    "a count of tries": hub("effects: [{mark: Looted}], go: start"),
    "a table of words": hub("effects: [{table: Weather}], go: start"),
    "a fair price": hub("cost: 10, effects: [{give: Brass key}], go: start"),
    "a toll": hub("effects: [{assets: -5}], go: cave", more="cave: {effects: [{assets: 5}], go: start}"),
    "a loan": hub("effects: [{give: Raft}], go: cave", more="cave: {effects: [{take: Raft}], go: start}"),
    "a draw": hub("go: sea", more="sea: {draw: [find], go: start}\nfind: {effects: [{assets: 5}], go: start}"),
    "once by a mark": hub(f"{NOT_LOOTED}, effects: [{{dsp: 1}}, {{mark: Looted}}], go: start"),
    "while a mark lasts": hub("requires: [{mark: Looted}], effects: [{dsp: 1}, {mark: Looted -1}], go: start"),
    "once by an item": hub("requires: [{item: Raft, at_most: 0}], effects: [{give: Raft}], go: start"),
    "once by a branch": hub(
        "go: door",
        more="door: {branches: [{requires: [{mark: Looted}], go: start}], go: vault}\n"
        "vault: {effects: [{dsp: 1}, {mark: Looted}], go: start}",
    ),
    "a mark that a later success sets": hub(
        f"{NOT_LOOTED}, go: vault",
        more="vault:\n  choices:\n"
        "  - {label: Try, go: start, tiers: [{target: 9, success: {effects: [{dsp: 1}, {mark: Looted}]}}]}",
    ),
    "a key that is found once": hub(
        f"{NOT_LOOTED}, effects: [{{give: Brass key}}, {{mark: Looted}}], go: start",
        "cost: Brass key, effects: [{dsp: 1}], go: start",
    ),
    "selling what one has": hub("effects: [{deal: Brass key → 50}], go: start"),
    "buying and selling cheaper": hub(
        "effects: [{deal: Brass key → 8}], go: start", "effects: [{deal: 12 → Brass key}], go: start"
    ),
}


@pytest.mark.parametrize("name", PAYING)
def test_a_loop_that_pays_is_refused(name):
    assert only_problem(PAYING[name]).code == "paying_loop"


@pytest.mark.parametrize("name", HARMLESS)
def test_a_harmless_loop_is_allowed(name):
    assert read(HARMLESS[name]).expeditions


def test_a_paying_loop_is_told_in_the_order_of_play_from_the_step_that_pays():
    more = "cave: {choices: [{label: Dig, effects: [{assets: 1}], go: shaft}]}\nshaft: {go: start}"
    (problem,) = refusal_of(hub("go: cave", more=more)).problems

    assert "cave → shaft → start → cave" in problem.message


def test_a_long_corridor_that_pays_less_going_back_than_it_costs_going_on_is_allowed():
    rooms = ["start", *(f"room{number}" for number in range(200)), "home"]
    steps = [
        f"{room}: {{choices: [{{label: On, cost: 2, go: {ahead}}}, {{label: Leave, go: home}},"
        f" {{label: Back, effects: [{{assets: 1}}], go: {behind}}}]}}"
        for behind, room, ahead in zip(["home", *rooms], rooms, rooms[1:], strict=False)
    ]

    assert len(read(with_steps("\n".join(steps))).expeditions[0].steps) == 202


def random_expedition(chance):
    effects = [
        *(Effect(EffectKind.ASSETS, amount=amount) for amount in (1, 2, -2)),
        *(Effect(EffectKind.MARK, "mark", amount) for amount in (1, 1, -1)),
        Effect(EffectKind.GIVE, specs=(ItemSpec("key", Kind.TREASURE, 1),)),
        Effect(EffectKind.TAKE, "key"),
    ]
    needs = [(Need.MARK, "mark"), (Need.ITEM, "key")]
    requires = [(), *((Requirement(*need, *bounds),) for need in needs for bounds in [(1, None), (None, 0)])]
    costs = [FREE, FREE, Cost(assets=1), Cost(items=(Owned("key"),))]

    def choice():
        way = Way(chance.choice("ab"), effects=tuple(chance.sample(effects, chance.randrange(3))))
        return Choice("Go", way, requires=chance.choice(requires), cost=chance.choice(costs))

    steps = {key: Step(choices=(choice(), choice(), Choice("Leave", Way("home")))) for key in "ab"}
    return Expedition("random", "Random", "a", {**steps, "home": Step(end=End())})


def can_grow_rich(expedition):
    """Try every order of choices, for as long as the mark stays small."""
    queue = [("a", 3, 0, 0)]
    seen = set(queue)
    for key, *before in queue:
        for choice in expedition.steps[key].choices:
            assets, keys, mark = before
            held = {"key": keys, "mark": mark}
            assets, keys = assets - choice.cost.assets, keys - len(choice.cost.items)
            if min(assets, keys) < 0 or unmet(choice.requires, lambda each, held=held: held[each.name]):
                continue
            for effect in choice.way.effects:
                assets = max(assets + effect.amount * (effect.kind is EffectKind.ASSETS), 0)
                keys = max(keys + len(effect.specs) - (effect.kind is EffectKind.TAKE), 0)
                mark += effect.amount * (effect.kind is EffectKind.MARK)
            if assets + keys > 20:
                return True
            if abs(mark) < 25 and (state := (choice.way.go, assets, keys, mark)) not in seen:
                seen.add(state)
                queue.append(state)
    return False


def test_no_order_of_choices_makes_a_fleet_rich_in_a_random_expedition_that_passes():
    chance = random.Random(3)
    expeditions = [random_expedition(chance) for _each in range(600)]
    passed = [each for each in expeditions if not list(route_problems(each, Pack("Random", "en")))]

    assert len(passed) > 100
    assert any(map(can_grow_rich, expeditions))
    assert list(filter(can_grow_rich, passed)) == []
