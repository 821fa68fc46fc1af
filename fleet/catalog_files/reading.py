import csv
import io
from typing import Any

from fleet.catalog_files.columns import CATEGORIES, CHECKS, KINDS, NUMBERS, field_named, word_key
from rules.text import decode
from rules.voyage.items import ItemSpec


def read_catalog(data: bytes) -> list[ItemSpec]:
    header, *rows = csv.reader(io.StringIO(decode(data)))
    fields = [field_named(heading) or heading for heading in header]
    return [ItemSpec(**{f: _value(f, cell) for f, cell in zip(fields, row, strict=True) if cell}) for row in rows]


def _value(field: str, cell: str) -> Any:
    if field in (*NUMBERS, "chart_place"):
        return int(cell)
    if field in ("purchasable", "reusable"):
        return cell in ("yes", "○")
    words: dict[str, Any] = {"kind": KINDS, "category": CATEGORIES, "only_for": CHECKS}
    return words[field][word_key(cell)] if field in words else cell
