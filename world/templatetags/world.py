"""Template tags and filters for effects and their chips."""

import json
from typing import Any

from django import template
from django.forms import BoundField

from campaign.models import Member
from fleet.models import Fleet
from fleet.moves import catalog
from rules.stored import restore
from rules.voyage.items import ItemSpec
from rules.voyage.offers import Outcome
from rules.voyage.terms import Check, place_label
from rules.world import stakes
from rules.world.atlas import NAMED_BY, EntryKind
from rules.world.battles import unit_label
from rules.world.effect_lines import Word, Written, line_of
from rules.world.effects import IN_BATTLE, Cost, EffectKind
from world.effects import notes_on_new_names
from world.models import AtlasEntry
from world.name_search import CATALOG, MOST_LISTED, names_like

register = template.Library()
register.filter("effect_line", line_of)
register.filter("place_label", place_label)
register.filter("unit_label", unit_label)

_ABOUT_OWN_ITEMS = (EffectKind.TAKE, EffectKind.IDENTIFY, EffectKind.REFIT, EffectKind.DEAL, Word.COST)
_BRINGS_IN = {
    EntryKind.NPC_FLEET: EffectKind.FOE,
    EntryKind.MARK: EffectKind.MARK,
    EntryKind.TABLE: EffectKind.TABLE,
}
# The chips that are shown before "more" is pressed.
_FIRST = (EffectKind.GIVE, EffectKind.DAMAGE, Word.COST, EffectKind.ASSETS, EffectKind.MARK)


@register.filter
def effects_in(stored_outcome: dict[str, Any]) -> list[str]:
    return [line_of(effect) for effect in restore(Outcome, stored_outcome).all_effects]


@register.filter
def item_spec(stored: dict[str, Any]) -> ItemSpec:
    return restore(ItemSpec, stored)


def _written_in(field: BoundField) -> Written:
    return getattr(field.form, "cleaned_data", {}).get(field.name) or Written()


@register.filter
def name_notes(field: BoundField) -> list[str]:
    """Return a note on each name in a box that the atlas lacks. A form may word them itself, in `notes_on_names`."""
    form: Any = field.form
    effects = _written_in(field).effects
    return form.notes_on_names(effects) if hasattr(form, "notes_on_names") else notes_on_new_names(form.viewer, effects)


@register.filter
def lines_read(field: BoundField) -> list[str]:
    """Return what was understood of a box of effects that has been sent."""
    written = _written_in(field)
    return [f"{Word.COST.short} {written.cost.text}"] * bool(written.cost) + list(map(line_of, written.effects))


@register.filter
def effect_that_names(entry: AtlasEntry) -> str:
    """Return the line with which a Master would most likely bring an entry into play."""
    kind = _BRINGS_IN.get(entry.kind, EffectKind.DISCOVER)
    return f"{kind.short} {entry.name}"


@register.filter
def cost_text(cost: Cost | dict[str, Any] | None) -> str:
    return cost.text if isinstance(cost, Cost) else restore(Cost, cost or {}).text


@register.filter
def stock_words(check_data: dict[str, Any]) -> str:
    check = check_data["formula"]["check"]
    return stakes.stock_words(Check(check) if check else None, success=check_data["success"])


@register.inclusion_tag("world/effect_chips.html")
def effect_chips(viewer: Member, fleet: Fleet | None = None, foe_letters: str = "") -> dict[str, Any]:
    """Draw a chip for each kind of effect. Each says where the names that may follow it come from.

    `static/effects.js` offers them. The page holds the fleet's and the foe's, and the server is asked for the others.
    """
    lists: dict[str, list[str]] = {
        "own": [item.label for item in fleet.items.order_by("-pk")] if fleet else [],
        "foe": list(foe_letters),
    }
    sources: dict[Any, Any] = {
        **NAMED_BY,
        **dict.fromkeys(_ABOUT_OWN_ITEMS, ("own",)),
        **dict.fromkeys((EffectKind.HIT, EffectKind.SINK, EffectKind.CAPTURE), ("foe",)),
        EffectKind.GIVE: (CATALOG,),
    }
    words = [*_FIRST, *(kind for kind in EffectKind if kind not in _FIRST)]
    chips = [
        {"word": word, "sources": " ".join(sources.get(word, ())), "is_first": word in _FIRST}
        for word in words
        if foe_letters or not fleet or word not in IN_BATTLE
    ]
    return {"chips": chips, "lists": json.dumps(lists, ensure_ascii=False), "viewer": viewer}


@register.inclusion_tag("world/name_list.html")
def name_list(list_id: str, viewer: Member, source: str) -> dict[str, Any]:
    """Draw a datalist of the first names of a source. If there are more, `static/effects.js` searches in its place."""
    if source == CATALOG:
        options = [(each.name, f"{each.kind.short} {each.price}") for each in catalog(viewer)[: MOST_LISTED + 1]]
    else:
        options = [(name, "") for name in names_like(viewer, [source], most=MOST_LISTED + 1)]
    is_cut = len(options) > MOST_LISTED
    return {"id": list_id, "viewer": viewer, "source": source, "options": options[:MOST_LISTED], "is_cut": is_cut}
