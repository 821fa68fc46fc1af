"""Playing an expedition with no site and no player, to see how it goes over many runs."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules.names import loose_name
from rules.text import fold
from rules.voyage import checks, damage, odds
from rules.voyage.checks import FORMULAS, Bonus, Force
from rules.voyage.flow import Ending
from rules.voyage.formation import Slot
from rules.voyage.founding import HULLS, FlagshipClass, flagship
from rules.voyage.house import HouseRules
from rules.voyage.items import ItemSpec
from rules.voyage.naming import FLAGSHIP_WORDS
from rules.voyage.offers import Tier
from rules.voyage.terms import BASE_VALUES, Check, Kind, Stat
from rules.world.atlas import EntryKind
from rules.world.battles import Condition, Foe, Orders, Stance, UnitState, volley
from rules.world.effects import MEANS, Cost, Effect, EffectKind, Owned
from rules.world.expeditions import Choice, Expedition, Need, Requirement, StepBattle, step_after, unmet
from rules.world.marks import MarkRules, MarkStep, MarkValue
from rules.world.npc_fleets import NpcFleet
from rules.world.packs import Pack
from rules.world.projects import Project
from rules.world.random_tables import MOST_ROLLS, RandomTable
from rules.world.stakes import attack_tiers

# A player who has made this many moves, besides two for each step, retreats, so that every run ends.
_MOST_MOVES = 500

# Gives the face of a die with so many sides.
Dice = Callable[[int], int]
# Takes the chance of success of each option, and gives the index of the one taken, or None to retreat.
Player = Callable[[Sequence[Fraction]], int | None]


@dataclass
class SimulatedFleet:
    """A fleet's sheet. A run changes it, so that a career is one run after another."""

    base: dict[Stat, int]
    # The formation.
    slots: list[Slot]
    assets: int
    # Those at sea too.
    people: int
    fuel: int
    dsp: int = 0
    # What is not in the formation, each with its true form if it is unidentified.
    hold: list[tuple[ItemSpec, ItemSpec | None]] = field(default_factory=list)
    # By name, with the gauges of projects.
    marks: dict[str, MarkValue] = field(default_factory=dict)
    # By name, the NPC fleets that it has met and whose losses last.
    foes: dict[str, Foe] = field(default_factory=dict)

    def copy(self) -> "SimulatedFleet":
        return replace(self, slots=[*self.slots], hold=[*self.hold], marks={**self.marks}, foes={**self.foes})


def flagship_alone(values: Mapping[Stat, int], house: HouseRules) -> SimulatedFleet:
    """Return a new fleet that has a class A flagship and nothing else."""
    spec = flagship(FlagshipClass.KOU.short, FlagshipClass.KOU)
    slots = [Slot(1, spec, crew=spec.crew, is_flagship=True)]
    base = dict.fromkeys(BASE_VALUES, 0) | dict(values)
    return SimulatedFleet(base, slots, house.assets_kou, spec.crew + house.spare_people, HULLS[FlagshipClass.KOU].fuel)


class _LeftTheStage(Exception):
    def __init__(self, ending: Ending) -> None:
        self.ending = ending


