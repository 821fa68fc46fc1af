"""Checking the routes through an expedition: every step is reached, every step leads to an end, and no loop pays."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from rules import Refusal
from rules.i18n import gettext as _
from rules.limits import LARGEST_NUMBER
from rules.names import loose_name
from rules.voyage.items import ItemSpec
from rules.world.effects import FREE, MEANS, Cost, Effect, EffectKind, specs_in
from rules.world.expeditions import Expedition, Need, Requirement, Step
from rules.world.marks import MarkRules
from rules.world.npc_fleets import NpcFleet
from rules.world.packs import Pack
from rules.world.random_tables import MOST_ROLLS, RandomTable

# No cost in assets makes up for DSP, a refit or a bonus to a check.
_PRICELESS = LARGEST_NUMBER**2
# These keep the time in proportion to the steps. Past any of them the doubt goes against the pack.
_MOST_ROUNDS, _MOST_LINKS_AHEAD, _MOST_SWEEPS = 4, 100, 50
_MOST_STEPS_SHOWN = 12
_UP, _DOWN = 1, -1
# A mark or an item, by name, and whether a fleet comes to have more or less of it.
_Change = tuple[Need, str, int]


@dataclass(frozen=True, eq=False)
class _Link:
    """One way from a step to another."""

    start: str
    end: str
    # With those of the step that it leads to.
    effects: Sequence[Effect]
    # The changes that close it, if they go far enough.
    closed_by: frozenset[_Change] = frozenset()
    cost: Cost = FREE

    @cached_property
    def changes(self) -> set[_Change]:
        """Those that are certain."""
        certain = (EffectKind.MARK, EffectKind.GIVE, EffectKind.TAKE)
        return _spent(self.cost) | _changes(effect for effect in self.effects if effect.kind in certain)


def route_problems(expedition: Expedition, pack: Pack) -> Iterator[tuple[str, Refusal]]:
    """Give the key of each step that has a problem, with the problem."""
    return Routes(pack).problems(expedition)


class Routes:
    """Checks a pack's expeditions, and works out only once what its tables can bring."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._worth_of_tables: dict[tuple[str, int], int] = {}

    def problems(self, expedition: Expedition) -> Iterator[tuple[str, Refusal]]:
        steps = expedition.steps
        onward = {key: step.leads_to for key, step in steps.items()}
        reached = _reached([expedition.start], onward)
        can_end = _reached([key for key, step in steps.items() if step.end], _reversed(onward))
        for key, step in steps.items():
            if key not in reached:
                yield key, Refusal("unreachable_step", _("Nothing leads to the step “%(key)s”."), key=key)
            elif key not in can_end:
                yield key, Refusal("no_way_on", _("No end can be reached from the step “%(key)s”."), key=key)
            elif step.choices and all(choice.requires or choice.cost for choice in step.choices):
                message = _("The step “%(key)s” needs one choice with no requirement and no cost.")
                yield key, Refusal("no_way_on", message, key=key)
        if loop := _loop_without_a_stop(steps):
            message = _("These steps lead to one another with no choice between: %(steps)s.")
            yield loop[0], Refusal("endless_loop", message, steps=_shown(loop))
            return
        for tangle in self._lasting_tangles([link for key in reached for link in _links(key, steps)]):
            paying = _paying_loop(self._gains(tangle))
            if paying is None:
                message = _("The loops through this step are too tangled to tell whether one pays without end.")
                yield tangle[0].start, Refusal("paying_loop", message)
            elif paying:
                message = _("This loop pays without end: %(steps)s. Give it a cost, or limit it with a mark.")
                yield paying[0], Refusal("paying_loop", message, steps=_shown(paying))

    def _lasting_tangles(self, links: Sequence[_Link]) -> list[list[_Link]]:
        """Return the tangles that are left without the links that a fleet can take only so many times."""
        tangles = _tangles(links)
        # When the link that gives a key has run out, so does the one that takes it.
        for _round in range(_MOST_ROUNDS):
            lasting = [link for tangle in tangles for link in self._lasting(tangle)]
            if len(lasting) == sum(map(len, tangles)):
                break
            tangles = _tangles(lasting)
        return tangles

    def _lasting(self, tangle: Sequence[_Link]) -> Iterator[_Link]:
        effects = [effect for link in tangle for effect in link.effects]
        possible = _changes(effects).union(*(link.changes for link in tangle), map(_gained, self._prizes(effects)))
        by_chance = self._changes_in_tables if _rolls(effects) else set()
        leaving = defaultdict(list)
        for link in tangle:
            leaving[link.start].append(link)

        def for_good(changes: Iterable[_Change]) -> set[_Change]:
            return {each for each in changes if _undoing(each) not in possible and _undoing(each) not in by_chance}

        # A link runs out if each way round brings it nearer to closing, or if it helps to close each way round.
        for link in tangle:
            stays_open = _comes_round(link, leaving, for_good(link.closed_by), lambda other: other.changes)
            if stays_open and _comes_round(link, leaving, for_good(link.changes), lambda other: other.closed_by):
                yield link

    @cached_property
    def _changes_in_tables(self) -> set[_Change]:
        tables = [entry.details for entry in self._pack.entries if isinstance(entry.details, RandomTable)]
        return _changes(effect for table in tables for row in table.rows for effect in row.effects)

    def _details(self, effect: Effect) -> object:
        entry = self._pack.entry_of(effect)
        return entry and entry.details

    def _prizes(self, effects: Iterable[Effect]) -> list[ItemSpec]:
        """Return what can be captured again and again."""
        foes = [self._details(effect) for effect in effects if effect.kind is EffectKind.FOE]
        return [spec for foe in foes if isinstance(foe, NpcFleet) and foe.is_template for spec in foe.specs]

    def _gains(self, tangle: Sequence[_Link]) -> dict[tuple[str, str], int]:
        """Return the most that a fleet can gain from one step to the next, in assets."""
        effects = [effect for link in tangle for effect in link.effects]
        # An item that is handed over counts at the lowest price at which the tangle gives it.
        specs = sorted({*specs_in(effects), *self._prizes(effects)}, key=lambda spec: -spec.price)
        prices = {loose_name(spec.name): max(spec.price, 1) for spec in specs}
        by_chance = self._changes_in_tables if _rolls(effects) else set()

        def price_of(cost: Cost) -> int:
            names = [loose_name(owned.name) for owned in cost.items]
            return sum(cost.means.values()) + sum(prices.get(name, 0) for name in names)

        def worth(effect: Effect) -> int:
            if effect.kind is not EffectKind.DEAL:
                return self._worth(effect)
            names = [loose_name(owned.name) for owned in effect.cost.items]
            can_go_on = all(name in prices or (Need.ITEM, name, _UP) in by_chance for name in names)
            return max(_received(effect) - price_of(effect.cost), 0) if can_go_on else 0

        gained = {thing for effect in set(effects) if worth(effect) for thing in _things_in(effect)}

        def loss(effect: Effect) -> int:
            """A loss takes only what the fleet has, so it counts only where nothing else is to be gained."""
            if _things_in(effect) != gained:
                return 0
            if effect.kind is EffectKind.TAKE:
                return prices.get(loose_name(effect.name), 0)
            return -effect.amount * (_PRICELESS if effect.kind is EffectKind.MARK else effect.kind in MEANS)

        gains: dict[tuple[str, str], int] = {}
        for link in tangle:
            gain = sum(worth(effect) or -loss(effect) for effect in link.effects) - price_of(link.cost)
            gains[link.start, link.end] = max(gain, gains.get((link.start, link.end), gain))
        return gains

    def _worth(self, effect: Effect, rolls_left: int = MOST_ROLLS) -> int:
        """Return the most that an effect can bring, in assets. It is never below 0."""
        match effect.kind, self._details(effect):
            case EffectKind.ASSETS | EffectKind.PEOPLE | EffectKind.FUEL | EffectKind.GIVE | EffectKind.DEAL, _:
                return max(_received(effect) - sum(effect.cost.means.values()), 0)
            case EffectKind.DSP | EffectKind.REFIT, _:
                return _PRICELESS
            case EffectKind.MARK, MarkRules(check=check) if check and effect.amount > 0:
                return _PRICELESS * effect.amount
            case EffectKind.FOE, _:
                return sum(spec.price for spec in self._prizes([effect]))
            case EffectKind.TABLE, RandomTable(rows=rows) if rolls_left:
                if (key := (effect.name, rolls_left)) not in self._worth_of_tables:
                    of_rows = (sum(self._worth(each, rolls_left - 1) for each in row.effects) for row in rows)
                    self._worth_of_tables[key] = max(of_rows)
                return self._worth_of_tables[key]
        return 0


