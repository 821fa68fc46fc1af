"""The manual's page on the world shows only lines that the site reads, and leaves no effect out."""

import re

import pytest
from markdown_it import MarkdownIt

from fleet.starter import starter_catalog
from rules.world.effect_lines import read_outcome
from rules.world.effects import EffectKind
from rules.world.item_lines import Catalog
from tests.support.site import ROOT

PAGES = {"en": "world.md", "ja": "world.ja.md"}


def text_of(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def outcomes_shown(language):
    """Return what is read from each effect line that the page sets as code, by the line."""
    tokens = MarkdownIt().enable("table").parse(text_of(PAGES[language]))
    code = [each for token in tokens for each in token.children or [token] if each.type in ("fence", "code_inline")]
    lines = [line for each in code for line in each.content.splitlines() if re.match(r"[+＋]\w", line)]
    catalog = Catalog(starter_catalog(language))
    return {line: read_outcome(line, catalog) for line in lines}


@pytest.mark.parametrize("language", PAGES)
def test_every_line_that_is_shown_is_read_as_one_effect_or_as_a_cost(language):
    for line, written in outcomes_shown(language).items():
        assert (written.text, len(written.effects) + bool(written.cost)) == ("", 1), line
        # Words that are not understood become part of the name.
        assert not any(re.search(r"[+(（:：→>]|-\d|危険度|danger", effect.name) for effect in written.effects), line


@pytest.mark.parametrize("language", PAGES)
def test_every_kind_of_effect_has_an_example(language):
    shown = outcomes_shown(language).values()

    assert {effect.kind for written in shown for effect in written.effects} == set(EffectKind)
    assert any(written.cost for written in shown)


def test_the_api_manual_gives_the_fields_of_every_kind_of_effect():
    section = text_of("api.md").partition("\n## Effects\n")[2].partition("\n## ")[0]
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", section, re.MULTILINE))

    assert set(EffectKind) <= set(re.findall(r"`(\w+)`", first_cells))
