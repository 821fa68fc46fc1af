import hashlib
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, TermChoiceField, TextField
from campaign.models import Member
from campaign.selectors.people import members
from fleet.catalog_files import check_spec
from fleet.catalog_files.columns import KINDS
from fleet.forms.catalog import SpecForm
from fleet.forms.parts import PointsForm
from fleet.selectors.catalog import members_without_fleet
from fleet.selectors.fleets import catalog
from rules import Refusal
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS, POST_CHARACTERS
from rules.text import fold_name
from rules.voyage.founding import FlagshipClass, flagship
from rules.voyage.inventory import Stock, read_inventory
from rules.voyage.opening import LAST_GENERATION, MOST_OPENING_ITEMS, Opening, too_many_items, usual_means
from rules.voyage.terms import Kind

MOST_ONE_OFFS = 100
_HULL = ("power", "crew", "slots")
_BALANCES = ("dsp", "assets", "people", "fuel")


def _hull_field(label: Any, help_text: Any = "") -> forms.IntegerField:
    """Left empty, it is None, and the flagship's class decides."""
    return forms.IntegerField(label=label, help_text=help_text, required=False, min_value=0, max_value=LARGEST_NUMBER)


class OneOffForm(SpecForm):
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=MOST_OPENING_ITEMS)
    drop = forms.BooleanField(label=_("Leave this one out"), required=False)

    def __init__(self, data: QueryDict | None, row: int) -> None:
        initial = {"kind": Kind.TREASURE, "purchasable": False, "count": 1}
        super().__init__(
            data, prefix=f"one_off_{row}", initial=initial, empty_permitted=True, use_required_attribute=False
        )

    def has_changed(self) -> bool:
        """Django does not validate a form that is left as it came; nor need it one that is left out."""
        return not self["drop"].value() and super().has_changed()


class OpeningForm(PointsForm):
    player = forms.ModelChoiceField(Member.objects.none(), label=_("Whose fleet it is"))
    name = forms.CharField(label=_("Fleet name"), max_length=NAME_CHARACTERS)
    leader = forms.CharField(label=_("Leader (統率者)"), max_length=NAME_CHARACTERS)
    generation = forms.IntegerField(label=_("Generation"), initial=1, min_value=1, max_value=LAST_GENERATION)
    profile = TextField(label=_("About the leader (optional)"), rows=2)
    flagship = forms.CharField(label=_("The flagship's name"))
    flagship_class = TermChoiceField(FlagshipClass, label=_("Class"))
    flagship_power = _hull_field(_("Power (戦力)"))
    flagship_crew = _hull_field(_("Required crew"))
    flagship_slots = _hull_field(_("Equipment slots"))
    dsp = CountField(label=_("Unspent DSP"))
    assets = CountField(label=_("Assets (資産)"))
    people = _hull_field(_("People (人員)"), _("If empty, as for a new fleet."))
    fuel = _hull_field(_("Fuel (燃料)"), _("If empty, that of its class."))
    items = TextField(
        label=_("Items from the catalogue"),
        rows=6,
        help_text=_("One a line, with ×2 for two. Bullets, 【】 and headings that name a kind can stay."),
    )
    note = TextField(label=_("A note for the port log (optional)"), rows=2)

    def __init__(self, data: QueryDict | None, viewer: Member) -> None:
        super().__init__(data, use_required_attribute=False)
        self.viewer = viewer
        self.add_point_fields()
        # Any member is accepted, and the service says why one will not do.
        self.limit("player", members(viewer))
        self.candidates = list(members_without_fleet(viewer))
        self.fields["player"].widget.choices = [("", "—"), *((each.pk, each.name) for each in self.candidates)]
        sent = sum(f"one_off_{row}-kind" in self.data for row in range(MOST_ONE_OFFS))
        self.one_offs = [OneOffForm(data, row) for row in range(sent)]
        if "add_one_off" in self.data and sent < MOST_ONE_OFFS:
            self.one_offs.append(OneOffForm(None, sent))

    def clean_flagship(self) -> str:
        name: str = self.cleaned_data["flagship"]
        if problems := check_spec(flagship(name, FlagshipClass.KOU)):
            raise forms.ValidationError([problem.message for problem in problems])
        return name

    def clean_items(self) -> list[Stock]:
        text = self.cleaned_data["items"]
        if len(text) > POST_CHARACTERS:
            raise forms.ValidationError(too_many_items().message)
        known = {fold_name(entry.name): entry.spec for entry in catalog(self.viewer)}
        stock, problems = read_inventory(text, known, headings=frozenset(KINDS))
        if problems:
            raise forms.ValidationError([_with_line(problem) for problem in problems])
        return stock

    def clean(self) -> dict[str, Any]:
        self.made: list[Stock] = []
        for number, form in enumerate(self.one_offs, 1):
            if form.is_valid() and form.has_changed():
                self.made.append((form.spec, form.cleaned_data["count"]))
            for field in form:
                for error in field.errors:
                    details = {"number": number, "field": field.label, "error": error}
                    self.add_error(None, _("One-off %(number)s, %(field)s: %(error)s") % details)
        if sum(count for _spec, count in [*self.cleaned_data.get("items", ()), *self.made]) > MOST_OPENING_ITEMS:
            self.add_error("items", too_many_items().message)
        return self.cleaned_data

    @property
    def opening(self) -> Opening:
        data = self.cleaned_data
        refit = {name: data[f"flagship_{name}"] for name in _HULL if data[f"flagship_{name}"] is not None}
        hull = replace(flagship(data["flagship"], data["flagship_class"]), **refit)
        means = usual_means(hull, data["flagship_class"], self.viewer.campaign.house_rules)
        means |= {name: data[name] for name in _BALANCES if data[name] is not None}
        given = {name: data[name] for name in ("name", "leader", "generation", "profile", "flagship_class")}
        given.update(means)
        return Opening(flagship=hull, points=self.points, items=(*data["items"], *self.made), **given)

    @property
    def digest(self) -> str:
        """What the preview showed. It differs once the form, or a catalogue entry that it names, has changed."""
        return hashlib.sha256(repr((self.cleaned_data["player"].pk, self.opening)).encode()).hexdigest()


def _with_line(problem: Refusal) -> str:
    return _("Line %(line)s: %(reason)s") % {"line": problem.line, "reason": problem.message}
