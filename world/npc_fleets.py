"""An NPC fleet's losses, which last from one meeting to the next unless it is a template."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaign.audit import AUDITS
from campaign.kinds import EventData, EventKind, Reversal
from campaign.models import Campaign, Event
from fleet.voids import Voiding, live_since
from rules.i18n import listed
from rules.world.battles import Condition, Foe, UnitState, unit_label
from rules.world.npc_fleets import NpcFleet
from world.models import AtlasEntry, MetFleet


def _describe_change(data: EventData) -> str:
    sentence = {
        Condition.WHOLE: _("Scouting has made out %(units)s."),
        Condition.DAMAGED: _("%(units)s is damaged, and has half its power left."),
        Condition.SUNK: _("%(units)s is sunk."),
        Condition.CAPTURED: _("%(units)s is captured. It waits in the hold until the voyage closes."),
    }[Condition(data["condition"])]
    return sentence % {"units": listed(unit_label(unit["letter"], unit["name"]) for unit in data["units"])}


def _battles_it_ended(_voiding: Voiding, event: Event) -> Iterable[Event]:
    """Return the ends of battles that rested on this loss. A foe that was told to flee stays fled."""
    is_loss = not UnitState(Condition(event.data["condition"])).works
    return live_since(event, "battle.ended", foe_id=event.data["foe_id"], by_order=False) if is_loss else ()


def _undo_change(_voiding: Voiding, event: Event) -> None:
    met = MetFleet.objects.get(pk=event.data["foe_id"])
    others = _changes_in(event.campaign_id).filter(data__foe_id=met.pk).exclude(pk=event.pk)
    _store(met, _replayed(met.foe.fleet, others))


# Its `units` hold what the fleet knew of them afterwards, and no more.
FOE_CHANGED = EventKind(
    "battle.foe_changed",
    _describe_change,
    "cards/foe_changed.html",
    # A unit goes back to the foe only if the fleet that captured it can give it up.
    undo=Reversal(_undo_change, _battles_it_ended, is_exchange=True),
)


def _changes_in(campaign_id: int) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign_id, kind=FOE_CHANGED.name, void=None)


def _states_in(data: EventData) -> Mapping[str, UnitState]:
    return {unit["letter"]: UnitState(Condition(data["condition"]), data["scouted"]) for unit in data["units"]}


def _replayed(fleet: NpcFleet, changes: Iterable[Event]) -> Foe:
    foe = Foe(fleet)
    for change in changes:
        foe = foe.after(_states_in(change.data))
    return foe


def _store(met: MetFleet, foe: Foe) -> None:
    met.stored_foe = asdict(foe)
    met.save()


def change_foe(met: MetFleet, event: Event) -> None:
    """Apply a `FOE_CHANGED` event to the foe."""
    _store(met, met.foe.after(_states_in(event.data)))


# Each returns whether a fleet on an expedition is in battle with this foe.
IS_FOUGHT_ON_AN_EXPEDITION: list[Callable[[MetFleet], bool]] = []


def _with_numbers_of(met: MetFleet, fleet: NpcFleet) -> MetFleet:
    """Give a foe the values and the temper of one version of its entry, unless an expedition is fighting it."""
    if met.foe.fleet != fleet and not any(is_fought(met) for is_fought in IS_FOUGHT_ON_AN_EXPEDITION):
        met.stored_foe = asdict(replace(met.foe, fleet=fleet))
    return met


def as_it_stands(entry: AtlasEntry, version: NpcFleet | None = None) -> MetFleet:
    """Return the fleet that the next to meet this entry would meet, for the caller to save.

    An expedition gives the `version` of the entry that it began with. Versions with the same units share their losses.
    """
    fleet: NpcFleet = version or entry.details
    is_outdated = fleet.units != entry.details.units or entry.details.is_template
    meetings = entry.meetings.order_by("-pk") if is_outdated else entry.meetings.filter(is_current=True)
    for met in () if fleet.is_template else meetings:
        if met.foe.fleet.units == fleet.units and not met.foe.fleet.is_template:
            return _with_numbers_of(met, fleet)
    fresh = MetFleet(campaign_id=entry.campaign_id, entry=entry, stored_foe=asdict(Foe(fleet)))
    fresh.is_current = not (fleet.is_template or is_outdated)
    return fresh


def follow_edit(entry: AtlasEntry, *, make_good: bool) -> None:
    """Carry a Master's edit over to the fleet that has been met. With other units, it starts afresh."""
    fleet: NpcFleet = entry.details
    for met in entry.meetings.filter(is_current=True):
        met.is_current = not (make_good or fleet.is_template) and met.foe.fleet.units == fleet.units
        (_with_numbers_of(met, fleet) if met.is_current else met).save()


def audit_npc_fleets(campaign: Campaign) -> Iterator[str]:
    changes = defaultdict(list)
    for event in _changes_in(campaign.pk).iterator():
        changes[event.data["foe_id"]].append(event)
    for met in MetFleet.objects.filter(campaign=campaign).iterator():
        if met.foe != _replayed(met.foe.fleet, changes[met.pk]):
            yield f"NPC fleet {met.entry_id} has losses that its battles do not give"


AUDITS.append(audit_npc_fleets)
