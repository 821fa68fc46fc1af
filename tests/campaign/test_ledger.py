import pytest
from django.db import IntegrityError, transaction

from campaign.models import Event, Seed
from fleet import founding, ledger
from fleet.models import Account, Fleet, Item, LedgerEntry, Whereabouts
from logbook.models import Voyage
from rules.voyage.moves import Phase
from tests.cast import ASSETS, PEOPLE


def test_approval_enters_every_number_and_item_under_one_event(player):
    fleet = player.found()
    assert (fleet.assets, fleet.people, fleet.fuel, fleet.dsp, fleet.culture) == (ASSETS, PEOPLE, 110, 0, 4)
    assert list(fleet.ledger.filter(account=Account.ASSETS).values_list("amount", "balance")) == [(150, 150), (-54, 96)]
    assert fleet.ledger.filter(account=Account.ITEM).count() == fleet.items.count() == 7
    assert len(set(fleet.ledger.values_list("event", flat=True))) == 1


def test_a_master_approves_only_the_application_that_was_read_and_a_player_has_one_fleet(master, player, refused):
    with refused("not_enough_assets"):
        player.apply(order={"砲艇": 8})
    read = player.apply().number
    revised = player.apply(order={}).number
    with refused("moved_on"):
        founding.approve_application(master.call, player.fleet, seen=read)
    assert not LedgerEntry.objects.exists()
    founding.approve_application(master.call, player.fleet, seen=revised)
    assert player.fleet.assets == 150
    with refused("one_fleet_each"):
        player.apply()


def test_the_ledger_refuses_an_overdraft_and_an_item_that_is_elsewhere(player, rival, refused):
    fleet, event = player.found(), Event.objects.last()
    rival.found()
    with refused("negative_balance"):
        ledger.change(event, fleet, Account.PEOPLE, -PEOPLE - 1)
    with refused("not_owned"):
        ledger.release(event, fleet, rival.item("砲艇"))
    with refused("item_held"):
        ledger.receive(event, fleet, rival.item("砲艇"))


def test_the_database_itself_forbids_what_the_rules_forbid(player):
    closed = player.sail()
    player.reach_market()
    player.come_home()
    player.open()
    for breach in (
        lambda: Fleet.objects.update(assets=-1),
        lambda: Fleet.objects.update(people=-1),
        lambda: Item.objects.update(whereabouts=Whereabouts.BAZAAR),
        lambda: Item.objects.update(fleet=None),
        lambda: Voyage.objects.update(phase=Phase.PLAY),
        lambda: Seed.objects.create(seed_chain=player.voyage.thread.seed_chain),
        lambda: Event.objects.filter(pk=closed.opened_id).update(number=1),
    ):
        with pytest.raises(IntegrityError), transaction.atomic():
            breach()
