import pytest

from campaign.waiting import waiting_on
from fleet.models import Fleet
from market import shop, trades
from market.models import Trade, TradeTerms
from market.trades import story_of
from rules.voyage import trades as rules
from rules.voyage.moves import Phase
from tests.cast import ASSETS, World
from tests.market.dealing import agree, approve, holdings, propose

pytestmark = pytest.mark.usefixtures("two_fleets")


def who_owes(world):
    names = ("master", "master2", "player", "rival")
    return [name for name in names if waiting_on([getattr(world, name).viewer]).filter(topic__startswith="trade:")]


def test_items_and_assets_change_hands_both_ways_only_when_a_master_approves(world, player, rival, refused):
    before, gunboat, sailor = holdings(player, rival), player.item("砲艇"), rival.item("水兵")
    trade = propose(player, rival, give=["砲艇"], give_assets=3, ask=["水兵"], ask_assets=20)
    assert who_owes(world) == ["rival"]
    with refused("answer_not_allowed"):
        approve(world, trade)
    with refused("answer_not_allowed"):
        trades.accept_trade(player.call, trade, 1)

    trades.accept_trade(rival.call, trade, 1)
    assert (who_owes(world), holdings(player, rival), world.mismatches()) == (["master", "master2"], before, [])

    approve(world, trade)
    assert (player.fleet.assets, rival.fleet.assets) == (ASSETS + 17, ASSETS - 17)
    assert gunboat in rival.fleet.items.all()
    assert sailor in player.fleet.items.all()
    assert [person.fleet.thread.posts.last().event.kind for person in (player, rival)] == ["trade.done"] * 2
    assert (who_owes(world), world.mismatches()) == ([], [])
    with refused("trade_closed"):
        approve(world, trade)


def test_new_terms_undo_acceptance_and_an_answer_to_the_old_ones_is_refused(world, master, player, rival, refused):
    trade = agree(player, rival, give=["砲艇"], ask_assets=20)
    trades.counter_trade(rival.call, trade, 1, give_assets=5, ask=[player.item("砲艇")])
    assert who_owes(world) == ["player"]
    with refused("answer_not_allowed"):
        approve(world, trade)

    trades.counter_trade(rival.call, trade, 2, give_assets=1, ask=[player.item("砲艇")])
    with refused("terms_changed"):
        trades.accept_trade(player.call, trade, 2)
    trades.accept_trade(player.call, trade, 3)
    with refused("terms_changed"):
        trades.approve_trade(master.call, trade, 1)
    approve(world, trade)
    assert (player.fleet.assets, world.mismatches()) == (ASSETS + 1, [])


def test_only_the_parties_answer_and_only_another_master_rules(world, master, master2, player, rival, refused):
    master.found()
    trade = propose(player, master, give_assets=10)
    for bystander in (rival, master2):
        with refused("not_your_move"):
            trades.accept_trade(bystander.call, trade, 1)
    with refused("not_your_move"):
        trades.propose_trade(rival.call, player.fleet, rival.fleet, give_assets=10)
    trades.accept_trade(master.call, trade, 1)
    assert who_owes(world) == ["master2"]
    for interested in (master, player, rival):
        with refused("not_your_move"):
            trades.approve_trade(interested.call, trade, 1)

    world.set_rules(solo_play=True)
    trades.approve_trade(master.call, trade, 1)
    assert master.fleet.assets == ASSETS + 10


def test_a_trade_that_can_no_longer_be_met_in_full_moves_nothing(world, player, rival, refused):
    first = agree(player, rival, give=["水兵", "砲艇"], ask_assets=10)
    second = agree(player, rival, give=["短艇", "砲艇"], ask=["照準器"], ask_assets=50)
    approve(world, first)
    shop.recruit(rival.call, rival.fleet, 40)
    before = holdings(player, rival)

    with refused("not_owned") as caught:
        approve(world, second)
    assert [problem.code for problem in caught.value.problems] == ["not_owned", "not_enough_assets"]
    assert (holdings(player, rival), second.state, world.mismatches()) == (before, "agreed", [])


