from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, SeenField, TermChoiceField, TextField
from campaign.models import Member
from campaign.questions import Question
from fleet.catalog_files import check_spec
from fleet.catalog_files.checks import LAST_PLACE
from fleet.models.formulas import SavedFormula
from rules import Refusal
from rules.i18n import Term
from rules.limits import LARGEST_NUMBER
from rules.voyage.catalog_changes import Change
from rules.voyage.items import ItemSpec, is_on_sale
from rules.voyage.places import place_label
from rules.voyage.terms import Category, Check, Kind, Stat

_SPEC_FIELDS = [field.name for field in fields(ItemSpec)]


def _places() -> list[tuple[object, Any]]:
    return [("", _("None")), *((row, f"{row} {place_label(row)}") for row in range(LAST_PLACE + 1))]


class SpecForm(Form):
    """An `ItemSpec`, field for field."""

    name = forms.CharField(label=_("Name"))
    kind = TermChoiceField(Kind, label=_("Kind"))
    price = forms.IntegerField(label=_("Price"), required=False, min_value=0, max_value=LARGEST_NUMBER)
    purchasable = forms.TypedChoiceField(
        label=_("How to get it"),
        choices=[("", _("By its kind and price")), (True, _("On sale")), (False, _("Find"))],
        coerce=lambda chosen: str(chosen) == "True",
        empty_value=None,
        required=False,
        help_text=_("Unless you choose, a treasure or an item with no price is a find, and the rest are on sale."),
    )
    crew = CountField(label=_("Required crew"))
    slots = CountField(label=_("Equipment slots"))
    category = TermChoiceField(Category, label=_("Price category"), blank=_("None"))
    description = TextField(label=_("Description"), rows=2)
    only_for = TermChoiceField(Check, label=_("The bonuses apply to"), blank=_("Every check"))
    chart_shift = CountField(label=_("Added to the place roll"), min_value=-LARGEST_NUMBER)
    chart_place = forms.TypedChoiceField(
        label=_("Place that it leads to"), choices=_places, coerce=int, empty_value=None, required=False
    )
    reusable = forms.BooleanField(label=_("Not used up"), required=False)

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
        # A chart may have every field, so standing in for a missing kind it causes no further errors.
        stand_ins: dict[str, Any] = {"name": "?", "kind": Kind.CHART, "price": 0}
        return ItemSpec(
            **stand_ins | {name: value for name, value in self.cleaned_data.items() if name in _SPEC_FIELDS}
        )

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
        """Each field that differs, under this form's label for it, with its value before and after."""
        return [
            (
                str(_("On sale") if name == "purchasable" else self.fields[name].label),
                _shown(name, before),
                _shown(name, after),
            )
            for name, (before, after) in change.differences.items()
        ]


def _shown(name: str, value: object) -> str:
    if isinstance(value, bool):
        return str(_("Yes") if value else _("No"))
    if value in (None, ""):
        return "—"
    if name == "chart_place" and isinstance(value, int):
        return f"{value} {place_label(value)}"
    return value.short if isinstance(value, Term) else str(value)


class EntryForm(SpecForm):
    seen = SeenField()


class RemovalForm(Form):
    remove = forms.IntegerField(widget=forms.HiddenInput)


class FormulaRemovalForm(RemovalForm):
    def __init__(self, data: QueryDict, saved: Sequence[SavedFormula], viewer: Member) -> None:
        super().__init__(data)
        self.removable = {each.pk: each.formula for each in saved if viewer.is_master}

    def question(self) -> Question | None:
        formula = self.removable.get(self.cleaned_data["remove"])
        if formula is None:
            return None
        return Question(
            gettext("Delete “%(name)s”?") % {"name": formula.name},
            gettext("Remove the formula"),
            [(" + ".join(stat.short for stat in formula.stats), "")],
            warning=gettext("This cannot be undone."),
        )


class SearchForm(Form):
    q = forms.CharField(label=_("Name, description or bonus"), required=False, max_length=200)
    kind = TermChoiceField(Kind, label=_("Kind"), blank=_("Every kind"))
    source = forms.TypedChoiceField(
        label=_("How to get it"),
        choices=[("", _("Any way")), ("sale", _("On sale")), ("find", _("Find"))],
        coerce=lambda source: source == "sale",
        empty_value=None,
        required=False,
    )


class UploadForm(Form):
    file = forms.FileField(
        label=_("A CSV, TSV or xlsx file"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        help_text=_("Up to 5 MB. It needs the columns name (名称), kind (種別) and price (価格)."),
    )
    text = TextField(
        label=_("Or paste a table"),
        rows=5,
        help_text=_("Cells copied from a spreadsheet, or a table in Markdown or PukiWiki, with its header."),
    )

    def clean(self) -> dict[str, Any]:
        if bool(self.cleaned_data.get("file")) == bool(self.cleaned_data.get("text")):
            raise forms.ValidationError(_("Choose a file or paste a table, but not both."))
        return self.cleaned_data


class ImportForm(Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)


class ImportVoidForm(ImportForm):
    reason = TextField(label=_("Reason"), rows=2, required=True)


class FormulaForm(Form):
    name = forms.CharField(label=_("Name"))
    stats = forms.TypedMultipleChoiceField(
        label=_("Values to add up"),
        choices=lambda: [(stat.value, stat.label) for stat in Stat],
        coerce=Stat,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    combat_only = forms.BooleanField(label=_("In combat only"), required=False)
    one_unit = forms.BooleanField(
        label=_("Power of the attacked unit only"),
        required=False,
        help_text=_("As with a defence, the player cannot decline it."),
    )
    seen = SeenField()
