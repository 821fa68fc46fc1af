"""Fields that several forms share: points, an order, loot, an item's figures, and a Master's verdict."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.models import Member
from fleet.catalog_files import check_spec
from fleet.models import SPEC_FIELDS, Fleet, Item
from rules import Refusal
from rules.i18n import Term, listed
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from rules.names import Spellings
from rules.text import fold
from rules.voyage.item_checks import LAST_PLACE
from rules.voyage.items import Change, ItemSpec, is_on_sale
from rules.voyage.terms import BASE_VALUES, Category, Check, Kind, Stat, place_label
from rules.world.item_lines import nearest
from web.asks import Why, Words
from web.forms import CountField, Form, TermChoiceField, TextField
from web.moves import DeclaredMove, MoveForm


def spending(budget: str, cost: int) -> dict[str, str | int]:
    """Return the attributes of a field that spends from a budget. On Back, the browser must not fill it in again."""
    return {"data-budget": budget, "data-cost": cost, "autocomplete": "off"}


def offer_items(form: Form, name: str, shown: Iterable[Item], fleet: Fleet) -> None:
    """Show some items in a choice, but accept any of the campaign's, so that the move can say what became of one."""
    form.limit(name, Item.objects.filter(campaign=fleet.campaign_id))
    labels = [
        (item.pk, f"{item.label}（{listed(item.spec.traits)}）" if item.spec.traits else item.label) for item in shown
    ]
    form.fields[name].widget.choices = [("", _("None")), *labels]


def offer_rows(form: Form, name: str, shown: Iterable[Fleet | Member]) -> None:
    """Show only these rows in a choice. The field accepts more, so that the move can say why one will not do."""
    form.fields[name].widget.choices = [(row.pk, row.name) for row in shown]


