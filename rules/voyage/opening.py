"""The opening balances of a fleet that is carried over from a campaign played elsewhere."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_amount, checked_name, checked_text
from rules.voyage.founding import HULLS, Application, Endowment, FlagshipClass
from rules.voyage.house import HouseRules
from rules.voyage.inventory import Stock
from rules.voyage.items import ItemSpec
from rules.voyage.terms import BASE_VALUES, Kind, Stat

MOST_OPENING_ITEMS = 500
LAST_GENERATION = 999


@dataclass(frozen=True)
class Opening:
    name: str
    leader: str
    flagship: ItemSpec
    flagship_class: FlagshipClass
    points: Mapping[Stat, int]
    # Unspent.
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
    """Each problem's `field` detail names what is at fault. The items' own specs are not judged here."""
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
