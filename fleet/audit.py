"""Audits that replay the ledger and the log, and compare the result with the stored fleets, items and guests."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Count, Q, Sum

from campaign.audit import AUDITS
from campaign.models import Campaign, Event
from fleet import succession
from fleet.guests import ARRIVED, DIED, HANDED_OVER, LEFT, STAYED
from fleet.models import BALANCES, Account, Fleet, FleetEnding, Guest, GuestStay, Item, LedgerEntry, Whereabouts
from rules.voyage.flow import GameOver
from rules.voyage.moves import Phase
from rules.voyage.succession import LEADERLESS
from rules.voyage.terms import BASE_VALUES

_TURNING_POINTS = ["fleet.game_over", succession.DISBANDED.name, succession.SUCCEEDED.name]
_DSP_ACCOUNTS = [Account.DSP, *map(Account, BASE_VALUES)]


def audit_balances(campaign: Campaign) -> Iterator[str]:
    totals: Counter[tuple[int, Account]] = Counter()
    for entry in LedgerEntry.objects.filter(campaign=campaign, account__in=BALANCES).iterator():
        totals[entry.fleet_id, entry.account] += entry.amount
        if entry.balance != totals[entry.fleet_id, entry.account]:
            yield f"ledger entry {entry.pk} shows a balance that the entries before it do not give"
    for fleet in Fleet.objects.filter(campaign=campaign):
        for account in BALANCES:
            stored, total = getattr(fleet, account), totals[fleet.pk, account]
            if stored != total:
                yield f"fleet {fleet.pk} has {account} {stored}, but its ledger gives {total}"


def audit_items(campaign: Campaign) -> Iterator[str]:
    places: dict[int | None, tuple[int | None, Whereabouts | None]] = {}
    received: Counter[int | None] = Counter()
    condition: Counter[int | None] = Counter()
    for entry in LedgerEntry.objects.filter(campaign=campaign).exclude(account__in=BALANCES).iterator():
        holder, _whereabouts = places.get(entry.item_id, (None, None))
        arrives = entry.account is Account.ITEM and entry.amount > 0
        # A repair is refunded even when the unit has been sold since.
        is_refund = entry.account is Account.CONDITION and entry.reverses_id is not None
        if holder != (None if arrives else entry.fleet_id) and not is_refund:
            yield f"ledger entry {entry.pk} moves or changes item {entry.item_id} while it was elsewhere"
        if entry.account is Account.CONDITION:
            condition[entry.item_id] += entry.amount
        else:
            places[entry.item_id] = (entry.fleet_id if arrives else None, entry.whereabouts)
            received[entry.item_id] += arrives - 1 if entry.reverses_id else arrives
    for item in Item.objects.filter(campaign=campaign).iterator():
        stored = ((item.fleet_id, item.whereabouts), item.times_received, item.disabled)
        if stored != (places.get(item.pk), received[item.pk], condition[item.pk] < 0):
            yield f"item {item.pk} is not where, or as, its history leaves it"
    held = Item.objects.filter(campaign=campaign, fleet__isnull=False).order_by()
    for alike in held.values("fleet", "name", "number").annotate(copies=Count("pk")).filter(copies__gt=1):
        yield f"fleet {alike['fleet']} has several items of one name and the number {alike['number']}"


@dataclass
class _GuestState:
    """A guest's state, as the log gives it or as it is stored."""

    name: str
    master_id: int | None
    host_id: int | None = None
    death_id: int | None = None
    fate_is_open: bool = False


def audit_guests(campaign: Campaign) -> Iterator[str]:
    states: dict[int, _GuestState] = {}
    log = campaign.events.filter(kind__startswith="guest.") | campaign.events.filter(kind__in=_TURNING_POINTS)
    for event in log.annotate(is_void=Q(void__isnull=False)).order_by("number").iterator():
        if "guest_id" in event.data:
            state = states.setdefault(event.data["guest_id"], _GuestState(event.data["guest"], event.actor_id))
            if not event.is_void:
                _apply_guest_event(state, event)
            continue
        for state in states.values():
            if state.host_id == event.data["fleet_id"] and state.death_id is None and not event.is_void:
                _apply_fleet_event(state, event)
    open_stays = dict(GuestStay.objects.filter(campaign=campaign, left=None).values_list("guest", "pk"))
    for guest in Guest.objects.filter(campaign=campaign).select_related("stay"):
        host_id = guest.stay.fleet_id if guest.stay else None
        stored = _GuestState(guest.name, guest.master_id, host_id, guest.death_id, guest.fate_is_open)
        if stored != states.get(guest.pk) or guest.stay_id != open_stays.get(guest.pk):
            yield f"guest {guest.pk} is not where, or as, its history leaves it"


def audit_leaders(campaign: Campaign) -> Iterator[str]:
    endings = dict(FleetEnding.objects.filter(campaign=campaign).values_list("fleet", "event"))
    log = campaign.events.filter(kind__in=_TURNING_POINTS, void=None).order_by("number")
    for fleet in Fleet.objects.filter(campaign=campaign):
        deaths: list[int | None] = [None]
        ending = None
        for event in log.filter(data__fleet_id=fleet.pk):
            how = event.data.get("how")
            if event.kind == succession.SUCCEEDED.name:
                deaths.append(None)
                if not _halves_dsp(fleet, event):
                    yield f"the succession of event {event.number} did not halve the DSP of fleet {fleet.pk}"
            elif how != GameOver.LEADER_DIED:
                ending = event.pk
            if how in (GameOver.LEADER_DIED, GameOver.FLAGSHIP_SUNK):
                deaths[-1] = event.pk
        leaders = list(fleet.leaders.all())
        if [leader.death_id for leader in leaders] != deaths or fleet.leader_id != leaders[-1].pk:
            yield f"fleet {fleet.pk} has a line of leaders that its history does not give"
        stored = (fleet.phase is Phase.ENDED, fleet.phase in LEADERLESS)
        if endings.get(fleet.pk) != ending or stored != (bool(ending), bool(deaths[-1] and not ending)):
            yield f"fleet {fleet.pk} is in play, leaderless or ended where its history says otherwise"


def _apply_guest_event(state: _GuestState, event: Event) -> None:
    state.name = event.data["guest"]
    if event.kind == ARRIVED.name:
        state.host_id = event.data["fleet_id"]
    elif event.kind == LEFT.name:
        state.host_id, state.fate_is_open = None, False
    elif event.kind == STAYED.name:
        state.fate_is_open = False
    elif event.kind == DIED.name:
        state.death_id, state.fate_is_open = event.pk, False
    elif event.kind == HANDED_OVER.name:
        state.master_id = event.data["master_id"]


def _apply_fleet_event(state: _GuestState, event: Event) -> None:
    how = event.data.get("how")
    if event.kind == succession.SUCCEEDED.name:
        state.fate_is_open = True
    elif how == GameOver.FLAGSHIP_SUNK:
        state.death_id, state.fate_is_open = event.pk, False
    elif how != GameOver.LEADER_DIED:
        state.host_id, state.fate_is_open = None, False


def _halves_dsp(fleet: Fleet, event: Event) -> bool:
    """Whether a succession left the fleet with half of its DSP, counting those spent on base values."""
    entries = fleet.ledger.filter(account__in=_DSP_ACCOUNTS)
    before, after = (
        entries.filter(event__number__lte=number).aggregate(total=Sum("amount", default=0))["total"]
        for number in (event.number - 1, event.number)
    )
    return bool(after == before // 2)


AUDITS.extend([audit_balances, audit_items, audit_guests, audit_leaders])
