"""Links that invite people to a campaign, and the page of members on which they are made."""

import secrets
from datetime import timedelta
from typing import Annotated

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework import serializers

from campaign.kinds import EventKind, Undo
from campaign.members import invitations, members, members_ever, open_invitations
from campaign.models import Campaign, Event, Invitation, Member, Scope
from campaign.writing import Turn, masters_audience, require_master, require_owner
from rules import Refusal
from web.api.fields import Output
from web.api.operations import listing, read, subject
from web.asks import Tick
from web.moves import MoveForm, move
from web.pages import page, posted, posted_id, submit, viewer_in
from web.sharing import shared_address

LIFETIME = timedelta(days=14)

INVITED = EventKind("invitation.made", gettext_noop("An invitation link was made."), undo=Undo.NOT_NEEDED)
INVITATION_REVOKED = EventKind(
    "invitation.revoked", gettext_noop("An invitation link was revoked."), undo=Undo.NOT_NEEDED
)


def _make_invitation(turn: Turn, *, as_master: bool, returning: Member | None = None) -> Event:
    invitation = Invitation.objects.create(
        campaign=turn.campaign,
        token=secrets.token_urlsafe(18),
        as_master=as_master,
        returning=returning,
        created_by=turn.actor,
        expires_at=timezone.now() + LIFETIME,
    )
    return turn.record(INVITED, audience=masters_audience(turn), invitation_id=invitation.pk, as_master=as_master)


@move("campaigns/{campaign_id}/invitations", body="NewInvitation", example={"as_master": False})
def invite(turn: Turn, *, as_master: Annotated[bool, Tick(doc="Only the owner invites a Master.")] = False) -> Event:
    """Make an invitation

    The event's `data.invitation_id` names it. People join through its link, in a browser.
    """
    (require_owner if as_master else require_master)(turn)
    return _make_invitation(turn, as_master=as_master)


@move("members/{member_id}/invite-back")
def invite_back(turn: Turn, member: Member) -> Event:
    """Make an invitation that returns a former member to their place"""
    require_master(turn)
    if member.left_at is None or not member.user.is_active:
        raise Refusal("cannot_return", _("Only a former member who still has an account can be invited back."))
    return _make_invitation(turn, as_master=False, returning=member)


@move("invitations/{invitation_id}", method="DELETE")
def revoke_invitation(turn: Turn, invitation: Invitation) -> Event:
    """Revoke an invitation"""
    (require_owner if invitation.as_master else require_master)(turn)
    invitation.closed = True
    invitation.save(update_fields=["closed"])
    return turn.record(INVITATION_REVOKED, audience=masters_audience(turn), invitation_id=invitation.pk)


subject("invitation_id", Invitation, invitations)


class InvitationSerializer(Output):
    id = serializers.IntegerField()
    campaign_id = serializers.IntegerField()
    url = serializers.SerializerMethodField(help_text="Whoever opens it can join. Null for a token that only reads.")
    as_master = serializers.BooleanField()
    returning_id = serializers.IntegerField(allow_null=True, help_text="The former member whom it invites back.")
    created_by_id = serializers.IntegerField()
    open = serializers.BooleanField(source="is_open")
    expires_at = serializers.DateTimeField()

    def get_url(self, invitation: Invitation) -> str | None:
        request = self.context["request"]
        if request.auth.scope is Scope.READ:
            return None
        return shared_address(request).url + invitation.get_absolute_url()


@listing("campaigns/{campaign_id}/invitations", InvitationSerializer)
def list_invitations(viewer: Member, campaign: Campaign) -> QuerySet[Invitation]:
    """The open invitations that you could have made"""
    return open_invitations(viewer)


@read("invitations/{invitation_id}", InvitationSerializer)
def get_invitation(viewer: Member, invitation: Invitation) -> Invitation:
    """An invitation"""
    return invitation


def members_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = MoveForm(posted(request), viewer, makes=invite)
    if "revoke" in request.POST:
        invitation = get_object_or_404(Invitation, campaign=campaign_id, pk=posted_id(request, "revoke"))
        form = MoveForm(request.POST, viewer, makes=revoke_invitation, invitation=invitation)
    if submit(request, form):
        return redirect("members", campaign_id)
    context = {
        "members": members(viewer),
        "former": members_ever(viewer).exclude(left_at=None),
        "invitations": open_invitations(viewer),
        "site": shared_address(request),
    }
    return page(request, "campaign/members.html", context, form)
