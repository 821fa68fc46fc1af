"""The ledger of marks. A project's gauge is kept in it too."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.audit import AUDITS
from campaign.models import Campaign, Event, Member, Void
from campaign.visibility import KEPT_FROM_MASTER, events
from fleet.formations import BONUSES
from fleet.models import Fleet
from fleet.moves import fleets
from fleet.sheet_changes import SHEET_FACTS, SheetFact, SheetPart
from rules.voyage.checks import Bonus
from rules.world.atlas import EntryKind
from rules.world.marks import MarkStep, replayed
from web.api.fields import Extended, Input, Output, RowId, TermField
from web.api.operations import listing
from web.pages import find, query_number
from world.atlas import bare_entries, hidden_entries, public_entries
from world.models import AtlasEntry, HeldMark, MarkChange

PAGE_SIZE = 50


def of_fleet(fleet: Fleet) -> Q:
    """Match the marks that count for a fleet: its own and the campaign's."""
    return Q(fleet=fleet) | Q(fleet=None, campaign=fleet.campaign_id)


def marks(viewer: Member) -> QuerySet[HeldMark]:
    """Return the marks that the viewer may see. A Master sees no secret one on their own fleet, except in solo play."""
    found = HeldMark.objects.filter(entry__in=bare_entries(viewer)).select_related("entry")
    if viewer.campaign.house_rules.solo_play:
        return found
    return found.filter(Q(entry__in=public_entries(viewer.campaign_id)) | ~Q(fleet__player=viewer.pk))


def _secret_mark_is_kept_from(master: Member) -> bool:
    on_own_fleet = HeldMark.objects.filter(fleet__player=master, entry__in=hidden_entries(master))
    return on_own_fleet.exclude(value=0).exists()


KEPT_FROM_MASTER.append(_secret_mark_is_kept_from)


def marks_of(viewer: Member, fleet: Fleet, until: Event | None = None) -> list[HeldMark]:
    """Return the marks that a fleet has now, or had when the event `until` happened."""
    held = list(marks(viewer).filter(of_fleet(fleet), Q() if until else ~Q(value=0)))
    if until:
        by_then = MarkChange.objects.filter(held__in=held, event__number__lte=until.number)
        steps = _steps_by_mark(by_then.exclude(event__void__by__number__lte=until.number))
        for mark in held:
            then = replayed(steps[mark.pk])
            mark.value, mark.voyages_left = then.value, then.voyages_left
    return [mark for mark in held if mark.value]


def bonuses_in(held: Iterable[HeldMark]) -> list[Bonus]:
    ruled = [(mark, mark.entry.details) for mark in held if mark.entry.kind is EntryKind.MARK]
    return [Bonus(mark.entry.name, rules.check, mark.value) for mark, rules in ruled if rules.check]


BONUSES.append(lambda fleet: bonuses_in(HeldMark.objects.filter(of_fleet(fleet), ~Q(value=0)).select_related("entry")))


def held_mark(entry: AtlasEntry, fleet: Fleet) -> HeldMark:
    """Return the fleet's value of a mark or a project, or the campaign's if it is shared. A new one is not saved."""
    owner = None if entry.details.shared else fleet
    return entry.held.filter(fleet=owner).first() or HeldMark(campaign_id=entry.campaign_id, entry=entry, fleet=owner)


def change_mark(event: Event, held: HeldMark, step: MarkStep) -> None:
    after = held.standing.after(step)
    held.value, held.voyages_left = after.value, after.voyages_left
    held.save()
    MarkChange.objects.create(campaign_id=held.campaign_id, held=held, event=event, **vars(step))


def undo_mark_changes(event: Event) -> None:
    """Add up again the marks that an event changed, without it."""
    voided = Void.objects.filter(campaign=event.campaign_id).values("event")
    for held in HeldMark.objects.filter(changes__event=event):
        now = replayed(change.step for change in held.changes.exclude(event=event).exclude(event__in=voided))
        HeldMark.objects.filter(pk=held.pk).update(**vars(now))


def _steps_by_mark(changes: QuerySet[MarkChange]) -> dict[int, list[MarkStep]]:
    steps = defaultdict(list)
    for change in changes.iterator():
        steps[change.held_id].append(change.step)
    return steps


