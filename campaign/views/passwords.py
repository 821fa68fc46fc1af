from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.forms.accounts import AccountChoiceForm, ChangePasswordForm, ConfirmForm, HandOverForm, NewPasswordForm
from campaign.selectors import people
from campaign.services import accounts, erasure, passwords
from campaign.views.accounts import link_closed, sign_in, site_address
from campaign.views.acting import page, posted, user_of
from rules import Refusal


def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request)
    if form.is_valid():
        keeps_keys = form.cleaned_data["keep_keys"]
        change = passwords.set_password if keeps_keys else passwords.replace_password
        change(form.user, form.cleaned_data["new_password"])
        auth.update_session_auth_hash(request, form.user)
        _say_changed(request, keeps_keys=keeps_keys)
        return redirect("preferences")
    return page(request, "accounts/change_password.html", {}, form)


@login_not_required
def reset_password(request: HttpRequest) -> HttpResponse:
    user = passwords.user_to_reset(request.GET.get("token", ""))
    if user is None:
        return link_closed(request)
    form = NewPasswordForm(posted(request), user)
    if form.is_valid():
        passwords.replace_password(user, form.cleaned_data["new_password"], own_address_mark=request.GET.get("to", ""))
        sign_in(request, user)
        _say_changed(request, keeps_keys=False)
        return redirect("home")
    return page(request, "accounts/reset_password.html", {"account": user}, form)


def _say_changed(request: HttpRequest, *, keeps_keys: bool) -> None:
    messages.success(request, _("Your password is changed, and your other devices are signed out."))
    if not keeps_keys:
        stopped = _(
            "Any API tokens, feed addresses, invitations and webhooks of yours are stopped. "
            "Check your mail address under Notification settings."
        )
        messages.info(request, stopped)


def delete_account(request: HttpRequest) -> HttpResponse:
    user, form, obstacle = user_of(request), ConfirmForm(request), None
    try:
        erasure.require_deletable(user)
        if form.is_valid():
            erasure.delete_account(user)
            auth.logout(request)
            messages.success(request, _("Your account is deleted."))
            return redirect("login")
    except Refusal as refusal:
        obstacle = refusal
    return page(request, "accounts/delete.html", {"obstacle": obstacle, "owned": people.owned_with_others(user)}, form)


def site_accounts(request: HttpRequest) -> HttpResponse:
    owner = user_of(request)
    if not owner.is_superuser:
        raise Http404
    form = AccountChoiceForm(posted(request), owner)
    chosen = form.cleaned_data["account"] if form.is_valid() else None
    link = chosen and site_address(request) + passwords.reset_path(chosen)
    context = {"accounts": people.accounts(owner), "chosen": chosen, "link": link}
    context["has_vacant_places"] = people.vacant_places().exists()
    return page(request, "accounts/list.html", context, form)


def hand_over_site(request: HttpRequest) -> HttpResponse:
    if not user_of(request).is_superuser:
        raise Http404
    form = HandOverForm(request)
    if form.is_valid():
        heir = form.cleaned_data["account"]
        try:
            accounts.hand_over_site(form.user, heir)
        except Refusal as refusal:
            form.refusal = refusal
        else:
            messages.success(request, _("%(name)s now owns the site.") % {"name": heir.name})
            return redirect("preferences")
    return page(request, "accounts/hand_over.html", {}, form)
