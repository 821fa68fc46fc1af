"""Signing in, signing up as the site's owner, and preferences. None of it takes a campaign's lock or is logged."""

import secrets
import zoneinfo
from functools import cache
from ipaddress import ip_address
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views import i18n

from campaign.members import stored_username, usernames_like
from campaign.models import OneTimeLink, User, hashed
from rules import Refusal
from rules.text import fold_name
from web.pages import link_closed, posted, user_of
from web.unsent_forms import offer_to_resend, unsent_in

OWNER_SETUP = "owner_setup"


def closed_link() -> Refusal:
    return Refusal("link_closed", _("This link has been used, revoked or has expired."))


def sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def lockout_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Return the name that failed sign-ins count under. It is folded, so a respelling earns no more guesses."""
    return fold_name((credentials or request.POST).get("username", ""))


def client_address(request: HttpRequest) -> str | None:
    """Return the client's IP address. Under HTTPS a proxy stands in front, and only the hop that it added counts."""
    if settings.SECURE_PROXY_SSL_HEADER:
        try:
            return str(ip_address(request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()))
        except ValueError:
            pass
    return request.META.get("REMOTE_ADDR")


def owner_setup_path() -> str | None:
    """Make a link with which the site's owner signs up, and return its path. Return None if there is an owner."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    token = secrets.token_urlsafe(24)
    OneTimeLink.objects.create(purpose=OWNER_SETUP, token_hash=hashed(token))
    return reverse("setup", args=[token])


@transaction.atomic
def make_site_owner(token: str, user: User) -> None:
    links = OneTimeLink.objects.filter(purpose=OWNER_SETUP)
    if hashed(token) not in [link.token_hash for link in links.select_for_update().order_by("pk")]:
        raise closed_link()
    links.delete()
    user.is_superuser = True
    user.save()


def set_preferences(user: User, *, display_name: str, language: str, time_zone: str) -> None:
    User.objects.filter(pk=user.pk).update(display_name=display_name, language=language, time_zone=time_zone)


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        return stored_username(self.cleaned_data["username"])


class SignIn(LoginView):
    authentication_form = SignInForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"label_suffix": ""}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(unsent=unsent_in(self.request), has_people=User.objects.exists, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        signed_in = super().form_valid(form)
        unsent = unsent_in(self.request)
        return offer_to_resend(self.request, unsent) if unsent else signed_in


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "display_name"]
        labels = {"display_name": gettext_lazy("Name shown to others")}
        help_texts = {"username": gettext_lazy("For signing in. Letters and digits; no spaces.")}

    def __init__(self, data: QueryDict | None, vacant: User | None = None) -> None:
        """`vacant` is the account of an imported place to sign up as. Its own username then counts as free."""
        super().__init__(data, instance=vacant, label_suffix="")
        self.fields["password1"].help_text = _("At least 8 characters, and not only digits.")
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__in=usernames_like(username)).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(User._meta.get_field("username").error_messages["unique"], "unique")
        return username


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not OneTimeLink.objects.filter(purpose=OWNER_SETUP, token_hash=hashed(token)).exists():
        return link_closed(request)
    form = SignUpForm(posted(request))
    if form.is_valid():
        user = form.save(commit=False)
        try:
            make_site_owner(token, user)
        except Refusal:
            return link_closed(request)
        sign_in(request, user)
        return redirect("new_campaign")
    return render(request, "campaign/setup.html", {"form": form})


@cache
def _time_zones() -> list[tuple[str, str]]:
    zones = [zone for zone in sorted(zoneinfo.available_timezones()) if "/" in zone or zone == "UTC"]
    return [(zone, zone.replace("_", " ")) for zone in zones]


class PreferencesForm(forms.ModelForm[User]):
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        required=False,
        choices=[("", gettext_lazy("As the browser prefers")), *settings.LANGUAGES],
    )
    time_zone = forms.ChoiceField(label=gettext_lazy("Time zone"), choices=_time_zones)

    class Meta:
        model = User
        fields = ["display_name", "language", "time_zone"]
        labels = {"display_name": gettext_lazy("Name shown to others")}


def preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(posted(request), instance=User.objects.get(pk=user_of(request).pk), label_suffix="")
    if form.is_valid():
        set_preferences(user_of(request), **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("preferences")
    return render(request, "campaign/preferences.html", {"form": form})


@login_not_required
def switch_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk).update(language=language)
    return i18n.set_language(request)