def _marks_on_sheets(campaign_id: int) -> Iterator[SheetFact]:
    """Yield the public marks. A void lists its changes in public, so it leaves the secret ones out."""
    held = HeldMark.objects.filter(campaign=campaign_id).exclude(fleet=None).exclude(value=0)
    for mark in held.select_related("entry"):
        if not getattr(mark.entry.details, "secret", False):
            yield SheetFact(mark.fleet_id or 0, SheetPart.MARK, mark.entry_id, mark.entry.name, str(mark.value))


SHEET_FACTS.append(_marks_on_sheets)


def audit_marks(campaign: Campaign) -> Iterator[str]:
    steps = _steps_by_mark(MarkChange.objects.filter(campaign=campaign, event__void=None))
    for held in HeldMark.objects.filter(campaign=campaign).iterator():
        if held.standing != replayed(steps[held.pk]):
            yield f"mark {held.entry_id} of fleet {held.fleet_id} is not what its ledger gives"


AUDITS.append(audit_marks)


def mark_changes(viewer: Member, fleet: Fleet | None = None) -> QuerySet[MarkChange]:
    held = marks(viewer).filter(of_fleet(fleet) if fleet else Q())
    return MarkChange.objects.filter(held__in=held).select_related("held__entry", "event__void")


def _with_events(viewer: Member, changes: Sequence[MarkChange]) -> list[Extended]:
    """Give each change its event as `seen`, or None where the viewer may not see that."""
    seen = events(viewer).select_related("post").in_bulk({change.event_id for change in changes})
    return [Extended(each, seen=seen.get(each.event_id), is_void=hasattr(each.event, "void")) for each in changes]


class HeldMarkSerializer(Output):
    """A mark's value, or how far a project has come."""

    id = IntegerField()
    entry_id = IntegerField(help_text="In the atlas.")
    kind = TermField(EntryKind, source="entry.kind")
    name = CharField(source="entry.name")
    fleet_id = IntegerField(allow_null=True, help_text="Null if it is the campaign's.")
    value = IntegerField()
    voyages_left = IntegerField(help_text="0 if it does not lapse.")


class MarkChangeSerializer(Output):
    """One line of a mark's ledger."""

    id = IntegerField()
    entry_id = IntegerField(source="held.entry_id")
    fleet_id = IntegerField(source="held.fleet_id", allow_null=True)
    amount = IntegerField()
    lasts = IntegerField(help_text="If it is not 0, the mark now holds for this many voyages.")
    ends_voyage = BooleanField(help_text="It counts one voyage towards the mark's lapse.")
    void = BooleanField(source="is_void", help_text="It no longer counts.")
    event_id = IntegerField(source="seen.pk", allow_null=True, help_text="Null if you may not see it.")

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[MarkChange]) -> list[Extended]:
        return _with_events(viewer, rows)


class MarkFilterSerializer(Input):
    fleet_id = RowId(fleets, source="fleet", required=False, help_text="This fleet's, and the campaign's.")


@listing("campaigns/{campaign_id}/marks", HeldMarkSerializer, MarkFilterSerializer)
def list_marks(viewer: Member, campaign: Campaign, fleet: Fleet | None = None) -> QuerySet[HeldMark]:
    """The marks that are held now, and the gauges of projects"""
    return marks(viewer).filter(of_fleet(fleet) if fleet else Q()).exclude(value=0)


@listing("campaigns/{campaign_id}/mark-changes", MarkChangeSerializer, MarkFilterSerializer)
def list_mark_changes(viewer: Member, campaign: Campaign, **filters: Any) -> QuerySet[MarkChange]:
    """The ledger of marks"""
    return mark_changes(viewer, **filters)


def marks_ledger(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    listed = Paginator(mark_changes(viewer, fleet).order_by("-pk"), PAGE_SIZE).get_page(query_number(request, "page"))
    context = {"fleet": fleet, "marks": marks_of(viewer, fleet), "listed": listed}
    return render(request, "world/marks_ledger.html", context | {"changes": _with_events(viewer, list(listed))})
