from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, TextField
from campaign.models import Event, Member
from campaign.writing import Caller
from fleet.forms.loot import LootFields, catalog_by_name
from fleet.models import Fleet
from rules.limits import NAME_CHARACTERS
from rules.table.games import games
from tables.models import Character, Table
from tables.selectors.characters import characters
from tables.selectors.tables import fleets_to_award
from tables.services.seating import award_fleet


class OpenTableForm(Form):
    game = forms.ChoiceField(label=_("Game"), choices=lambda: [(key, key) for key in games()])
    title = forms.CharField(label=_("Name of the table"), max_length=NAME_CHARACTERS)
    text = TextField(label=_("Set the scene"))


class SeatForm(Form):
    character = forms.ModelChoiceField(Character.objects.none(), label=_("Character"))

    def __init__(self, data: QueryDict, viewer: Member) -> None:
        super().__init__(data)
        self.limit("character", characters(viewer))


class StartForm(Form):
    text = TextField(label=_("Opening words"), rows=3)


class AwardForm(LootFields):
    fleet = forms.ModelChoiceField(Fleet.objects.none(), label=_("Fleet"), empty_label=None)
    dsp = CountField(label="DSP")
    assets = CountField(label=_("Assets"))
    text = TextField(label=_("Words to go with it"), rows=3)

    def __init__(self, data: QueryDict | None, table: Table, viewer: Member) -> None:
        super().__init__(data)
        self.table, self.fleets = table, fleets_to_award(viewer)
        self.offer_loot(catalog_by_name(viewer))
        self.limit("fleet", self.fleets)
        self.fields["fleet"].widget.choices = [(fleet.pk, fleet.name) for fleet in self.fleets]

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        gains = {"dsp": data["dsp"], "assets": data["assets"], "loot": self.items}
        return award_fleet(caller, self.table, data["fleet"], data["text"], **gains)
