"""The end of a voyage: its report, which is written from the log, the Master's result, and repairs."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from typing import Annotated, Any

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from campaign.kinds import Drawn, EventData, EventKind, Reversal
from campaign.models import Event, Member, Waiting
from campaign.writing import Turn
from fleet import ledger
from fleet.catalog import require_valid_loot
from fleet.formations import loads_of
from fleet.models import Account, Item, LedgerEntry
from fleet.moves import items
from fleet.shapes import FormulaSerializer, Loot
from fleet.voids import Stop, Voiding
from logbook.casualties import CASUALTIES
from logbook.damage import DAMAGE_RULED
from logbook.effects import Occasion, apply_effects, checked_for
from logbook.effects.items import DEALT, PAID, TAKEN
from logbook.effects.means import LOOTED, MEANS_CHANGED, PROMISED, add_loot
from logbook.expedition_steps import end_reached
from logbook.models import Voyage
from logbook.moves import VoyageForm, voyage_move
from logbook.offers import CHECKED
from logbook.overruling import CREW_OVERRULED
from logbook.progress import RESULT, homecoming_since, reopen_voyage
from logbook.state import has_wrecks, log_voyage, voyage_to_restore
from market.market import LOT_BOUGHT, SOLD
from market.shop import RECRUITED, SHOPPED
from market.trades import DONE
from market.visits import end_visit, repair_or_scrap, repair_quotes
from rules import Refusal
from rules.i18n import gains, with_load
from rules.stored import restore
from rules.typed import checked_amount
from rules.voyage import flow
from rules.voyage.checks import Formula
from rules.voyage.flow import Ending
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Move, Phase
from rules.voyage.prices import repair_problems, require_assets
from rules.world.battles import Condition
from rules.world.expeditions import End
from web.api.fields import Extended, Output, TermField
from web.api.operations import read
from web.asks import ApiOnly, ManyRows, Number, Words
from web.forms import Question
from world.effects import EffectList, EffectsField, as_award, catalog_of
from world.npc_fleets import FOE_CHANGED

REPORTED = EventKind(
    "voyage.reported",
    gettext_noop("%(fleet)s sent its report."),
    "cards/report.html",
    undo=Reversal(),
    drawn=Drawn.QUIET,
    is_story=True,
)


def _describe_result(data: EventData) -> str:
    return _("The result: %(gains)s.") % {"gains": gains(data) or _("nothing")}


def _events_after_result(voiding: Voiding, event: Event) -> Iterable[Event]:
    """Return the events to undo with a result. If the voyage cannot reopen, only the result's gains are undone."""
    try:
        return homecoming_since(voiding, event)
    except Stop as stop:
        voiding.note(stop)
        return ()


def _undo_result(voiding: Voiding, event: Event) -> None:
    if voyage_to_restore(voiding, event).closed_id is None:
        reopen_voyage(voiding, event, Phase.RESULT)


RESULT_GIVEN = EventKind(
    "voyage.result_given",
    _describe_result,
    undo=Reversal(_undo_result, _events_after_result, is_ruling=True),
    is_story=True,
)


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
    # What costs and losses took.
    assets_lost: int = 0
    items_lost: list[str] = field(default_factory=list)
    foes_sunk: int = 0


def report_of(voyage: Voyage) -> Report:
    """Write the voyage's report from its public events that are not void."""
    report = Report(voyage.ending)
    log = Event.objects.filter(post__thread=voyage.thread_id, data__fleet_id=voyage.fleet_id, audience=None, void=None)
    for event in log.order_by("number"):
        _add_to_report(report, event.kind, event.data)
    if voyage.formation:
        report.disabled = [
            slot.item.label for slot in voyage.formation.slots.filter(disabled=True).select_related("item")
        ]
    dealings = log.filter(kind__in=[SOLD.name, LOT_BOUGHT.name])
    moves = LedgerEntry.objects.filter(event__in=dealings, account=Account.ITEM)
    # A void reverses the item's own entry, or only its price if another fleet keeps the item.
    taken_back = LedgerEntry.objects.filter(item=OuterRef("item"), reverses__event=OuterRef("event"))
    for entry in moves.filter(Exists(taken_back)):
        _remove_from_report(report, entry)
    return report


