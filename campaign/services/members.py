"""Roles, leaving and removal. A member's row is never deleted, and their fleet waits for them."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import events, kinds
from campaign.kinds import EventKind
from campaign.models import Event, FeedKey, Invitation, Member, Waiting
from campaign.selectors.people import outranks
from campaign.services.campaigns import require_owner, require_whole_role
from campaign.writing import Turn, write
from rules import Refusal


@write
def make_master(turn: Turn, member: Member) -> Event:
    require_owner(turn)
    _require_present(member)
    if member.is_master:
        raise Refusal("moved_on", _("%(name)s is a Master already."), name=member.name)
    member.is_master = True
    member.save(update_fields=["is_master"])
    return turn.record(events.MADE_MASTER, member_id=member.pk)


@write
def unmake_master(turn: Turn, member: Member) -> Event:
    """The owner's decision, or the Master's own."""
    if member != turn.actor:
        require_owner(turn)
    _require_not_owner(member)
    if not member.is_master:
        raise Refusal("moved_on", _("%(name)s is not a Master."), name=member.name)
    return demote(turn, member)


def demote(turn: Turn, member: Member) -> Event:
    event = _tell(turn, events.STEPPED_DOWN, member)
    _take_roles(turn, member)
    return event


@write
def pass_ownership(turn: Turn, member: Member) -> Event:
    """The new owner becomes a Master, and the old one stays one."""
    require_owner(turn)
    _require_present(member)
    if member.is_owner:
        raise Refusal("moved_on", _("%(name)s owns the campaign already."), name=member.name)
    return make_owner(turn, member)


def make_owner(turn: Turn, member: Member) -> Event:
    Member.objects.filter(campaign=turn.campaign, is_owner=True).update(is_owner=False)
    Member.objects.filter(pk=member.pk).update(is_owner=True, is_master=True)
    Invitation.objects.filter(campaign=turn.campaign, as_master=True).update(closed=True)
    return _tell(turn, events.MADE_OWNER, member)


@write
def leave_campaign(turn: Turn) -> Event:
    require_whole_role(turn)
    _require_not_owner(turn.actor)
    return depart(turn, turn.actor)


@write
def remove_member(turn: Turn, member: Member) -> Event:
    if not outranks(turn.actor, member):
        raise Refusal("may_not_remove", _("A Master can remove a player, and only the owner can remove a Master."))
    _require_present(member)
    # They may know any of these links, and could come back through one under another name.
    known = Q(as_master=False, returning=None)
    Invitation.objects.filter(known, campaign=turn.campaign).update(closed=True)
    return depart(turn, member, removed=True)


def depart(turn: Turn, member: Member, *, removed: bool = False) -> Event:
    event = _tell(turn, events.REMOVED if removed else events.LEFT, member)
    member.left_at, member.was_removed = timezone.now(), removed
    member.away_until = member.dormant_since = None
    member.save(update_fields=["left_at", "was_removed", "away_until", "dormant_since"])
    FeedKey.objects.filter(member=member).delete()
    if member.is_master:
        _take_roles(turn, member)
    return event


def shut_out_spectators(turn: Turn) -> bool:
    """Make the campaign private on the site's own account, and say whether it had been open."""
    was_open, turn.campaign.open_to_spectators = turn.campaign.open_to_spectators, False
    if was_open:
        turn.campaign.save(update_fields=["open_to_spectators"])
        turn.record(events.SPECTATORS_SHUT_OUT)
    return was_open


def _take_roles(turn: Turn, member: Member) -> None:
    member.is_master = member.is_owner = False
    member.save(update_fields=["is_master", "is_owner"])
    Invitation.objects.filter(created_by=member).update(closed=True)
    Waiting.objects.filter(claimed_by=member).update(claimed_by=None)
    for hand_over in kinds.HANDOVERS:
        hand_over(turn, member)


def _tell(turn: Turn, kind: EventKind, member: Member) -> Event:
    return turn.record(kind, member_id=member.pk, member=member.name)


def _require_present(member: Member) -> None:
    if member.left_at:
        raise Refusal("moved_on", _("%(name)s is no longer a member."), name=member.name)


def _require_not_owner(member: Member) -> None:
    if member.is_owner:
        raise Refusal("owner_stays", _("A campaign needs its owner. Pass the ownership on first."))
