from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign.forms import Form
from campaign.models import Event, Member
from campaign.selectors.people import members_ever, outranks
from campaign.services import invitations, members
from campaign.services.campaigns import admit_spectators
from campaign.views.accounts import site_address
from campaign.views.acting import attempt, find, page, posted, viewer_in
from campaign.writing import Caller

CHANGES: dict[str, Callable[[Caller, Member], Event]] = {
    "make_master": members.make_master,
    "unmake_master": members.unmake_master,
    "pass_ownership": members.pass_ownership,
    "remove": members.remove_member,
    "invite_back": invitations.invite_back,
}


class ChangeForm(Form):
    change = forms.ChoiceField(choices=[(name, name) for name in CHANGES])


class SpectatorsForm(Form):
    admitted = forms.BooleanField(required=False)


def member(request: HttpRequest, member_id: int) -> HttpResponse:
    viewer, found = find(request, Member, member_id, members_ever)
    form = ChangeForm(posted(request))
    if event := attempt(request, viewer, form, lambda caller: CHANGES[form.cleaned_data["change"]](caller, found)):
        messages.success(request, event.sentence)
        return redirect("members", viewer.campaign_id)
    return page(request, "campaign/member.html", {"member": found, "outranks": outranks(viewer, found)}, form)


def leave(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = Form(posted(request))
    if attempt(request, viewer, form, members.leave_campaign):
        messages.success(request, _("You have left the campaign."))
        return redirect("home")
    return page(request, "campaign/leave.html", {}, form)


def spectators(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = SpectatorsForm(posted(request))
    if event := attempt(request, viewer, form, lambda caller: admit_spectators(caller, **form.cleaned_data)):
        messages.success(request, event.sentence)
        return redirect("spectators", campaign_id)
    link = site_address(request) + viewer.campaign.get_absolute_url()
    return page(request, "campaign/spectators.html", {"link": link}, form)