def _remove_from_report(report: Report, entry: LedgerEntry) -> None:
    """Take out one item whose sale or purchase was voided, while the rest of that deal stands."""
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


def _add_to_report(report: Report, kind: str, data: dict[str, Any]) -> None:
    match kind:
        case CHECKED.name:
            report.checks.append({key: data[key] for key in ("formula", "target", "success")})
        case LOOTED.name:
            report.loot += data["loot"]
            report.assets_found += data["assets"]
        case PROMISED.name:
            report.promised_dsp += data["dsp"]
            report.promises += [data["promise"]] * bool(data["promise"])
        case CASUALTIES.name | CREW_OVERRULED.name:
            report.dead += data["dead"]
            report.lost += data["individuals"]
        case DAMAGE_RULED.name:
            report.dead += data["dead"]
        case SOLD.name:
            report.sold += data["items"]
            report.income += data["total"]
        case SHOPPED.name | LOT_BOUGHT.name | RECRUITED.name:
            report.bought += data.get("items", [])
            report.recruited += data.get("count", 0)
            report.spent += data["total"]
        case FOE_CHANGED.name:
            report.loot += data["loot"]
            report.foes_sunk += data["condition"] == Condition.SUNK
        case MEANS_CHANGED.name if data["account"] == Account.ASSETS:
            report.assets_lost -= data["amount"]
        case TAKEN.name:
            report.items_lost.append(data["item"])
        case PAID.name:
            report.assets_lost += data["cost"]["assets"]
            report.items_lost += [each["name"] for each in data["cost"]["items"]]
        case DEALT.name:
            given = {"give": [each["name"] for each in data["cost"]["items"]], "give_assets": data["cost"]["assets"]}
            report.trades.append({"other": data["other"], **given, "ask": data["loot"], "ask_assets": data["assets"]})
        case DONE.name:
            report.trades.append({key: data[key] for key in ("other", "give", "give_assets", "ask", "ask_assets")})


@voyage_move(Move.REPORT, "voyages/{voyage_id}/report", body="Words", example={"text": "All hands are well."})
def send_report(
    turn: Turn,
    voyage: Voyage,
    text: Annotated[str, Words(gettext_lazy("Remarks (optional)"), page_name="remarks")] = "",
) -> Event:
    """Send the report, which closes the market

    The voyage then waits for its result, unless the fleet was forced to retreat. An expedition pays it at once.
    """
    end_visit(voyage.fleet)
    voyage.phase = flow.after_report(voyage.ending, has_wrecks=has_wrecks(voyage))
    event = log_voyage(turn, voyage, REPORTED, body=text, report=asdict(report_of(voyage)))
    # A Master who concludes an expedition gives its result, as for any voyage.
    if voyage.narrator and voyage.phase is Phase.RESULT and voyage.ending is not Ending.CONCLUDED:
        pay_promised_result(turn, voyage, voyage.narrator)
    return event


def promised_result(voyage: Voyage, report: Report) -> End:
    """Return the DSP that was promised on the way, with the amounts of the expedition's ending if one was reached."""
    end = end_reached(voyage) or End()
    return replace(end, dsp=end.dsp + report.promised_dsp)


def pay_promised_result(turn: Turn, voyage: Voyage, master: Member | None) -> Event:
    """Pay a result that no Master is there to give."""
    amounts = asdict(promised_result(voyage, report_of(voyage)))
    told: dict[str, Any] = {"speaker": master, "by_the_rules": master is None}
    event = log_voyage(turn, voyage, RESULT_GIVEN, **told, **amounts, loot=[])
    for account, amount in amounts.items():
        ledger.change(event, voyage.fleet, Account(account), amount)
    voyage.phase = flow.after_result(has_wrecks=has_wrecks(voyage))
    return event


