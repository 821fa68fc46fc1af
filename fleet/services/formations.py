from collections.abc import Sequence

from django.db.models import F
from django.utils.translation import gettext as _

from campaign.models import Event
from fleet.models import Account, Fleet, Formation, FormationSlot, Item
from fleet.services import ledger
from rules import Refusal
from rules.voyage.damage import Aftermath, Deaths
from rules.voyage.formation import Slot, headcount
from rules.voyage.stage import require_chart


def embark(fleet: Fleet, slots: Sequence[Slot]) -> Formation:
    formation = Formation.objects.create(campaign_id=fleet.campaign_id, fleet=fleet, headcount=headcount(slots))
    FormationSlot.objects.bulk_create(
        FormationSlot(formation=formation, item_id=slot.item_id, parent_item_id=slot.parent_id, crew=slot.crew)
        for slot in slots
    )
    return formation


def suffer(event: Event, fleet: Fleet, formation: Formation, deaths: Deaths, aftermath: Aftermath) -> None:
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
    """Once there is a formation, a chart must be in it."""
    ledger.require_held(fleet, chart)
    require_chart(chart.spec)
    if formation and not formation.slots.filter(item=chart).update(lost=not chart.reusable):
        raise Refusal("not_in_formation", _("%(item)s is not in the formation."), item=chart.name)
    if not chart.reusable:
        ledger.release(event, fleet, chart)
