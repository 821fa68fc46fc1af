import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from campaign.models import Campaign, Roll, Seed, Waiting
from fleet.models import Account, Fleet, FormationSlot, Item, LedgerEntry, Whereabouts
from logbook.models import Offer, OfferState
from rules.voyage.moves import Phase

TAMPERINGS = [
    (lambda: Fleet.objects.update(assets=F("assets") + 1), "but its ledger gives"),
    (lambda: LedgerEntry.objects.filter(account=Account.FUEL).update(balance=1), "shows a balance"),
    (lambda: LedgerEntry.objects.filter(account=Account.CONDITION).delete(), "its history leaves it"),
    (
        lambda: Item.objects.filter(name="水兵").update(fleet=None, whereabouts=Whereabouts.GONE),
        "its history leaves it",
    ),
    (lambda: Campaign.objects.update(event_count=F("event_count") + 1), "the log holds"),
    (lambda: Seed.objects.update(secret="0" * 64), "published hash"),
    (lambda: Roll.objects.all().delete(), "gap in its rolls"),
    (lambda: Roll.objects.update(dice=[[5, 6]]), "does not follow from its seed"),
    (lambda: Roll.objects.update(dice=None), "never rolled"),
    (lambda: Offer.objects.filter(target=10).update(face=F("face") + 1), "the result of its roll"),
    (lambda: Offer.objects.filter(target=10).update(face=None, state=OfferState.SUCCEEDED), "the result of its roll"),
    (lambda: Offer.objects.filter(target=7).update(state=OfferState.FAILED), "the result of its roll"),
    (lambda: FormationSlot.objects.update(crew=4), "the living and the dead"),
    (lambda: Fleet.objects.update(phase=Phase.MARKET), "disagree about the phase"),
    (lambda: Waiting.objects.all().delete(), "not waiting for the moves"),
]


def test_the_audit_is_clean_after_play_and_fails_on_each_kind_of_tampering(world, player, capsys):
    player.sail()
    for target in (7, 10):
        player.is_offered(target)
        player.pick(target)
    world.roll()
    player.is_told(damage="1", hit_id=player.item("砲艇").pk)
    call_command("audit")
    assert capsys.readouterr().out == "Clean. Campaigns audited: 1.\n"

    for tamper, complaint in TAMPERINGS:
        with transaction.atomic():
            tamper()
            with pytest.raises(CommandError):
                call_command("audit")
            assert complaint in capsys.readouterr().out
            transaction.set_rollback(True)