def closable_from(voyage: Voyage) -> datetime | None:
    """Return when the player of a voyage that waits for its result may stop waiting, or None if never."""
    days = voyage.campaign.house_rules.report_wait_days
    since = Waiting.objects.filter(topic=voyage.topic, kind=RESULT.name).values_list("since", flat=True).first()
    return since + timedelta(days) if days and since else None


def _ask_before_closing(voyage: Voyage) -> Question:
    warning = _("The voyage goes on without the Master's result. The Master can add to it later.")
    due = asdict(promised_result(voyage, report_of(voyage)))
    lines = [(Account(account).short, amount) for account, amount in due.items() if amount or account == Account.DSP]
    return Question(_("Stop waiting for the result?"), Move.CLOSE_REPORT.label, lines, warning=warning)


@voyage_move(Move.CLOSE_REPORT, "voyages/{voyage_id}/close-report", ask_first=_ask_before_closing)
def close_report(turn: Turn, voyage: Voyage) -> Event:
    """Stop waiting for the result, and take the DSP that was promised

    Once the report has waited for as many days as the house rules say.
    """
    earliest = closable_from(voyage)
    if earliest is None or timezone.now() < earliest:
        raise Refusal("too_soon", _("The report has not yet waited as long as the house rules ask."))
    return pay_promised_result(turn, voyage, None)


@voyage_move(Move.GIVE_RESULT, "voyages/{voyage_id}/result", body="Result", example={"dsp": 2, "text": "Well sailed."})
def give_result(
    turn: Turn,
    voyage: Voyage,
    text: Annotated[str, Words(gettext_lazy("A word to the player"))] = "",
    *,
    dsp: Annotated[int, Number(gettext_lazy("DSP"), doc="All of it: what was promised is not added.")],
    assets: Annotated[int, Number(gettext_lazy("Assets (資産)"))] = 0,
    people: Annotated[int, Number(gettext_lazy("People (人員)"))] = 0,
    loot: Annotated[Sequence[ItemSpec], ApiOnly(make=Loot)] = (),
    effects: EffectList = (),
) -> Event:
    """Give the result

    The voyage closes, unless there are units to repair.
    """
    require_valid_loot(loot)
    at = Occasion(turn, voyage.fleet, turn.actor, voyage)
    effects = checked_for(at, effects)
    event = log_voyage(
        turn,
        voyage,
        RESULT_GIVEN,
        body=text,
        dsp=dsp,
        assets=assets,
        people=people,
        loot=[spec.name for spec in loot],
    )
    for account, amount in ((Account.DSP, dsp), (Account.ASSETS, assets), (Account.PEOPLE, people)):
        ledger.change(event, voyage.fleet, account, checked_amount(amount))
    add_loot(event, voyage.fleet, voyage, loot)
    apply_effects(replace(at, cause=event), effects)
    voyage.phase = flow.after_result(has_wrecks=has_wrecks(voyage))
    return event


def _ask_before_repairing(voyage: Voyage, units: Sequence[Item]) -> Question:
    fleet, wrecks = voyage.fleet, repair_quotes(voyage.fleet)
    if problems := repair_problems({item.pk for item in units}, {wreck.item.pk for wreck in wrecks}):
        raise problems[0]
    bill, loads = sum(wreck.price for wreck in wrecks if wreck.item in units), loads_of(fleet)
    require_assets(bill, fleet.assets)
    lines: list[tuple[str, str | int]] = [
        (
            with_load(wreck.item.label, loads.get(wreck.item.pk, ())),
            wreck.price if wreck.item in units else _("To be scrapped"),
        )
        for wreck in wrecks
    ]
    warning = _("The voyage then closes, and the fleet's assets are %(assets)s.") % {"assets": fleet.assets - bill}
    if len(units) < len(wrecks):
        warning = _("A scrapped unit is gone for good, and what it carried stays with the fleet. %(then)s") % {
            "then": warning
        }
    return Question(_("Settle the disabled units like this?"), Move.REPAIR.label, lines, (_("Total"), bill), warning)


