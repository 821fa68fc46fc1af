from functools import partial

import pytest

from campaign import jobs
from campaign.models import Job
from fleet.models import Account, LedgerEntry
from logbook.stage import STAGED
from market.market import buy_lot, sell_items
from market.models import Lot
from market.shop import recruit
from rules import Refusal
from tests.cast import PEOPLE
from tests.support.races import checks_outside_the_lock, race

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def two_buyers(player, rival):
    player.reach_market("黒真珠", price_die=None)
    rival.reach_market(price_die=None)
    sell_items(player.call, player.fleet, [player.item("黒真珠")])
    return [partial(buy_lot, buyer.call, buyer.fleet, Lot.objects.get()) for buyer in (player, rival)]


def refusals(results):
    return [result.code for result in results if isinstance(result, Refusal)]


def payments():
    return LedgerEntry.objects.filter(account=Account.ASSETS, amount=-25).count()


def test_two_buyers_for_one_lot_give_one_sale(world, two_buyers):
    assert (refusals(race(*two_buyers)), payments()) == (["lot_taken"], 1)
    assert world.mismatches() == []


def test_without_the_lock_both_buyers_would_pay(world, two_buyers):
    with checks_outside_the_lock():
        assert (refusals(race(*two_buyers)), payments()) == ([], 2)
    assert world.mismatches() != []


def test_a_form_sent_twice_at_once_is_carried_out_once(player):
    player.found()
    call = player.call
    first, second = race(*(partial(recruit, call, player.fleet, 5) for _click in range(2)))
    assert (first, {first.is_repeat, second.is_repeat}) == (second, {False, True})
    assert player.fleet.people == PEOPLE + 5


def test_a_job_that_reaches_two_workers_at_once_is_done_once(world, player):
    player.open(place=None)
    race(*[partial(jobs.run, Job.objects.get().pk)] * 2)
    assert (world.campaign.events.filter(kind=STAGED.name).count(), Job.objects.get().failures) == (1, 0)
