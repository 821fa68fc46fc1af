from functools import partial

import pytest

from administration.queue import claim, release_claim
from campaign.models import Member, Waiting
from fleet import founding
from fleet.rulings import flag_ruling, void_ruling
from logbook import entries, homecoming, rulings
from logbook.rulings import NARRATED
from market import trades
from market.models import Trade
from rules import Refusal
from rules.voyage.offers import Outcome
from tests.pages.reading import open_page
from tests.support.races import checks_outside_the_lock, race


def item():
    return Waiting.objects.filter(owed_by=None).earliest("pk")


def a_new_fleet(world):
    world.player.apply()
    return lambda call: founding.approve_application(call, world.player.fleet)


def an_action(world):
    world.player.sail()
    return lambda call: rulings.narrate(call, world.player.voyage, Outcome("凪。"), actions=world.player.actions)


def an_action_that_a_conclusion_would_cancel(world):
    world.player.sail()
    return lambda call: rulings.conclude_voyage(call, world.player.voyage)


def a_report(world):
    world.player.reach_market()
    homecoming.send_report(world.player.call, world.player.voyage)
    return lambda call: homecoming.give_result(call, world.player.voyage, dsp=1)


def a_trade(world):
    trades.propose_trade(world.player.call, world.player.found(), world.rival.found(), give_assets=5)
    trade = Trade.objects.get()
    trades.accept_trade(world.rival.call, trade, trade.version)
    return lambda call: trades.approve_trade(call, trade, trade.version)


def a_flag(world):
    world.player.sail()
    ruling = world.player.is_told()
    flag_ruling(world.player.call, ruling, "違うのでは")
    return lambda call: void_ruling(call, ruling, "確かに")


@pytest.mark.parametrize(
    "arise", [a_new_fleet, an_action, an_action_that_a_conclusion_would_cancel, a_report, a_trade, a_flag]
)
def test_a_claimed_item_is_ruled_on_by_another_master_only_after_a_take_over(world, master, master2, refused, arise):
    rule = arise(world)
    claimed = item()
    claim(master.call, claimed)
    events_before = world.campaign.event_count
    with refused("claimed"):
        rule(master2.call)
    with refused("claimed"):
        claim(master2.call, claimed)
    assert (world.campaign.event_count, item().claimed_by) == (events_before, master.member)

    assert claim(master2.call, claimed, take_over=True).data["holder"] == "master"
    with refused("claimed"):
        rule(master.call)
    assert rule(master2.call).actor == master2.member
    assert not Waiting.objects.filter(pk=claimed.pk).exists()


def test_a_claim_covers_its_own_item_and_never_binds_the_player(master, master2, player):
    player.sail(entry="【島を探索する】\n【村長と交渉する】")
    first, second = player.actions
    claim(master.call, item())
    rulings.narrate(master2.call, player.voyage, Outcome("村長は笑った。"), actions=[second])
    assert (item().subject_id, item().claimed_by) == (first.pk, master.member)
    entries.withdraw_action(player.call, player.voyage, first)
    assert player.actions == []


def test_only_an_impartial_master_claims_and_only_the_holder_releases(master, master2, player, refused):
    master2.sail()
    for person in (master2, player):
        with refused("not_your_move"):
            claim(person.call, item())
    claim(master.call, item())
    with refused("not_your_claim"):
        release_claim(master2.call, item())
    release_claim(master.call, item())
    assert item().claimed_by is None


def test_a_claim_lapses_with_its_holders_role(world, master, master2):
    rule = an_action(world)
    claim(master2.call, item())
    Member.objects.filter(pk=master2.member.pk).update(is_master=False)
    assert rule(master.call).actor == master.member


def test_the_pages_claim_explain_and_take_over(world, master, master2, player):
    player.apply()
    path = f"/waiting/{item().pk}/claim/"
    assert master.client.post(path, {"next": "/desk/?kind=new_fleet"}).url == "/desk/?kind=new_fleet"
    for elsewhere in (
        "//example.org/",
        "///example.org/",
        "/\\example.org/",
        "/\t/example.org/",
        "https://example.org/",
    ):
        assert master.client.post(path, {"next": elsewhere}).url == item().get_absolute_url()
    assert player.client.get(path).status_code == 404
    stale = master2.client.post(path)
    assert (stale.status_code, item().claimed_by) == (422, master.member)
    open_page(master2.client, path).form("Take it over").send()
    assert item().claimed_by == master2.member
    founding.approve_application(master2.call, player.fleet)
    assert "dealt with in the meantime" in open_page(master.client, path).html


def both_rule(world):
    world.player.sail()
    player, calm = world.player, Outcome("凪。")
    calls = (world.master.call, world.master2.call)
    results = race(*(partial(rulings.narrate, call, player.voyage, calm, actions=player.actions) for call in calls))
    refusals = sum(isinstance(each, Refusal) for each in results)
    return refusals, world.campaign.events.filter(kind=NARRATED.name).count()


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_masters_who_rule_at_once_give_one_ruling(world):
    assert both_rule(world) == (1, 1)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_without_the_lock_both_masters_would_rule(world):
    with checks_outside_the_lock():
        assert both_rule(world) == (0, 2)
