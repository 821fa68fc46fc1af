from typing import Any

from rest_framework.serializers import BooleanField, CharField, IntegerField, ListField

from campaign.api import Count, Extended, Input, Output, Row, TermField, act, read
from campaign.api.shapes import WordsSerializer
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.api.shapes import FormulaSerializer, Loot
from fleet.models import Item
from fleet.selectors.items import items
from logbook.models import Voyage
from logbook.selectors.report import report_of
from logbook.services import homecoming as services
from rules.stored import restore
from rules.voyage.checks import Formula
from rules.voyage.flow import Ending
from rules.voyage.moves import Move


class ReportedCheckSerializer(Output):
    formula = FormulaSerializer()
    target = IntegerField()
    success = BooleanField()


class ReportedTradeSerializer(Output):
    partner_name = CharField(source="other")
    give = ListField(child=CharField())
    give_assets = IntegerField()
    ask = ListField(child=CharField())
    ask_assets = IntegerField()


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
    promised_dsp = IntegerField(help_text="Where a result starts from.")
    promises = ListField(child=CharField())


class ResultSerializer(WordsSerializer):
    dsp = Count(required=True, help_text="All of it: what was promised is not added.")
    assets = Count()
    people = Count()
    loot = Loot()


class RepairSerializer(Input):
    item_ids = Row.many(items, source="units", required=True, help_text="Every other disabled unit is scrapped.")


@read("voyages/{voyage_id}/report", ReportSerializer)
def get_report(viewer: Member, voyage: Voyage) -> Extended:
    """The report of a voyage, as far as it has come"""
    report = report_of(voyage)
    return Extended(report, checks=[check | {"formula": restore(Formula, check["formula"])} for check in report.checks])


@act("voyages/{voyage_id}/report", WordsSerializer, Move.REPORT, example={"text": "All hands are well."})
def send_report(caller: Caller, voyage: Voyage, text: str = "") -> Event:
    """Send the report, which closes the market

    The voyage then waits for its result, unless the fleet was forced to retreat.
    """
    return services.send_report(caller, voyage, text)


@act("voyages/{voyage_id}/result", ResultSerializer, Move.GIVE_RESULT, example={"dsp": 2, "text": "Well sailed."})
def give_result(caller: Caller, voyage: Voyage, **fields: Any) -> Event:
    """Give the result

    The voyage closes, unless there are units to repair.
    """
    return services.give_result(caller, voyage, **fields)


@act("voyages/{voyage_id}/repair", RepairSerializer, Move.REPAIR, example={"item_ids": [12]})
def repair_units(caller: Caller, voyage: Voyage, units: list[Item]) -> Event:
    """Repair or scrap the disabled units, which closes the voyage

    The fleet's market has the `repair_quotes`. There is no credit.
    """
    return services.repair(caller, voyage, units)
