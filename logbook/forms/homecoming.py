from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, TextField
from campaign.models import Event
from campaign.writing import Caller
from fleet.forms.loot import LootFields, catalog_by_name
from fleet.models import Item
from logbook.forms.base import MoveForm
from logbook.selectors.report import report_of
from logbook.services import homecoming
from market.selectors import repair_quotes
from rules.voyage.moves import Move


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

    def submit(self, caller: Caller) -> Event:
        return homecoming.repair(caller, self.voyage, list(self.cleaned_data["units"]))