@dataclass
class Run:
    """One voyage on an expedition that has no `route_problems`. `play` fills in how it went."""

    pack: Pack
    expedition: Expedition
    fleet: SimulatedFleet
    dice: Dice
    player: Player
    house: HouseRules = field(default_factory=HouseRules)
    # The keys of its steps, in order.
    visited: list[str] = field(default_factory=list)
    ending: Ending = Ending.COMPLETED
    dead: int = 0
    _promised: int = 0
    _moves: int = 0
    # Damage that has been dealt and has yet to land: its dice, and the unit that it hits first.
    _blows: list[tuple[str, int | None]] = field(default_factory=list)
    _renewed: set[str] = field(default_factory=set)
    _worked_on: set[str] = field(default_factory=set)

    def play(self) -> "Run":
        key: str | None = self.expedition.start
        try:
            while key is not None:
                key = self._take_step(key)
        except _LeftTheStage as left:
            self.ending = left.ending
        if self.ending.earns_result:
            self.fleet.dsp += self._promised
        for name in self.fleet.marks.keys() - self._renewed:
            self.fleet.marks[name] = self.fleet.marks[name].after(MarkStep(ends_voyage=True))
        return self

    def _take_step(self, key: str) -> str | None:
        self.visited.append(key)
        self._land_damage()
        step = self.expedition.steps[key]
        self._apply(step.effects)
        self._land_damage()
        if step.end:
            self._promised += step.end.dsp
            self.fleet.assets += step.end.assets
            self.fleet.people += step.end.people
            return None
        if step.battle:
            return self._fight(step.battle)
        if step.choices:
            return self._choose(step.choices)
        return step_after(step, self.standing, self.visited, self.dice)

    def standing(self, requirement: Requirement) -> int:
        match requirement.need:
            case Need.VALUE:
                return self.fleet.base[Stat(requirement.name)]
            case Need.MARK:
                return self.fleet.marks.get(requirement.name, MarkValue()).value
            case Need.ITEM:
                specs = [*(slot.spec for slot in self.fleet.slots), *(spec for spec, _true in self.fleet.hold)]
                return [loose_name(spec.name) for spec in specs].count(loose_name(requirement.name))

    def _details(self, name: str, kind: EntryKind) -> object:
        entry = self.pack.entry(name, kind)
        return entry and entry.details

    @property
    def _force(self) -> Force:
        marks = ((name, held.value, self._details(name, EntryKind.MARK)) for name, held in self.fleet.marks.items())
        bonuses = [Bonus(name, of.check, value) for name, value, of in marks if isinstance(of, MarkRules) and of.check]
        world_items = [spec for spec, _true in self.fleet.hold if spec.kind is Kind.WORLD_ITEM]
        return Force(self.fleet.base, self.fleet.slots, world_items, bonuses)

    def _value(self, check: Check, attacked: int | None = None) -> int:
        return checks.total(checks.breakdown(FORMULAS[check], self._force, attacked=attacked))

    def _chance(self, value: int, target: int) -> Fraction:
        return odds.success_chance(value, target, must_exceed=self.house.must_exceed)

    def _ask(self, chances: Sequence[Fraction]) -> int:
        self._moves += 1
        goes_on = chances and self._moves <= _MOST_MOVES + 2 * len(self.expedition.steps)
        taken = self.player(chances) if goes_on else None
        if taken is None:
            raise _LeftTheStage(Ending.RETREAT)
        return taken

    def _succeeds(self, value: int, target: int) -> bool:
        if not odds.needs_die(value, target):
            return True
        return odds.die_succeeds(
            value, target, self.dice(odds.ds_die_sides(target)), must_exceed=self.house.must_exceed
        )

    def _choose(self, choices: Sequence[Choice]) -> str:
        possible = [each for each in choices if not unmet(each.requires, self.standing) and self._can_pay(each.cost)]
        values = [self._value(each.check, each.attacked_in(self.fleet.slots)) if each.check else 0 for each in possible]
        chances = [
            [self._chance(value, tier.target) for tier in each.tiers]
            for each, value in zip(possible, values, strict=True)
        ]
        taken = self._ask([max(of_tiers, default=Fraction(1)) for of_tiers in chances])
        choice = possible[taken]
        if choice.way:
            self._pay(choice.cost)
            self._apply(choice.way.effects)
            return choice.way.go
        attacked = choice.attacked_in(self.fleet.slots)
        tier = choice.tiers[self._ask(chances[taken]) if len(choice.tiers) > 1 else 0]
        self._pay(choice.cost)
        success = self._succeeds(values[taken], tier.target)
        self._apply(choice.effects_after(tier.target, attacked, success=success))
        return choice.way_after(tier.target, success=success).go

    def _fight(self, battle: StepBattle) -> str:
        """Attack the first of the foe's units that works, with the whole fleet, once in each round."""
        name = battle.foe.name
        npc_fleet = self._details(name, EntryKind.NPC_FLEET)
        assert isinstance(npc_fleet, NpcFleet)
        foe = self.fleet.foes.get(name, Foe(npc_fleet))
        began_with = foe.working
        while foe.working:
            foe = self._attack(foe, attack_tiers(foe, foe.working[0]))
            if not npc_fleet.is_template:
                self.fleet.foes[name] = foe
            self._land_damage()
            if foe.working and foe.flees(Stance.TEMPER, began_with=began_with):
                return battle.fled
            shots = [(shot, self._value(Check.DEFENCE, shot.item_id)) for shot in volley(foe, self._force, Orders())]
            self._blows += [
                (shot.damage, shot.item_id) for shot, value in shots if not self._succeeds(value, shot.target)
            ]
            self._land_damage()
        return battle.won

    def _attack(self, foe: Foe, tiers: Sequence[Tier]) -> Foe:
        value, letter = self._value(Check.ATTACK), foe.working[0]
        tier = tiers[self._ask([self._chance(value, tier.target) for tier in tiers])]
        if not self._succeeds(value, tier.target):
            self._apply(tier.failure.all_effects)
            return foe
        kind = tier.success.effects[0].kind
        if kind is EffectKind.CAPTURE:
            self.fleet.hold += [(spec, None) for spec in foe.specs_of(letter)]
        conditions = {EffectKind.HIT: Condition.DAMAGED, EffectKind.CAPTURE: Condition.CAPTURED}
        return foe.after({letter: UnitState(conditions.get(kind, Condition.SUNK))})

    def _land_damage(self) -> None:
        """Roll all the damage that is due, and then place its deaths as a casualty report suggests."""
        blows, self._blows = [(damage.rolled(dice, self.dice), hit) for dice, hit in self._blows], []
        for amount, hit in blows:
            slots = self.fleet.slots
            spread = damage.strike(slots, amount, hit)
            deaths = damage.place(spread, damage.suggest(spread, slots))
            after = damage.aftermath(slots, deaths, self.house.undermanned)
            self.dead += sum(deaths.values())
            self.fleet.people -= sum(deaths.values())
            self.fleet.slots = [
                replace(
                    slot,
                    crew=slot.crew - deaths.get(slot.item_id, 0),
                    disabled=slot.disabled or slot.item_id in after.disabled,
                )
                for slot in slots
                if {slot.item_id, slot.parent_id}.isdisjoint(after.dead_individuals)
            ]
            if after.flagship_in_doubt or (amount > 0 and not deaths):
                raise _LeftTheStage(Ending.FORCED)
            if after.wiped_out:
                raise _LeftTheStage(Ending.WIPED_OUT)

    def _to_spare(self, kind: EffectKind) -> int:
        at_sea = sum(slot.crew for slot in self.fleet.slots) if kind is EffectKind.PEOPLE else 0
        return max(int(getattr(self.fleet, kind)) - at_sea, 0)

    def _change(self, kind: EffectKind, amount: int) -> None:
        setattr(self.fleet, kind, getattr(self.fleet, kind) + max(amount, -self._to_spare(kind)))

    def _can_pay(self, cost: Cost) -> bool:
        if not cost:
            return True
        loose = [slot.spec for slot in self.fleet.slots if _can_leave(slot)]
        held = Counter(loose_name(spec.name) for spec in (*loose, *(spec for spec, _true in self.fleet.hold)))
        has_items = Counter(loose_name(owned.name) for owned in cost.items) <= held
        return has_items and all(amount <= self._to_spare(kind) for kind, amount in cost.means.items())

    def _pay(self, cost: Cost) -> None:
        for kind, amount in cost.means.items():
            self._change(kind, -amount)
        for owned in cost.items:
            if (place := self._place_in_hold(owned.name)) is not None:
                del self.fleet.hold[place]
            else:
                self.fleet.slots.remove(next(s for s in _named(self.fleet.slots, owned.name) if _can_leave(s)))

    def _place_in_hold(self, name: str, *, unidentified: bool = False) -> int | None:
        places = (
            place
            for place, (spec, true_form) in enumerate(self.fleet.hold)
            if loose_name(spec.name) == loose_name(name) and (true_form or not unidentified)
        )
        return next(places, None)

    def _apply(self, effects: Iterable[Effect], rolled: list[str] | None = None) -> None:
        """Apply what changes a fleet's numbers or what it may choose. An effect that cannot apply is skipped."""
        rolled = [] if rolled is None else rolled
        for effect in effects:
            match effect.kind:
                case kind if kind in MEANS:
                    self._change(kind, effect.amount)
                case EffectKind.DSP:
                    self._promised += effect.amount
                case EffectKind.DAMAGE:
                    named = [slot.item_id for slot in _named(self.fleet.slots, effect.name) if slot.is_unit]
                    self._blows.append((effect.dice, effect.item_id or next(iter(named), None)))
                case EffectKind.GIVE | EffectKind.DEAL if self._can_pay(effect.cost):
                    self._pay(effect.cost)
                    self.fleet.assets += effect.amount
                    self.fleet.hold += [(spec, effect.true_form) for spec in effect.specs]
                case EffectKind.TAKE if self._can_pay(taken := Cost(items=(Owned(effect.name),))):
                    self._pay(taken)
                case EffectKind.IDENTIFY:
                    self._identify(effect)
                case EffectKind.MARK:
                    self._mark(effect)
                case EffectKind.PROGRESS:
                    self._apply(self._progress(effect), rolled)
                case EffectKind.TABLE if len(rolled) < MOST_ROLLS:
                    table = self._details(effect.name, EntryKind.TABLE)
                    assert isinstance(table, RandomTable)
                    rolled.append(effect.name)
                    self._apply(table.row_for(damage.rolled(table.command, self.dice)).effects, rolled)

    def _identify(self, effect: Effect) -> None:
        place = self._place_in_hold(effect.name, unidentified=not effect.true_form)
        if place is not None and (true_form := effect.true_form or self.fleet.hold[place][1]):
            self.fleet.hold[place] = (true_form, None)

    def _mark(self, effect: Effect) -> None:
        rules, held = self._details(effect.name, EntryKind.MARK), self.fleet.marks.get(effect.name, MarkValue())
        assert isinstance(rules, MarkRules)
        step = rules.step(held, effect.amount, effect.mark)
        self.fleet.marks[effect.name] = held.after(step)
        self._renewed |= {effect.name} if step.lasts else set()

    def _progress(self, effect: Effect) -> Sequence[Effect]:
        """Fill a project's gauge, and return the project's effects if that completes it."""
        project, held = self._details(effect.name, EntryKind.PROJECT), self.fleet.marks.get(effect.name, MarkValue())
        assert isinstance(project, Project)
        if held.value >= project.goal or effect.name in self._worked_on:
            return ()
        self._worked_on.add(effect.name)
        self.fleet.marks[effect.name] = MarkValue(min(held.value + effect.amount, project.goal))
        return project.effects if held.value + effect.amount >= project.goal else ()


