"""Changing a held item in place, so that it keeps its history: by a refit, or by identifying it."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import pairwise

from django.db.models import QuerySet

from campaign.audit import AUDITS
from campaign.models import Campaign, Event, Member
from campaign.visibility import events
from fleet import ledger
from fleet.models import FormationSlot, Item, ItemChange, TrueForm
from fleet.sheet_changes import SHEET_FACTS, SheetFact, SheetPart
from fleet.voids import Obstacle, Stop, Voiding, fleet_of, moved_on
from rules.voyage.items import ItemSpec
from rules.world.effects import Refit


def change_item(event: Event, item: Item, spec: ItemSpec) -> None:
    """Give a held item new figures. A formation that it has sailed in keeps the old ones."""
    before = asdict(item.spec)
    FormationSlot.objects.filter(item=item, stored_spec__isnull=True).update(stored_spec=before)
    ItemChange.objects.create(
        campaign_id=item.campaign_id, item=item, event=event, stored_before=before, stored_after=asdict(spec)
    )
    ledger.set_figures(item, spec)


def undo_item_change(voiding: Voiding, event: Event) -> None:
    change, fleet = ItemChange.objects.select_related("item__fleet").get(event=event), fleet_of(event)
    item = change.item
    if item.fleet_id != fleet.pk:
        holder = item.fleet or fleet
        raise Stop(Obstacle.BUILT_ON if item.fleet else Obstacle.GONE, holder.pk, holder.name, item.name)
    if item.spec != change.after:
        raise moved_on(fleet)
    change_item(voiding.event, item, change.before)
    TrueForm.objects.filter(revealed=event).update(revealed=None)


def unidentified(items: Iterable[Item] | QuerySet[Item]) -> QuerySet[TrueForm]:
    return TrueForm.objects.filter(item__in=items, revealed=None)


def as_identified(item: Item, true_form: ItemSpec) -> ItemSpec:
    """Return what a find turns out to be. What refits have added to its false form, its true form keeps."""
    first = item.changes.first()
    return Refit.between(first.before, item.spec).applied_to(true_form) if first else true_form


def true_form_for(viewer: Member, item: Item) -> ItemSpec | None:
    """Return an unidentified find's true form, but only to the Master who gave the find."""
    own = unidentified([item]).filter(master=viewer).first() if viewer.is_master else None
    return own.spec if own else None


def changes_of(viewer: Member, item: Item) -> QuerySet[ItemChange]:
    return item.changes.filter(event__in=events(viewer)).select_related("event__post", "event__void")


def _changed_items_on_sheets(campaign_id: int) -> Iterator[SheetFact]:
    for item in Item.objects.filter(campaign=campaign_id, fleet__isnull=False, changes__isnull=False).distinct():
        figures = " ".join([item.name, *item.spec.traits])
        yield SheetFact(item.fleet_id or 0, SheetPart.FIGURES, item.pk, item.name, figures)


SHEET_FACTS.append(_changed_items_on_sheets)


def audit_item_changes(campaign: Campaign) -> Iterator[str]:
    for item in Item.objects.filter(campaign=campaign, changes__isnull=False).distinct().prefetch_related("changes"):
        changes = list(item.changes.all())
        if changes[-1].after != item.spec or any(one.after != then.before for one, then in pairwise(changes)):
            yield f"item {item.pk} does not have the figures that its refits give"


AUDITS.append(audit_item_changes)
