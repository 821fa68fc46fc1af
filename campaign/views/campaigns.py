from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from campaign.forms import Form, TextField
from campaign.models import Event, Invitation, Job
from campaign.selectors import people
from campaign.services import campaigns, invitations
from campaign.views.accounts import site_address
from campaign.views.acting import AFTER_WRITE, attempt, key_of, page, posted, user_of, viewer_in
from campaign.writing import Caller
from rules import Refusal
from rules.limits import NAME_CHARACTERS


class CampaignForm(Form):
    name = forms.CharField(label=_("Campaign name"), max_length=NAME_CHARACTERS)
    description = TextField(label=_("Introduction"), help_text=_("Shown on the campaign's page and on invitations."))


class NewCampaignForm(CampaignForm):
    language = forms.ChoiceField(label=_("Language of the starter catalogue"), choices=settings.LANGUAGES)
    # The button that was pressed.
    sail_at_once = forms.BooleanField(required=False)

    @property
    def choices(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        return {"approve_fleets": not data.pop("sail_at_once"), **data}


class InvitationForm(Form):
    as_master = forms.BooleanField(required=False)
    revoke = forms.IntegerField(required=False)


def new_campaign(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(posted(request), initial={"language": get_language()})
    if form.is_valid():
        try:
            event = campaigns.create_campaign(user_of(request), key_of(request), **form.choices)
        except Refusal as refusal:
            form.refusal = refusal
        else:
            for tidy_up in AFTER_WRITE:
                tidy_up(request)
            return redirect("members", event.campaign_id)
    return page(request, "campaign/new.html", {}, form)


def edit_campaign(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    campaign = viewer.campaign
    form = CampaignForm(posted(request), initial={"name": campaign.name, "description": campaign.description})
    if attempt(request, viewer, form, lambda caller: campaigns.edit_campaign(caller, **form.cleaned_data)):
        messages.success(request, _("Saved."))
        return redirect(campaign)
    return page(request, "campaign/edit.html", {}, form)


def members(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = InvitationForm(posted(request))

    def invite_or_revoke(caller: Caller) -> Event:
        if form.cleaned_data["revoke"] is None:
            return invitations.invite(caller, as_master=form.cleaned_data["as_master"])
        invitation = get_object_or_404(Invitation, campaign=campaign_id, pk=form.cleaned_data["revoke"])
        return invitations.revoke_invitation(caller, invitation)

    if attempt(request, viewer, form, invite_or_revoke):
        return redirect("members", campaign_id)
    context = {
        "members": people.members(viewer),
        "former": people.members_ever(viewer).exclude(left_at=None),
        "invitations": people.open_invitations(viewer),
        "site": site_address(request),
    }
    return page(request, "campaign/members.html", context, form)


def job(request: HttpRequest, job_id: int) -> HttpResponse:
    failing = get_object_or_404(Job, pk=job_id)
    if not viewer_in(request, failing.campaign_id).is_master:
        raise PermissionDenied
    return render(request, "campaign/job.html", {"job": failing})
