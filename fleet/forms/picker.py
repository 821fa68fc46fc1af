"""Building a formation by picking from the fleet's items."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form
from campaign.models import Member
from campaign.questions import Question
from fleet.forms.parts import require_allowed
from fleet.models import Fleet, Item
from fleet.selectors.formations import force_of, last_lineup, numbers_in, owned_by, saved_formations
from rules.limits import NAME_CHARACTERS
from rules.voyage import checks, formation
from rules.voyage.checks import Force
from rules.voyage.formation import Placement, room_for
from rules.voyage.lineups import recall
from rules.voyage.moves import Move
from rules.voyage.terms import UNITS, Kind
from rules.wording import counted

SEND = "send"
LAST_TIME = "last"


@dataclass(frozen=True)
class Berth:
    """An item in the picker, with the field that says where it goes."""

    item: Item
    label: str
    field: BoundField


class Picker(Form):
    """A field for each item. Data that holds `recall` asks for a kept formation in place of what is picked."""

    def add_picker(self, fleet: Fleet, viewer: Member) -> None:
        self.fleet = fleet
        self.items = list(fleet.items.exclude(kind=Kind.WORLD_ITEM))
        self.labels = {item.pk: item.label for item in self.items}
        for item in self.items:
            self.fields[f"item_{item.pk}"] = self._field_for(item)
        self.saved = list(saved_formations(viewer, fleet))
        self.last_time = last_lineup(fleet)
        self.missing: list[str] = []
        lineups = {LAST_TIME: self.last_time} | {str(saved.pk): saved.lineup for saved in self.saved}
        if self.data.get("recall") in lineups:
            placements, self.missing = recall(lineups[self.data["recall"]], owned_by(fleet))
            kept = {name: value for name, value in self.data.items() if not name.startswith("item_")}
            self.data = kept | self.values_for(placements)

    def _field_for(self, item: Item) -> forms.Field:
        if item.kind not in (Kind.EQUIPMENT, Kind.INDIVIDUAL):
            return forms.BooleanField(required=False)
        stays = [("", _("Stays behind"))] + [(SEND, _("On foot"))] * (item.kind is Kind.INDIVIDUAL)
        carriers = [(str(each.pk), self.labels[each.pk]) for each in self.items if room_for(item.kind, each.spec)]
        return forms.ChoiceField(label=self.labels[item.pk], required=False, choices=stays + carriers)

    @staticmethod
    def values_for(placements: Sequence[Placement]) -> dict[str, str]:
        return {f"item_{each.item_id}": str(each.parent_id or SEND) for each in placements}

    @property
    def berths(self) -> list[Berth]:
        """Units first, so that what goes on them has somewhere to go."""
        berths = [Berth(item, self.labels[item.pk], self[f"item_{item.pk}"]) for item in self.items]
        return sorted(berths, key=lambda berth: berth.item.kind not in UNITS)

    @cached_property
    def picked(self) -> list[Placement]:
        self.is_valid()
        values = getattr(self, "cleaned_data", {})
        chosen = {item.pk: values.get(f"item_{item.pk}") for item in self.items}
        return [Placement(pk, None if where in (True, SEND) else int(where)) for pk, where in chosen.items() if where]

    def tally(self, slots: Sequence[formation.Slot], *, is_sound: bool) -> dict[str, Any]:
        """What `fleet/muster.html` shows of a formation being built."""
        port = force_of(self.fleet, None)
        totals = checks.totals(Force(port.base, slots, port.world_items)) if is_sound else None
        return {"slots": slots, "headcount": formation.headcount(slots), "totals": totals}


class SaveFormationForm(Picker):
    name = forms.CharField(label=_("Name of the formation"), max_length=NAME_CHARACTERS, required=False)
    delete = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, fleet: Fleet, viewer: Member) -> None:
        super().__init__(data)
        self.viewer = viewer
        self.add_picker(fleet, viewer)
        for saved in self.saved:
            if self.data.get("recall") == str(saved.pk):
                self.data = {**self.data, "name": saved.name}

    def question(self) -> Question | None:
        require_allowed(self.viewer, self.fleet, Move.SAVE_FORMATION)
        deleted = self.cleaned_data["delete"]
        lost = next((saved for saved in self.saved if saved.name == (deleted or self.cleaned_data["name"])), None)
        if lost is None:
            return None
        title = gettext("Delete “%(name)s”?") if deleted else gettext("Replace “%(name)s”?")
        lines = [(counted(kept.name for kept in lost.lineup), "")]
        yes = gettext("Delete") if deleted else gettext("Replace it")
        return Question(title % {"name": lost.name}, yes, lines, warning=gettext("This cannot be undone."))

    @property
    def muster(self) -> dict[str, Any]:
        owned, numbers = owned_by(self.fleet), numbers_in(self.fleet)
        problems = list(formation.placement_problems(self.picked, owned, numbers))
        slots = formation.as_slots(self.picked, owned, self.fleet.flagship_id, numbers)
        return self.tally(slots, is_sound=not problems) | {"problems": problems}
