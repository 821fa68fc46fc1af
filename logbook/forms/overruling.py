from django import forms
from django.http import QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, SeenField, TextField
from campaign.models import Event
from campaign.writing import Caller
from fleet.selectors.formations import force_of
from logbook.models import Voyage
from logbook.selectors.offers import shown_offer
from logbook.selectors.play import open_offers
from logbook.services import overruling
from rules.limits import LARGEST_NUMBER
from rules.voyage.formation import descriptions


class OverruleForm(Form):
    """It takes any offer or unit, so that a stale page hears from the service what has changed."""

    subject = forms.RegexField(r"^(offer|unit):[0-9]{1,18}$", label=_("Which number"), widget=forms.HiddenInput)
    number = forms.IntegerField(label=_("The right number"), min_value=0, max_value=LARGEST_NUMBER)
    reason = TextField(label=_("Reason"), rows=3, required=True)
    seen = SeenField()

    def __init__(self, data: QueryDict | None, voyage: Voyage) -> None:
        super().__init__(data)
        self.voyage = voyage
        force = force_of(voyage.fleet, voyage.formation)
        self.offers = [(f"offer:{each.pk}", shown_offer(voyage, each, force)) for each in open_offers(voyage)]
        units = [slot for slot in force.slots if slot.is_unit and slot.spec.required_crew]
        names = descriptions(force.slots)
        self.units = [(f"unit:{slot.item_id}", names[slot.item_id], slot) for slot in units]

    def submit(self, caller: Caller) -> Event:
        kind, row_id = self.cleaned_data["subject"].split(":")
        number, reason, seen = (self.cleaned_data[name] for name in ("number", "reason", "seen"))
        if kind == "unit":
            return overruling.overrule_crew(caller, self.voyage, int(row_id), number, reason, seen=seen)
        offer = get_object_or_404(self.voyage.offers, pk=row_id)
        return overruling.overrule_value(caller, self.voyage, offer, number, reason, seen=seen)
