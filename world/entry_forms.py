"""The form on which a Master writes an entry. Each kind with details of its own has a subclass."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.models import Event, Member
from campaign.writing import Caller
from rules import Refusal
from rules.limits import NAME_CHARACTERS
from rules.voyage.terms import BASE_VALUES, PLACES, Check, place_label
from rules.world.atlas import Details, EntryKind
from rules.world.effect_lines import Written, write_outcome
from rules.world.item_lines import Catalog
from rules.world.marks import LONGEST_LIFE, MarkRules
from rules.world.npc_fleets import Aim, Nerve, NpcFleet, read_units, write_units
from rules.world.places import COLUMNS, DANGER_OF_ROW, DANGERS, LINES, Place
from rules.world.projects import LONGEST_GAUGE, PROJECT_CHECKS, Project
from rules.world.random_tables import RandomTable, read_rows, write_rows
from web.forms import WITH_DRAFT, CountField, Form, TermChoiceField, TextField
from world.atlas import entries
from world.effects import EffectsField, catalog_of, with_current_names
from world.models import AtlasEntry
from world.preparing import add_atlas_entry, change_atlas_entry

T = TypeVar("T")
_BESIDE_THE_DETAILS = {"name", "text", "masters_text", "seen", "make_good"}
# Stands for the id of a faction that the Master cannot see.
_AS_IT_IS = 0


def _tick(label: Any, **options: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **options)


def _number_choice(label: Any, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, coerce=int, empty_value=None, **options)


class EntryForm(Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=NAME_CHARACTERS)
    text = TextField(label=gettext_lazy("Public text"), help_text=gettext_lazy("For all who come to know it."))
    masters_text = TextField(
        label=gettext_lazy("Masters' text"),
        help_text=gettext_lazy("Only you read this, and the Masters with whom you share the entry."),
    )
    public = _tick(gettext_lazy("Everyone knows it from the start"))
    seen = forms.IntegerField(required=False, widget=forms.HiddenInput(WITH_DRAFT))

    def __init__(self, data: QueryDict | None, viewer: Member, kind: EntryKind, entry: AtlasEntry | None) -> None:
        super().__init__(data)
        self.viewer, self.kind, self.entry = viewer, kind, entry
        self.prepare()
        self.order_fields([name for name in self.fields if name not in ("masters_text", "public")])
        if entry or kind in (EntryKind.MARK, EntryKind.TABLE):
            del self.fields["public"]
        if entry:
            self.initial = {name: getattr(entry, name) for name in ("name", "text", "masters_text")}
            self.initial |= {"seen": entry.version, **(self.typed_from(entry.details) if entry.details else {})}
        if entry and entry.is_edited_elsewhere:
            del self.fields["name"], self.fields["text"]

    def prepare(self) -> None:
        """Adjust the fields of the details."""

    def typed_from(self, details: Any) -> dict[str, Any]:
        """Return what the fields of these details hold."""
        return dict(vars(details))

    def details(self) -> Details | None:
        return None

    @property
    def base_value_fields(self) -> list[forms.BoundField]:
        """The fields that the page draws side by side. It draws each of the others on its own."""
        return [self[stat] for stat in BASE_VALUES if stat in self.fields]

    @cached_property
    def catalog(self) -> Catalog:
        return catalog_of(self.viewer)

    def values(self, *names: str) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names if name in self.cleaned_data}

    def read(self, name: str, reader: Callable[[str, Catalog], T]) -> T:
        try:
            return reader(self.cleaned_data[name], self.catalog)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def submit(self, caller: Caller) -> Event:
        texts = self.values("name", "text", "masters_text")
        if self.entry:
            # Details that were not touched stay, even if what they name has changed or is hidden from this Master.
            details = self.details() if set(self.changed_data) - _BESIDE_THE_DETAILS else None
            return change_atlas_entry(caller, self.entry, details, **texts, **self.values("make_good", "seen"))
        return add_atlas_entry(caller, self.kind, details=self.details(), **texts, **self.values("public"))


class PlaceForm(EntryForm):
    row = _number_choice(gettext_lazy("Row of the place table"), initial=7)
    danger = _number_choice(gettext_lazy("Danger (危険度)"), required=False)
    spot = forms.ChoiceField(label=gettext_lazy("Square of the chart"), required=False)
    faction_id = _number_choice(gettext_lazy("Faction that holds it"), required=False)
    by_dice = _tick(gettext_lazy("A roll of its row can lead to it, even while it is hidden"), initial=True)

    def prepare(self) -> None:
        self.limit("row", [(row, f"{row}：{place_label(row)}") for row in PLACES])
        self.limit("danger", [("", _("As usual for its row")), *((each, each) for each in DANGERS)])
        squares = [f"{column}{line}" for line in LINES for column in COLUMNS]
        self.limit("spot", [("", _("Near its row")), *((each, each) for each in squares)])
        factions = entries(self.viewer).filter(kind=EntryKind.FACTION).values_list("pk", "name")
        kept = [(_AS_IT_IS, _("One that is hidden from you"))] * self._faction_is_hidden
        self.limit("faction_id", [("", _("None")), *kept, *factions])

    @cached_property
    def _faction_is_hidden(self) -> bool:
        faction_id = self.entry and self.entry.details.faction_id
        seen = entries(self.viewer).values("pk")
        return bool(faction_id and AtlasEntry.objects.filter(pk=faction_id).exclude(pk__in=seen).exists())

    def typed_from(self, details: Place) -> dict[str, Any]:
        return vars(details) | {"faction_id": _AS_IT_IS if self._faction_is_hidden else details.faction_id}

    def details(self) -> Place:
        values = self.values("row", "danger", "spot", "faction_id", "by_dice")
        if self.entry and values["faction_id"] == _AS_IT_IS:
            values["faction_id"] = self.entry.details.faction_id
        return Place(danger=values.pop("danger") or DANGER_OF_ROW[values["row"]], **values)


class NpcFleetForm(EntryForm):
    units = TextField(
        label=gettext_lazy("Its units"),
        required=True,
        placeholder=gettext_lazy("Torpedo boat: Torpedo\nGunboat×2"),
        help_text=gettext_lazy(
            "A line for each, from the catalogue or a class of flagship. What it carries follows a colon."
        ),
    )
    aim = TermChoiceField(Aim, label=gettext_lazy("Whom it shoots at"))
    nerve = TermChoiceField(Nerve, label=gettext_lazy("When it flees"))
    weak_spot = TextField(label=gettext_lazy("Its weak spot, as the best scouting tells it"), rows=2)
    is_template = _tick(gettext_lazy("It stands for many alike, and is whole again at every meeting"))
    make_good = _tick(gettext_lazy("Make good its losses"), help_text=gettext_lazy("Changing its units does so too."))

    def prepare(self) -> None:
        self.fields["units"].widget.attrs["data-names"] = "catalog"
        for stat in BASE_VALUES:
            self.fields[stat] = CountField(label=stat.short, initial=2)
        self.order_fields(["name", "text", "units", *BASE_VALUES])
        if not (self.entry and self.entry.meetings.filter(is_current=True).exists()):
            del self.fields["make_good"]

    def typed_from(self, details: NpcFleet) -> dict[str, Any]:
        base_values = {stat.value: value for stat, value in details.base_values.items()}
        return {**vars(details), **base_values, "units": write_units(details.units, self.catalog)}

    def clean_units(self) -> object:
        # Other units would make good its losses, so those that were not touched stay exactly as they are.
        if self.entry and "units" not in self.changed_data:
            return self.entry.details.units
        return self.read("units", read_units)

    def details(self) -> NpcFleet:
        base_values = {stat: self.cleaned_data[stat] for stat in BASE_VALUES}
        return NpcFleet(base_values=base_values, **self.values("units", "aim", "nerve", "weak_spot", "is_template"))


class MarkForm(EntryForm):
    lasts = CountField(label=gettext_lazy("Lapses after this many voyages"), max_value=LONGEST_LIFE)
    check = TermChoiceField(Check, label=gettext_lazy("Its value is added to"), blank=gettext_lazy("No check"))
    shared = _tick(gettext_lazy("The campaign has one value, which every fleet changes"))
    secret = _tick(gettext_lazy("Secret: players see neither its name nor its value"))

    def details(self) -> MarkRules:
        return MarkRules(**self.values("lasts", "check", "shared", "secret"))


class ProjectForm(EntryForm):
    goal = CountField(
        label=gettext_lazy("Length of its gauge"),
        min_value=1,
        max_value=LONGEST_GAUGE,
        required=True,
        initial=4,
        help_text=gettext_lazy("A success fills 1 to 3, once in a voyage."),
    )
    check = TermChoiceField(PROJECT_CHECKS, label=gettext_lazy("Check"), initial=Check.DEVELOPMENT)
    danger = _number_choice(gettext_lazy("As hard as a place of danger"), choices=[(each, each) for each in DANGERS])
    shared = _tick(gettext_lazy("All fleets fill one gauge"))

    def prepare(self) -> None:
        self.fields["outcome"] = EffectsField(
            self.catalog,
            takes_cost=True,
            label=_("What happens when it is complete"),
            help_text=_("A cost is public, and is paid for each try."),
        )

    def typed_from(self, details: Project) -> dict[str, Any]:
        effects = with_current_names(self.viewer, details.effects)
        outcome = write_outcome(Written(details.text, effects, details.cost), self.catalog)
        return {name: getattr(details, name) for name in ("goal", "check", "danger", "shared")} | {"outcome": outcome}

    def details(self) -> Project:
        return Project(**self.values("goal", "check", "danger", "shared"), **vars(self.cleaned_data["outcome"]))


class RandomTableForm(EntryForm):
    rows = TextField(
        label=gettext_lazy("Its rows"),
        rows=8,
        required=True,
        placeholder=gettext_lazy("1-3 Nothing but weed.\n4-5 A drifting cask.\n+Assets 5\n6 A reef!\n+Damage 1"),
        help_text=gettext_lazy("Begin each row with its number, and put its effects on the lines below it."),
    )
    dice = forms.CharField(
        label=gettext_lazy("Dice"),
        required=False,
        max_length=20,
        help_text=gettext_lazy("Such as 2D6. If you leave it empty, one die is rolled."),
    )

    def prepare(self) -> None:
        del self.fields["text"]
        self.fields["rows"].widget.attrs["data-effects"] = ""

    def typed_from(self, details: RandomTable) -> dict[str, Any]:
        renamed = iter(with_current_names(self.viewer, [effect for row in details.rows for effect in row.effects]))
        rows = (replace(row, effects=tuple(islice(renamed, len(row.effects)))) for row in details.rows)
        return {"dice": details.dice, "rows": write_rows(RandomTable(tuple(rows)), self.catalog)}

    def clean_rows(self) -> object:
        return self.read("rows", read_rows)

    def details(self) -> RandomTable:
        return RandomTable(**self.values("rows", "dice"))


_FORMS: dict[EntryKind, type[EntryForm]] = {
    EntryKind.PLACE: PlaceForm,
    EntryKind.NPC_FLEET: NpcFleetForm,
    EntryKind.MARK: MarkForm,
    EntryKind.PROJECT: ProjectForm,
    EntryKind.TABLE: RandomTableForm,
}


def entry_form(data: QueryDict | None, viewer: Member, kind: EntryKind, entry: AtlasEntry | None = None) -> EntryForm:
    return _FORMS.get(kind, EntryForm)(data, viewer, kind, entry)
