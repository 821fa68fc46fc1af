"""Authenticating an API token, and finding the memberships that it reaches."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from campaign.members import members_ever, memberships, view_as
from campaign.models import Member, Scope, Token, User, hashed
from campaign.outages import incidental_write

# Noting every use would turn each read into a write.
NOTE_USE_EVERY = timedelta(minutes=10)


def use_token(secret: str) -> Token | None:
    now = timezone.now()
    token = Token.objects.filter(secret_hash=hashed(secret), user__is_active=True).select_related("user").first()
    if token is None or token.has_expired:
        return None
    if token.used_at is None or now - token.used_at > NOTE_USE_EVERY:
        with incidental_write():
            Token.objects.filter(pk=token.pk).update(used_at=now)
    return token


@dataclass(frozen=True)
class Access:
    token: Token
    # The `Acting-For` header: the member whom a Master views as, or stands in for.
    acting_for: int | None = None
    # The `Idempotency-Key` header, or a new key.
    key: str = ""

    @property
    def user(self) -> User:
        return self.token.user

    @cached_property
    def everywhere(self) -> list[Member]:
        """The person's memberships in all the campaigns that the token reaches."""
        return self.members(None)

    def members(self, campaign_id: int | None) -> list[Member]:
        """Return the memberships that the token reaches. With a token for playing, a Master is only a player."""
        limits = {self.token.campaign_id, campaign_id} - {None}
        members = [member for member in memberships(self.user) if limits <= {member.campaign_id}]
        if self.token.scope is Scope.PLAY:
            for member in members:
                member.is_master = member.is_owner = False
        return members

    def viewer_in(self, campaign_id: int) -> Member:
        viewer = next(iter(self.members(campaign_id)), None)
        if viewer is None:
            raise Http404
        if self.acting_for is None:
            return viewer
        player = members_ever(viewer).select_related("campaign").filter(pk=self.acting_for).first()
        return view_as(viewer, player or viewer)


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = use_token(secret.strip())
        if token is None or token.scope is Scope.ROLL:
            raise exceptions.AuthenticationFailed(_("This token is unknown, revoked or expired."), "bad_token")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerToken
    name = "token"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
