import pytest
from django.utils import timezone

from accounts.joining import join
from administration.invitations import invite, revoke_invitation
from campaign.models import Invitation, User
from rules import Refusal


def link(person, as_master=False):
    return Invitation.objects.get(pk=invite(person.call, as_master=as_master).data["invitation_id"])


def test_masters_invite_players_and_only_the_owner_invites_masters(master2, player):
    assert link(master2).is_open
    for person, as_master in ((player, False), (master2, True)):
        with pytest.raises(Refusal):
            link(person, as_master)


def test_a_players_link_serves_many_and_never_demotes_a_master(master, master2):
    invitation = link(master)
    assert [join(invitation, User(username=name)).is_master for name in ("one", "two")] == [False, False]
    assert join(invitation, master2.user).is_master


def test_a_masters_link_serves_once_and_may_promote_a_player(master, player, rival, refused):
    invitation = link(master, as_master=True)
    assert join(invitation, player.user) == join(invitation, player.user) == player.member
    assert player.viewer.is_master
    with refused("link_closed"):
        join(invitation, rival.user)


def test_a_revoked_or_expired_link_makes_no_account(master, refused):
    revoked, expired = link(master), link(master)
    revoke_invitation(master.call, revoked)
    Invitation.objects.filter(pk=expired.pk).update(expires_at=timezone.now())
    for invitation in (revoked, expired):
        with refused("link_closed"):
            join(invitation, User(username="late"))
    assert not User.objects.filter(username="late").exists()