def _received(effect: Effect) -> int:
    return effect.amount + sum(max(spec.price, 1) for spec in specs_in([effect]))


def _rolls(effects: Iterable[Effect]) -> bool:
    return any(effect.kind is EffectKind.TABLE for effect in effects)


def _undoing(change: _Change) -> _Change:
    need, name, way = change
    return need, name, -way


def _things_in(effect: Effect) -> set[object]:
    """Return what an effect gives or takes: items or a mark by name, or else its own kind."""
    if effect.kind in (EffectKind.GIVE, EffectKind.TAKE, EffectKind.MARK):
        return {(need, name) for need, name, _way in _changes([effect])}
    return {effect.kind}


def _gained(spec: ItemSpec) -> _Change:
    return Need.ITEM, loose_name(spec.name), _UP


def _spent(cost: Cost) -> set[_Change]:
    return {(Need.ITEM, loose_name(owned.name), _DOWN) for owned in set(cost.items)}


def _changes(effects: Iterable[Effect]) -> set[_Change]:
    """Return the changes that these effects may make."""
    changes: set[_Change] = set()
    for effect in set(effects):
        changes |= _spent(effect.cost) | set(map(_gained, set(effect.specs)))
        if effect.kind is EffectKind.MARK:
            changes.add((Need.MARK, loose_name(effect.name), _UP if effect.amount > 0 else _DOWN))
        elif effect.kind in (EffectKind.TAKE, EffectKind.IDENTIFY):
            changes.add((Need.ITEM, loose_name(effect.name), _DOWN))
    return changes


