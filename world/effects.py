"""Effects as a Master sends them: their shape in the API, their box on a page, and the entries that they name."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields, replace
from itertools import compress
from typing import Annotated, Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, ListSerializer, SerializerMethodField

from campaign.models import Member
from fleet.catalog import require_valid_loot
from fleet.catalog_search import StoredCatalog
from fleet.shapes import Loot, SpecSerializer
from rules import Refusal
from rules.i18n import listed
from rules.limits import LARGEST_NUMBER
from rules.names import Names
from rules.text import fold_name
from rules.voyage.items import ItemSpec
from rules.voyage.prices import MOST_ITEMS_AT_ONCE
from rules.voyage.terms import Check, Kind
from rules.world.atlas import NAMED_BY
from rules.world.effect_lines import Written, line_of, read_outcome, without_cost
from rules.world.effects import MOST_EFFECTS, Cost, Effect, EffectKind, Owned, Refit, checked_effects, specs_in
from rules.world.item_lines import Catalog, near_names
from rules.world.marks import LONGEST_LIFE, MarkRules
from rules.world.npc_fleets import improvised
from web.api.fields import Count, Id, Input, Name, Prose, TermField
from web.asks import ApiOnly
from web.forms import TextField
from world.atlas import entries, entry_named, no_such_entry
from world.models import AtlasEntry

# These make a new entry of a name that is not in the atlas. So does a foe that is given its units.
_MAY_BE_NEW = (EffectKind.MARK, EffectKind.PLACE, EffectKind.BOARD)


def catalog_of(viewer: Member) -> Catalog:
    return StoredCatalog(viewer, lambda: entries(viewer).values_list("name", flat=True))


def with_entries(master: Member, effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """Check effects as far as that needs no fleet, and give each the id of the entry that it names."""
    effects = checked_effects(effects)
    new_names = [ItemSpec(each.refit.name, Kind.SHIP, 0) for each in effects if each.refit and each.refit.name]
    require_valid_loot([*specs_in(effects), *new_names])
    new_places = {fold_name(effect.name) for effect in effects if effect.kind is EffectKind.PLACE}
    return tuple(_with_entry(master, each, new_places) if each.kind in NAMED_BY else each for each in effects)


def _with_entry(master: Member, effect: Effect, new_places: Collection[str]) -> Effect:
    kinds = NAMED_BY[effect.kind]
    if effect.entry_id:
        entry = entries(master).filter(pk=effect.entry_id, kind__in=kinds).first()
        if entry is None:
            raise Refusal("unknown_entry", _("This campaign has nothing with that id."))
    elif not effect.name:
        return effect
    elif (entry := entry_named(master, effect.name, kinds)) is None:
        if effect.specs:
            improvised(effect.specs, danger=1)
        elif effect.kind not in _MAY_BE_NEW and not (
            effect.kind is EffectKind.CLAIM and fold_name(effect.name) in new_places
        ):
            raise no_such_entry(master, effect.name, kinds)
        return effect
    if _contradicts(effect, entry):
        message = _("“%(name)s” exists already, with other rules. Leave them out here, or change them in the atlas.")
        raise Refusal("mark_differs" if effect.mark else "place_differs", message, name=entry.name)
    if effect.kind is EffectKind.MARK and entry.details.secret:
        # Should the entry be deleted, the mark that takes its place must be secret too.
        effect = replace(effect, mark=replace(effect.mark or MarkRules(), secret=True))
    if effect.specs:
        message = _("“%(name)s” is in the atlas already, with units of its own. Leave the units out here.")
        raise Refusal("foe_exists", message, name=entry.name)
    return replace(effect, name=entry.name, entry_id=entry.pk)


def notes_on_new_names(master: Member, effects: Iterable[Effect]) -> list[str]:
    """Say of each name that would make a new entry that it is new, since it may be a slip for one that exists."""
    notes = []
    for effect in (each for each in effects if each.kind in _MAY_BE_NEW and each.name and not each.entry_id):
        names = list(entries(master).filter(kind__in=NAMED_BY[effect.kind]).values_list("name", flat=True))
        if not Names((name, name) for name in names).meant_by(effect.name.lstrip("@＠")):
            note = _("“%(name)s” is not in the atlas, and will be added as a new entry.") % {"name": effect.name}
            notes.append(with_near_names(note, effect.name, names))
    return list(dict.fromkeys(notes))


def with_near_names(note: str, typed: str, names: Iterable[str]) -> str:
    near = near_names(typed, names)
    return _("%(note)s Did you mean %(near)s?") % {"note": note, "near": listed(near)} if near else note


def _contradicts(effect: Effect, entry: AtlasEntry) -> bool:
    """Whether an effect gives a mark other rules than it has, or a place another danger."""
    if effect.kind is EffectKind.PLACE:
        return effect.amount not in (0, entry.details.danger)
    written = vars(effect.mark) if effect.mark else {}
    return any(value and value != getattr(entry.details, name) for name, value in written.items() if name != "lasts")


def with_current_names(viewer: Member, effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """Return stored effects with the names that their entries have now, as far as the viewer sees those."""
    ids = [effect.entry_id for effect in effects if effect.kind in NAMED_BY and effect.entry_id]
    names = dict(entries(viewer).filter(pk__in=ids).values_list("pk", "name")) if ids else {}
    return tuple(replace(each, name=names[each.entry_id]) if each.entry_id in names else each for each in effects)


class OwnedSerializer(Input):
    """One of the fleet's items, by its id or by its name."""

    name = Name(required=False)
    item_id = Id(required=False, allow_null=True)

    def validate(self, fields: dict[str, Any]) -> Owned:
        return Owned(**fields)


