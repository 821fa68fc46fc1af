"""Putting mistakes right: a Master adjusts or voids, and a player flags."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaign.kinds import EventKind
from campaign.models import Campaign, Cup, Event, Job, Member, Void
from campaign.private_copy import private_copy
from campaign.services import dice
from campaign.services.waiting import Owed, set_waiting
from campaign.writing import Turn, locked, write
from fleet.events import corrections as events
from fleet.models import BALANCES, Account, Fleet, Item, Origin
from fleet.selectors.formations import formation_in_play, people_at_sea
from fleet.selectors.rulings import (
    first_twin,
    flag_topic,
    fleets_in,
    is_flagged,
    is_ruling,
    may_void,
    parties_to,
    rulings,
)
from fleet.selectors.sheet_changes import SheetChange, changes_between, read_sheets
from fleet.selectors.stops import recorded_stops
from fleet.services import ledger
from fleet.services.catalog import require_sound
from fleet.services.moves import log, require
from fleet.voiding import Stop, Voiding
from forum.services.posts import publish
from rules import Refusal
from rules.limits import LARGEST_NUMBER
from rules.typed import checked_amount, chosen, required_reason
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Move, Phase

SUMMARY_CHARACTERS = 80


@dataclass(frozen=True)
class VoidPreview:
    # Oldest first. Empty when the ruling itself cannot be undone.
    undone: list[Event]
    sheets: list[SheetChange]
    stops: list[Stop]

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(
            repr(([each.number for each in self.undone], self.sheets, self.stops)).encode()
        ).hexdigest()


@write
def adjust(
    turn: Turn,
    fleet: Fleet,
    reason: str,
    *,
    changes: Mapping[Account, int] | None = None,
    give: Sequence[ItemSpec] = (),
    take: Sequence[Item] = (),
    mend: Sequence[Item] = (),
    compensates: tuple[Event, int] | None = None,
) -> Event:
    """`compensates` is the stop of a void that this makes good: the event that lists it, and its number there."""
    require(turn, fleet, Move.ADJUST)
    tie = _tie_to_stop(fleet, *compensates) if compensates else {}
    changes = {account: checked_amount(by, least=-LARGEST_NUMBER) for account, by in (changes or {}).items() if by}
    take, mend = list(dict.fromkeys(take)), [item for item in dict.fromkeys(mend) if item not in take]
    chosen([*changes, *give, *take, *mend])
    require_sound(give)
    if not changes.keys() <= set(BALANCES):
        raise Refusal("bad_amount", _("That is not a number on the sheet."))
    _require_ashore(fleet, [*take, *mend], -changes.get(Account.PEOPLE, 0))
    names: dict[str, Any] = {
        "given": [spec.name for spec in give],
        "taken": [item.label for item in take],
        "mended": [item.label for item in mend],
    }
    event = log(turn, fleet, events.ADJUSTED, body=required_reason(reason), changes=changes, **names, **tie)
    for account, amount in changes.items():
        ledger.change(event, fleet, account, amount)
    for spec in give:
        ledger.make_item(event, fleet, spec, Origin.ISSUED)
    for item in mend:
        ledger.set_disabled(event, fleet, item, False)
    for item in take:
        ledger.release(event, fleet, item)
    return event


@write
def restate_item(turn: Turn, item: Item, spec: ItemSpec, reason: str) -> Event:
    """Give an item other figures. A corrected copy takes its place, so that past voyages keep the ones they had."""
    fleet = item.fleet
    if fleet is None:
        raise Refusal("not_owned", _("No fleet has %(item)s."), item=item.name)
    require(turn, fleet, Move.ADJUST)
    if fleet.phase is not Phase.PORT or spec.kind is not item.kind:
        raise Refusal("cannot_restate", _("An item is corrected while its fleet is in port, and keeps its kind."))
    require_sound([spec])
    event = log(turn, fleet, events.RESTATED, body=required_reason(reason), item_id=item.pk, item=item.label)
    ledger.release(event, fleet, item)
    origin = item.origin if item.is_first_hand else Origin.ISSUED
    copy = ledger.make_item(
        event, fleet, spec, origin, found_row=item.found_row, found_place=item.found_place, number=item.number
    )
    if item.pk == fleet.flagship_id:
        fleet.flagship = copy
        fleet.save(update_fields=["flagship"])
    return event


def _tie_to_stop(fleet: Fleet, stopped: Event, number: int) -> dict[str, Any]:
    """What makes an adjustment's event the compensation for a stop, which must still be open."""
    recorded = next((each for each in recorded_stops(stopped) if each.number == number), None)
    if recorded is None or recorded.stop.fleet_id != fleet.pk:
        raise Refusal("no_such_stop", _("That void has no such stop for this fleet."))
    if recorded.compensation:
        raise Refusal("already_compensated", _("That has been compensated already."))
    if recorded.has_lapsed:
        raise Refusal("stop_lapsed", _("The fleet no longer has it, so there is nothing to compensate."))
    return {"cause": stopped, "stop": number, "item_id": recorded.stop.item_id}


def _require_ashore(fleet: Fleet, items: Sequence[Item], people: int) -> None:
    formation = formation_in_play(fleet)
    for item in items:
        ledger.require_held(fleet, item)
        if item.pk == fleet.flagship_id or (formation and formation.slots.filter(item=item).exists()):
            message = _("%(item)s is the flagship or is at sea, where only damage, or voiding it, changes things.")
            raise Refusal("at_sea", message, item=item.label)
    if formation and fleet.people - people < people_at_sea(fleet):
        raise Refusal("at_sea", _("%(count)s people are at sea, and cannot be taken away."), count=people_at_sea(fleet))