def _closing(requires: Iterable[Requirement]) -> frozenset[_Change]:
    """Return the changes after which these requirements no longer hold."""
    return frozenset(
        (each.need, loose_name(each.name), way)
        for each in requires
        for way, bound in ((_UP, each.at_most), (_DOWN, each.at_least))
        if bound is not None
    )


def _links(key: str, steps: Mapping[str, Step]) -> Iterator[_Link]:
    """Give the ways out of a step, but for its draws, which run out."""
    step = steps[key]
    for choice in step.choices:
        closed_by = _closing(choice.requires) | _spent(choice.cost)
        for way in choice.ways:
            yield _Link(key, way.go, (*way.effects, *steps[way.go].effects), closed_by, choice.cost)
    if step.battle:
        for other in (step.battle.won, step.battle.fled):
            yield _Link(key, other, (step.battle.foe, *steps[other].effects))
    # What makes a branch hold closes all that comes after it.
    passed: frozenset[_Change] = frozenset()
    for branch in step.branches:
        closed_by = _closing(branch.requires)
        yield _Link(key, branch.go, steps[branch.go].effects, closed_by | passed)
        if len(closed_by) == 1:
            passed |= set(map(_undoing, closed_by))
    if step.go:
        yield _Link(key, step.go, steps[step.go].effects, passed)


