from django.db import transaction

from fleet.models import Fleet, Guest, GuestStay, Leader, LedgerEntry
from rules.voyage.moves import Phase
from tests.fleet.succession.fates import guest_of, succeed


def test_the_audit_notices_each_change_made_behind_the_log(world, master, master2, player):
    player.found()
    guest_of(master, player)
    event = succeed(player)
    assert world.mismatches() == []
    for rows, change, complaint in [
        (Guest.objects, {"death": event}, "guest"),
        (Guest.objects, {"stay": None}, "guest"),
        (Guest.objects, {"master": master2.member}, "guest"),
        (GuestStay.objects, {"left": event}, "guest"),
        (GuestStay.objects, {"confirmed": event}, "guest"),
        (Leader.objects, {"death": None}, "line of leaders"),
        (Fleet.objects, {"phase": Phase.ENDED}, "leaderless or ended"),
        (Fleet.objects, {"phase": Phase.SUCCESSION}, "leaderless or ended"),
        (LedgerEntry.objects.filter(event=event, account="dsp"), {"amount": 2}, "did not halve"),
    ]:
        with transaction.atomic():
            rows.update(**change)
            assert any(complaint in mismatch for mismatch in world.mismatches()), change
            transaction.set_rollback(True)
