"""Drafts of forms. They are not game state, so they skip the campaign's lock and its log."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.models import User
from campaign.writing import spent_keys
from forum.models import Draft
from rules import Refusal
from rules.dice.fair import NONCE
from rules.limits import POST_CHARACTERS
from rules.text import require_storable
from web.pages import AFTER_WRITE, own_path, user_of
from web.unsent_forms import writer_of

# A text that is too long to post is still kept while it is cut down.
DRAFT_CHARACTERS = 5 * POST_CHARACTERS
MOST_DRAFTS = 200
# The limit on a whole draft. It counts the names of the fields, and a large fleet's formation has thousands.
_STORED_CHARACTERS = 4 * DRAFT_CHARACTERS
_LABEL_CHARACTERS = 255
_KEY_CHARACTERS = 64
# How long a discarded draft's row is kept. It is longer than a device keeps its copy.
_REMEMBERED_FOR = timedelta(days=100)
_NAME = re.compile(r"([A-Za-z0-9_-]{1,64})(?:\.([0-9]{1,9}))?")
_DISCARDED: dict[str, Any] = {
    "fields": None,
    "files": {},
    **dict.fromkeys(["text", "place", "page", "title", "key", "basis"], ""),
}
_SHOWN = ("token", "revision", "place", "page", "title", "fields", "text", "files", "key", "basis")


def drafts_of(user: User) -> QuerySet[Draft]:
    return Draft.objects.filter(user=user, fields__isnull=False).order_by("-saved_at", "-pk")


def known_revisions(user: User, tokens: Iterable[str]) -> dict[str, int]:
    """Return the latest known revision of each draft, even a discarded one.

    After the site is restored from a backup, a device may have a later one.
    """
    rows = Draft.objects.filter(user=user, token__in=filter(NONCE.fullmatch, tokens))
    return dict(rows.values_list("token", "revision"))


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
    """Store the revision called `name`, unless it or a later one is known.

    `fields` is None for an emptied form. A stale tab has not seen the newer draft, so it cannot name it in `replaces`,
    and both are kept.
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
    page = own_path(page) if len(page) <= _LABEL_CHARACTERS else ""
    labels = {"place": place, "page": page, "title": title[:_LABEL_CHARACTERS]}
    contents = {"fields": fields, "text": text, "files": files or {}, "key": key, "basis": basis, **labels}
    revision = int(named[2] or 0)
    _store(user, named[1], revision, contents, over=revision - 1)
    _make_room(user)


def discard_drafts(user: User, names: Sequence[str]) -> None:
    """Discard the named drafts, except those that have been revised since the revision in the name."""
    found = sorted({(named[1], int(named[2] or 0)) for named in map(_NAME.fullmatch, names[:MOST_DRAFTS]) if named})
    for token, revision in found:
        _store(user, token, revision, _DISCARDED, over=revision)
    if found:
        Draft.objects.filter(user=user, fields__isnull=True, saved_at__lt=timezone.now() - _REMEMBERED_FOR).delete()


def _store(user: User, token: str, revision: int, contents: Mapping[str, Any], *, over: int) -> None:
    """Save a draft, but overwrite no revision later than `over`, since requests arrive in any order."""
    values = {"revision": revision, "saved_at": timezone.now(), **contents}
    draft, is_new = Draft.objects.get_or_create(user=user, token=token, defaults=values)
    if not is_new:
        Draft.objects.filter(pk=draft.pk, revision__lte=over).update(**values)


def _make_room(user: User) -> None:
    """Discard the oldest drafts without text if there are too many. Only its writer ever discards text."""
    if (excess := drafts_of(user).count() - MOST_DRAFTS) <= 0:
        return
    wordless = list(drafts_of(user).filter(text="").reverse()[:excess])
    if len(wordless) < excess:
        raise Refusal("too_many_drafts", _("You have %(limit)s drafts. Discard some first."), limit=MOST_DRAFTS)
    discard_drafts(user, [draft.name for draft in wordless])


def _words(**options: Any) -> serializers.CharField:
    return serializers.CharField(allow_blank=True, trim_whitespace=False, **options)


class _KeptFile(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = _words()


class _SentDraft(serializers.Serializer[Any]):
    """The shape in which `drafts.js` sends a draft."""

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {
            "token": serializers.CharField(),
            "revision": serializers.IntegerField(),
            "place": serializers.CharField(),
            "fields": serializers.DictField(child=serializers.ListField(child=_words()), allow_null=True),
            "files": serializers.DictField(child=_KeptFile(), required=False),
            "replaces": serializers.ListField(child=_words(), required=False),
            **{name: _words(required=False) for name in ("text", "key", "basis", "page", "title")},
        }


def drafts_page(request: HttpRequest) -> HttpResponse:
    """List all of a person's drafts, even those whose form has since closed."""
    if request.method == "POST":
        clear_drafts(request)
        return redirect("drafts")
    return render(request, "forum/drafts.html", {"drafts": drafts_of(user_of(request))})


def sync_drafts(request: HttpRequest) -> HttpResponse:
    """Answer `drafts.js`. Save the `draft` if one is sent, and report on each `place`, `key` and `token` named."""
    user, sent = user_of(request), request.POST if request.method == "POST" else request.GET
    if sent.get("writer") != writer_of(user):
        return JsonResponse({"message": _("Someone else has signed in here, so this draft is not saved.")}, status=403)
    # Signing in again changes the CSRF token under a page that stayed open.
    answer: dict[str, Any] = {"csrf": get_token(request)}
    if request.method == "POST":
        try:
            _save(user, sent.get("draft", ""))
        except Refusal as refusal:
            return JsonResponse(answer | {"message": refusal.message}, status=422)
    places, keys, tokens = (sent.getlist(name)[:MOST_DRAFTS] for name in ("place", "key", "token"))
    found = list(drafts_of(user).filter(place__in=filter(str.isprintable, places)).values(*_SHOWN))
    answer |= {"drafts": found, "spent": spent_keys(user, [*keys, *(draft["key"] for draft in found)])}
    if request.method != "POST":
        # A device uses these to drop its copies of drafts that are gone.
        answer["live"] = dict(drafts_of(user).values_list("token", "files"))
        answer["revisions"] = known_revisions(user, tokens)
    return JsonResponse(answer)


def _save(user: User, written: str) -> None:
    try:
        sent = _SentDraft(data=json.loads(written))
    except (ValueError, RecursionError):
        raise bad_draft() from None
    if not sent.is_valid():
        raise bad_draft()
    draft = dict(sent.validated_data)
    save_draft(user, f"{draft.pop('token')}.{draft.pop('revision')}", **draft)


def clear_drafts(request: HttpRequest) -> None:
    """Discard the drafts that a form was made from. A newer draft from another device stays."""
    if names := request.POST.getlist("draft"):
        discard_drafts(user_of(request), names)


AFTER_WRITE.append(clear_drafts)
