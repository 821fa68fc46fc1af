"""Drafts are not game state, so they skip the campaign's lock and its log."""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from campaign.models import User
from forum.models import Draft
from forum.selectors.drafts import drafts_of
from rules import Refusal
from rules.limits import POST_CHARACTERS
from rules.text import require_storable

# A text that is too long to post is still kept while it is cut down.
DRAFT_CHARACTERS = 5 * POST_CHARACTERS
MOST_DRAFTS = 200
# With the names of its fields, of which an order from a large catalogue has thousands.
_STORED_CHARACTERS = 4 * DRAFT_CHARACTERS
_LABEL_CHARACTERS = 255
_KEY_CHARACTERS = 64
# Longer than a device keeps its copy.
_REMEMBERED_FOR = timedelta(days=100)
_NAME = re.compile(r"([A-Za-z0-9_-]{1,64})(?:\.([0-9]{1,9}))?")
_DISCARDED: dict[str, Any] = {
    "fields": None,
    "files": {},
    **dict.fromkeys(["text", "place", "page", "title", "key", "basis"], ""),
}


def bad_draft() -> Refusal:
    return Refusal("bad_draft", _("This draft does not say which box it belongs to. Reload the page."))


@transaction.atomic
def save_draft(
    user: User,
    name: str,
    place: str,
    fields: Mapping[str, Sequence[str]] | None,
    *,
    text: str = "",
    replaces: Sequence[str] = (),
    files: Mapping[str, Mapping[str, str]] | None = None,
    key: str = "",
    basis: str = "",
    page: str = "",
    title: str = "",
) -> None:
    """Store the revision called `name`, unless it or a later one is known. No `fields` is a form that was emptied.

    A stale tab has not seen the newer draft, so it cannot name it in `replaces`, and both are kept.
    """
    named = _NAME.fullmatch(name)
    if not named or not 0 < len(place) <= _LABEL_CHARACTERS or max(len(key), len(basis)) > _KEY_CHARACTERS:
        raise bad_draft()
    stored = json.dumps([fields, files, text, place, key, basis, page, title], ensure_ascii=False)
    require_storable(stored.replace("\\\\", "").replace("\\u0000", "\x00"))
    if len(text) > DRAFT_CHARACTERS or len(stored) > _STORED_CHARACTERS:
        raise Refusal("draft_too_long", _("A draft holds at most %(limit)s characters."), limit=DRAFT_CHARACTERS)
    discard_drafts(user, [name, *replaces] if fields is None else replaces)
    if fields is None:
        return
    is_here = len(page) <= _LABEL_CHARACTERS and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    labels = {"place": place, "page": page if is_here else "", "title": title[:_LABEL_CHARACTERS]}
    contents = {"fields": fields, "text": text, "files": files or {}, "key": key, "basis": basis, **labels}
    revision = int(named[2] or 0)
    _store(user, named[1], revision, contents, over=revision - 1)
    _make_room(user)


def discard_drafts(user: User, names: Sequence[str]) -> None:
    """A draft that has been written on since the revision that is named stays."""
    found = sorted({(named[1], int(named[2] or 0)) for named in map(_NAME.fullmatch, names[:MOST_DRAFTS]) if named})
    for token, revision in found:
        _store(user, token, revision, _DISCARDED, over=revision)
    if found:
        Draft.objects.filter(user=user, fields__isnull=True, saved_at__lt=timezone.now() - _REMEMBERED_FOR).delete()


def _store(user: User, token: str, revision: int, contents: Mapping[str, Any], *, over: int) -> None:
    """Requests arrive in any order, so only a revision up to `over` is overwritten."""
    values = {"revision": revision, "saved_at": timezone.now(), **contents}
    draft, is_new = Draft.objects.get_or_create(user=user, token=token, defaults=values)
    if not is_new:
        Draft.objects.filter(pk=draft.pk, revision__lte=over).update(**values)


def _make_room(user: User) -> None:
    """The oldest drafts that hold no words give way. Words are only ever discarded by their writer."""
    if (excess := drafts_of(user).count() - MOST_DRAFTS) <= 0:
        return
    wordless = list(drafts_of(user).filter(text="").reverse()[:excess])
    if len(wordless) < excess:
        raise Refusal("too_many_drafts", _("You have %(limit)s drafts. Discard some first."), limit=MOST_DRAFTS)
    discard_drafts(user, [draft.name for draft in wordless])
