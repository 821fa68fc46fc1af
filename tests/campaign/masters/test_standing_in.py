import pytest

from administration.absence import come_back
from campaign.writing import Caller
from fleet import corrections, rulings, succession
from fleet.saved_formations import save_formation
from forum.posts import post_comment
from logbook import entries, offers, scenes
from logbook.models import Scene, SealedEntry
from market import shop, trades
from market.models import Trade
from rules.voyage.flow import SceneTerms
from rules.voyage.formation import Placement
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import MainAction
from tests.cast import TWO_BOATS
from tests.fleet.succession.fates import lose
from tests.pages.reading import open_page


@pytest.fixture
def for_player(master, player, goes_away, standing_in):
    goes_away(player)
    return lambda: standing_in(master, player)


def test_a_master_moves_only_for_an_absent_player(master, player, goes_away, standing_in, refused):
    player.found()
    with refused("read_only"):
        shop.recruit(standing_in(master, player), player.fleet, 1)
    goes_away(player)
    call = standing_in(master, player)
    event = shop.recruit(call, player.fleet, 1)
    assert (event.actor, event.stand_in) == (player.member, master.member)
    assert shop.recruit(call, player.fleet, 1).is_repeat
    assert not shop.recruit(Caller(player.member, call.key), player.fleet, 1).is_repeat


def test_every_post_of_a_stand_in_says_so(world, player, rival, for_player):
    player.open()
    entries.set_sail(for_player(), player.voyage, f"{TWO_BOATS}【島を探索する】")
    offer = player.is_offered(Tier(5, success=Outcome("泉があった。")))
    offers.pick_target(for_player(), player.voyage, offer, 5)
    page = open_page(rival.client, player.voyage.get_absolute_url())
    labelled = [post["id"] for post in page.root.all("article") if "master standing in" in post.text]
    in_her_name = player.voyage.thread.posts.filter(
        author=player.member, number__gte=player.voyage.actions.get().post.number - 1
    )
    assert labelled == [f"p{post.number}" for post in in_her_name]
    assert (len(labelled), world.mismatches()) == (3, [])


def test_a_stand_in_makes_game_moves_only(player, for_player, refused):
    boat = [Placement(player.open().fleet.items.filter(name="短艇")[0].pk)]
    for write in (
        lambda call: post_comment(call, player.voyage.thread, "本人です"),
        lambda call: save_formation(call, player.fleet, "いつもの", boat),
        lambda call: entries.set_sail(call, player.voyage, "【島を探索する】", picked=boat, save_as="いつもの"),
        come_back,
    ):
        with refused("in_person_only"):
            write(for_player())
    entries.set_sail(for_player(), player.voyage, "【島を探索する】", picked=boat)
    with refused("in_person_only"):
        rulings.flag_ruling(for_player(), player.is_told(), "異議")
    lose(player)
    with refused("in_person_only"):
        succession.disband_fleet(for_player(), player.fleet)


def test_a_stand_in_for_a_fellow_master_gets_none_of_their_powers(
    master, master2, player, goes_away, standing_in, refused
):
    goes_away(master)
    player.sail()
    with refused("not_your_move"):
        corrections.adjust_fleet(standing_in(master2, master), player.fleet, "贈り物", changes={"assets": 1})


def test_a_stand_in_never_deals_with_their_own_fleet(master, player, rival, for_player, refused):
    own, hers, terms = master.found(), player.found(), SceneTerms(MainAction.COMBAT, stakes="面目", wager=50)
    trades.propose_trade(master.call, own, hers, ask_assets=50)
    scenes.propose_scene(master.call, own, hers, terms)
    trade, scene = Trade.objects.get(), Scene.objects.get()
    for write in (
        lambda call: trades.propose_trade(call, hers, own, give_assets=50),
        lambda call: trades.accept_trade(call, trade, trade.version),
        lambda call: trades.counter_trade(call, trade, trade.version, give_assets=90),
        lambda call: scenes.propose_scene(call, hers, own, terms),
        lambda call: scenes.accept_scene(call, scene),
    ):
        with refused("not_impartial"):
            write(for_player())
    assert trades.propose_trade(for_player(), hers, rival.found(), give_assets=1).stand_in == master.member


def test_a_master_never_moves_for_their_opponent_in_a_scene(master, player, meet, for_player, refused):
    meet(master, player)
    with refused("not_impartial"):
        entries.set_sail(for_player(), player.voyage, f"{TWO_BOATS}【降参する】")


def test_a_stand_in_never_replaces_the_players_sealed_entry(player, rival, meet, for_player, refused):
    meet(player, rival)
    entries.set_sail(for_player(), player.voyage, f"{TWO_BOATS}【様子を見る】")
    entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}【奇襲する】")
    with refused("already_sealed"):
        entries.set_sail(for_player(), player.voyage, f"{TWO_BOATS}【様子を見る】")
    assert "奇襲" in SealedEntry.objects.get().text


@pytest.mark.parametrize("stand_in_seals_last", [False, True])
def test_opened_entries_are_labelled_by_who_sealed_them(master, player, rival, meet, for_player, stand_in_seals_last):
    meet(player, rival)
    seals = [(for_player(), player), (rival.call, rival)]
    for call, side in seals[::-1] if stand_in_seals_last else seals:
        entries.set_sail(call, side.voyage, f"{TWO_BOATS}【砲艇で攻撃する】")
    assert [side.actions[0].post.event.stand_in for side in (player, rival)] == [master.member, None]
