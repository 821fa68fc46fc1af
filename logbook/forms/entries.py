from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.forms import BoundField
from django.utils.translation import gettext_lazy as _

from campaign.forms import SeenField, TextField
from campaign.models import Event
from campaign.writing import Caller
from fleet.models import Item
from logbook.forms.base import MoveForm
from logbook.selectors.reading import muster, read_entry
from logbook.services import entries
from rules import Refusal
from rules.voyage import checks
from rules.voyage.checks import Force
from rules.voyage.formation import Placement, headcount, room_for
from rules.voyage.moves import Move
from rules.voyage.terms import UNITS, ActionKind, Kind

SEND = "send"
MOST_NOTES = 5


class EntryForm(MoveForm):
    move = Move.WRITE_ENTRY
    text = TextField(
        label=_("Logbook (航海日誌)"),
        rows=6,
        placeholder=_("Write freely, and put what the fleet does in brackets: 【Search the cove】"),
    )
    seen = SeenField()
    # Each has a button that types its bracket.
    declarations = tuple(
        kind for kind in ActionKind if kind not in (ActionKind.PICK, ActionKind.RETREAT, ActionKind.FREE)
    )

    def submit(self, caller: Caller) -> Event:
        return entries.write_entry(caller, self.voyage, self.cleaned_data["text"], seen=self.cleaned_data["seen"])

    def preview(self) -> dict[str, Any]:
        text = self.so_far.get("text", "")
        try:
            return {"reading": read_entry(self.voyage, text), "has_text": bool(text)}
        except Refusal as refusal:
            return {"problems": [refusal]}

    def notes(self) -> list[str]:
        reading = EntryForm.preview(self).get("reading")
        return list(dict.fromkeys(note.message for note in reading.notes))[:MOST_NOTES] if reading else []


@dataclass(frozen=True)
class Berth:
    """An item in the picker, with the field that says where it goes."""

    item: Item
    label: str
    field: BoundField

    @property
    def kind(self) -> Kind:
        return self.item.kind


class SetSailForm(EntryForm):
    """The formation, picked item by item or pasted into the text, and the first entry."""

    move = Move.SET_SAIL

    def prepare(self) -> None:
        self.items = list(self.voyage.fleet.items.exclude(kind=Kind.WORLD_ITEM))
        self.labels = _numbered_names(self.items)
        for item in self.items:
            self.fields[f"item_{item.pk}"] = self._field_for(item)

    def _field_for(self, item: Item) -> forms.Field:
        if item.kind not in (Kind.EQUIPMENT, Kind.INDIVIDUAL):
            return forms.BooleanField(required=False)
        stays = [("", _("Stays behind"))] + [(SEND, _("On foot"))] * (item.kind is Kind.INDIVIDUAL)
        carriers = [(str(each.pk), self.labels[each.pk]) for each in self.items if room_for(item.kind, each.spec)]
        return forms.ChoiceField(required=False, choices=stays + carriers)

    @property
    def berths(self) -> list[Berth]:
        """Units first, so that what goes on them has somewhere to go."""
        berths = [Berth(item, self.labels[item.pk], self[f"item_{item.pk}"]) for item in self.items]
        return sorted(berths, key=lambda berth: berth.kind not in UNITS)

    @cached_property
    def picked(self) -> list[Placement]:
        chosen = {item.pk: self.so_far.get(f"item_{item.pk}") for item in self.items}
        return [Placement(pk, None if where in (True, SEND) else int(where)) for pk, where in chosen.items() if where]

    def submit(self, caller: Caller) -> Event:
        data = self.cleaned_data
        return entries.set_sail(caller, self.voyage, data["text"], self.picked, seen=data["seen"])

    def preview(self) -> dict[str, Any]:
        preview = super().preview()
        if "reading" in preview and (preview["has_text"] or self.picked):
            mustered = muster(self.voyage, preview["reading"].entry, self.picked)
            preview |= {"problems": mustered.problems, "slots": mustered.slots, "headcount": headcount(mustered.slots)}
            if all(problem.code == "first_entry_needed" for problem in mustered.problems):
                preview["totals"] = checks.totals(Force(self.force.base, mustered.slots, self.force.world_items))
        return preview


def _numbered_names(items: list[Item]) -> dict[int, str]:
    """Two of one name become 砲艇 1 and 砲艇 2."""
    copies, seen, labels = Counter(item.name for item in items), Counter[str](), {}
    for item in items:
        seen[item.name] += 1
        labels[item.pk] = f"{item.name} {seen[item.name]}" if copies[item.name] > 1 else item.name
    return labels
