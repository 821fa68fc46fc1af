from fleet.models import Fleet, Formation
from rules.voyage.checks import Force
from rules.voyage.formation import Slot
from rules.voyage.terms import Kind


def slots_of(fleet: Fleet, formation: Formation | None) -> list[Slot]:
    """The formation as it stands: without the dead, what they carried, and spent charts."""
    rows = list(formation.slots.select_related("item")) if formation else []
    lost = {row.item_id for row in rows if row.lost}
    return [
        Slot(row.item_id, row.item.spec, row.parent_item_id, row.crew, row.disabled, row.item_id == fleet.flagship_id)
        for row in rows
        if not lost & {row.item_id, row.parent_item_id}
    ]


def force_of(fleet: Fleet, formation: Formation | None) -> Force:
    world_items = [item.spec for item in fleet.items.filter(kind=Kind.WORLD_ITEM)]
    return Force(fleet.base_values, slots_of(fleet, formation), world_items)