def _named(slots: Collection[Slot], name: str) -> list[Slot]:
    if fold(name) in FLAGSHIP_WORDS:
        return [slot for slot in slots if slot.is_flagship]
    return [slot for slot in slots if loose_name(slot.spec.name) == loose_name(name)] if name else []


def _can_leave(slot: Slot) -> bool:
    return not (slot.is_flagship or slot.spec.required_crew or slot.spec.slots)


@dataclass
class Tally:
    """How many runs went which way, and the totals of what they changed."""

    runs: int = 0
    # By the key of the last step.
    endings: Counter[str] = field(default_factory=Counter)
    forced: int = 0
    assets: int = 0
    dsp: int = 0
    dead: int = 0

    def add(self, run: Run, before: SimulatedFleet) -> None:
        self.runs += 1
        self.endings[run.visited[-1]] += 1
        self.forced += not run.ending.earns_result
        self.assets += run.fleet.assets - before.assets
        self.dsp += run.fleet.dsp - before.dsp
        self.dead += run.dead

    @property
    def means(self) -> dict[str, float]:
        return {name: getattr(self, name) / self.runs for name in ("assets", "dsp", "dead")}


def simulate(
    pack: Pack, expedition: Expedition, fleet: SimulatedFleet, house: HouseRules, runs: int, seed: int
) -> Tally:
    """Play an expedition many times with the same fleet, taking each open choice and each tier with equal chance."""
    chance, tally = random.Random(seed), Tally()

    def dice(sides: int) -> int:
        return chance.randint(1, sides)

    for _run in range(runs):
        run = Run(pack, expedition, fleet.copy(), dice, lambda options: chance.randrange(len(options)), house)
        tally.add(run.play(), fleet)
    return tally
