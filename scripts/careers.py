"""Simulate careers in the starter world, for a careful, an average and a reckless player.

Run `python -m scripts.careers [CAREERS]`. The last line is JSON.

A player sees the odds and the danger, and never an outcome. Each voyage is the most dangerous expedition that they
dare and have not played. With none left, they repeat one or sail free, at the highest danger that they dare. In port
they sell finds, repair, recruit, buy gear and spend DSP. Finds fetch their list price, and no one uses the bazaar.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from itertools import cycle
from pathlib import Path
from statistics import mean, median

from fleet.starter import starter_catalog
from rules.voyage import checks, odds, prices
from rules.voyage.checks import FORMULAS, Force
from rules.voyage.formation import Slot, headcount
from rules.voyage.house import HouseRules
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Check, Kind, Stat
from rules.world.expeditions import Expedition, sailing_free, unmet
from rules.world.packs import Pack
from rules.world.packs.reading import read_pack
from rules.world.places import DANGER_OF_ROW, DANGERS
from rules.world.simulation import Run, SimulatedFleet, flagship_alone

STARTER = Path(__file__).resolve().parent.parent / "world" / "starter"
CAREERS, VOYAGES = 1000, 30
HOUSE = HouseRules()
CATALOG = {spec.name: spec for spec in starter_catalog("en")}
# A fleet is at home where the lowest tier of a standard check is at least this likely.
AT_HOME = Fraction(2, 3)
# Assets that a player keeps back for costs and repairs.
RESERVE = 30
# About half of the DSP and of the gear goes to the standard check, and the rest to the other five.
DSP_ORDER = (Stat.CULTURE, Stat.WIT, Stat.CRAFT, Stat.INTEL, Stat.CULTURE, Stat.WIT, Stat.CRAFT, Stat.ARMS)
# What a player buys, in this order and then over again: a unit, and what it carries.
SHOPPING = (
    ("Cutter", "Sextant"),
    ("Trading ketch", "Island phrasebook", "Toolbox"),
    ("Survey boat", "Naturalist"),
    ("Gunboat", "Quick-firing gun", "Pilot", "Shipwright"),
    ("Workshop ship", "Spyglass", "Lookout"),
    ("Reception deck", "Island phrasebook"),
    ("Cutter", "Naturalist", "Pilot"),
)


@dataclass(frozen=True)
class Temper:
    name: str
    # The least chance for which they roll, if there is a better one to take.
    rolls_at: Fraction
    # They sail where the lowest tier is at least this likely, and this many dangers beyond.
    sails_at: Fraction
    beyond: int = 0


CAREFUL = Temper("careful", Fraction(4, 5), Fraction(4, 5))
AVERAGE = Temper("average", Fraction(1, 2), Fraction(1, 2))
RECKLESS = Temper("reckless", Fraction(0), Fraction(1, 2), beyond=2)
TEMPERS = (CAREFUL, AVERAGE, RECKLESS)


@cache
def starter_world(language: str = "en") -> Pack:
    return read_pack((STARTER / f"{language}.yaml").read_bytes(), starter_catalog)


@cache
def free_voyage(row: int) -> Expedition:
    encounters = [each for each in starter_world().expeditions if row in each.rows]
    return replace(sailing_free(encounters), danger=DANGER_OF_ROW[row])


@dataclass(frozen=True)
class Voyage:
    danger: int
    came_home: bool
    dead: int
    # The highest danger in which the fleet was at home as it sailed.
    at_home_in: int


@dataclass
class Career:
    temper: Temper
    chance: random.Random
    fleet: SimulatedFleet = field(default_factory=lambda: replace(flagship_alone({}, HOUSE), dsp=HOUSE.starting_dsp))
    voyages: list[Voyage] = field(default_factory=list)
    played: set[str] = field(default_factory=set)
    bought: int = 0

    def __post_init__(self) -> None:
        self._stats = cycle(DSP_ORDER)
        self.refit()

    @property
    def standard(self) -> int:
        world_items = [spec for spec, _true in self.fleet.hold if spec.kind is Kind.WORLD_ITEM]
        force = Force(self.fleet.base, self.fleet.slots, world_items)
        return checks.total(checks.breakdown(FORMULAS[Check.STANDARD], force))

    def pick(self, chances: Sequence[Fraction]) -> int:
        """Take the longest odds that the temper allows, or else the best. Among equals, lean to the first."""
        dared = [each for each in chances if each >= self.temper.rolls_at]
        wanted = min(dared) if dared else max(chances)
        equals = [place for place, each in enumerate(chances) if each == wanted]
        return equals[0] if self.chance.random() < 0.5 else self.chance.choice(equals)

    def _run(self, expedition: Expedition) -> Run:
        return Run(starter_world(), expedition, self.fleet, lambda sides: self.chance.randint(1, sides), self.pick)

    def _next_voyage(self, dared: int) -> Expedition:
        listed = [each for each in starter_world().expeditions if not each.rows]
        if not self.voyages:
            return listed[0]
        standing = self._run(listed[0]).standing
        offered = [each for each in listed if each.danger <= dared and not unmet(each.requires, standing)]
        if new := [each for each in offered if each.key not in self.played]:
            return max(new, key=lambda each: each.danger)
        # The rows that a player may choose have no danger above 4.
        free = [free_voyage(row) for row in range(2, 13) if DANGER_OF_ROW[row] == min(dared, 4)]
        return self.chance.choice([*free, *(each for each in offered if each.repeatable and each.danger == dared)])

    def sail(self) -> None:
        value = self.standard
        expedition = self._next_voyage(max(_danger_for(value, self.temper.sails_at), 1) + self.temper.beyond)
        self.played.add(expedition.key)
        run = self._run(expedition).play()
        self.voyages.append(Voyage(expedition.danger, run.ending.earns_result, run.dead, _danger_for(value, AT_HOME)))
        self.refit()

    def refit(self) -> None:
        self._sell()
        self._repair()
        self._buy()
        for _point in range(self.fleet.dsp):
            self.fleet.base[next(self._stats)] += 1
        self.fleet.dsp = 0

    def _sell(self) -> None:
        fleet = self.fleet
        sold = [spec for spec, _true in fleet.hold if spec.kind is not Kind.WORLD_ITEM]
        fleet.assets += sum(prices.sale_price(spec, in_demand=None, first_hand=True, house=HOUSE) for spec in sold)
        fleet.hold = [held for held in fleet.hold if held[0].kind is Kind.WORLD_ITEM]

    def _man(self, crew: int, price: int, keeping: int = 0) -> bool:
        """Pay a price, and recruit until the formation can have `crew` more people, if the fleet can afford both."""
        fleet = self.fleet
        recruits = max(headcount(fleet.slots) + crew - fleet.people, 0)
        cost = price + recruits * HOUSE.recruit_price
        if cost > max(fleet.assets - keeping, 0):
            return False
        fleet.assets -= cost
        fleet.people += recruits
        return True

    def _repair(self) -> None:
        """A unit that cannot be repaired and manned is lost with its load. The flagship sails however short it is."""
        fleet = self.fleet
        before, fleet.slots = fleet.slots, []
        for unit in (slot for slot in before if slot.is_unit):
            crew = unit.spec.required_crew
            if self._man(crew, prices.repair_cost(unit.spec) * unit.disabled) or unit.is_flagship:
                load = [slot for slot in before if slot.parent_id == unit.item_id]
                fleet.slots += [replace(unit, crew=crew, disabled=False), *load]

    def _buy(self) -> None:
        while True:
            unit, *load = specs = _next_purchase(self.bought)
            if not self._man(unit.required_crew, sum(spec.price for spec in specs), RESERVE):
                return
            self.bought += 1
            unit_id = max(slot.item_id for slot in self.fleet.slots) + 1
            self.fleet.slots.append(Slot(unit_id, unit, crew=unit.required_crew))
            self.fleet.slots += [Slot(unit_id + place, spec, unit_id) for place, spec in enumerate(load, 1)]


def _next_purchase(bought: int) -> list[ItemSpec]:
    return [CATALOG[name] for name in SHOPPING[bought % len(SHOPPING)]]


@cache
def _danger_for(value: int, least: Fraction) -> int:
    """Return the highest danger whose lowest tier is at least this likely, or 0."""
    chances = (odds.success_chance(value, target, must_exceed=HOUSE.must_exceed) for target in HOUSE.ladder)
    return sum(each >= least for each in chances)


def figures(temper: Temper, count: int, seed: int = 1) -> dict[str, float]:
    """Play careers, and return shares from 0 to 1, and means for one career."""
    chance = random.Random(seed)
    rows: list[dict[str, float]] = []
    to_danger_5: list[int] = []
    early: Counter[bool] = Counter()
    for _career in range(count):
        career = Career(temper, chance)
        for _voyage in range(VOYAGES):
            career.sail()
        voyages = career.voyages
        early.update(each.came_home for each in voyages[:5] if each.danger == 1)
        made = next((made for made, each in enumerate(voyages) if each.at_home_in == max(DANGERS)), VOYAGES)
        to_danger_5.append(made)
        rows.append(
            {
                "came_home": mean(each.came_home for each in voyages),
                "dead": sum(each.dead for each in voyages),
                "dsp": sum(career.fleet.base.values()),
                "standard": career.standard,
                "opened_danger_5": made < VOYAGES,
            }
        )
    return {
        "new_home_from_danger_1": round(early[True] / early.total(), 3),
        **{name: round(mean(row[name] for row in rows), 3) for name in rows[0]},
        "median_voyages_to_danger_5": median(to_danger_5),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Simulate careers in the starter world.")
    parser.add_argument("careers", nargs="?", type=int, default=CAREERS)
    count = max(parser.parse_args().careers, 1)
    results = {temper.name: figures(temper, count) for temper in TEMPERS}
    print(" " * 28 + "".join(f"{name:>10}" for name in results))
    for figure in results[CAREFUL.name]:
        print(f"{figure:28}" + "".join(f"{each[figure]:>10g}" for each in results.values()))
    print(json.dumps({"careers": count, "voyages": VOYAGES, **results}))


if __name__ == "__main__":
    main()
