import json
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from rest_framework import serializers

from campaign.models import User
from campaign.selectors.receipts import spent_keys
from campaign.views.acting import user_of
from campaign.views.recovery import writer_of
from forum.selectors.drafts import drafts_of, revisions_heard_of
from forum.services.drafts import MOST_DRAFTS, bad_draft, discard_drafts, save_draft
from rules import Refusal

_SHOWN = ("token", "revision", "place", "page", "title", "fields", "text", "files", "key", "basis")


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


def drafts(request: HttpRequest) -> HttpResponse:
    """All of one's drafts, even those whose form has since closed."""
    if request.method == "POST":
        clear_drafts(request)
        return redirect("drafts")
    return render(request, "forum/drafts.html", {"drafts": drafts_of(user_of(request))})


def sync_drafts(request: HttpRequest) -> HttpResponse:
    """For `drafts.js`: save a `draft` if one is sent, and say how each `place`, `key` and `token` named stands."""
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
        # With these, a device lets go of what is no longer a draft.
        answer["live"] = dict(drafts_of(user).values_list("token", "files"))
        answer["revisions"] = revisions_heard_of(user, tokens)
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
    """A form names the drafts that it grew from. A newer one from elsewhere is not among them, and stays."""
    if names := request.POST.getlist("draft"):
        discard_drafts(user_of(request), names)
