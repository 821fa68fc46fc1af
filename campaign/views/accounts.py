from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import LoginView, redirect_to_login
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.i18n import set_language

from campaign.forms.accounts import PreferencesForm, SignInForm, SignUpForm
from campaign.models import Invitation, User
from campaign.selectors.people import memberships
from campaign.services import accounts, invitations
from campaign.views.acting import posted, user_of
from campaign.views.recovery import offer_to_resend, unsent_in
from rules import Refusal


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


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.setup_link_is_open(token):
        return link_closed(request)
    form = SignUpForm(posted(request))
    if form.is_valid():
        user = form.save(commit=False)
        try:
            accounts.make_owner(token, user)
        except Refusal:
            return link_closed(request)
        sign_in(request, user)
        return redirect("new_campaign")
    return render(request, "campaign/setup.html", {"form": form})


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.select_related("campaign"), token=token)
    signed_in = request.user.is_authenticated
    member = memberships(user_of(request)).filter(campaign=invitation.campaign).first() if signed_in else None
    if member and (member.is_master or not invitation.as_master):
        return redirect(invitation.campaign)
    if not invitation.is_open or (signed_in and not invitations.admits(invitation, user_of(request))):
        return link_closed(request)
    if invitation.returning_id and not signed_in:
        return redirect_to_login(request.path)
    form = None if signed_in else SignUpForm(posted(request))
    if request.method == "POST" and (form is None or form.is_valid()):
        user = form.save(commit=False) if form else user_of(request)
        try:
            invitations.join(invitation, user)
        except Refusal:
            return link_closed(request)
        except IntegrityError:
            # A double click made the account a moment ago; the form now says that the name is taken.
            form = SignUpForm(request.POST)
        else:
            if form:
                sign_in(request, user)
            return redirect(invitation.campaign)
    return render(request, "campaign/join.html", {"form": form, "invitation": invitation})


def preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(posted(request), instance=User.objects.get(pk=user_of(request).pk), label_suffix="")
    if form.is_valid():
        accounts.set_preferences(user_of(request), **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("preferences")
    return render(request, "campaign/preferences.html", {"form": form})


@login_not_required
def switch_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if request.user.is_authenticated and language in dict(settings.LANGUAGES):
        accounts.set_language(user_of(request), language)
    return set_language(request)


def sign_in(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def link_closed(request: HttpRequest) -> HttpResponse:
    return render(request, "campaign/link_closed.html", status=410)


def site_address(request: HttpRequest) -> str:
    """For a link that is shown to whoever asked. What is mailed uses `SITE_URL` alone."""
    return settings.SITE_URL or request.build_absolute_uri("/").rstrip("/")
