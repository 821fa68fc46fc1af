from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, TextField
from campaign.models import Event
from campaign.questions import Question
from campaign.writing import Caller
from fleet.forms.loot import LootFields, catalog_by_name
from fleet.models import Item
from fleet.selectors.formations import loads_of
from logbook.forms.base import MoveForm
from logbook.selectors.report import report_of
from logbook.services import homecoming
from market.selectors import repair_quotes
from rules.voyage.moves import Move
from rules.voyage.prices import repair_problems, require_assets
from rules.wording import with_load


class ReportForm(MoveForm):
    move = Move.REPORT
    remarks = TextField(label=_("Remarks (optional)"), rows=3)

    def prepare(self) -> None:
        self.report = report_of(self.voyage)
        self.wrecks = repair_quotes(self.voyage.fleet)

    def submit(self, caller: Caller) -> Event:
        return homecoming.send_report(caller, self.voyage, self.cleaned_data["remarks"])


class ResultForm(MoveForm, LootFields):
    move = Move.GIVE_RESULT
    dsp = CountField(label=_("DSP"))
    assets = CountField(label=_("Assets (資産)"))
    people = CountField(label=_("People (人員)"))
    text = TextField(label=_("A word to the player"), rows=3)

    def prepare(self) -> None:
        self.report = report_of(self.voyage)
        self.initial = {"dsp": self.report.promised_dsp or None}
        self.offer_loot(catalog_by_name(self.viewer))

    def submit(self, caller: Caller) -> Event:
        given = {name: self.cleaned_data[name] for name in ("text", "dsp", "assets", "people")}
        return homecoming.give_result(caller, self.voyage, loot=self.items, **given)


class RepairForm(MoveForm):
    move = Move.REPAIR
    units = forms.ModelMultipleChoiceField(Item.objects.none(), required=False)

    def prepare(self) -> None:
        self.limit("units", Item.objects.filter(campaign=self.voyage.campaign_id))
        self.wrecks = repair_quotes(self.voyage.fleet)

    @property
    def ticked(self) -> list[Item]:
        """At first all of them: nothing is scrapped by oversight."""
        return list(self.so_far.get("units", ())) if self.is_bound else [wreck.item for wreck in self.wrecks]

    def question(self) -> Question:
        self.require_allowed()
        fleet, ticked = self.voyage.fleet, self.ticked
        if problems := repair_problems({item.pk for item in ticked}, {wreck.item.pk for wreck in self.wrecks}):
            raise problems[0]
        bill, loads = sum(wreck.price for wreck in self.wrecks if wreck.item in ticked), loads_of(fleet)
        require_assets(bill, fleet.assets)
        lines: list[tuple[str, str | int]] = [
            (
                with_load(wreck.item.label, loads.get(wreck.item.pk, ())),
                wreck.price if wreck.item in ticked else gettext("To be scrapped"),
            )
            for wreck in self.wrecks
        ]
        warning = gettext("The voyage then closes, and the fleet's assets are %(assets)s.") % {
            "assets": fleet.assets - bill
        }
        if len(ticked) < len(self.wrecks):
            warning = gettext(
                "A scrapped unit is gone for good, and what it carried stays with the fleet. %(then)s"
            ) % {"then": warning}
        return Question(
            gettext("Settle the disabled units like this?"), self.move.label, lines, (gettext("Total"), bill), warning
        )

    def submit(self, caller: Caller) -> Event:
        return homecoming.repair(caller, self.voyage, list(self.cleaned_data["units"]))
