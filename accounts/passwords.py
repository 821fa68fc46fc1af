"""Changing and resetting a password, and what the site's owner does with accounts.

Django signs a reset link over the old password, so each link works once and none is stored.
"""

from collections.abc import Callable
from typing import Any

from axes.utils import reset as forget_sign_in_attempts
from django import forms
from django.contrib import auth, messages
from django.contrib.auth import authenticate
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import base36_to_int, int_to_base36
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.sign_in import sign_in
from campaign.members import accounts, vacant_places
from campaign.models import FeedKey, Invitation, Token, User, hashed
from rules import Refusal
from rules.text import fold_name
from web.forms import Form
from web.pages import link_closed, page, posted, user_of
from web.sharing import shared_address

# Each stops what another app sends for an account. It also takes the mark of a mail address to keep, or "".
ON_KEYS_REVOKED: list[Callable[[User, str], None]] = []
# Each is told that the request's session has a new key, after a change of password. It also takes the old key.
ON_SESSION_RENEWED: list[Callable[[HttpRequest, str], None]] = []


def address_mark(address: str) -> str:
    """Return a short hash of an address, for a link mailed there. Using the link proves the address to be theirs."""
    return hashed(address)[:16]


def reset_path(user: User, *, mailed_to: str = "") -> str:
    """Return the path of a link that resets the password. Its token is in the query, which the logs leave out."""
    token = f"{int_to_base36(user.pk)}-{default_token_generator.make_token(user)}"
    return reverse("reset_password", query={"token": token} | ({"to": address_mark(mailed_to)} if mailed_to else {}))


def user_to_reset(token: str) -> User | None:
    user_id, _dash, signature = token.partition("-")
    try:
        user = User.objects.filter(pk=base36_to_int(user_id), is_active=True).first()
    except ValueError:
        return None
    return user if default_token_generator.check_token(user, signature) else None


def set_password(user: User, password: str) -> None:
    """Set a password and lift any lockout. This ends every session and reset link of the old password."""
    user.set_password(password)
    user.save(update_fields=["password"])
    lift_lockout(user)


def lift_lockout(user: User) -> None:
    forget_sign_in_attempts(username=fold_name(user.username))


@transaction.atomic
def revoke_keys(user: User, *, own_address_mark: str = "") -> None:
    """Revoke the tokens, links and deliveries that anyone who knew the old password could have set up."""
    Token.objects.filter(user=user).delete()
    FeedKey.objects.filter(member__user=user).delete()
    Invitation.objects.filter(created_by__user=user).update(closed=True)
    for stop_sending in ON_KEYS_REVOKED:
        stop_sending(user, own_address_mark)


@transaction.atomic
def replace_password(user: User, password: str, *, own_address_mark: str = "") -> None:
    """Set a new password in place of one that someone else may have known, and revoke the account's keys."""
    set_password(user, password)
    revoke_keys(user, own_address_mark=own_address_mark)


@transaction.atomic
def hand_over_site(owner: User, heir: User) -> None:
    stepped_down = User.objects.filter(pk=owner.pk, is_superuser=True).update(is_superuser=False)
    if not stepped_down or not User.objects.filter(pk=heir.pk, is_active=True).update(is_superuser=True):
        raise Refusal("moved_on", _("The site cannot be handed to that account."))


