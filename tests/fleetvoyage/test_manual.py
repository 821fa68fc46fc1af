"""The READMEs and docs/, as they are read in the repository."""

import re
from dataclasses import fields
from pkgutil import resolve_name
from urllib.parse import unquote, urlsplit

import pytest
from django.utils.text import slugify
from markdown_it import MarkdownIt

from campaign.kinds import WAITS
from rules.voyage.house import HouseRules
from tests.support.packages import PACKAGES
from tests.support.site import ROOT

READMES = sorted(ROOT.glob("README*.md"))
PAGES = [*READMES, *sorted(ROOT.glob("docs/**/*.md"))]
FOR_THE_OWNER = {
    f"{name}.md" for name in ("hosting", "backup", "archive", "reliability", "performance", "architecture", "CHANGELOG")
}


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def inline(page, *types):
    return [child for token in tokens_of(page) for child in token.children or () if child.type in types]


def links_in(page):
    addresses = [urlsplit(each.attrs.get("href") or each.attrs["src"]) for each in inline(page, "link_open", "image")]
    local = [each for each in addresses if not each.scheme]
    return [((page.parent / unquote(each.path or page.name)).resolve(), unquote(each.fragment)) for each in local]


def anchors_of(page):
    tokens = tokens_of(page)
    headings = [tokens[index + 1] for index, token in enumerate(tokens) if token.type == "heading_open"]
    return {slugify(heading.content, allow_unicode=True) for heading in headings}


def broken_links(page):
    return [(file, at) for file, at in links_in(page) if not file.exists() or (at and at not in anchors_of(file))]


def code_in(page):
    return {each.content for each in inline(page, "code_inline")}


def test_every_link_leads_to_a_file_and_a_heading_that_exist():
    assert [(page.name, link) for page in PAGES for link in broken_links(page)] == []


@pytest.mark.parametrize("page", [page for page in PAGES if page.name.endswith(".ja.md")], ids=lambda page: page.name)
def test_a_japanese_page_leads_to_japanese_pages_but_for_its_original_and_those_for_the_sites_owner(page):
    linked = {file.name for file, _at in links_in(page) if file.suffix == ".md" and not file.name.endswith(".ja.md")}

    assert linked - (FOR_THE_OWNER if page in READMES else set()) == {page.name.replace(".ja.md", ".md")}


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# The log\n\n[a](#the-log) [b](#a-log) [c](lost.md) ![d](lost.png) [e](https://example.org)\n")

    assert [f"{file.name}#{at}" for file, at in broken_links(page)] == ["page.md#a-log", "lost.md#", "lost.png#"]


@pytest.mark.parametrize("readme", READMES, ids=lambda readme: readme.name)
def test_a_readme_lists_every_page_in_one_language_or_the_other(readme):
    listed = {file.name.partition(".")[0] for file, _at in links_in(readme)}

    assert {page.name.partition(".")[0] for page in ROOT.glob("docs/*.md")} <= listed


def test_every_file_and_python_name_that_the_docs_give_exists():
    named = {name for page in PAGES for name in code_in(page)}
    folders = "|".join([*PACKAGES, "tests", "scripts", "locale"])
    # The API's paths begin with the same words as packages do, but end in neither an extension nor a slash.
    files = [name for name in named if re.fullmatch(rf"({folders})/[a-z_/]*(\.py|/)|scripts/[\w-]+", name)]
    dotted = [found[1] for name in named if (found := re.match(rf"@?((?:{folders})(?:\.\w+){{2,}})", name))]

    assert "campaign/writing.py" in files
    assert [name for name in files if not (ROOT / name).exists()] == []
    assert "logbook.offers.pick_target" in dotted
    for name in dotted:
        resolve_name(name)


@pytest.mark.parametrize(
    ("page", "names"), [("api.md", WAITS), ("house-rules.md", [each.name for each in fields(HouseRules)])]
)
def test_every_kind_of_wait_and_every_setting_is_in_its_table(page, names):
    assert names
    assert set(names) - code_in(ROOT / "docs" / page) == set()
