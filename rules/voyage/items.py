from dataclasses import dataclass

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.voyage.places import place_label
from rules.voyage.terms import UNITS, Category, Check, Kind, Stat


@dataclass(frozen=True)
class ItemSpec:
    """What an item is. The catalogue lists specs, and every owned item keeps a copy of its own."""

    name: str
    kind: Kind
    price: int
    purchasable: bool = True
    crew: int = 0
    slots: int = 0
    power: int = 0
    arms: int = 0
    culture: int = 0
    wit: int = 0
    craft: int = 0
    intel: int = 0
    category: Category | None = None
    description: str = ""
    # The book lets a piece say that its bonuses do not always apply.
    only_for: Check | None = None
    # A chart shifts the place roll or names a row of the place table, and is used up unless it is reusable.
    chart_shift: int = 0
    chart_place: int | None = None
    reusable: bool = False

    def bonus(self, stat: Stat) -> int:
        return int(getattr(self, stat))

    @property
    def required_crew(self) -> int:
        """How many people it needs. An individual on foot is a unit with a crew of one."""
        if self.kind is Kind.INDIVIDUAL:
            return 1
        return self.crew if self.kind in UNITS else 0

    @property
    def traits(self) -> list[str]:
        """Its numbers, as short phrases."""
        traits = [f"{stat.short}{self.bonus(stat):+}" for stat in Stat if self.bonus(stat)]
        if self.only_for:
            traits.append(_("%(check)s only") % {"check": self.only_for.short})
        if self.crew:
            traits.append(_("crew %(crew)s") % {"crew": self.crew})
        if self.slots:
            traits.append(_("slots %(slots)s") % {"slots": self.slots})
        if self.chart_shift:
            traits.append(_("place roll %(shift)s") % {"shift": f"{self.chart_shift:+}"})
        if self.chart_place is not None:
            traits.append(_("leads to: %(place)s") % {"place": place_label(self.chart_place)})
        if self.reusable:
            traits.append(_("reusable"))
        if self.category:
            traits.append(self.category.short)
        return traits


def is_on_sale(kind: Kind, price: int | None, said: bool | None) -> bool:
    """Whether an item can be bought: as the Master `said`, or else if it has a price and is not a treasure."""
    if said and price is None:
        raise Refusal("on_sale_without_price", _("An item that is on sale needs a price. Write 0 if it is free."))
    return (kind is not Kind.TREASURE and price is not None) if said is None else said
