"""The formation that a fleet sends to sea, and what damage and charts do to it."""

from collections.abc import Callable, Sequence

from django.db.models import F, Sum
from django.utils.translation import gettext as _

from campaign.models import Event
from fleet import ledger
from fleet.models import Account, Fleet, Formation, FormationSlot, Item
from rules import Refusal
from rules.voyage.checks import Bonus, Force
from rules.voyage.damage import Aftermath, Deaths
from rules.voyage.flow import IN_PLAY
from rules.voyage.formation import Slot, headcount, loads
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Phase
from rules.voyage.stage import require_chart
from rules.voyage.terms import Kind

# Each gives what a fleet's marks add to its checks.
BONUSES: list[Callable[[Fleet], list[Bonus]]] = []


def slots_of(fleet: Fleet, formation: Formation | None) -> list[Slot]:
    """Return the formation as it is now, without dead individuals, what they carried, and spent charts."""
    rows = list(formation.slots.select_related("item")) if formation else []
    lost = {row.item_id for row in rows if row.lost}
    return [
        Slot(
            row.item_id,
            row.spec,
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
    """Return all that counts in a check: the base values, the formation, the world items and the marks."""
    world_items = [item.spec for item in fleet.items.filter(kind=Kind.WORLD_ITEM)]
    bonuses = [bonus for bonuses_of in BONUSES for bonus in bonuses_of(fleet)]
    return Force(fleet.base_values, slots_of(fleet, formation), world_items, bonuses)


def owned_by(fleet: Fleet) -> dict[int, ItemSpec]:
    """Return the items that a formation can be made of, by id."""
    return {item.pk: item.spec for item in fleet.items.filter(disabled=False)}


def held_slots(fleet: Fleet) -> list[Slot]:
    """Return each of the fleet's items as a slot of its own, for finding their names in a text."""
    return [
        Slot(item.pk, item.spec, is_flagship=item.pk == fleet.flagship_id, number=item.number)
        for item in fleet.items.all()
    ]


def numbers_in(fleet: Fleet) -> dict[int, int]:
    """Return the number of each item that shares its name with another, by item id."""
    return dict(fleet.items.exclude(number=0).values_list("pk", "number"))


def loads_of(fleet: Fleet) -> dict[int, list[str]]:
    """Return what each unit carries, by item id. It is empty until the fleet sails."""
    if fleet.phase not in (*IN_PLAY, Phase.MARKET, Phase.RESULT, Phase.REPAIR):
        return {}
    held = set(fleet.items.values_list("pk", flat=True))
    return loads([slot for slot in slots_of(fleet, fleet.formations.order_by("pk").last()) if slot.item_id in held])


def formation_in_play(fleet: Fleet) -> Formation | None:
    return fleet.formations.order_by("pk").last() if fleet.phase in IN_PLAY else None


def people_at_sea(fleet: Fleet) -> int:
    formation = formation_in_play(fleet)
    return int(formation.slots.aggregate(alive=Sum("crew", default=0))["alive"]) if formation else 0


def store_formation(fleet: Fleet, slots: Sequence[Slot]) -> Formation:
    """Store the formation with which a voyage sets out."""
    formation = Formation.objects.create(campaign_id=fleet.campaign_id, fleet=fleet, headcount=headcount(slots))
    FormationSlot.objects.bulk_create(
        FormationSlot(formation=formation, item_id=slot.item_id, parent_item_id=slot.parent_id, crew=slot.crew)
        for slot in slots
    )
    return formation


def apply_damage(event: Event, fleet: Fleet, formation: Formation, deaths: Deaths, aftermath: Aftermath) -> None:
    """Apply damage to the fleet's people, to its formation and to its items."""
    # A Master may have lowered the fleet's people since it sailed, and damage must still be able to fall.
    fleet.refresh_from_db(fields=["people"])
    ledger.change(event, fleet, Account.PEOPLE, -min(sum(deaths.values()), fleet.people))
    for item_id, count in deaths.items():
        formation.slots.filter(item=item_id).update(crew=F("crew") - count)
    formation.slots.filter(item__in=aftermath.disabled).update(disabled=True)
    formation.slots.filter(item__in=aftermath.dead_individuals).update(lost=True)
    for item in fleet.items.filter(pk__in=aftermath.disabled):
        ledger.set_disabled(event, fleet, item, True)
    for item in fleet.items.filter(pk__in=aftermath.dead_individuals):
        ledger.release(event, fleet, item)


def use_chart(event: Event, fleet: Fleet, chart: Item, formation: Formation | None = None) -> None:
    """Use a chart, which is lost unless it is reusable. If there is a formation, the chart must be in it."""
    ledger.require_held(fleet, chart)
    require_chart(chart.spec)
    if formation and not formation.slots.filter(item=chart).update(lost=not chart.reusable):
        raise Refusal("not_in_formation", _("%(item)s is not in the formation."), item=chart.name)
    if not chart.reusable:
        ledger.release(event, fleet, chart)
