"""The report of a voyage, written from its log."""

from dataclasses import dataclass, field
from typing import Any

from campaign.models import Event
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
    promised_dsp: int = 0
    promises: list[str] = field(default_factory=list)


def report_of(voyage: Voyage) -> Report:
    report = Report(voyage.ending)
    log = Event.objects.filter(post__thread=voyage.thread_id, data__fleet_id=voyage.fleet_id, audience=None, void=None)
    for event in log.order_by("number"):
        _tell(report, event.kind, event.data)
    return report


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
        case events.CASUALTIES.name:
            report.dead += data["dead"]
            report.lost += data["individuals"]
            report.disabled += [unit["name"] for unit in data["units"] if unit["disabled"]]
        case events.DAMAGE_RULED.name:
            report.dead += data["dead"]
        case market.SOLD.name:
            report.sold += data["items"]
            report.income += data["total"]
        case market.SHOPPED.name | market.LOT_BOUGHT.name | market.RECRUITED.name:
            report.bought += data.get("items", [])
            report.recruited += data.get("count", 0)
            report.spent += data["total"]
