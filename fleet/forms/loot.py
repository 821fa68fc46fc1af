"""How a Master hands things out: by catalogue name, or as a one-off find made in place."""

import difflib
import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, TermChoiceField
from campaign.models import Member
from fleet.selectors.fleets import catalog
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from rules.names import Spellings
from rules.text import fold, fold_name
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Category, Kind, Stat
from rules.wording import listed

_COUNTED = re.compile(r"(.+?)\s*[×x*]\s*([0-9]{1,3})")
_FIND_NUMBERS = ("price", "crew", "slots", *Stat)


def catalog_by_name(viewer: Member) -> dict[str, ItemSpec]:
    return {fold_name(entry.name): entry.spec for entry in catalog(viewer)}


class LootFields(Form):
    loot = forms.CharField(
        label=_("Loot from the catalogue"),
        required=False,
        max_length=2000,
        widget=forms.TextInput({"list": "catalog-names", "placeholder": _("Black pearl, Sailor×2")}),
    )
    find_name = forms.CharField(label=_("Name"), required=False, max_length=NAME_CHARACTERS)
    find_kind = TermChoiceField(Kind, label=_("Kind"), initial=Kind.TREASURE)
    find_category = TermChoiceField(Category, label=_("Price category"), blank=_("None"))
    find_price = forms.IntegerField(label=_("Price"), required=False, min_value=0, max_value=LARGEST_NUMBER)
    find_crew = CountField(label=_("Required crew"))
    find_slots = CountField(label=_("Equipment slots"))
    find_description = forms.CharField(label=_("Description"), required=False, max_length=1000)

    def offer_loot(self, known: Mapping[str, ItemSpec]) -> None:
        self.known, self._key_for = known, Spellings(known).key_for
        self.fields["find_kind"].required = False
        for stat in Stat:
            self.fields[f"find_{stat}"] = CountField(label=stat.short, min_value=-LARGEST_NUMBER)

    @property
    def find_number_fields(self) -> list[forms.BoundField]:
        return [self[f"find_{name}"] for name in _FIND_NUMBERS]

    def clean_loot(self) -> list[ItemSpec]:
        typed = self.cleaned_data["loot"]
        if self._key_for(typed) in self.known:
            return [self.known[self._key_for(typed)]]
        return [spec for part in re.split("[,、]", fold(typed)) if part.strip() for spec in self._named(part.strip())]

    def _named(self, part: str) -> list[ItemSpec]:
        counted = None if self._key_for(part) in self.known else _COUNTED.fullmatch(part)
        name, count = (counted[1], int(counted[2])) if counted else (part, 1)
        if self._key_for(name) in self.known:
            return [self.known[self._key_for(name)]] * count
        near = [self.known[each].name for each in difflib.get_close_matches(fold_name(name), self.known, cutoff=0.4)]
        message = _("The catalogue has no “%(item)s”. Nearest: %(near)s.")
        raise forms.ValidationError(message % {"item": name, "near": listed(near) or _("nothing")})

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        described = any(data.get(f"find_{name}") for name in (*_FIND_NUMBERS, "category", "description"))
        if described and data.get("find_name") == "":
            self.add_error("find_name", _("The one-off find needs a name."))
        if data.get("find_name") and data.get("find_price", 0) is None:
            self.add_error("find_price", _("Give the find a price, or 0 if it is worth nothing."))
        return data

    @property
    def items(self) -> tuple[ItemSpec, ...]:
        data = self.cleaned_data
        if not data["find_name"]:
            return tuple(data["loot"])
        details = {str(name): data[f"find_{name}"] for name in (*_FIND_NUMBERS, "category", "description", "name")}
        return (*data["loot"], ItemSpec(kind=data["find_kind"] or Kind.TREASURE, purchasable=False, **details))
