from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField

from campaign.api import Extended, Input, Output, TermField, listing, read, subject
from campaign.models import Member
from fleet.api.shapes import ItemSerializer
from fleet.models import Account, Fleet, Item, LedgerEntry, Whereabouts
from fleet.selectors.items import items
from fleet.selectors.ledger import explained, newest_entries
from rules.voyage.terms import Kind

subject("item_id", Item, items)


class LedgerEntrySerializer(Output):
    """One change to a fleet. Every member sees the numbers; what caused one may be a secret."""

    id = IntegerField()
    fleet_id = IntegerField()
    account = TermField(Account)
    amount = IntegerField(
        help_text="For `item`, 1 as it comes and -1 as it goes; for `condition`, -1 as it is disabled."
    )
    balance = IntegerField(allow_null=True, help_text="Afterwards.")
    item_id = IntegerField(allow_null=True)
    whereabouts = TermField(Whereabouts, allow_null=True, help_text="Of the item, afterwards.")
    price = IntegerField(
        allow_null=True,
        help_text="What was paid for the item or its repair; or, where a void fell short, what was due.",
    )
    reverses_id = IntegerField(allow_null=True, help_text="The entry that a void took back with this one.")
    event_id = IntegerField(source="seen.pk", allow_null=True, help_text="Null if you may not see it.")
    sentence = CharField(source="seen.sentence", allow_null=True)
    created_at = DateTimeField(source="seen.created_at", allow_null=True)

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[LedgerEntry]) -> list[Extended]:
        return [Extended(line.entry, seen=line.event) for line in explained(viewer, rows)]


class LedgerFilterSerializer(Input):
    account = TermField(Account, required=False)


class ItemFilterSerializer(Input):
    kind = TermField(Kind, required=False)
    disabled = BooleanField(required=False)


@listing("fleets/{fleet_id}/ledger-entries", LedgerEntrySerializer, LedgerFilterSerializer)
def list_ledger_entries(viewer: Member, fleet: Fleet, **filters: Any) -> QuerySet[LedgerEntry]:
    """A fleet's ledger

    It only grows: a correction is a new entry.
    """
    return newest_entries(fleet).filter(**filters)


@listing("fleets/{fleet_id}/items", ItemSerializer, ItemFilterSerializer)
def list_items(viewer: Member, fleet: Fleet, **filters: Any) -> QuerySet[Item]:
    """What a fleet has now, its flagship included"""
    return items(viewer).filter(fleet=fleet, **filters)


@read("items/{item_id}", ItemSerializer)
def get_item(viewer: Member, item: Item) -> Item:
    """An item"""
    return item


@listing("items/{item_id}/ledger-entries", LedgerEntrySerializer)
def list_item_ledger_entries(viewer: Member, item: Item) -> QuerySet[LedgerEntry]:
    """An item's changes of hands and of condition"""
    return item.history.exclude(account=Account.ASSETS)
