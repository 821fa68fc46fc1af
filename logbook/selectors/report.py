"""The report of a voyage, written from its log."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Exists, OuterRef

from campaign.models import Event
from fleet.models import Account, LedgerEntry
from logbook import events
from logbook.models import Voyage
from market import events as market
from rules.voyage.flow import Ending


@dataclass
class Report:
    ending: Ending | None
    checks: list[dict[str, Any]] = field(default_factory=list)
    loot: list[str] = field(default_factory=list)
    assets_found: int = 0
    dead: int = 0
    lost: list[str] = field(default_factory=list)
    disabled: list[str] = field(default_factory=list)
    sold: list[str] = field(default_factory=list)
    income: int = 0
    bought: list[str] = field(default_factory=list)
    recruited: int = 0
    spent: int = 0
    trades: list[dict[str, Any]] = field(default_factory=list)
    promised_dsp: int = 0
    promises: list[str] = field(default_factory=list)


def report_of(voyage: Voyage) -> Report:
    report = Report(voyage.ending)
    log = Event.objects.filter(post__thread=voyage.thread_id, data__fleet_id=voyage.fleet_id, audience=None, void=None)
    for event in log.order_by("number"):
        _tell(report, event.kind, event.data)
    if voyage.formation:
        report.disabled = [
            slot.item.label for slot in voyage.formation.slots.filter(disabled=True).select_related("item")
        ]
    dealings = log.filter(kind__in=[market.SOLD.name, market.LOT_BOUGHT.name])
    moves = LedgerEntry.objects.filter(event__in=dealings, account=Account.ITEM)
    # Its own reversal, or that of its price where another fleet keeps the item.
    taken_back = LedgerEntry.objects.filter(item=OuterRef("item"), reverses__event=OuterRef("event"))
    for entry in moves.filter(Exists(taken_back)):
        _strike_out(report, entry)
    return report


def _strike_out(report: Report, entry: LedgerEntry) -> None:
    """A void can take one item out of a sale that otherwise stands."""
    assert entry.item is not None
    assert entry.price is not None
    if entry.amount < 0:
        # Its number may have changed since, so the sale's own words are used: they are in the order of its entries.
        row = entry.event.ledger.filter(account=Account.ITEM, pk__lt=entry.pk).count()
        report.sold.remove(entry.event.data["items"][row])
        report.income -= entry.price
    else:
        report.bought.remove(entry.item.name)
        report.spent -= entry.price


def _tell(report: Report, kind: str, data: dict[str, Any]) -> None:
    match kind:
        case events.CHECKED.name:
            report.checks.append({key: data[key] for key in ("formula", "target", "success")})
        case events.LOOTED.name:
            report.loot += data["loot"]
            report.assets_found += data["assets"]
        case events.PROMISED.name:
            report.promised_dsp += data["dsp"]
            report.promises += [data["promise"]] * bool(data["promise"])
        case events.CASUALTIES.name | events.CREW_OVERRULED.name:
            report.dead += data["dead"]
            report.lost += data["individuals"]
        case events.DAMAGE_RULED.name:
            report.dead += data["dead"]
        case market.SOLD.name:
            report.sold += data["items"]
            report.income += data["total"]
        case market.SHOPPED.name | market.LOT_BOUGHT.name | market.RECRUITED.name:
            report.bought += data.get("items", [])
            report.recruited += data.get("count", 0)
            report.spent += data["total"]
        case market.DONE.name:
            report.trades.append({key: data[key] for key in ("other", "give", "give_assets", "ask", "ask_assets")})
