"""The text that is stored with each entry of the catalogue, so that the database can search it."""

from dataclasses import replace
from functools import lru_cache

from django.utils import translation

from rules.names import loose_name
from rules.voyage.items import ItemSpec

SEARCH_COLUMNS = ("folded_name", "search_text")


def search_columns(spec: ItemSpec) -> dict[str, str]:
    """Return an entry's name, and its name, description and traits, folded as `loose_name` folds them.

    Entries store this, so a change to it or to the wording of a trait needs a migration.
    """
    name, traits = loose_name(spec.name), _folded_traits(replace(spec, name="", description="", price=0))
    return {"folded_name": name, "search_text": f"{name}/{loose_name(spec.description)}/{traits}"}


@lru_cache(maxsize=1024)
def _folded_traits(figures: ItemSpec) -> str:
    """Return the traits in both languages, since each reader searches for the words that they see."""
    traits = []
    for language in ("ja", "en"):
        with translation.override(language):
            traits += figures.traits
    return loose_name("/".join(traits))
