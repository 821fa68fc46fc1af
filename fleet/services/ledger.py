"""The only code that changes a fleet's numbers, or an item's place and condition, but for a void's `Books`."""

from dataclasses import asdict
from itertools import count
from typing import Any

from django.utils.translation import gettext as _

from campaign.models import Event
from fleet.models import Account, Fleet, Item, LedgerEntry, Origin, Whereabouts
from rules import Refusal
from rules.voyage.items import ItemSpec
from rules.voyage.prices import require_assets


def change(event: Event, fleet: Fleet, account: Account, amount: int) -> None:
    if amount == 0:
        return
    # One write may hold several copies of a fleet's row.
    fleet.refresh_from_db(fields=[account])
    held = getattr(fleet, account)
    if account is Account.ASSETS:
        require_assets(-amount, held)
    if held + amount < 0:
        message = _("%(account)s would fall below zero: the fleet has %(held)s.")
        raise Refusal("negative_balance", message, account=account.label, held=held)
    setattr(fleet, account, held + amount)
    fleet.save(update_fields=[account])
    _enter(event, fleet, account, amount, balance=held + amount)


def make_item(
    event: Event,
    fleet: Fleet,
    spec: ItemSpec,
    origin: Origin,
    *,
    price: int | None = None,
    found_row: int | None = None,
    found_place: str = "",
    number: int = 0,
) -> Item:
    """`number` is that of an item whose place it takes."""
    item = Item.objects.create(
        campaign_id=fleet.campaign_id, origin=origin, found_row=found_row, found_place=found_place, **asdict(spec)
    )
    receive(event, fleet, item, price=price, number=number)
    return item


def receive(event: Event, fleet: Fleet, item: Item, *, price: int | None = None, number: int = 0) -> None:
    if item.fleet_id is not None:
        raise Refusal("item_held", _("%(item)s already belongs to a fleet."), item=item.name)
    item.fleet, item.whereabouts = fleet, Whereabouts.FLEET
    item.times_received += 1
    item.number = _free_number(fleet, item, number)
    item.save(update_fields=["fleet", "whereabouts", "times_received", "number"])
    _enter(event, fleet, Account.ITEM, 1, item=item, whereabouts=item.whereabouts, price=price)


def _free_number(fleet: Fleet, item: Item, wanted: int) -> int:
    """The number for an item that joins the fleet: `wanted` if it is free, else the lowest that is.

    A namesake that was alone until now becomes number 1.
    """
    namesakes = fleet.items.filter(name=item.name).exclude(pk=item.pk)
    taken = set(namesakes.values_list("number", flat=True))
    if not taken:
        return wanted
    if 0 in taken:
        namesakes.filter(number=0).update(number=1)
        taken.add(1)
    return wanted if wanted and wanted not in taken else next(free for free in count(1) if free not in taken)


def release(
    event: Event, fleet: Fleet, item: Item, *, to: Whereabouts = Whereabouts.GONE, price: int | None = None
) -> None:
    require_held(fleet, item)
    item.fleet, item.whereabouts = None, to
    item.save(update_fields=["fleet", "whereabouts"])
    _enter(event, fleet, Account.ITEM, -1, item=item, whereabouts=to, price=price)


def set_disabled(event: Event, fleet: Fleet, item: Item, disabled: bool, *, price: int | None = None) -> None:
    if item.disabled != disabled:
        item.disabled = disabled
        item.save(update_fields=["disabled"])
        _enter(event, fleet, Account.CONDITION, -1 if disabled else 1, item=item, price=price)


def require_held(fleet: Fleet, item: Item) -> None:
    if item.fleet_id != fleet.pk:
        raise Refusal("not_owned", _("The fleet does not have %(item)s."), item=item.label)


def _enter(event: Event, fleet: Fleet, account: Account, amount: int, **details: Any) -> None:
    LedgerEntry.objects.create(
        campaign_id=fleet.campaign_id, fleet=fleet, event=event, account=account, amount=amount, **details
    )