class CostSerializer(Input):
    """What a fleet must hand over in full."""

    assets = Count()
    people = Count()
    fuel = Count()
    items = ListSerializer[Any](child=OwnedSerializer(), required=False, max_length=MOST_ITEMS_AT_ONCE)

    def validate(self, fields: dict[str, Any]) -> Cost:
        return Cost(items=tuple(fields.pop("items", ())), **fields)


class ItemRefitSerializer(Input):
    """What to add to each of an item's numbers, and its new name if it gets one."""

    def get_fields(self) -> dict[str, Any]:
        return {each.name: Count(min_value=-LARGEST_NUMBER) for each in fields(Refit)} | {"name": Name(required=False)}

    def validate(self, fields: dict[str, Any]) -> Refit:
        return Refit(**fields)


class MarkRulesSerializer(Input):
    secret = BooleanField(required=False, help_text="Only the Masters who keep it see it.")
    shared = BooleanField(required=False, help_text="The campaign has one value, which every fleet changes.")
    lasts = Count(max_value=LONGEST_LIFE, help_text="For how many more voyages it holds. 0 is for good.")
    check = TermField(Check, required=False, allow_null=True, help_text="The check to which its value is added.")

    def validate(self, fields: dict[str, Any]) -> MarkRules:
        return MarkRules(**fields)


class EffectSerializer(Input):
    """One thing that happens. The manual's page on the world says which fields each `kind` takes."""

    kind = TermField(EffectKind)
    name = Prose(help_text="An item, an entry of the atlas, a foe's letter, a promise, or the other party of a deal.")
    amount = Count(min_value=-LARGEST_NUMBER)
    dice = Name(required=False, help_text="For damage: a number or dice, such as `3` or `2D6+1`.")
    item_id = Id(required=False, allow_null=True, help_text="In place of `name`.")
    entry_id = Id(required=False, allow_null=True, help_text="In place of `name`.")
    items = Loot(source="specs", help_text="What the fleet gets, or the units of a new foe.")
    true_form = SpecSerializer(required=False, allow_null=True, help_text="What an unidentified find really is.")
    refit = ItemRefitSerializer(required=False, allow_null=True)
    mark = MarkRulesSerializer(required=False, allow_null=True, help_text="The rules of a mark that is new.")
    cost = CostSerializer(required=False, help_text="What the fleet hands over in a deal.")
    for_all = BooleanField(required=False, help_text="Everyone learns of what is discovered.")
    line = SerializerMethodField(help_text="As a Master would type it.")

    def get_line(self, effect: Effect) -> str:
        return line_of(effect)

    def validate(self, fields: dict[str, Any]) -> Effect:
        return Effect(**fields)


class Effects(ListSerializer[Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(child=EffectSerializer(), max_length=MOST_EFFECTS, **{"required": False, **options})

    def validate(self, effects: list[Effect]) -> tuple[Effect, ...]:
        return tuple(effects)


EffectList = Annotated[Sequence[Effect], ApiOnly(make=Effects)]


class EffectsField(TextField):
    """A box of prose and ＋ lines, which cleans to a `Written`. `static/effects.js` gives it its chips."""

    def __init__(self, catalog: Catalog, *, takes_cost: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.catalog, self.takes_cost = catalog, takes_cost
        self.widget.attrs["data-effects"] = ""

    def clean(self, value: Any) -> Written:
        try:
            written = read_outcome(super().clean(value), self.catalog)
            return written if self.takes_cost else without_cost(written)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


def effects_preview(request: HttpRequest, form: forms.Form) -> HttpResponse:
    """Return what is understood of each of a form's boxes of effects, for the page to swap in. It saves nothing."""
    form.is_valid()
    boxes = [each for each in form if isinstance(each.field, EffectsField)]
    return render(request, "world/effects_preview.html", {"boxes": boxes})


def as_award(written: Written) -> dict[str, Any]:
    """Return the `text`, `loot` and `effects` of a result or an award, whose own sentence lists its plain loot."""
    is_loot = [effect.kind is EffectKind.GIVE and not effect.true_form for effect in written.effects]
    return {
        "text": written.text,
        "loot": [spec for effect in compress(written.effects, is_loot) for spec in effect.specs],
        "effects": [effect for effect, plain in zip(written.effects, is_loot, strict=True) if not plain],
    }
