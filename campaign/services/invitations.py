import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign import events
from campaign.models import Event, Invitation, Member, User
from campaign.services.audiences import masters
from campaign.services.campaigns import require_master, require_owner
from campaign.writing import Turn, locked, write
from rules import Refusal

LIFETIME = timedelta(days=14)


@write
def invite(turn: Turn, *, as_master: bool) -> Event:
    (require_owner if as_master else require_master)(turn)
    invitation = Invitation.objects.create(
        campaign=turn.campaign,
        token=secrets.token_urlsafe(18),
        as_master=as_master,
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


def join(invitation: Invitation, user: User) -> Member:
    """Give the user the invitation's place, saving the account if it is new. Joining twice changes nothing."""
    with locked(invitation.campaign_id) as turn:
        invitation.refresh_from_db()
        member = Member.objects.filter(campaign=turn.campaign, user_id=user.pk).first()
        if member and (member.is_master or not invitation.as_master):
            return member
        if not invitation.is_open:
            raise Refusal("link_closed", _("This link has been used, revoked or has expired."))
        if user.pk is None:
            user.save()
        turn.member, is_new = Member.objects.update_or_create(
            campaign=turn.campaign, user=user, defaults={"is_master": invitation.as_master}
        )
        invitation.closed = invitation.as_master
        invitation.save(update_fields=["closed"])
        turn.record(events.JOINED if is_new else events.MADE_MASTER, member_id=turn.member.pk)
        return turn.member
