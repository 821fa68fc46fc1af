"""A few items with round numbers, and a formation of them."""

from rules.voyage.formation import Placement, as_slots
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Check, Kind

FLAGSHIP, GUNBOAT, TRUCK, RIFLES, SIGHT, ARMOUR, PISTOL, SAILOR, SCHOLAR, IDOL, SONG, CHART = range(1, 13)
OWNED = {
    FLAGSHIP: ItemSpec("旗艦", Kind.FLAGSHIP, 0, crew=60, slots=2, power=120),
    GUNBOAT: ItemSpec("砲艇", Kind.SHIP, 21, crew=4, slots=1, power=6),
    TRUCK: ItemSpec("貨車", Kind.VEHICLE, 9, crew=2, power=1, craft=1),
    RIFLES: ItemSpec("小銃隊", Kind.ARMAMENT, 12, crew=5, power=3, arms=1),
    SIGHT: ItemSpec("照準器", Kind.EQUIPMENT, 5, power=2),
    ARMOUR: ItemSpec("装甲", Kind.EQUIPMENT, 5, power=4, only_for=Check.DEFENCE),
    PISTOL: ItemSpec("拳銃", Kind.EQUIPMENT, 2, power=10),
    SAILOR: ItemSpec("水兵", Kind.INDIVIDUAL, 4, slots=1, power=1),
    SCHOLAR: ItemSpec("学者", Kind.INDIVIDUAL, 8, culture=2),
    IDOL: ItemSpec("神像", Kind.TREASURE, 30, purchasable=False, wit=3),
    SONG: ItemSpec("舟歌", Kind.WORLD_ITEM, 90, purchasable=False, culture=1),
    CHART: ItemSpec("海図", Kind.CHART, 10, chart_shift=2),
}


def placed(*items):
    """Each is an item, or (item, what it is on). They are typed on lines 1, 2, 3."""
    pairs = [item if isinstance(item, tuple) else (item, None) for item in items]
    return [Placement(item, parent, line) for line, (item, parent) in enumerate(pairs, 1)]


def slots(*items):
    return as_slots(placed(*items), OWNED, FLAGSHIP)
