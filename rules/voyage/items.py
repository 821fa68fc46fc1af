from dataclasses import dataclass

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
        """An individual on foot is a unit with a crew of one."""
        if self.kind is Kind.INDIVIDUAL:
            return 1
        return self.crew if self.kind in UNITS else 0