def _comes_round(
    link: _Link, leaving: Mapping[str, Sequence[_Link]], avoid: set[_Change], of: Callable[[_Link], Iterable[_Change]]
) -> bool:
    """Whether a fleet may take a link of a tangle and come back to it, by links that have no change to `avoid`."""
    if not avoid:
        return True
    seen, queue = set(), [link]
    for each in queue:
        if each.end not in seen and avoid.isdisjoint(of(each)):
            seen.add(each.end)
            queue += leaving[each.end]
            if each.end == link.start or len(queue) > _MOST_LINKS_AHEAD:
                return True
    return False


def _reversed(onward: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    back = defaultdict(list)
    for key, others in onward.items():
        for other in others:
            back[other].append(key)
    return back


def _reached(
    starts: Sequence[str], onward: Mapping[str, Sequence[str]], avoid: Collection[str] = ()
) -> Collection[str]:
    """Return the steps that can be reached, nearest first."""
    found, queue = dict.fromkeys(starts), list(starts)
    for key in queue:
        for other in onward.get(key, ()):
            if other not in found and other not in avoid:
                found[other] = None
                queue.append(other)
    return found


def _in_order_of_play(onward: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the steps so that each comes before those that it leads to, except where a loop goes back."""
    done, seen = [], set()
    stack = [(key, False) for key in reversed(list(onward))]
    while stack:
        key, is_done = stack.pop()
        if is_done:
            done.append(key)
        elif key not in seen:
            seen.add(key)
            stack += [(key, True), *((other, False) for other in onward.get(key, ()))]
    return done[::-1]


def _tangles(links: Sequence[_Link]) -> list[list[_Link]]:
    """Return the links within each group of steps that all lead to one another. This is Kosaraju's algorithm."""
    onward = defaultdict(list)
    for link in links:
        onward[link.start].append(link.end)
    back, places = _reversed(onward), {key: place for place, key in enumerate(_in_order_of_play(onward))}
    group_of: dict[str, str] = {}
    for key in places:
        if key not in group_of:
            group_of |= dict.fromkeys(_reached([key], back, avoid=group_of), key)
    tangles = defaultdict(list)
    for link in sorted(links, key=lambda link: places[link.start]):
        if group_of[link.start] == group_of[link.end]:
            tangles[group_of[link.start]].append(link)
    return list(tangles.values())


def _cycle(before: Mapping[str, Iterable[str]]) -> list[str]:
    try:
        TopologicalSorter(before).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


def _loop_without_a_stop(steps: Mapping[str, Step]) -> list[str]:
    """A battle is no stop, since a foe that is already beaten is passed at once. A draw is, as it runs out."""
    return _cycle({key: [link.end for link in _links(key, steps)] for key in steps if not steps[key].choices})[::-1]


def _paying_loop(gains: Mapping[tuple[str, str], int]) -> list[str] | None:
    """Return a loop whose gains add up to more than 0, from the step that it gains most by leaving.

    It is empty if there is none, and None if that cannot be told. This is the Bellman-Ford algorithm.
    """
    best: dict[str, int] = defaultdict(int)
    came_from: dict[str, list[str]] = {}
    there_and_back = [*gains.items(), *reversed(list(gains.items()))]
    for _sweep in range(_MOST_SWEEPS):
        is_rising = False
        for (key, other), gain in there_and_back:
            if best[key] + gain > best[other]:
                best[other], came_from[other], is_rising = best[key] + gain, [key], True
        if not is_rising:
            return []
        if loop := _cycle(came_from):
            at = loop.index(max(pairwise(loop), key=lambda link: gains[link])[0])
            return loop[at:-1] + loop[: at + 1]
    return None


def _shown(loop: Sequence[str]) -> str:
    return " → ".join(loop if len(loop) <= _MOST_STEPS_SHOWN else [*loop[: _MOST_STEPS_SHOWN - 1], "…", loop[-1]])
