"""A small catalogue, with some names that are hard to tell from the rest of a line."""

from hypothesis import settings

from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind
from rules.world.item_lines import Catalog

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

GUNBOAT = ItemSpec("砲艇", Kind.SHIP, 21, crew=4, slots=1, power=6)
SLOOP = ItemSpec("Sloop Mk:2", Kind.SHIP, 50, crew=9, slots=1, power=15)
SIGHT = ItemSpec("照準器", Kind.EQUIPMENT, 5, power=2)
GUN = ItemSpec('6" gun', Kind.EQUIPMENT, 9, power=4)
GOGGLES = ItemSpec("ゴーグル", Kind.EQUIPMENT, 3, intel=1)
PEARL = ItemSpec("黒真珠", Kind.TREASURE, 25, purchasable=False)
RUM = ItemSpec("Rum, aged", Kind.TREASURE, 18, purchasable=False)
CHART = ItemSpec("Old chart", Kind.CHART, 10, chart_shift=2)
CATALOG = Catalog([GUNBOAT, SLOOP, SIGHT, GUN, GOGGLES, PEARL, RUM, CHART], lambda: ["作戦 7", "第2艦隊：本隊"])


def find(name, price, kind=Kind.TREASURE, **numbers):
    return ItemSpec(name, kind, price, purchasable=False, **numbers)
