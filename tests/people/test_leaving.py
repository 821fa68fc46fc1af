import pytest

from accounts import joining
from administration import invitations, members, queue
from campaign.members import view_as
from campaign.models import Invitation, Waiting
from campaign.visibility import events
from campaign.waiting import waiting_on
from campaign.writing import Caller
from fleet.guests import introduce_guest
from fleet.models import Guest
from logbook.handover import hand_over_voyage
from market import trades
from market.models import Trade
from tests.pages.reading import open_page


def link_of(event):
    return Invitation.objects.get(pk=event.data["invitation_id"])


def test_whoever_leaves_loses_pages_reads_and_writes_at_once(world, player, refused):
    voyage, client = player.sail(), player.client

    open_page(client, f"/campaigns/{world.campaign_id}/quit/").form("Leave the campaign").send()

    assert client.get(voyage.get_absolute_url()).status_code == 404
    assert not events(player.viewer).exists()
    with refused("not_a_member"):
        player.write("まだいる。")
    assert world.mismatches() == []


def test_someone_removed_returns_to_their_fleet_by_their_own_link_alone(world, master, player, refused):
    fleet, known = player.found(), link_of(invitations.invite(master.call, as_master=False))
    open_page(master.client, f"/members/{player.member.pk}/").form("remove").send()
    later = link_of(invitations.invite(master.call, as_master=False))
    back = link_of(invitations.invite_back(master.call, player.member))

    for link, user in [(known, world.outsider), (later, player.user), (back, world.outsider)]:
        with refused("link_closed"):
            joining.join(link, user)
    open_page(player.client, back.get_absolute_url()).form("Join as player").send()

    assert player.open().fleet == fleet
    assert not Invitation.objects.get(pk=back.pk).is_open


def test_a_move_that_holds_others_up_goes_to_the_masters_who_can_make_it(master, player, rival):
    player.found()
    trades.propose_trade(player.call, player.fleet, rival.found(), give_assets=5)
    rival.open()
    assert not waiting_on([master.viewer]).exists()

    members.quit_campaign(rival.call)

    trade = Trade.objects.get()
    assert [row.topic for row in waiting_on([master.viewer])] == [trade.topic]
    trades.decline_trade(Caller(view_as(master.viewer, rival.viewer)), trade, trade.version)
    assert not waiting_on([master.viewer]).exists()


@pytest.mark.parametrize("change", [members.unmake_master, members.remove_member])
def test_a_master_who_goes_leaves_nothing_stranded(world, master, master2, player, change):
    hand_over_voyage(master2.call, player.sail(), master2.member)
    queue.claim(master2.call, Waiting.objects.get(owed_by=None))
    introduce_guest(master2.call, "灯台守", host=player.fleet)
    link = link_of(invitations.invite(master2.call, as_master=False))

    change(master.call, master2.member)

    assert (Guest.objects.get().master, player.voyage.master) == (master.member, None)
    assert not Waiting.objects.exclude(claimed_by=None).exists()
    assert not Invitation.objects.get(pk=link.pk).is_open
    assert not master2.viewer.is_master
    assert world.mismatches() == []


def test_the_owner_leaves_only_after_passing_the_ownership_on(master, player, refused):
    for going in (members.quit_campaign, lambda call: members.unmake_master(call, master.member)):
        with refused("owner_stays"):
            going(master.call)

    members.pass_ownership(master.call, player.member)
    members.quit_campaign(master.call)

    assert (player.viewer.is_owner, player.viewer.is_master, master.viewer.is_owner) == (True, True, False)


def test_roles_are_changed_only_from_above(master, master2, player, rival, refused):
    for actor, change, target, code in [
        (player, members.remove_member, rival, "may_not_remove"),
        (master2, members.remove_member, master, "may_not_remove"),
        (master, members.remove_member, master, "may_not_remove"),
        (master2, members.make_master, player, "owner_only"),
        (master2, members.pass_ownership, master2, "owner_only"),
        (player, members.unmake_master, master2, "owner_only"),
        (master, invitations.invite_back, player, "cannot_return"),
    ]:
        with refused(code):
            change(actor.call, target.member)

    members.make_master(master.call, player.member)
    assert player.viewer.is_master
    with refused("may_not_remove"):
        members.remove_member(master2.call, player.member)