@voyage_move(
    Move.REPAIR,
    "voyages/{voyage_id}/repair",
    body="Repair",
    example={"item_ids": [12]},
    ask_first=_ask_before_repairing,
)
def repair_units(
    turn: Turn,
    voyage: Voyage,
    units: Annotated[
        Sequence[Item], ManyRows(of=items, api_name="item_ids", doc="Every other disabled unit is scrapped.")
    ],
) -> Event:
    """Repair or scrap the disabled units, which closes the voyage

    The fleet's market has the `repair_quotes`. There is no credit.
    """
    voyage.phase = Phase.CLOSED
    return repair_or_scrap(turn, voyage.fleet, units)


class ReportedCheckSerializer(Output):
    formula = FormulaSerializer()
    target = IntegerField()
    success = BooleanField()


class ReportedTradeSerializer(Output):
    partner_name = CharField(source="other", help_text="It may be empty, for a deal with an NPC.")
    give = ListField(child=CharField())
    give_assets = IntegerField()
    ask = ListField(child=CharField())
    ask_assets = IntegerField()


class PromisedResultSerializer(Output):
    dsp = IntegerField()
    assets = IntegerField()
    people = IntegerField()


class ReportSerializer(Output):
    """Written from the log. Items are given by name."""

    ending = TermField(Ending, allow_null=True)
    checks = ReportedCheckSerializer(many=True)
    loot = ListField(child=CharField())
    assets_found = IntegerField()
    dead = IntegerField()
    lost = ListField(child=CharField(), help_text="The individuals who died.")
    disabled = ListField(child=CharField())
    sold = ListField(child=CharField())
    income = IntegerField()
    bought = ListField(child=CharField())
    recruited = IntegerField()
    spent = IntegerField()
    trades = ReportedTradeSerializer(many=True)
    promised_dsp = IntegerField()
    promised_result = PromisedResultSerializer(help_text="Where a result starts from. It adds an expedition's ending.")
    promises = ListField(child=CharField())
    assets_lost = IntegerField(help_text="To costs and losses.")
    items_lost = ListField(child=CharField())
    foes_sunk = IntegerField()


@read("voyages/{voyage_id}/report", ReportSerializer)
def get_report(viewer: Member, voyage: Voyage) -> Extended:
    """The report of a voyage, as far as it has come"""
    report = report_of(voyage)
    checks = [check | {"formula": restore(Formula, check["formula"])} for check in report.checks]
    return Extended(report, checks=checks, promised_result=promised_result(voyage, report))


class ReportForm(VoyageForm):
    makes = send_report

    def prepare(self) -> None:
        self.report, self.wrecks = report_of(self.voyage), repair_quotes(self.voyage.fleet)


class ResultForm(VoyageForm):
    makes = give_result

    def prepare(self) -> None:
        self.report = report_of(self.voyage)
        self.initial = {
            name: amount or None for name, amount in asdict(promised_result(self.voyage, self.report)).items()
        }
        self.fields["dsp"].required = False
        self.fields["text"] = EffectsField(catalog_of(self.viewer), label=self.fields["text"].label, rows=3)

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | as_award(self.cleaned_data["text"])


class CloseReportForm(VoyageForm):
    makes = close_report

    def prepare(self) -> None:
        self.earliest = closable_from(self.voyage)
        self.is_possible = self.earliest is not None and self.earliest <= timezone.now()


class RepairForm(VoyageForm):
    makes = repair_units

    def prepare(self) -> None:
        self.wrecks = repair_quotes(self.voyage.fleet)

    @property
    def ticked(self) -> list[Item]:
        """The units to repair. All are ticked at first, so that none is scrapped by oversight."""
        return list(self.so_far.get("units", ())) if self.is_bound else [wreck.item for wreck in self.wrecks]
