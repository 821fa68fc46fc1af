"""Which fleet holds which place."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.audit import AUDITS
from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Campaign, Event
from fleet.sheet_changes import SHEET_FACTS, SheetFact, SheetPart
from fleet.voids import Voiding, fleet_of, live_since, moved_on
from world.models import AtlasEntry


def _describe_change(data: EventData) -> str:
    if not data["is_taken"]:
        return _("%(fleet)s no longer holds %(place_name)s.") % data
    if data["taken_from"]:
        return _("%(fleet)s has taken %(place_name)s from %(former)s.") % {**data, "former": data["taken_from"]}
    return _("%(fleet)s has raised its flag over %(place_name)s.") % data


def _undo_change(_voiding: Voiding, event: Event) -> None:
    if live_since(event, HOLDER_CHANGED, entry_id=event.data["entry_id"]).exists():
        raise moved_on(fleet_of(event))
    AtlasEntry.objects.filter(pk=event.data["entry_id"]).update(holder=next(iter(event.data["fleet_ids"]), None))


# Its `fleet_ids` hold the former holder, if there was one, who is thus told.
HOLDER_CHANGED = EventKind(
    "atlas.holder_changed", _describe_change, undo=Reversal(_undo_change), is_news=True, is_story=True
)


def _holdings_on_sheets(campaign_id: int) -> Iterator[SheetFact]:
    held = AtlasEntry.objects.filter(campaign=campaign_id).exclude(holder=None)
    for fleet_id, pk, name in held.values_list("holder", "pk", "name"):
        yield SheetFact(fleet_id or 0, SheetPart.HOLDING, pk, name, "⚑")


SHEET_FACTS.append(_holdings_on_sheets)


def audit_holdings(campaign: Campaign) -> Iterator[str]:
    log = campaign.events.filter(kind=HOLDER_CHANGED.name, void=None).order_by("number").values_list("data", flat=True)
    holders = {data["entry_id"]: data["fleet_id"] if data["is_taken"] else None for data in log}
    for pk, holder_id in AtlasEntry.objects.filter(campaign=campaign).values_list("pk", "holder"):
        if holder_id != holders.get(pk):
            yield f"place {pk} is not held by the fleet that took it last"


AUDITS.append(audit_holdings)
