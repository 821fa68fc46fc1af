"""Simulate careers under the suggested rulings, to see when a fleet is at home in each danger.

Run `python -m scripts.ladder`. `docs/house-rules.md` gives the model and the figures.
"""

import json
import random
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

from fleet.starter import starter_catalog
from rules.voyage import odds
from rules.voyage.checks import FORMULAS
from rules.voyage.founding import FlagshipClass, endowment
from rules.voyage.house import HouseRules
from rules.voyage.items import ItemSpec
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import UNITS, Check, Kind
from rules.world.places import DANGERS, targets_at
from rules.world.stakes import ordinary_tiers

CAREERS, VOYAGES, CHECKS_PER_VOYAGE, RESULT_DSP = 1000, 40, 3, 2
# A fleet is at home where the lowest tier is at least this likely.
AT_HOME = Fraction(2, 3)
# What the repair of a disabled unit is taken to cost, besides the recruits.
REPAIR = 8
STANDARD = FORMULAS[Check.STANDARD]


def price_of_a_point(catalog: list[ItemSpec], house: HouseRules) -> float:
    """Return the least that +1 to the standard check costs, with the unit and the crew that carry it."""
    on_sale = [spec for spec in catalog if spec.purchasable and spec.only_for in (None, Check.STANDARD)]
    carriers = [spec for spec in on_sale if spec.kind in UNITS and spec.slots]
    slot = min((spec.price + spec.crew * house.recruit_price) / spec.slots for spec in carriers)
    bonuses = [(spec, spec.culture + spec.wit) for spec in on_sale if spec.culture + spec.wit > 0]
    return min(
        (spec.price + (slot if spec.kind is Kind.EQUIPMENT else spec.required_crew * house.recruit_price)) / bonus
        for spec, bonus in bonuses
    )


@dataclass
class Career:
    """A fleet that puts a third of its DSP and of its assets into the standard check, one of the game's six."""

    house: HouseRules
    point: float
    dsp: int
    assets: float

    @property
    def value(self) -> int:
        return int((self.dsp + max(self.assets, 0) / self.point) / 3)

    def chance(self, target: int) -> Fraction:
        return odds.success_chance(self.value, target, must_exceed=self.house.must_exceed)

    @property
    def home(self) -> int:
        """The highest danger in which it is at home, or 0."""
        return max((each for each in DANGERS if self.chance(self.house.ladder[each - 1]) >= AT_HOME), default=0)

    def sail(self, dice: random.Random) -> None:
        """Sail to the highest danger in which it is at home, and pick the highest tier that has even odds."""
        danger = max(self.home, 1)
        tiers = ordinary_tiers(targets_at(danger, STANDARD, self.house), danger, risks_lives=True)
        tier = max(
            (each for each in tiers if self.chance(each.target) >= Fraction(1, 2)), key=_target, default=tiers[0]
        )
        chance = self.chance(tier.target)
        for _check in range(CHECKS_PER_VOYAGE):
            self._take(tier.success if dice.random() < chance else tier.failure, dice)
        self.dsp += RESULT_DSP

    def _take(self, outcome: Outcome, dice: random.Random) -> None:
        self.assets += outcome.assets
        self.dsp += outcome.promised_dsp
        if outcome.damage:
            _count, is_rolled, sides = outcome.damage.rpartition("D")
            self.assets -= (
                REPAIR + (dice.randint(1, int(sides)) if is_rolled else int(sides)) * self.house.recruit_price
            )


def _target(tier: Tier) -> int:
    return tier.target


def voyages_until_at_home(house: HouseRules, careers: int = CAREERS) -> dict[int, float]:
    """Return, for each danger, the median number of voyages after which a fleet is at home there."""
    point, means = price_of_a_point(starter_catalog("en"), house), endowment(FlagshipClass.KOU, house)
    dice = random.Random(1)
    reached: dict[int, list[int]] = {danger: [] for danger in DANGERS}
    for _career in range(careers):
        career, homes = Career(house, point, means.dsp, means.assets), []
        for _voyage in range(VOYAGES):
            homes.append(career.home)
            career.sail(dice)
        for danger in DANGERS:
            reached[danger].append(next((made for made, home in enumerate(homes) if home >= danger), VOYAGES))
    return {danger: median(counts) for danger, counts in reached.items()}


if __name__ == "__main__":
    print(json.dumps(voyages_until_at_home(HouseRules())))
