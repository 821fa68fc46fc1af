import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import events
from campaign.models import Event, Invitation, Member, User
from campaign.services.accounts import closed_link
from campaign.services.audiences import masters
from campaign.services.campaigns import require_master, require_owner
from campaign.writing import Turn, locked, write
from rules import Refusal

LIFETIME = timedelta(days=14)


@write
def invite(turn: Turn, *, as_master: bool) -> Event:
    (require_owner if as_master else require_master)(turn)
    return _invite(turn, as_master=as_master)


@write
def invite_back(turn: Turn, member: Member) -> Event:
    """A link that returns one former member to their place and their fleet, as a player."""
    require_master(turn)
    if member.left_at is None or not member.user.is_active:
        raise Refusal("cannot_return", _("Only a former member who still has an account can be invited back."))
    return _invite(turn, as_master=False, returning=member)


def _invite(turn: Turn, *, as_master: bool, returning: Member | None = None) -> Event:
    invitation = Invitation.objects.create(
        campaign=turn.campaign,
        token=secrets.token_urlsafe(18),
        as_master=as_master,
        returning=returning,
        created_by=turn.actor,
        expires_at=timezone.now() + LIFETIME,
    )
    return turn.record(events.INVITED, audience=masters(turn), invitation_id=invitation.pk, as_master=as_master)


@write
def revoke_invitation(turn: Turn, invitation: Invitation) -> Event:
    (require_owner if invitation.as_master else require_master)(turn)
    invitation.closed = True
    invitation.save(update_fields=["closed"])
    return turn.record(events.INVITATION_REVOKED, audience=masters(turn), invitation_id=invitation.pk)


def admits(invitation: Invitation, user: User) -> bool:
    """A link back serves its one person, and is the only way back for someone who was removed."""
    if invitation.returning:
        return invitation.returning.user_id == user.pk
    return not Member.objects.filter(campaign=invitation.campaign_id, user_id=user.pk, was_removed=True).exists()


def join(invitation: Invitation, user: User) -> Member:
    """Give the user the invitation's place, saving the account if it is new. Joining twice changes nothing."""
    with locked(invitation.campaign_id) as turn:
        invitation.refresh_from_db()
        member = Member.objects.filter(campaign=turn.campaign, user_id=user.pk).first()
        if member and not member.left_at and (member.is_master or not invitation.as_master):
            return member
        if not invitation.is_open or not admits(invitation, user):
            raise closed_link()
        if user.pk is None:
            user.save()
        place = {"is_master": invitation.as_master, "left_at": None, "was_removed": False}
        turn.member, is_new = Member.objects.update_or_create(campaign=turn.campaign, user=user, defaults=place)
        invitation.closed = invitation.as_master
        invitation.save(update_fields=["closed"])
        if member and member.left_at:
            Invitation.objects.filter(returning=member).update(closed=True)
            turn.record(events.RETURNED, member_id=member.pk, member=user.name)
        else:
            turn.record(events.JOINED if is_new else events.MADE_MASTER, member_id=turn.member.pk)
        return turn.member