def test_what_is_in_a_formation_stays_there_until_the_retreat(world, player, rival, refused):
    aboard, ashore = agree(player, rival, give=["照準器"]), agree(player, rival, give=["水兵"])
    unanswered = propose(rival, player, give_assets=1)
    player.sail()
    with refused("item_at_sea"):
        approve(world, aboard)
    with refused("move_not_allowed"):
        trades.accept_trade(player.call, unanswered, 1)
    trades.decline_trade(player.call, unanswered, 1)
    approve(world, ashore)

    player.reach_market()
    approve(world, aboard)
    assert rival.fleet.items.filter(name__in=["照準器", "水兵"]).count() == 4


def test_no_item_leaves_a_fleet_whose_formation_may_be_sealed(world, master2, player, rival, refused):
    trade = agree(player, rival, give=["水兵"])
    player.open()
    Fleet.objects.filter(pk=player.fleet.pk, phase=Phase.FORMATION).update(opponent=master2.member)
    with refused("item_at_sea"):
        approve(world, trade)


def test_a_trade_is_declined_withdrawn_or_rejected_with_a_reason(world, master, player, rival, refused):
    before = holdings(player, rival)
    declined, withdrawn = propose(player, rival, give_assets=1), propose(player, rival, give_assets=2)
    regretted, rejected = agree(player, rival, give_assets=3), agree(player, rival, give_assets=4)

    trades.decline_trade(rival.call, declined, 1)
    trades.withdraw_trade(player.call, withdrawn, 1)
    trades.withdraw_trade(rival.call, regretted, 1)
    with refused("reason_needed"):
        trades.reject_trade(master.call, rejected, 1, " ")
    trades.reject_trade(master.call, rejected, 1, "一方的すぎます。")

    assert [trade.state for trade in Trade.objects.order_by("pk")] == ["declined", "withdrawn", "withdrawn", "rejected"]
    assert [person.fleet.thread.posts.last().event.kind for person in (player, rival)] == ["trade.rejected"] * 2
    assert story_of(rival.viewer, rejected)[-1].body == "一方的すぎます。"
    assert (who_owes(world), holdings(player, rival), world.mismatches()) == ([], before, [])


def test_terms_that_make_no_sense_are_refused(master2, player, rival, refused, monkeypatch):
    master2.apply()
    stranger = World("other").player
    stranger.found()
    for code, partner, terms in (
        ("empty_trade", rival, {}),
        ("bad_amount", rival, {"give_assets": -5}),
        ("not_enough_assets", rival, {"ask_assets": ASSETS + 1}),
        ("not_owned", rival, {"give": [rival.item("砲艇")]}),
        ("trade_with_self", player, {"give_assets": 1}),
        ("partner_not_in_play", master2, {"give_assets": 1}),
        ("other_campaign", stranger, {"give_assets": 1}),
    ):
        with refused(code):
            trades.propose_trade(player.call, player.fleet, partner.fleet, **terms)
    assert not Trade.objects.exists()

    monkeypatch.setattr(rules, "MOST_OPEN_TRADES", 1)
    propose(player, rival, give_assets=1)
    with refused("too_many_trades"):
        propose(player, rival, give_assets=1)


def test_the_audit_finds_a_trade_that_was_tampered_with(world, player, rival):
    done, waiting = agree(player, rival, give=["砲艇"], ask_assets=20), propose(player, rival, give_assets=1)
    approve(world, done)
    TradeTerms.objects.filter(trade=done).update(ask_assets=21)
    Trade.objects.filter(pk=waiting.pk).update(state="agreed")
    assert sorted(world.mismatches()) == sorted(
        [
            f"trade {done.pk} moved something other than its terms",
            f"trade {waiting.pk} is agreed, which its history does not give",
            f"trade {waiting.pk} waits for the wrong person",
        ]
    )
