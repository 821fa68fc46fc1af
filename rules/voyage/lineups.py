"""Saved formations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.voyage.formation import Placement
from rules.voyage.items import ItemSpec


@dataclass(frozen=True)
class Kept:
    item_id: int
    parent_id: int | None
    name: str


def recall(lineup: Sequence[Kept], owned: Mapping[int, ItemSpec]) -> tuple[list[Placement], list[str]]:
    """Return a saved formation's placements among what the fleet owns now, and the names of what it lacks.

    An item that is gone is replaced by a spare of the same name. What was on a missing unit stays behind.
    """
    stand_ins = {kept.item_id: kept.item_id for kept in lineup if kept.item_id in owned}
    spares = [item_id for item_id in owned if item_id not in stand_ins]
    for kept in lineup:
        spare = next((item_id for item_id in spares if owned[item_id].name == kept.name), None)
        if kept.item_id not in stand_ins and spare is not None:
            stand_ins[kept.item_id] = spare
            spares.remove(spare)
    parents = {kept.item_id: kept.parent_id for kept in lineup}

    def can_go(item_id: int | None) -> bool:
        return item_id is None or (item_id in stand_ins and can_go(parents[item_id]))

    placements = [
        Placement(stand_ins[kept.item_id], stand_ins[kept.parent_id] if kept.parent_id else None)
        for kept in lineup
        if can_go(kept.item_id)
    ]
    return placements, [kept.name for kept in lineup if kept.item_id not in stand_ins]
