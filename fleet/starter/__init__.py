"""The catalogue that a new campaign begins with. The book has none, so every item here is a house default."""

from importlib.resources import files

from fleet.catalog_files import read_catalog
from rules.voyage.items import ItemSpec


def starter_catalog(language: str) -> list[ItemSpec]:
    """Return the items in Japanese for `ja` or `ja-JP`, or else in English. Both have the same order and numbers."""
    name = "catalog.ja.csv" if language.lower().startswith("ja") else "catalog.en.csv"
    return read_catalog(files(__name__).joinpath(name).read_bytes())
