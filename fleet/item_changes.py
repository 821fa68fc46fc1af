"""Changing a held item in place, so that it keeps its history: by a refit, or by identifying it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import pairwise

from django.db.models import QuerySet

from campaign.audit import AUDITS
from campaign.models import Campaign, Event, Member
from campaign.visibility import events
from fleet import ledger
from fleet.models import FormationSlot, Item, ItemChange, TrueForm
from fleet.sheet_changes import SHEET_FACTS, SheetFact, SheetPart
from fleet.voids import Obstacle, Stop, Voiding, fleet_of
from rules.stored import restore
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
    others = [each for each in _standing_events(item) if each != event]
    change_item(voiding.event, item, _replayed(item.changes.earliest("pk").before, others))
    identified = next((each for each in others if "identified_as" in each.data), None)
    TrueForm.objects.filter(item=item).update(revealed=identified)


def _standing_events(item: Item) -> list[Event]:
    """Return the item's refits and identifications that are not void, oldest first."""
    standing = Event.objects.filter(pk__in=item.changes.values("event"), void=None)
    return list(standing.filter(data__has_any_keys=["refit", "identified_as"]).order_by("number"))


def _replayed(spec: ItemSpec, history: Sequence[Event]) -> ItemSpec:
    for place, event in enumerate(history):
        if "refit" in event.data:
            spec = restore(Refit, event.data["refit"]).applied_to(spec)
        else:
            spec = _with_refits(restore(ItemSpec, event.data["identified_as"]), history[:place])
    return spec


def _with_refits(true_form: ItemSpec, history: Iterable[Event]) -> ItemSpec:
    for refit in (restore(Refit, event.data["refit"]) for event in history if "refit" in event.data):
        true_form = replace(refit, name="").applied_to(true_form)
    return true_form


def unidentified(items: Iterable[Item] | QuerySet[Item]) -> QuerySet[TrueForm]:
    return TrueForm.objects.filter(item__in=items, revealed=None)


def as_identified(item: Item, true_form: ItemSpec) -> ItemSpec:
    """Return what a find turns out to be. What refits have added to its false form, its true form keeps."""
    return _with_refits(true_form, _standing_events(item))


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
        has_gap = changes[-1].after != item.spec or any(one.after != then.before for one, then in pairwise(changes))
        if has_gap or item.spec != _replayed(changes[0].before, _standing_events(item)):
            yield f"item {item.pk} does not have the figures that its refits give"
    standing = campaign.events.filter(kind="effect.item_identified", void=None).order_by("-number")
    first_identified = dict(standing.values_list("data__item_id", "pk"))
    for item_id, revealed_id in TrueForm.objects.filter(campaign=campaign).values_list("item", "revealed"):
        if revealed_id != first_identified.get(item_id):
            yield f"item {item_id} is identified or unidentified where its history says otherwise"


AUDITS.append(audit_item_changes)
