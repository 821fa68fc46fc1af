"""Roles, leaving, removal, and viewing as a player. A member's row is never deleted, so they can come back."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST
from rest_framework import serializers

from administration.invitations import invite_back
from campaign.kinds import EventKind, Undo
from campaign.members import is_absent, members_ever, outranks
from campaign.models import Campaign, Event, FeedKey, Invitation, Member, Waiting
from campaign.writing import Turn, require_owner, require_whole_role
from rules import Refusal
from web.api.fields import Output
from web.api.operations import listing, read, subject
from web.moves import MoveForm, move
from web.pages import (
    chosen_form,
    find,
    member_in,
    next_path,
    page,
    posted,
    posted_id,
    submit,
    viewer_in,
    viewing_as_key,
)

# Each hands on what a member held as a Master, once they are one no longer.
ON_MASTER_STEPPED_DOWN: list[Callable[[Turn, Member], None]] = []
MADE_MASTER = EventKind("member.made_master", gettext_noop("A player became a Master."), undo=Undo.NOT_NEEDED)
STEPPED_DOWN = EventKind("member.stepped_down", gettext_noop("%(member)s is no longer a Master."), undo=Undo.NOT_NEEDED)
MADE_OWNER = EventKind("member.made_owner", gettext_noop("%(member)s now owns the campaign."), undo=Undo.NOT_NEEDED)
LEFT = EventKind("member.left", gettext_noop("%(member)s left the campaign."), undo=Undo.NOT_NEEDED)
REMOVED = EventKind("member.removed", gettext_noop("%(member)s was removed from the campaign."), undo=Undo.NOT_NEEDED)


def _require_present(member: Member) -> None:
    if member.left_at:
        raise Refusal("moved_on", _("%(name)s is no longer a member."), name=member.name)


def _require_not_owner(member: Member) -> None:
    if member.is_owner:
        raise Refusal("owner_stays", _("A campaign needs its owner. Pass the ownership on first."))


def _record_about(turn: Turn, kind: EventKind, member: Member) -> Event:
    return turn.record(kind, member_id=member.pk, member=member.name)


def _strip_roles(turn: Turn, member: Member) -> None:
    member.is_master = member.is_owner = False
    member.save(update_fields=["is_master", "is_owner"])
    Invitation.objects.filter(created_by=member).update(closed=True)
    Waiting.objects.filter(claimed_by=member).update(claimed_by=None)
    for hand_over in ON_MASTER_STEPPED_DOWN:
        hand_over(turn, member)


def demote(turn: Turn, member: Member) -> Event:
    event = _record_about(turn, STEPPED_DOWN, member)
    _strip_roles(turn, member)
    return event


def make_owner(turn: Turn, member: Member) -> Event:
    Member.objects.filter(campaign=turn.campaign, is_owner=True).update(is_owner=False)
    Member.objects.filter(pk=member.pk).update(is_owner=True, is_master=True)
    Invitation.objects.filter(campaign=turn.campaign, as_master=True).update(closed=True)
    return _record_about(turn, MADE_OWNER, member)


def depart(turn: Turn, member: Member, *, removed: bool = False) -> Event:
    event = _record_about(turn, REMOVED if removed else LEFT, member)
    member.left_at, member.was_removed = timezone.now(), removed
    member.away_until = member.dormant_since = None
    member.save(update_fields=["left_at", "was_removed", "away_until", "dormant_since"])
    FeedKey.objects.filter(member=member).delete()
    if member.is_master:
        _strip_roles(turn, member)
    return event


@move("members/{member_id}/make-master")
def make_master(turn: Turn, member: Member) -> Event:
    """Make a player a Master"""
    require_owner(turn)
    _require_present(member)
    if member.is_master:
        raise Refusal("moved_on", _("%(name)s is a Master already."), name=member.name)
    member.is_master = True
    member.save(update_fields=["is_master"])
    return turn.record(MADE_MASTER, member_id=member.pk)


@move("members/{member_id}/unmake-master")
def unmake_master(turn: Turn, member: Member) -> Event:
    """Make a Master a player, or step down yourself"""
    if member != turn.actor:
        require_owner(turn)
    _require_not_owner(member)
    if not member.is_master:
        raise Refusal("moved_on", _("%(name)s is not a Master."), name=member.name)
    return demote(turn, member)


@move("members/{member_id}/make-owner")
def pass_ownership(turn: Turn, member: Member) -> Event:
    """Pass a campaign's ownership on

    The new owner becomes a Master, and the old one stays one.
    """
    require_owner(turn)
    _require_present(member)
    if member.is_owner:
        raise Refusal("moved_on", _("%(name)s owns the campaign already."), name=member.name)
    return make_owner(turn, member)


@move("campaigns/{campaign_id}/quit")
def quit_campaign(turn: Turn) -> Event:
    """Leave a campaign"""
    require_whole_role(turn)
    _require_not_owner(turn.actor)
    return depart(turn, turn.actor)


@move("members/{member_id}/remove")
def remove_member(turn: Turn, member: Member) -> Event:
    """Remove a member"""
    if not outranks(turn.actor, member):
        raise Refusal("may_not_remove", _("A Master can remove a player, and only the owner can remove a Master."))
    _require_present(member)
    # They may know any of these links, and could come back through one under another name.
    Invitation.objects.filter(campaign=turn.campaign, as_master=False, returning=None).update(closed=True)
    return depart(turn, member, removed=True)


subject("member_id", Member, members_ever)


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


@listing("campaigns/{campaign_id}/members", MemberSerializer)
def list_members(viewer: Member, campaign: Campaign) -> QuerySet[Member]:
    """A campaign's members, and those who have left it"""
    return members_ever(viewer)


@read("members/{member_id}", MemberSerializer)
def get_member(viewer: Member, member: Member) -> Member:
    """A member"""
    return member


_MOVES_BY_BUTTON = {
    "make_master": make_master,
    "unmake_master": unmake_master,
    "pass_ownership": pass_ownership,
    "remove": remove_member,
    "invite_back": invite_back,
}


def member_page(request: HttpRequest, member_id: int) -> HttpResponse:
    viewer, member = find(request, Member, member_id, members_ever)
    form = chosen_form(request, "change", _MOVES_BY_BUTTON, viewer, member=member)
    if form and (event := submit(request, form)):
        messages.success(request, event.sentence)
        return redirect("members", viewer.campaign_id)
    return page(request, "campaign/member.html", {"member": member, "outranks": outranks(viewer, member)}, form)


def quit_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    form = MoveForm(posted(request), viewer_in(request, campaign_id), makes=quit_campaign)
    if submit(request, form):
        messages.success(request, _("You have left the campaign."))
        return redirect("home")
    return page(request, "campaign/leave.html", {}, form)


@require_POST
def choose_viewpoint(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """Let a Master view the campaign as the posted `member`, or as themselves again if none is posted."""
    master = member_in(request, campaign_id)
    if not request.POST.get("member"):
        request.session.pop(viewing_as_key(campaign_id), None)
    elif master.is_master:
        player = get_object_or_404(members_ever(master).exclude(pk=master.pk), pk=posted_id(request, "member"))
        request.session[viewing_as_key(campaign_id)] = player.pk
    else:
        raise PermissionDenied
    return redirect(next_path(request) or master.campaign)
