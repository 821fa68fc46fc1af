"""The shape of a pack, as JSON Schema. A file is read against it, and it is published as `docs/pack.schema.json`."""

from collections.abc import Iterable
from typing import Any

from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS, POST_CHARACTERS
from rules.voyage.item_checks import DESCRIPTION_CHARACTERS
from rules.voyage.odds import HIGHEST_TARGET
from rules.voyage.offers import MOST_TIERS
from rules.voyage.terms import BASE_VALUES, PLACES, Category, Check, Kind, MainAction, Stat
from rules.world.atlas import EntryKind
from rules.world.effects import IN_BATTLE, MOST_EFFECTS, EffectKind
from rules.world.expeditions import MOST_CHOICES
from rules.world.lines import LONGEST_LINE
from rules.world.marks import LONGEST_LIFE
from rules.world.npc_fleets import LETTERS, Aim, Nerve
from rules.world.packs import FORMAT, MOST_STEPS, SECTIONS, VERSION
from rules.world.projects import LONGEST_GAUGE, PROJECT_CHECKS
from rules.world.random_tables import MOST_ROWS

Schema = dict[str, Any]

# A battle is a step of its own, and an expedition has no other player's fleet in it.
PACK_EFFECTS = [kind for kind in EffectKind if kind not in (EffectKind.FOE, EffectKind.RIVAL_DAMAGE, *IN_BATTLE)]
_MOST_REQUIREMENTS, _MOST_BRANCHES, _MOST_DRAWN, _MOST_OF_A_KIND = 10, 20, 100, 2000


def _object(required: str = "", /, **properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": required.split(), "additionalProperties": False}


def _list(of: Schema, most: int) -> Schema:
    return {"type": "array", "items": of, "maxItems": most}


def _number(least: int = 0, most: int = LARGEST_NUMBER) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def _one_of(words: Iterable[object]) -> Schema:
    return {"type": "string", "enum": list(map(str, words))}


def _defined(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


_NAME: Schema = {"type": "string", "maxLength": NAME_CHARACTERS}
_TEXT: Schema = {"type": "string", "maxLength": POST_CHARACTERS}
_LINE: Schema = {"type": ["string", "integer"], "maxLength": LONGEST_LINE}
_FLAG: Schema = {"type": "boolean"}
_SIGNED, _DANGER, _ROW = _number(-LARGEST_NUMBER), _number(1, 5), _number(0, max(PLACES))
_EFFECTS, _REQUIRES, _WAY = _defined("effects"), _defined("requires"), _defined("way")

_ITEM = _object(
    "name kind",
    name=_NAME,
    kind=_one_of(Kind),
    price=_number(),
    purchasable=_FLAG,
    crew=_number(),
    slots=_number(),
    **{stat.value: _SIGNED for stat in Stat},
    category=_one_of(Category),
    description={"type": "string", "maxLength": DESCRIPTION_CHARACTERS},
    only_for=_one_of(Check),
    chart_shift=_SIGNED,
    chart_place=_ROW,
    reusable=_FLAG,
    secret=_FLAG,
)
_TIER = _object("target", target=_number(1, HIGHEST_TARGET), hint=_TEXT, success=_WAY, failure=_WAY)
_CHOICE = _object(
    "label",
    label=_NAME,
    requires=_REQUIRES,
    cost=_LINE,
    text=_TEXT,
    effects=_EFFECTS,
    go=_NAME,
    check=_one_of(Check),
    tiers=_list(_TIER, MOST_TIERS),
)
STEP = _object(
    text=_TEXT,
    effects=_EFFECTS,
    choices=_list(_CHOICE, MOST_CHOICES),
    battle=_object("foe won", foe=_NAME, won=_NAME, fled=_NAME),
    end=_object(dsp=_number(), assets=_number(), people=_number()),
    branches=_list(_object("requires go", requires=_REQUIRES, go=_NAME), _MOST_BRANCHES),
    draw=_list(_NAME, _MOST_DRAWN),
    go=_NAME,
)
_PLAYED = {
    "key": _NAME,
    "title": _NAME,
    "start": _NAME,
    "steps": {"type": "object", "additionalProperties": _defined("step"), "maxProperties": MOST_STEPS},
}
EXPEDITION = _object(
    "key title start steps",
    **_PLAYED,
    main_action=_one_of(MainAction),
    summary=_TEXT,
    danger=_DANGER,
    place=_NAME,
    requires=_REQUIRES,
    repeatable=_FLAG,
)
_ENCOUNTER = _object("key title rows start steps", **_PLAYED, rows=_list(_ROW, len(PLACES)), requires=_REQUIRES)
_TABLE_ROW = _object(roll=_number(1), to=_number(1), text=_TEXT, effects=_EFFECTS)
# For each kind of entry that has more than a name and texts: the keys that it must have, and all its keys.
_DETAILS: dict[EntryKind, tuple[str, dict[str, Schema]]] = {
    EntryKind.PLACE: ("row", {"row": _ROW, "danger": _DANGER, "spot": _NAME, "by_dice": _FLAG, "faction": _NAME}),
    EntryKind.NPC_FLEET: (
        "units",
        {
            "units": _list(_LINE, len(LETTERS)),
            "values": _object(**{stat.value: _number() for stat in BASE_VALUES}),
            "aim": _one_of(Aim),
            "nerve": _one_of(Nerve),
            "weak_spot": _TEXT,
            "template": _FLAG,
        },
    ),
    EntryKind.MARK: (
        "",
        {"secret": _FLAG, "shared": _FLAG, "lasts": _number(0, LONGEST_LIFE), "check": _one_of(Check)},
    ),
    EntryKind.TABLE: ("rows", {"dice": _NAME, "rows": _list(_TABLE_ROW, MOST_ROWS)}),
    EntryKind.PROJECT: (
        "goal",
        {
            "goal": _number(1, LONGEST_GAUGE),
            "check": _one_of(PROJECT_CHECKS),
            "danger": _DANGER,
            "cost": _LINE,
            "shared": _FLAG,
            "done": _object(text=_TEXT, effects=_EFFECTS),
        },
    ),
}


def _entries(kind: EntryKind) -> Schema:
    required, details = _DETAILS.get(kind, ("", {}))
    entry = _object(f"name {required}", name=_NAME, text=_TEXT, masters_text=_TEXT, public=_FLAG, **details)
    return _list(entry, _MOST_OF_A_KIND)


PACK: Schema = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "title": "A Fleet Voyage pack",
    **_object(
        "format version name",
        format=_one_of([FORMAT]),
        version=_number(1, VERSION),
        name=_NAME,
        language=_one_of(["ja", "en"]),
        description=_TEXT,
        items=_list(_ITEM, _MOST_OF_A_KIND),
        **{section: _entries(kind) for kind, section in SECTIONS.items()},
        expeditions=_list(EXPEDITION, MOST_STEPS),
        encounters=_list(_ENCOUNTER, MOST_STEPS),
    ),
    "$defs": {
        "step": STEP,
        "way": _object(text=_TEXT, effects=_EFFECTS, go=_NAME),
        "effects": _list(_object(**{kind.value: _LINE for kind in PACK_EFFECTS}), MOST_EFFECTS),
        "requires": _list(
            _object(item=_NAME, mark=_NAME, value=_one_of(BASE_VALUES), at_least=_SIGNED, at_most=_SIGNED),
            _MOST_REQUIREMENTS,
        ),
    },
}
