"""What a ruling does: on success, on failure, or with no check at all."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, TextField
from fleet.forms.loot import LootFields
from rules import Refusal
from rules.text import fold_name
from rules.voyage.damage import read_amount
from rules.voyage.formation import Slot, descriptions
from rules.voyage.items import ItemSpec
from rules.voyage.offers import Outcome

Choices = list[tuple[Any, Any]]
_PLAIN_FIELDS = ("text", "assets", "damage", "promised_dsp", "promise", "rival_damage")


@dataclass(frozen=True)
class Setting:
    """What an outcome can name. `rival_units` is empty unless another fleet is on the stage."""

    known: Mapping[str, ItemSpec]
    units: Choices
    rival_units: Choices


def unit_choices(slots: Sequence[Slot]) -> Choices:
    names = descriptions(slots)
    return [("", _("None")), *((slot.item_id, names[slot.item_id]) for slot in slots if slot.is_unit)]


class DamageField(forms.CharField):
    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False, widget=forms.TextInput({"placeholder": "3 / 1D6"}))

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return read_amount(typed) if typed else ""
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


class OutcomeForm(LootFields):
    text = TextField(label=_("What happens"), rows=2)
    assets = CountField(label=_("Assets gained"))
    damage = DamageField(_("Damage"))
    hit = forms.TypedChoiceField(label=_("Unit hit"), coerce=int, empty_value=None, required=False)
    promised_dsp = CountField(label=_("DSP promised for the result"))
    promise = forms.CharField(label=_("Anything else promised"), required=False, max_length=1000)
    rival_damage = DamageField(_("Damage to the other fleet"))
    rival_hit = forms.TypedChoiceField(label=_("Its unit hit"), coerce=int, empty_value=None, required=False)

    def __init__(self, data: QueryDict | None, prefix: str, setting: Setting) -> None:
        super().__init__(data, prefix=prefix)
        self.offer_loot(setting.known)
        self.limit("hit", setting.units)
        self.limit("rival_hit", setting.rival_units)
        self.has_rival = bool(setting.rival_units)

    @property
    def is_written(self) -> bool:
        return self.is_bound and any(field.data for field in self if field.name != "find_kind")

    def outcome(self, attacked_id: int | None = None) -> Outcome:
        data = self.cleaned_data
        return Outcome(
            loot=self.items,
            hit_id=(data["hit"] or attacked_id) if data["damage"] else None,
            rival_hit_id=data["rival_hit"] if data["rival_damage"] else None,
            **{name: data[name] for name in _PLAIN_FIELDS},
        )

    def written_out(self, outcome: Outcome) -> dict[str, str]:
        """What to type in each of these fields to get `outcome`."""
        loot = list(outcome.loot)
        values: dict[str, Any] = {name: getattr(outcome, name) for name in _PLAIN_FIELDS}
        if not self.has_rival:
            del values["rival_damage"]
        if loot and not loot[-1].purchasable and loot[-1] != self.known.get(fold_name(loot[-1].name)):
            find = loot.pop()
            values |= {name: getattr(find, name.removeprefix("find_")) for name in self.fields if "find_" in name}
        counts = Counter(spec.name for spec in loot)
        values["loot"] = ", ".join(name if count == 1 else f"{name}×{count}" for name, count in counts.items())
        return {name: str(values.get(name) or "") for name in self.fields}
