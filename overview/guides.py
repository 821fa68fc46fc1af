"""The pages of docs/ that players and Masters read, as HTML whose links stay on the site."""

import posixpath
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

GUIDES = ("player-guide", "master-guide", "world", "expeditions", "writing-expeditions", "calls")
# The pages that the guides link to. The rest of docs/ is for whoever hosts or changes the site.
REFERENCE = (
    *("rules", "house-rules", "notation", "writing", "dice-commands", "catalog-files", "notifications", "fair-dice"),
    *("side-tables", "games/contest", "games/hero", "games/pool", "games/rounds", "api", "webhooks", "bcdice"),
    *("packs", "limits"),
)
PAGES = GUIDES + REFERENCE
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Guide:
    title: str
    language: str
    # The anchor and the words of each second-level heading.
    contents: list[tuple[str, str]]
    html: str


@cache
def guide(name: str, language: str) -> Guide:
    """Render one of `PAGES`. A page that is not translated comes in English."""
    if not _file(name, language).exists():
        language = "en"
    heading, body = _title_and_body(name, language)
    contents = []
    for index, token in enumerate(body):
        if token.type == "heading_open":
            words = body[index + 1].content
            anchor = slugify(words, allow_unicode=True)
            token.attrSet("id", anchor)
            contents += [(anchor, words.replace("`", ""))] * (token.tag == "h2")
        if token.type == "table_open":
            # A wide one scrolls sideways, which the keyboard can do only to what it can focus.
            token.attrSet("tabindex", "0")
        for link in token.children or ():
            if link.type == "link_open":
                address = _site_address_of(str(link.attrs.pop("href")), name)
                link.attrs |= {"href": address} if address else {}
    if language != "en":
        _add_english_anchors(body, name)
    return Guide(heading.replace("`", ""), language, contents, _MARKDOWN.renderer.render(body, _MARKDOWN.options, {}))


def _file(name: str, language: str) -> Path:
    return Path(settings.BASE_DIR, "docs", f"{name}.md" if language == "en" else f"{name}.{language}.md")


def _title_and_body(name: str, language: str) -> tuple[str, list[Token]]:
    """Split off the title. An opening link to the translation is dropped, as the site has its own switch."""
    tokens = _MARKDOWN.parse(_file(name, language).read_text(encoding="utf-8"))
    is_switch = tokens[4].content.startswith(("[English]", "[日本語]"))
    return tokens[1].content, tokens[6 if is_switch else 3 :]


def _headings_in(body: list[Token]) -> list[Token]:
    return [words for token, words in pairwise(body) if token.type == "heading_open"]


def _add_english_anchors(translated: list[Token], name: str) -> None:
    """Give each heading its English anchor too, so that a link to a section works in either language."""
    _title, english = _title_and_body(name, "en")
    for heading, original in zip(_headings_in(translated), _headings_in(english), strict=True):
        anchor = Token("html_inline", "", 0, content=f'<span id="{slugify(original.content)}"></span>')
        heading.children = [anchor, *(heading.children or ())]


def _site_address_of(address: str, page: str) -> str | None:
    """Return where a link in the docs leads on the site, or None for a file that only the repository has."""
    parts = urlsplit(address)
    if parts.scheme or not parts.path:
        return address
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(parts.path)))
    if target == "openapi.yaml":
        return reverse("api_schema")
    name = target.removesuffix(".md").removesuffix(".ja")
    if name not in PAGES:
        return None
    return reverse("guide", kwargs={"name": name}, fragment=parts.fragment or None)


@login_not_required
@require_safe
def guide_page(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, "guides/guide.html", {"name": name, "guide": guide(name, get_language())})