def preview_void(viewer: Member, ruling: Event) -> VoidPreview:
    """Void it on a private copy, so that the preview is exactly what a void would do and holds up no one.

    Pending dice are rolled first and for good, so that no Master sees a face that is not in the log.
    """
    ruling = _require_master(Turn(viewer.campaign, viewer), ruling)
    if Job.objects.filter(rolls__seed__cup__in=_cups_of(ruling), done_at=None).exists():
        with locked(viewer.campaign_id) as turn:
            _settle_dice(turn, ruling)
    with private_copy(viewer.campaign_id, only=_history_needed(ruling)):
        _event, preview = _void(Turn(Campaign.objects.get(pk=viewer.campaign_id), viewer), ruling)
    return preview


def _history_needed(ruling: Event) -> dict[str, str]:
    """Of the log before a ruling, its void reads only its own thread, and the lives of guests and leaders."""
    in_thread = f"thread_id = {ruling.post.thread_id:d}"
    return {
        "forum_post": f"event_id >= {ruling.pk:d} OR {in_thread}",
        "campaign_event": (
            f"id >= {ruling.pk:d} OR id IN (SELECT event_id FROM forum_post WHERE {in_thread}) "
            "OR kind LIKE 'guest.%' OR kind LIKE 'fleet.%' OR kind LIKE 'succession.%'"
        ),
    }


@write
def void_ruling(turn: Turn, ruling: Event, reason: str, *, seen: str | None = None) -> Event:
    """`seen` is the `fingerprint` of the preview that the Master read."""
    _settle_dice(turn, ruling)
    event, done = _void(turn, ruling, required_reason(reason))
    if not done.undone:
        raise Refusal("cannot_void", "%(why)s", why=" ".join(stop.sentence for stop in done.stops))
    if seen not in (None, done.fingerprint):
        raise Refusal("moved_on", _("More has happened since this preview was drawn. Read it again."))
    # The event had to come first, for the reversing entries to point to. No one has seen it yet.
    event.data["sheets"] = [asdict(sheet) for sheet in done.sheets]
    event.data["fleet_ids"] = sorted({*event.data["fleet_ids"], *(sheet.fleet_id for sheet in done.sheets)})
    event.save(update_fields=["data"])
    if done.stops:
        stopped = turn.record(events.VOID_STOPPED, cause=event, stops=[asdict(stop) for stop in done.stops])
        publish(turn, event.post.thread, stopped, author=None)
    for undone in done.undone:
        if is_ruling(undone):
            set_waiting(turn, flag_topic(undone), [])
    return event


def _cups_of(ruling: Event) -> list[Cup]:
    return [thread.cup for thread in [ruling.post.thread, *(fleet.thread for fleet in fleets_in(ruling))]]


def _settle_dice(turn: Turn, ruling: Event) -> None:
    """No void may outrun a die."""
    for cup in _cups_of(ruling):
        dice.settle_rolls(turn, cup)


def _void(turn: Turn, ruling: Event, reason: str = "") -> tuple[Event, VoidPreview]:
    ruling = _require_master(turn, ruling)
    before = read_sheets(turn.campaign.pk)
    voiding = Voiding(turn, ruling, _tell(turn, ruling, events.VOIDED, reason))
    voiding.run()
    undone = sorted(voiding.undone.values(), key=lambda event: event.number)
    return voiding.event, VoidPreview(undone, changes_between(before, read_sheets(turn.campaign.pk)), voiding.stops)


@write
def flag_ruling(turn: Turn, ruling: Event, reason: str) -> Event:
    _require_standing(turn, ruling)
    own = [fleet for fleet in fleets_in(ruling) if fleet.player_id == turn.actor.pk]
    require(turn, (own or fleets_in(ruling))[0], Move.FLAG)
    if is_flagged(ruling):
        raise Refusal("already_flagged", _("That ruling is flagged already, and waits for a Master."))
    event = _tell(turn, ruling, events.FLAGGED, required_reason(reason))
    owed = [Owed(events.FLAG, first_twin(ruling).pk, None, Truncator(event.post.body).chars(SUMMARY_CHARACTERS))]
    set_waiting(turn, flag_topic(ruling), owed, title=own[0].name, parties=parties_to(ruling), fleet_ids=[own[0].pk])
    return event


@write
def uphold_ruling(turn: Turn, ruling: Event, reason: str) -> Event:
    _require_master(turn, ruling)
    if not is_flagged(ruling):
        raise Refusal("moved_on", _("That ruling is not flagged."))
    set_waiting(turn, flag_topic(ruling), [])
    return _tell(turn, ruling, events.UPHELD, required_reason(reason))


def _require_standing(turn: Turn, ruling: Event) -> None:
    if not rulings(turn.actor).filter(pk=ruling.pk).exists():
        raise Refusal("not_a_ruling", _("That is not a Master's ruling."))
    if Void.objects.filter(event=ruling).exists():
        raise Refusal("already_void", _("That ruling is void already."))


def _require_master(turn: Turn, ruling: Event) -> Event:
    _require_standing(turn, ruling)
    if not may_void(turn.actor, ruling):
        raise Refusal("not_your_move", _("That is for a Master who has no fleet in the matter."))
    turn.as_master = True
    return first_twin(ruling)


def _tell(turn: Turn, ruling: Event, kind: EventKind, reason: str) -> Event:
    ruling = first_twin(ruling)
    about = {key: ruling.data[key] for key in ("fleet_id", "fleet")}
    about["fleet_ids"] = [fleet.pk for fleet in fleets_in(ruling)]
    event = turn.record(kind, ruling_id=ruling.pk, post=ruling.post.number, **about)
    publish(turn, ruling.post.thread, event, reason, author=turn.actor, as_master=turn.as_master)
    return event
