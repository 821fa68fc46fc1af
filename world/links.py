"""`@鯨骨島` in a post links the entry. Links are made as a post is read, since readers know different entries."""

import re
from collections.abc import Callable, Collection
from functools import cache
from html import unescape

from django.urls import reverse
from django.utils.html import escape, format_html

from campaign.models import Member
from forum import markup
from forum.composing import LINKERS
from forum.layout import FACES, Speaker
from forum.models import Post
from forum.reading import html_of, with_extras
from forum.search import listed_posts, posts_holding
from rules.names import Names
from rules.text import fold_loosely
from rules.world.atlas import EntryKind
from world.atlas import entries
from world.models import AtlasEntry

MOST_POSTS = 50
# This reads sanitised HTML. Links, code and mentions of members are skipped whole, and so is every tag.
_SKIPPED_OR_TEXT = re.compile(r"""<(a|code|b)\b.*?</\1>|<(?>[^<>"]|"[^"]*+")*+>|(?P<text>[^<]++)""", re.DOTALL)
# After a letter or a digit, it is part of a mail address.
_AT = re.compile("(?<![0-9A-Za-z])[@＠]")
_MID_WORD = re.compile("[0-9A-Za-z]{2}")
_LONGEST_NAME = 200


def linker_for(viewer: Member) -> Callable[[str], str]:
    """Return a function that links the entries in a post's HTML. It reads their names when it first meets an @."""

    @cache
    def names() -> Names[int]:
        rows = entries(viewer).values_list("pk", "name", "former_names")
        present = {name for _pk, name, _former in rows}
        former = [(name, pk) for pk, _name, names in rows for name in names.splitlines() if name not in present]
        return Names([*((name, pk) for pk, name, _former in rows), *former])

    def link_text(found: re.Match[str]) -> str:
        return _linked(unescape(found[0]), names()) if found["text"] and _AT.search(found[0]) else found[0]

    return lambda html: _SKIPPED_OR_TEXT.sub(link_text, html) if _AT.search(html) else html


def _linked(text: str, names: Names[int]) -> str:
    pieces, done = [], 0
    for at in _AT.finditer(text):
        rest = text[at.end() : at.end() + _LONGEST_NAME]
        whole = (name for name in names.at_start_of(rest) if not _MID_WORD.match(rest, len(name) - 1))
        if at.start() >= done and (typed := next(whole, None)):
            url = reverse("atlas_entry", args=[names.meant_by(typed)[0]])
            pieces += [
                escape(text[done : at.start()]),
                format_html('<a class="entry-link" href="{}">@{}</a>', url, typed),
            ]
            done = at.end() + len(typed)
    return "".join(pieces) + escape(text[done:])


LINKERS.append(linker_for)


def linked_html(viewer: Member, text: str) -> str:
    """Render an entry's own text."""
    return linker_for(viewer)(markup.render(text).html)


def posts_linking(viewer: Member, entry: AtlasEntry) -> list[Post]:
    """Return the latest posts in which the viewer reads a link to the entry, newest first."""
    written = (posts_holding(viewer, [f"@{fold_loosely(name)}"]) for name in entry.names)
    ids = sorted({pk for found in written for pk in found.first_ids(MOST_POSTS)})
    latest = listed_posts(viewer, ids[-MOST_POSTS:])
    # A longer name may begin with this one.
    return [post for post in with_extras(viewer, latest) if f'href="{entry.get_absolute_url()}"' in html_of(post)]


def _pictures_of_people(viewer: Member, speakers: Collection[Speaker]) -> dict[Speaker, str]:
    names = {name for _author, name in speakers}
    people = entries(viewer).filter(kind=EntryKind.PERSON, name__in=names, picture__isnull=False)
    pictures = {name: reverse("atlas_picture", args=[pk]) for name, pk in people.values_list("name", "pk")}
    return {(author, name): pictures[name] for author, name in speakers if name in pictures}


FACES.append(_pictures_of_people)