def password_field(label: Any, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


class AccountForm(Form):
    def __init__(self, data: QueryDict | None, user: User) -> None:
        super().__init__(data)
        self.user = user


class NewPasswordForm(AccountForm):
    new_password = password_field(
        gettext_lazy("New password"),
        "new-password",
        help_text=gettext_lazy("At least 8 characters, and not only digits."),
    )
    new_password_again = password_field(gettext_lazy("The new password again"), "new-password")

    def clean_new_password(self) -> str:
        validate_password(self.cleaned_data["new_password"], self.user)
        return str(self.cleaned_data["new_password"])

    def clean_new_password_again(self) -> None:
        if self.cleaned_data["new_password_again"] != self.data.get("new_password"):
            raise forms.ValidationError(_("The two passwords differ."))


class ConfirmForm(AccountForm):
    """Asks for the password again. A wrong one counts as a failed sign-in, so it cannot be guessed here either."""

    password = password_field(gettext_lazy("Your current password"), "current-password")

    def __init__(self, request: HttpRequest, *, is_sent: bool = True) -> None:
        super().__init__(posted(request) if is_sent else None, user_of(request))
        self.request = request

    def clean_password(self) -> None:
        if not authenticate(self.request, username=self.user.username, password=self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class ChangePasswordForm(ConfirmForm, NewPasswordForm):
    keep_keys = forms.BooleanField(
        label=gettext_lazy("No one else knew the old password, so keep what I have set up"),
        required=False,
        help_text=gettext_lazy(
            "Otherwise your API tokens, feed addresses, invitations, webhooks and notices to devices stop, "
            "and you enter your mail address again."
        ),
    )
    field_order = ["password"]


class _AccountField(forms.ModelChoiceField[User]):
    def label_from_instance(self, obj: User) -> str:
        return f"{obj.name} ({obj.username})"


class AccountChoiceForm(Form):
    account = _AccountField(User.objects.none())

    def __init__(self, data: QueryDict | None, owner: User) -> None:
        super().__init__(data)
        self.limit("account", accounts(owner))


class HandOverForm(ConfirmForm):
    account = _AccountField(User.objects.none(), label=gettext_lazy("The new owner"))
    field_order = ["account"]

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.limit("account", accounts(self.user))


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request)
    if form.is_valid():
        keeps_keys = form.cleaned_data["keep_keys"]
        change = set_password if keeps_keys else replace_password
        change(form.user, form.cleaned_data["new_password"])
        old_key = request.session.session_key or ""
        auth.update_session_auth_hash(request, form.user)
        for follow in ON_SESSION_RENEWED:
            follow(request, old_key)
        _say_changed(request, keeps_keys=keeps_keys)
        return redirect("preferences")
    return page(request, "accounts/change_password.html", {}, form)


@login_not_required
def reset_password(request: HttpRequest) -> HttpResponse:
    user = user_to_reset(request.GET.get("token", ""))
    if user is None:
        return link_closed(request)
    form = NewPasswordForm(posted(request), user)
    if form.is_valid():
        replace_password(user, form.cleaned_data["new_password"], own_address_mark=request.GET.get("to", ""))
        sign_in(request, user)
        _say_changed(request, keeps_keys=False)
        return redirect("home")
    return page(request, "accounts/reset_password.html", {"account": user}, form)


def _say_changed(request: HttpRequest, *, keeps_keys: bool) -> None:
    messages.success(request, _("Your password is changed, and your other devices are signed out."))
    if not keeps_keys:
        stopped = _(
            "Any API tokens, feed addresses, invitations, webhooks and notices to devices are stopped. "
            "Check your mail address under Notification settings."
        )
        messages.info(request, stopped)


def site_accounts(request: HttpRequest) -> HttpResponse:
    owner = user_of(request)
    if not owner.is_superuser:
        raise Http404
    form = AccountChoiceForm(posted(request), owner)
    chosen = form.cleaned_data["account"] if form.is_valid() else None
    site = shared_address(request)
    link = chosen and site.url + reset_path(chosen)
    context = {"accounts": accounts(owner), "chosen": chosen, "site": site, "link": link}
    context["has_vacant_places"] = vacant_places().exists()
    return page(request, "accounts/list.html", context, form)


def hand_over_page(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_superuser:
        raise Http404
    form = HandOverForm(request)
    if form.is_valid():
        heir = form.cleaned_data["account"]
        with form.catching_refusal():
            hand_over_site(form.user, heir)
            messages.success(request, _("%(name)s now owns the site.") % {"name": heir.name})
            return redirect("preferences")
    return page(request, "accounts/hand_over.html", {}, form)
