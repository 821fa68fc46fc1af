"""Every place where one row names another. Exporting turns ids into line numbers, and importing turns them back."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from django.db.models import JSONField

from campaign import kinds
from fleetvoyage.archive.layout import TABLES, Table

# From a table's name and a reference to one of its rows, to the other side's. None if that row does not travel.
Renumber = Callable[[str, Any], int | None]
Row = dict[str, Any]

# In JSON, the key `NOUN_id` or `NOUN_ids` names rows. An invitation does not travel.
NOUNS: dict[str, str | None] = {
    "action": "actions",
    "catalog_entry": "catalog",
    "character": "characters",
    "event": "events",
    "fleet": "fleets",
    "former": "members",
    "formula": "formulas",
    "guest": "guests",
    "hit": "items",
    "holder": "members",
    "invitation": None,
    "item": "items",
    "job": "jobs",
    "lot": "lots",
    "master": "members",
    "member": "members",
    "offer": "offers",
    "parent": "items",
    "post": "posts",
    "rival_hit": "items",
    "ruling": "events",
    "saved_formation": "saved_formations",
    "scene": "scenes",
    "table": "side_tables",
    "thread": "threads",
    "trade": "trades",
    "voyage": "voyages",
}
TOPICS = {"guests": "fleets"} | {
    noun: NOUNS[noun] for noun in ("character", "fleet", "job", "ruling", "scene", "table", "trade", "voyage")
}
JOB_SUBJECTS = {"stage": "voyages", "price_die": "voyages", "ds_die": "offers", "damage": "damages"}
# The side games know nothing of rows, and their keys may be words that a player typed.
_WITHOUT_IDS = {"stored_state", "stored_sheet", "stored_proposal"}
_NAMES = {table.label: table.name for table in TABLES}


class UnknownReference(ValueError):
    """The format cannot say which table this names."""


def renumber_row(table: Table, row: Row, renumber: Renumber) -> None:
    """In place. A column that the row lacks is passed over."""
    for column, target in _links_of(table):
        if (value := row.get(column)) is None:
            continue
        if target is None:
            row[column] = _in_json(value, renumber)
        else:
            row[column] = [renumber(target, v) for v in value] if isinstance(value, list) else renumber(target, value)
    if table.name == "jobs":
        row["subject_id"] = renumber(_known(JOB_SUBJECTS, row["kind"]), row["subject_id"])
    elif table.name == "waiting":
        noun, _colon, number = row["topic"].partition(":")
        row["topic"] = f"{noun}:{renumber(_known(TOPICS, noun), int(number))}"
        row["subject_id"] = renumber(_known(NOUNS, _known(kinds.WAITS, row["kind"]).subject), row["subject_id"])


@cache
def _links_of(table: Table) -> list[tuple[str, str | None]]:
    """Each column that names rows, with their table; None for JSON, whose keys say."""
    links: list[tuple[str, str | None]] = []
    for column in table.columns():
        field = table.field(column)
        if field and field.is_relation:
            links.append((column, _NAMES[field.related_model._meta.label]))
        elif column in ("fleet_id", "other_fleet_id"):
            links.append((column, "fleets"))
        elif isinstance(field, JSONField) and column not in _WITHOUT_IDS:
            links.append((column, None))
    return links


def _in_json(value: Any, renumber: Renumber) -> Any:
    if isinstance(value, list):
        return [_in_json(each, renumber) for each in value]
    if not isinstance(value, dict):
        return value
    return {key: _under(key, each, renumber) for key, each in value.items()}


def _under(key: str, value: Any, renumber: Renumber) -> Any:
    noun, _bar, ending = key.rpartition("_")
    if ending not in ("id", "ids") or value is None:
        return _in_json(value, renumber)
    target = _known(NOUNS, noun)
    if target is None:
        return None
    return renumber(target, value) if ending == "id" else [renumber(target, each) for each in value]


def _known(known: Mapping[str, Any], name: str) -> Any:
    if name not in known:
        raise UnknownReference(name)
    return known[name]
