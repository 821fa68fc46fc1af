from collections.abc import Iterable

from django.db.models import QuerySet

from campaign.models import User
from forum.models import Draft
from rules.dice.fair import NONCE


def drafts_of(user: User) -> QuerySet[Draft]:
    return Draft.objects.filter(user=user, fields__isnull=False).order_by("-saved_at", "-pk")


def revisions_heard_of(user: User, tokens: Iterable[str]) -> dict[str, int]:
    """The latest revision of each, whether it is still kept or not. After a restore, a device may know a later one."""
    rows = Draft.objects.filter(user=user, token__in=filter(NONCE.fullmatch, tokens))
    return dict(rows.values_list("token", "revision"))