class PointsForm(Form):
    """A count of DSP for each base value."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in BASE_VALUES:
            self.fields[stat] = CountField(label=stat.label)
            self.fields[stat].widget.attrs |= spending("dsp", 1)

    @property
    def point_fields(self) -> list[BoundField]:
        return [self[stat] for stat in BASE_VALUES]

    @property
    def points(self) -> dict[Stat, int]:
        return {stat: self.cleaned_data[stat] for stat in BASE_VALUES}


LOOT_CHARACTERS = 2000
_COUNTED = re.compile(r"(.+?)\s*[×x*]\s*([0-9]{1,3})")
_FIND_NUMBERS = ("price", "crew", "slots", *Stat)


class LootFields(Form):
    """Items for a Master to give: names from the catalogue, and one find that is described by hand."""

    loot = forms.CharField(
        label=gettext_lazy("Loot from the catalogue"),
        required=False,
        max_length=LOOT_CHARACTERS,
        widget=forms.TextInput({"list": "catalog-names", "placeholder": gettext_lazy("Black pearl, Sailor×2")}),
    )
    find_name = forms.CharField(label=gettext_lazy("Name"), required=False, max_length=NAME_CHARACTERS)
    find_kind = TermChoiceField(Kind, label=gettext_lazy("Kind"), initial=Kind.TREASURE)
    find_category = TermChoiceField(Category, label=gettext_lazy("Price category"), blank=gettext_lazy("None"))
    find_price = forms.IntegerField(label=gettext_lazy("Price"), required=False, min_value=0, max_value=LARGEST_NUMBER)
    find_crew = CountField(label=gettext_lazy("Required crew"))
    find_slots = CountField(label=gettext_lazy("Equipment slots"))
    find_description = forms.CharField(label=gettext_lazy("Description"), required=False, max_length=1000)

    def offer_loot(self, known: Mapping[str, ItemSpec], all_names: Callable[[], Iterable[str]] = tuple) -> None:
        """`known` has by `fold_name` at least the entries that were typed. `all_names` is read only after a miss."""
        self.known, self._key_for, self._all_names = known, Spellings(known).key_for, all_names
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
        message = _("The catalogue has no “%(item)s”. Nearest: %(near)s.")
        raise forms.ValidationError(message % {"item": name, "near": nearest(name, self._all_names())})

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


def _places() -> list[tuple[object, Any]]:
    return [("", _("None")), *((row, f"{row} {place_label(row)}") for row in range(LAST_PLACE + 1))]


class SpecForm(Form):
    """A form with a field for each field of an `ItemSpec`."""

    name = forms.CharField(label=gettext_lazy("Name"))
    kind = TermChoiceField(Kind, label=gettext_lazy("Kind"))
    price = forms.IntegerField(label=gettext_lazy("Price"), required=False, min_value=0, max_value=LARGEST_NUMBER)
    purchasable = forms.TypedChoiceField(
        label=gettext_lazy("How to get it"),
        choices=[
            ("", gettext_lazy("By its kind and price")),
            (True, gettext_lazy("On sale")),
            (False, gettext_lazy("Find")),
        ],
        coerce=lambda chosen: str(chosen) == "True",
        empty_value=None,
        required=False,
        help_text=gettext_lazy(
            "Unless you choose, a treasure or an item with no price is a find, and the rest are on sale."
        ),
    )
    crew = CountField(label=gettext_lazy("Required crew"))
    slots = CountField(label=gettext_lazy("Equipment slots"))
    category = TermChoiceField(Category, label=gettext_lazy("Price category"), blank=gettext_lazy("None"))
    description = TextField(label=gettext_lazy("Description"), rows=2)
    only_for = TermChoiceField(Check, label=gettext_lazy("The bonuses apply to"), blank=gettext_lazy("Every check"))
    chart_shift = CountField(label=gettext_lazy("Added to the place roll"), min_value=-LARGEST_NUMBER)
    chart_place = forms.TypedChoiceField(
        label=gettext_lazy("Place that it leads to"), choices=_places, coerce=int, empty_value=None, required=False
    )
    reusable = forms.BooleanField(label=gettext_lazy("Not used up"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in Stat:
            self.fields[stat] = CountField(label=stat.short, min_value=-LARGEST_NUMBER)

    @property
    def bonus_fields(self) -> list[forms.BoundField]:
        return [self[stat] for stat in Stat]

    @property
    def has_chart_values(self) -> bool:
        values = (self[name].value() for name in ("chart_shift", "chart_place", "reusable"))
        return self["kind"].value() == Kind.CHART or any(value not in (None, "", "0", 0) for value in values)

    @property
    def spec(self) -> ItemSpec:
        # An invalid field gets a placeholder. The kind's is a chart, which may have any field, so no errors follow.
        stand_ins: dict[str, Any] = {"name": "?", "kind": Kind.CHART, "price": 0}
        return ItemSpec(**stand_ins | {name: value for name, value in self.cleaned_data.items() if name in SPEC_FIELDS})

    def clean_description(self) -> str:
        return str(self.cleaned_data["description"]).strip()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        price = data.get("price", 0)
        data["price"] = price or 0
        try:
            data["purchasable"] = is_on_sale(self.spec.kind, price, data.get("purchasable"))
        except Refusal as refusal:
            self.add_error("price", refusal.message)
        for problem in check_spec(self.spec):
            self.add_error(str(problem.details["column"]), problem.message)
        return self.cleaned_data

    def describe(self, change: Change) -> list[tuple[str, str, str]]:
        """Return the label, the old value and the new value of each field that differs."""
        return [
            (
                str(_("On sale") if name == "purchasable" else self.fields[name].label),
                _value_label(name, before),
                _value_label(name, after),
            )
            for name, (before, after) in change.differences.items()
        ]


def _value_label(name: str, value: object) -> str:
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    if value in (None, ""):
        return "—"
    if name == "chart_place" and isinstance(value, int):
        return f"{value} {place_label(value)}"
    return value.short if isinstance(value, Term) else str(value)


class SpecMoveForm(MoveForm, SpecForm):
    """The form of a move that takes an item's figures as its `spec`."""

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"spec": self.spec}


_TO_THE_PLAYER, _IF_RETURNED = gettext_lazy("A word to the player"), gettext_lazy("Needed only if you send it back.")
ApprovalWords = Annotated[str, Words(_TO_THE_PLAYER, rows=2, hint=_IF_RETURNED)]
ReturnReason = Annotated[
    str, Why(_TO_THE_PLAYER, rows=2, hint=_IF_RETURNED, page_name="text", doc="It goes in the log.")
]


def verdict_form(
    data: QueryDict | None, viewer: Member, approve: DeclaredMove[...], send_back: DeclaredMove[...], **known: Any
) -> MoveForm:
    """Return the form of the move whose button a Master pressed. The two buttons share one box, which is optional."""
    form = MoveForm(data, viewer, makes=approve if data and data.get("approve") else send_back, **known)
    form.fields["text"].required = False
    return form
