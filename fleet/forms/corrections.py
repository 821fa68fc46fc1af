from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, TextField
from campaign.models import Event, Member
from campaign.questions import Question
from campaign.writing import Caller
from fleet.forms.catalog import SpecForm
from fleet.forms.loot import LootFields, catalog_by_name
from fleet.forms.parts import require_allowed
from fleet.models import BALANCES, Account, Fleet, Item
from fleet.selectors.stops import RecordedStop
from fleet.services import corrections
from rules.limits import LARGEST_NUMBER
from rules.voyage.moves import Move
from rules.wording import counted


class RulingAnswerForm(Form):
    answer = forms.ChoiceField(choices=[(name, name) for name in ("void", "uphold", "flag")])
    reason = TextField(label=_("Reason"), rows=3, required=True)
    seen = forms.CharField(required=False, empty_value=None, widget=forms.HiddenInput)

    def submit(self, caller: Caller, ruling: Event) -> Event:
        answer, reason = self.cleaned_data["answer"], self.cleaned_data["reason"]
        if answer == "void":
            return corrections.void_ruling(caller, ruling, reason, seen=self.cleaned_data["seen"])
        return (corrections.flag_ruling if answer == "flag" else corrections.uphold_ruling)(caller, ruling, reason)


class AdjustForm(LootFields):
    reason = TextField(label=_("Reason"), rows=3, required=True)
    take = forms.ModelMultipleChoiceField(Item.objects.none(), required=False, widget=forms.CheckboxSelectMultiple)
    mend = forms.ModelMultipleChoiceField(Item.objects.none(), required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: QueryDict | None, fleet: Fleet, viewer: Member, stop: RecordedStop | None = None) -> None:
        super().__init__(data, initial=stop.stop.suggestion if stop else None)
        self.compensates = (stop.event, stop.number) if stop else None
        self.fleet, self.viewer = fleet, viewer
        self.offer_loot(catalog_by_name(viewer))
        for account in BALANCES:
            self.fields[account] = CountField(label=account.label, min_value=-LARGEST_NUMBER)
            self.fields[account].widget.attrs["autocomplete"] = "off"
        held = list(fleet.items.exclude(pk=fleet.flagship_id or 0))
        for name, items in (("take", held), ("mend", [item for item in held if item.disabled])):
            self.limit(name, Item.objects.filter(campaign=fleet.campaign_id))
            self.fields[name].widget.choices = [(item.pk, item.label) for item in items]

    @property
    def balances(self) -> list[tuple[forms.BoundField, int]]:
        return [(self[account], getattr(self.fleet, account)) for account in BALANCES]

    def question(self) -> Question | None:
        """A correction that takes something away asks first. A compensation's own page has shown its amount."""
        data, fleet = self.cleaned_data, self.fleet
        changes = [(account, getattr(fleet, account), data[account]) for account in BALANCES if data[account]]
        if self.compensates or not (data["take"] or any(by < 0 for _account, _held, by in changes)):
            return None
        require_allowed(self.viewer, fleet, Move.ADJUST)
        lines = [(account.label, f"{held} → {held + by}") for account, held, by in changes]
        lines += [(item.label, gettext("Taken away")) for item in data["take"]]
        lines += [(item.label, gettext("Repair at no cost")) for item in data["mend"] if item not in data["take"]]
        lines += [(counted(spec.name for spec in self.items), gettext("Given"))] if self.items else []
        worth = (gettext("Value lost"), sum(item.price for item in data["take"])) if data["take"] else None
        title = gettext("Take this from %(fleet)s?") % {"fleet": fleet.name}
        return Question(title, gettext("Make the correction"), lines, worth)

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        changes: dict[Account, int] = {account: data[account] for account in BALANCES}
        items = {name: list(data[name]) for name in ("take", "mend")}
        return corrections.adjust(
            caller, self.fleet, data["reason"], changes=changes, give=self.items, compensates=self.compensates, **items
        )


class RestateForm(SpecForm):
    reason = TextField(label=_("Reason"), rows=3, required=True)
