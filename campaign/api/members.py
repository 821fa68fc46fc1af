from datetime import date

from django.db.models import QuerySet
from rest_framework import serializers

from campaign.api import Input, Output, Prose, act, listing, read, subject
from campaign.models import Campaign, Event, Invitation, Member
from campaign.models.tokens import Scope
from campaign.selectors import people
from campaign.selectors.absence import is_absent
from campaign.services import absence, invitations, members
from campaign.views.accounts import site_address
from campaign.writing import Caller

subject("member_id", Member, people.members_ever)
subject("invitation_id", Invitation, people.invitations)


class MemberSerializer(Output):
    """A person's place in one campaign."""

    id = serializers.IntegerField()
    campaign_id = serializers.IntegerField()
    name = serializers.CharField()
    master = serializers.BooleanField(source="is_master")
    owner = serializers.BooleanField(source="is_owner")
    absent = serializers.SerializerMethodField(help_text="On leave, dormant or gone, so that a Master may stand in.")
    away_until = serializers.DateTimeField(allow_null=True, help_text="The end of their latest leave.")
    dormant_since = serializers.DateTimeField(allow_null=True)
    joined_at = serializers.DateTimeField()
    left_at = serializers.DateTimeField(allow_null=True)

    def get_absent(self, member: Member) -> bool:
        return is_absent(member)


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
        return None if request.auth.scope is Scope.READ else site_address(request) + invitation.get_absolute_url()


class NewInvitationSerializer(Input):
    as_master = serializers.BooleanField(default=False, help_text="Only the owner invites a Master.")


class AbsenceSerializer(Input):
    last_day = serializers.DateField(help_text="In your own time zone.")
    note = Prose()


@listing("campaigns/{campaign_id}/members", MemberSerializer)
def list_members(viewer: Member, campaign: Campaign) -> QuerySet[Member]:
    """A campaign's members, and those who have left it"""
    return people.members_ever(viewer)


@read("members/{member_id}", MemberSerializer)
def get_member(viewer: Member, member: Member) -> Member:
    """A member"""
    return member


@act("members/{member_id}/make-master")
def make_master(caller: Caller, member: Member) -> Event:
    """Make a player a Master"""
    return members.make_master(caller, member)


@act("members/{member_id}/unmake-master")
def unmake_master(caller: Caller, member: Member) -> Event:
    """Make a Master a player, or step down yourself"""
    return members.unmake_master(caller, member)


@act("members/{member_id}/make-owner")
def pass_ownership(caller: Caller, member: Member) -> Event:
    """Pass a campaign's ownership on"""
    return members.pass_ownership(caller, member)


@act("members/{member_id}/remove")
def remove_member(caller: Caller, member: Member) -> Event:
    """Remove a member"""
    return members.remove_member(caller, member)


@act("members/{member_id}/invite-back")
def invite_back(caller: Caller, member: Member) -> Event:
    """Make an invitation that returns a former member to their place"""
    return invitations.invite_back(caller, member)


@act("campaigns/{campaign_id}/quit")
def quit_campaign(caller: Caller, campaign: Campaign) -> Event:
    """Leave a campaign"""
    return members.leave_campaign(caller)


@act(
    "campaigns/{campaign_id}/absence",
    AbsenceSerializer,
    method="PUT",
    example={"last_day": "2027-01-31", "note": "帰省します。"},
)
def declare_leave(caller: Caller, campaign: Campaign, last_day: date, note: str = "") -> Event:
    """Say that you are away until a day"""
    return absence.declare_leave(caller, last_day.isoformat(), note=note)


@act("campaigns/{campaign_id}/absence", method="DELETE")
def come_back(caller: Caller, campaign: Campaign) -> Event:
    """End your leave, or your dormant mark"""
    return absence.come_back(caller)


@listing("campaigns/{campaign_id}/invitations", InvitationSerializer)
def list_invitations(viewer: Member, campaign: Campaign) -> QuerySet[Invitation]:
    """The open invitations that you could have made"""
    return people.open_invitations(viewer)


@act("campaigns/{campaign_id}/invitations", NewInvitationSerializer, example={"as_master": False})
def invite(caller: Caller, campaign: Campaign, as_master: bool) -> Event:
    """Make an invitation

    The event's `data.invitation_id` names it. People join through its link, in a browser.
    """
    return invitations.invite(caller, as_master=as_master)


@read("invitations/{invitation_id}", InvitationSerializer)
def get_invitation(viewer: Member, invitation: Invitation) -> Invitation:
    """An invitation"""
    return invitation


@act("invitations/{invitation_id}", method="DELETE")
def revoke_invitation(caller: Caller, invitation: Invitation) -> Event:
    """Revoke an invitation"""
    return invitations.revoke_invitation(caller, invitation)
