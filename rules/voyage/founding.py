"""What a new fleet starts with."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.voyage.house import HouseRules
from rules.voyage.items import ItemSpec
from rules.voyage.prices import order_cost, require_assets
from rules.voyage.terms import BASE_VALUES, Kind, Stat

FLAGSHIP_SLOTS = 2


class FlagshipClass(Term):
    KOU = "kou", gettext_noop("Class A (甲級)")
    OTSU = "otsu", gettext_noop("Class B (乙級)")
    HEI = "hei", gettext_noop("Class C (丙級)")


@dataclass(frozen=True)
class Hull:
    power: int
    fuel: int
    crew: int


HULLS = {
    FlagshipClass.KOU: Hull(power=140, fuel=110, crew=120),
    FlagshipClass.OTSU: Hull(power=180, fuel=150, crew=250),
    FlagshipClass.HEI: Hull(power=120, fuel=90, crew=60),
}


@dataclass(frozen=True)
class Endowment:
    dsp: int
    assets: int
    people: int
    fuel: int


@dataclass(frozen=True)
class Application:
    """A fleet as its player proposes it. It keeps the starting means and the prices of the day it was sent."""

    flagship: ItemSpec
    means: Endowment
    points: Mapping[Stat, int]
    order: tuple[tuple[ItemSpec, int], ...]

    @property
    def base_values(self) -> dict[Stat, int]:
        return {stat: self.points.get(stat, 0) for stat in BASE_VALUES}

    @property
    def dsp_left(self) -> int:
        return self.means.dsp - sum(self.points.values())

    @property
    def assets_left(self) -> int:
        return self.means.assets - order_cost(self.order)


def check_application(application: Application) -> None:
    allocation_cost(application.points, application.means.dsp)
    require_assets(order_cost(application.order), application.means.assets)


def endowment(flagship_class: FlagshipClass, house: HouseRules) -> Endowment:
    hull = HULLS[flagship_class]
    assets = {
        FlagshipClass.KOU: house.assets_kou,
        FlagshipClass.OTSU: house.assets_otsu,
        FlagshipClass.HEI: house.assets_hei,
    }
    return Endowment(house.starting_dsp, assets[flagship_class], hull.crew + house.spare_people, hull.fuel)


def flagship(name: str, flagship_class: FlagshipClass) -> ItemSpec:
    hull = HULLS[flagship_class]
    return ItemSpec(
        name, Kind.FLAGSHIP, price=0, purchasable=False, crew=hull.crew, slots=FLAGSHIP_SLOTS, power=hull.power
    )


def allocation_cost(points: Mapping[Stat, int], unspent: int) -> int:
    """Return the DSP that raising base values costs, at one a point. Refuse if the fleet has too few."""
    if any(stat not in BASE_VALUES or amount < 0 for stat, amount in points.items()):
        raise Refusal("bad_allocation", _("DSP can only raise the five base values."))
    cost = sum(points.values())
    if cost > unspent:
        raise Refusal(
            "not_enough_dsp", _("That takes %(cost)s DSP, and the fleet has %(unspent)s."), cost=cost, unspent=unspent
        )
    return cost
