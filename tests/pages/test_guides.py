"""The guides on the site: open to all, in the reader's language, and true to the words on the screens."""

import re
from urllib.parse import unquote

import polib
import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from overview.guides import GUIDES, PAGES, guide
from tests.pages.plain_words import variables_in
from tests.pages.reading import open_page
from tests.support.site import ROOT

# These give the keys that a program or a file must use. So does the end of the page on fair dice.
FOR_PROGRAMS = {"api", "webhooks", "bcdice", "packs"}
FOR_PROGRAMS_FROM = '<h2 id="記録のファイル">'


def address(name):
    return f"/guides/{name}/"


def opened(name, language="en"):
    return open_page(Client(), address(name), language)


@pytest.mark.parametrize(("language", "title"), [("ja", "プレイヤーの手引き"), ("en", "Player's guide")])
def test_a_stranger_reads_the_guide_in_her_own_language(db, language, title):
    page = opened("player-guide", language)

    assert [heading.text for heading in page.root.all("h1")] == [title]
    assert "**" not in page.root.text


def test_the_sign_in_page_leads_to_the_main_guides(db):
    links = {link["href"] for link in open_page(Client(), reverse("login")).root.all("a")}

    assert links >= {address(name) for name in ("player-guide", "master-guide", "world", "expeditions")}


def test_a_reference_page_says_that_it_is_not_translated(db, settings, tmp_path, monkeypatch):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "rules.md").write_text("# The rules\n\nNot translated yet.\n")
    settings.BASE_DIR = tmp_path
    monkeypatch.setattr("overview.guides.guide", guide.__wrapped__)

    assert all(words in opened("rules", "ja").root.text for words in ("英語版のみ", "Not translated yet."))
    assert "English only" not in opened("rules").root.text


@pytest.mark.parametrize("name", PAGES)
def test_every_page_is_in_japanese_with_the_same_headings_and_no_link_that_is_dead(name):
    english, japanese = guide(name, "en"), guide(name, "ja")

    assert japanese.language == "ja"
    assert re.findall(r"<h\d", japanese.html) == re.findall(r"<h\d", english.html)
    assert "<a>" not in japanese.html
    assert "**" not in re.sub(r"(?s)<code.*?</code>", "", japanese.html)
    assert not re.search(">(English|日本語)</a>", english.html + japanese.html)


def test_a_page_keeps_its_first_paragraph():
    assert guide("calls", "ja").html.startswith("<p>依頼は、")


@pytest.mark.parametrize("name", sorted(set(PAGES) - FOR_PROGRAMS))
def test_a_japanese_page_names_no_variable(name):
    words = strip_tags(guide(name, "ja").html.partition(FOR_PROGRAMS_FROM)[0])

    assert variables_in(re.sub(r"fleet-voyage[ a-z]+", "", words), "ja") == set()


def test_a_translated_heading_also_answers_to_its_english_anchor():
    assert '<h2 id="戦闘"><span id="battles"></span>戦闘</h2>' in guide("world", "ja").html


@pytest.mark.parametrize("name", ["hosting", "player-guide.ja", "games/../rules", "openapi.yaml"])
def test_no_other_file_is_served(db, name):
    assert opened(name).status == 404


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_link_leads_to_a_page_and_a_heading_that_exist(language):
    pages = {address(name): guide(name, language).html for name in PAGES}
    links = [(here, link) for here, html in pages.items() for link in re.findall(r'<a href="(?!http)([^"]+)', html)]

    assert (address("master-guide"), address("player-guide")) in links
    for here, link in links:
        path, _, anchor = unquote(link).partition("#")
        assert (path or here) in [*pages, reverse("api_schema")], (here, link)
        assert not anchor or f'id="{anchor}"' in pages[path or here], (here, link)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_whatever_a_guide_sets_in_bold_is_a_word_on_the_screens(language):
    entries = [entry for file in ROOT.glob("locale/ja/*.po") for entry in polib.pofile(str(file))]
    on_screen = {entry.msgstr if language == "ja" else entry.msgid.partition(" (")[0] for entry in entries}
    html = "".join(guide(name, language).html for name in GUIDES)

    bold = set(re.findall(r"<strong>(.*?)</strong>", html))

    assert bold
    assert bold - on_screen == set()
    assert "**" not in html
    assert "<a>" not in html
