"""Drafts are not game state, so they skip the campaign's lock and its log."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from campaign.models import User
from forum.models import Draft
from forum.selectors.drafts import drafts_of
from rules import Refusal
from rules.dice.fair import NONCE
from rules.limits import POST_CHARACTERS
from rules.text import require_storable

# A text that is too long to post is still kept while it is cut down.
DRAFT_CHARACTERS = 5 * POST_CHARACTERS
MOST_DRAFTS = 200
_LABEL_CHARACTERS = 255
_LATE_REQUESTS = timedelta(minutes=10)


@transaction.atomic
def save_draft(
    user: User,
    token: str,
    place: str,
    text: str,
    *,
    replaces: Sequence[str] = (),
    choices: str = "",
    page: str = "",
    title: str = "",
) -> None:
    """A stale tab has not seen the newer draft, so it cannot name it in `replaces`, and both are kept."""
    require_storable(place + text + choices + page + title)
    if not NONCE.fullmatch(token) or not 0 < len(place) <= _LABEL_CHARACTERS:
        raise Refusal("bad_draft", _("This draft does not say which box it belongs to. Reload the page."))
    if len(text) + len(choices) > DRAFT_CHARACTERS:
        raise Refusal("draft_too_long", _("A draft holds at most %(limit)s characters."), limit=DRAFT_CHARACTERS)
    discard_drafts(user, [replaced for replaced in replaces if replaced != token])
    if not text.strip():
        return
    if drafts_of(user).count() >= MOST_DRAFTS:
        raise Refusal("too_many_drafts", _("You have %(limit)s drafts. Discard some first."), limit=MOST_DRAFTS)
    is_here = len(page) <= _LABEL_CHARACTERS and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    labels = {"place": place, "page": page if is_here else "", "title": title[:_LABEL_CHARACTERS]}
    Draft.objects.get_or_create(user=user, token=token, defaults={"text": text, "choices": choices, **labels})


def discard_drafts(user: User, tokens: Sequence[str]) -> None:
    spent = [Draft(user=user, token=token) for token in sorted(set(tokens))[:MOST_DRAFTS] if NONCE.fullmatch(token)]
    if spent:
        Draft.objects.filter(user=user, text="", saved_at__lt=timezone.now() - _LATE_REQUESTS).delete()
        Draft.objects.bulk_create(
            spent, update_conflicts=True, unique_fields=["user", "token"], update_fields=["text", "choices", "saved_at"]
        )
