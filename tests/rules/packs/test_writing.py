import json
from dataclasses import replace

import pytest
import yaml
from django.utils import translation
from jsonschema import Draft202012Validator

from rules.world.packs.schema import PACK, PACK_EFFECTS
from rules.world.packs.writing import write_pack
from tests.rules.packs.samples import EVERYTHING, EXAMPLE, MANUAL, read
from tests.support.site import ROOT


def test_the_sample_has_every_kind_of_effect():
    assert {effect.kind for effect in read(EVERYTHING).expeditions[0].steps["all"].effects} == set(PACK_EFFECTS)


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize("text", [EVERYTHING, EXAMPLE], ids=["everything", "example"])
def test_a_pack_that_is_written_in_either_language_reads_back_the_same(text, language):
    pack = read(text)
    with translation.override(language):
        written = write_pack(pack)

    assert read(written) == pack


@pytest.mark.parametrize(
    "text",
    [
        *("no", "1.10", "~", "- a", "a: b # c", "{a}", "*a", "'\"", "a\\n", "⚓🌊", "word " * 60 + "end"),
        *("　一段落。\n\n　二段落。", "  a\nb", "a \nb", "a\n---\nb", "a\tb\r\nc", "a\x85b", "a\u2028b\nc", "a\x1bb"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_awkward_text_reads_back_the_same(text):
    pack = replace(read(EXAMPLE), description=text)

    assert read(write_pack(pack)) == pack


def test_the_published_schema_is_current_and_valid():
    published = json.loads((ROOT / "docs" / "pack.schema.json").read_text(encoding="utf-8"))

    assert published == PACK, "Run: fleet-voyage pack schema > docs/pack.schema.json"
    Draft202012Validator.check_schema(published)


def test_the_schema_accepts_packs_as_people_and_the_site_write_them():
    for text in (EXAMPLE, EVERYTHING, write_pack(read(EVERYTHING))):
        Draft202012Validator(PACK).validate(yaml.safe_load(text))


def test_the_schema_refuses_a_misspelt_key_deep_in_a_step():
    assert not Draft202012Validator(PACK).is_valid(yaml.safe_load(EXAMPLE.replace("{damage:", "{damag:")))


def test_the_manual_names_every_effect_and_every_key_of_the_file():
    assert [key for key in (*PACK_EFFECTS, *PACK["properties"]) if f"`{key}`" not in MANUAL] == []
