"""What a fleet starts with: as a new one, or with opening balances from a campaign that was played elsewhere."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_amount, checked_name, checked_text
from rules.voyage.house import HouseRules
from rules.voyage.inventory import Stock
from rules.voyage.items import ItemSpec
from rules.voyage.prices import order_cost, require_assets
from rules.voyage.terms import BASE_VALUES, Kind, Stat

FLAGSHIP_SLOTS = 2
MOST_OPENING_ITEMS = 500
LAST_GENERATION = 999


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


@dataclass(frozen=True)
class Opening:
    """The opening balances of a fleet that was played elsewhere."""

    name: str
    leader: str
    flagship: ItemSpec
    flagship_class: FlagshipClass
    points: Mapping[Stat, int]
    # DSP that is not yet spent.
    dsp: int = 0
    assets: int = 0
    people: int = 0
    fuel: int = 0
    generation: int = 1
    profile: str = ""
    items: tuple[Stock, ...] = ()

    @property
    def item_count(self) -> int:
        return sum(count for _spec, count in self.items)

    @property
    def application(self) -> Application:
        """The same fleet as an application, with enough DSP added to pay for its base values."""
        means = Endowment(self.dsp + sum(self.points.values()), self.assets, self.people, self.fuel)
        return Application(self.flagship, means, self.points, ())

    @property
    def is_short_of_people(self) -> bool:
        return self.people < self.flagship.crew


def usual_means(flagship: ItemSpec, flagship_class: FlagshipClass, house: HouseRules) -> dict[str, int]:
    """Return the people and fuel with which such a flagship is founded, for balances that are left blank."""
    return {"people": flagship.crew + house.spare_people, "fuel": HULLS[flagship_class].fuel}


def too_many_items() -> Refusal:
    return Refusal("too_many_items", _("At most %(limit)s items at a time."), limit=MOST_OPENING_ITEMS)


def opening_problems(opening: Opening) -> Iterator[Refusal]:
    """Yield what is wrong, each with a `field` detail that says where. The items' own specs are not checked here."""
    amounts = {name: getattr(opening, name) for name in ("dsp", "assets", "people", "fuel")} | dict(opening.points)
    checks = [
        ("name", checked_name, opening.name),
        ("leader", checked_name, opening.leader),
        ("profile", checked_text, opening.profile),
        *((field, checked_amount, amount) for field, amount in amounts.items()),
    ]
    for field, check, value in checks:
        try:
            check(value)  # type: ignore[operator]
        except Refusal as reason:
            yield Refusal(reason.code, "%(reason)s", field=str(field), reason=reason.message)
    if not 1 <= opening.generation <= LAST_GENERATION:
        message = _("Give a number from %(least)s to %(most)s.")
        yield Refusal("bad_amount", message, field="generation", least=1, most=LAST_GENERATION)
    if not set(opening.points) <= set(BASE_VALUES):
        yield Refusal("bad_allocation", _("DSP can only raise the five base values."), field="points")
    if opening.flagship.kind is not Kind.FLAGSHIP:
        yield Refusal("not_a_flagship", _("The flagship must be an item of the kind 旗艦."), field="flagship")
    if any(count < 1 for _spec, count in opening.items):
        yield Refusal("bad_count", _("Give a number of 1 or more."), field="items")
    if opening.item_count > MOST_OPENING_ITEMS:
        yield too_many_items()
