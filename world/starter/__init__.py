"""The world that a new campaign can begin with, as a pack in each language."""

from functools import cache
from importlib.resources import files

from fleet.starter import starter_catalog
from rules.world.packs import Pack
from rules.world.packs.reading import read_pack


def starter_file(language: str) -> bytes:
    return files(__name__).joinpath("ja.yaml" if language.lower().startswith("ja") else "en.yaml").read_bytes()


@cache
def starter_world(language: str) -> Pack:
    return read_pack(starter_file(language), starter_catalog)
