from django.db.models import QuerySet, Sum

from campaign.models import Member
from campaign.selectors.lens import private_to
from fleet.models import Fleet, Formation, SavedFormation
from rules.voyage.checks import Force
from rules.voyage.flow import IN_PLAY
from rules.voyage.formation import Slot, loads
from rules.voyage.items import ItemSpec
from rules.voyage.lineups import Kept
from rules.voyage.moves import Phase
from rules.voyage.terms import Kind


def slots_of(fleet: Fleet, formation: Formation | None) -> list[Slot]:
    """The formation as it stands: without the dead, what they carried, and spent charts."""
    rows = list(formation.slots.select_related("item")) if formation else []
    lost = {row.item_id for row in rows if row.lost}
    return [
        Slot(
            row.item_id,
            row.item.spec,
            row.parent_item_id,
            row.crew,
            row.disabled,
            row.item_id == fleet.flagship_id,
            row.item.number,
        )
        for row in rows
        if not lost & {row.item_id, row.parent_item_id}
    ]


def force_of(fleet: Fleet, formation: Formation | None) -> Force:
    world_items = [item.spec for item in fleet.items.filter(kind=Kind.WORLD_ITEM)]
    return Force(fleet.base_values, slots_of(fleet, formation), world_items)


def owned_by(fleet: Fleet) -> dict[int, ItemSpec]:
    """What a formation can be made of, by item id."""
    return {item.pk: item.spec for item in fleet.items.filter(disabled=False)}


def numbers_in(fleet: Fleet) -> dict[int, int]:
    """The number of each item that has one, by item id."""
    return dict(fleet.items.exclude(number=0).values_list("pk", "number"))


def loads_of(fleet: Fleet) -> dict[int, list[str]]:
    """What each unit carries, by item id. In port, and until it sails, nothing is on anything."""
    if fleet.phase not in (*IN_PLAY, Phase.MARKET, Phase.RESULT, Phase.REPAIR):
        return {}
    held = set(fleet.items.values_list("pk", flat=True))
    return loads([slot for slot in slots_of(fleet, fleet.formations.order_by("pk").last()) if slot.item_id in held])


def saved_formations(viewer: Member, fleet: Fleet) -> QuerySet[SavedFormation]:
    return own_formations(viewer).filter(fleet=fleet)


def last_lineup(fleet: Fleet) -> list[Kept]:
    last = fleet.formations.order_by("pk").last()
    rows = last.slots.select_related("item") if last else []
    return [Kept(row.item_id, row.parent_item_id, row.item.name) for row in rows]


def formation_in_play(fleet: Fleet) -> Formation | None:
    return fleet.formations.order_by("pk").last() if fleet.phase in IN_PLAY else None


def people_at_sea(fleet: Fleet) -> int:
    formation = formation_in_play(fleet)
    return int(formation.slots.aggregate(alive=Sum("crew", default=0))["alive"]) if formation else 0


def own_formations(viewer: Member) -> QuerySet[SavedFormation]:
    return SavedFormation.objects.filter(private_to(viewer, "fleet__player"))
