"""Keys for programs: API tokens, and the key in a feed reader's address."""

import secrets
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from administration.members import MemberSerializer
from campaign.members import memberships
from campaign.models import Campaign, FeedKey, Member, Scope, Token, User, hashed
from rules import Refusal
from rules.limits import NAME_CHARACTERS
from rules.text import require_storable
from rules.typed import checked_name
from web.api.access import Access
from web.api.fields import Output, TermField
from web.api.operations import read
from web.forms import Form, TermChoiceField
from web.pages import page, posted, posted_id, user_of
from web.sharing import site_address

PREFIX = "fv_"
LONGEST_DAYS = 3650
_LINKS = ("campaigns", "inbox", "notifications", "queue", "games", "schema", "docs")


def create_token(
    user: User, name: str, scope: Scope, *, campaign: Campaign | None = None, days: int | None = None
) -> str:
    """Make an API token and return its secret. Only a hash is stored, so it cannot be shown again."""
    require_storable(name)
    if campaign and not memberships(user).filter(campaign=campaign).exists():
        raise Refusal("not_a_member", _("You are not a member of this campaign."))
    if days is not None and not 1 <= days <= LONGEST_DAYS:
        raise Refusal("bad_expiry", _("A token lasts 1 to %(limit)s days, or for ever."), limit=LONGEST_DAYS)
    secret = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(
        user=user,
        name=checked_name(name),
        secret_hash=hashed(secret),
        scope=scope,
        campaign=campaign,
        expires_at=timezone.now() + timedelta(days=days) if days else None,
    )
    return secret


def revoke_token(user: User, token_id: int) -> None:
    Token.objects.filter(user=user, pk=token_id).delete()


def make_feed_key(member: Member) -> str:
    """Make a feed key in place of the member's last one, and return it. Only a hash is stored."""
    key = secrets.token_urlsafe(24)
    FeedKey.objects.update_or_create(member=member, defaults={"key_hash": hashed(key), "created_at": timezone.now()})
    return key


def may_read_feed(campaign: Campaign, key: str) -> bool:
    keys = FeedKey.objects.filter(member__campaign=campaign, member__left_at=None)
    return campaign.open_to_spectators or keys.filter(key_hash=hashed(key)).exists()


class AccountSerializer(Output):
    username = serializers.CharField()
    name = serializers.CharField()
    time_zone = serializers.CharField()


class TokenSerializer(Output):
    name = serializers.CharField()
    scope = TermField([Scope.READ, Scope.PLAY, Scope.MASTER])
    campaign_id = serializers.IntegerField(allow_null=True, help_text="Null is all of your campaigns.")
    expires_at = serializers.DateTimeField(allow_null=True)


class IndexSerializer(Output):
    user = AccountSerializer()
    token = TokenSerializer()
    memberships = MemberSerializer(source="everywhere", many=True, help_text="With the roles that this token has.")
    links = serializers.SerializerMethodField()

    @extend_schema_field(serializers.DictField(child=serializers.CharField()))
    def get_links(self, access: Access) -> dict[str, Any]:
        request = self.context["request"]
        return {name: f"{site_address(request)}{request.path}{name}" for name in _LINKS}


@read("", IndexSerializer)
def get_index(access: Access) -> Access:
    """Who you are, what your token may do, and where to go from here"""
    return access


class TokenForm(Form):
    name = forms.CharField(label=gettext_lazy("Token name"), max_length=NAME_CHARACTERS)
    scope = TermChoiceField(Scope, label=gettext_lazy("What it may do"), initial=Scope.PLAY)
    campaign = forms.ModelChoiceField(Campaign.objects.none(), label=gettext_lazy("Where it works"), required=False)
    days = forms.IntegerField(
        label=gettext_lazy("Days until it expires"),
        help_text=gettext_lazy("Left empty, it lasts until you revoke it."),
        required=False,
        min_value=1,
        max_value=LONGEST_DAYS,
    )

    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        names = dict(memberships(user).values_list("campaign", "campaign__name"))
        self.limit("campaign", Campaign.objects.filter(pk__in=names))
        self.fields["campaign"].widget.choices = [("", _("All your campaigns")), *names.items()]


@never_cache
def tokens_page(request: HttpRequest) -> HttpResponse:
    user, made = user_of(request), {}
    if request.POST.get("revoke"):
        revoke_token(user, posted_id(request, "revoke"))
        messages.success(request, _("The token is revoked."))
        return redirect("tokens")
    form = TokenForm(posted(request), user)
    if form.is_valid():
        with form.catching_refusal():
            made["secret"] = create_token(user, **form.cleaned_data)
            if form.cleaned_data["scope"] is Scope.ROLL:
                made["dice_url"] = site_address(request) + reverse("bcdice", args=[made["secret"]]).rstrip("/")
            form = TokenForm(None, user)
    tokens = Token.objects.filter(user=user).select_related("campaign")
    return page(request, "accounts/tokens.html", {"tokens": tokens, **made}, form)
