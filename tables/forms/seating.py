from collections import Counter

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, TextField
from campaign.models import Event, Member
from campaign.questions import Question
from campaign.writing import Caller
from fleet.forms.loot import LootFields, catalog_by_name
from fleet.models import Fleet
from rules.limits import NAME_CHARACTERS
from rules.table import MASTER
from rules.table.games import games
from tables.models import Character, Table, TablePhase
from tables.selectors.characters import characters
from tables.selectors.tables import fleets_to_award, places_at, seats_of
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


class CallOffForm(StartForm):
    """The start form's other button. It holds the opening words, so that going back finds them."""

    def __init__(self, data: QueryDict, table: Table, viewer: Member) -> None:
        super().__init__(data, auto_id="start-%s")
        self.table, self.viewer = table, viewer

    def question(self) -> Question | None:
        if self.table.phase is not TablePhase.GATHERING or MASTER not in seats_of(self.viewer, self.table):
            return None
        seated = [(place.character.name, "") for place in places_at(self.table)]
        title, warning = gettext("Call the table off"), gettext("A table that is closed never opens again.")
        return Question(title, title, seated, warning=warning)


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

    def question(self) -> Question | None:
        data, fleet = self.cleaned_data, self.cleaned_data["fleet"]
        lines = [(name, f"×{count}") for name, count in Counter(spec.name for spec in self.items).items()]
        for label, now, gain in (("DSP", fleet.dsp, data["dsp"]), (gettext("Assets"), fleet.assets, data["assets"])):
            lines += [(f"{label} +{gain}", f"{now} → {now + gain}")] * bool(gain)
        title = gettext("Award this to %(fleet)s?") % {"fleet": fleet.name}
        return Question(title, gettext("Award a fleet"), lines) if lines else None

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        gains = {"dsp": data["dsp"], "assets": data["assets"], "loot": self.items}
        return award_fleet(caller, self.table, data["fleet"], data["text"], **gains)
