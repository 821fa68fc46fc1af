from dataclasses import replace

from django.urls import reverse

from administration import queue
from campaign.models import Event, Waiting
from fleet import fleets, founding, guests, succession
from fleet.opening_balances import enter_opening_balances
from fleet.rulings import flag_ruling, try_void, void_ruling
from logbook import damage, game_over, homecoming, reshaping, rulings
from market import market, models, trades
from market.models import Lot
from notify.models import Notice
from notify.notices import catch_up
from rules.voyage.flow import GameOver
from rules.voyage.moves import Phase
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Stat
from tests.cast import ASSETS, PEOPLE
from tests.fleet.house.test_opening_balances import OPENING
from tests.pages.reading import open_page


def latest(kind):
    return Event.objects.filter(kind=kind).latest("pk")


def stops_of(master, ruling):
    return [(stop.obstacle, stop.what) for stop in try_void(master.viewer, ruling).stops]


def test_a_voided_check_is_struck_through_with_its_die_and_its_action_waits_again(world, player, void, sheet):
    player.sail()
    before = sheet()
    loot = Outcome("見つけた", (world.entry("黒真珠").spec,), assets=5, damage="1D3", hit_id=player.item("砲艇").pk)
    offer = player.is_offered(Tier(10, success=loot, failure=loot))
    player.pick(10)

    void(offer.event)

    assert sheet() == before
    assert [action.text for action in player.actions] == ["島を探索する"]
    page = player.client.get(player.voyage.get_absolute_url()).text
    struck = next(post for post in page.split("<article") if "見つけた" in post)
    assert " void" in struck.partition(">")[0]
    assert 'class="die' in struck


def test_a_preview_lists_what_depends_on_the_ruling_and_changes_nothing(world, player, master, sheet):
    player.sail()
    ruling = player.is_told(assets=5, damage="1", hit_id=player.item("砲艇").pk)
    before, events = sheet(), Event.objects.count()

    preview = try_void(master.viewer, ruling)

    assert [each.kind for each in preview.undone] == [
        f"voyage.{kind}" for kind in ("narrated", "looted", "damaged", "casualties")
    ]
    assert {(each.account, each.item, each.amount) for each in preview.sheets[0].changes} == {
        ("assets", "", -5),
        ("people", "", 1),
        ("condition", "砲艇", 1),
    }
    assert (sheet(), Event.objects.count()) == (before, events)


def test_a_void_from_a_stale_preview_is_refused(player, master, refused):
    player.sail()
    offer = player.is_offered(1)
    seen = try_void(master.viewer, offer.event).fingerprint
    player.pick(1)
    with refused("moved_on"):
        void_ruling(master.call, offer.event, "誤り", seen=seen)


def test_a_void_whose_preview_no_longer_holds_is_previewed_again_with_its_reason_kept(player, master):
    player.sail()
    ruling = player.is_told(assets=40)
    stale = open_page(master.client, reverse("ruling", args=[ruling.pk])).form("void").fill({"reason": "数え違い"})
    player.is_told(assets=1)

    again = stale.send()

    assert (again.status, player.fleet.assets, "数え違い" in again.boxes) == (422, ASSETS + 41, True)
    assert f"{ASSETS + 41} → {ASSETS + 1}" in again.root.text
    again.form("void").send()
    assert player.fleet.assets == ASSETS + 1


def test_long_after_only_the_sale_and_the_repair_that_it_caused_are_undone(world, player, void):
    player.sail()
    ruling = player.is_told(loot=(world.entry("黒真珠").spec,), damage="1", hit_id=player.item("砲艇").pk)
    player.write("【撤退】")
    world.roll()
    market.sell_items(player.call, player.fleet, [player.item("黒真珠"), player.item("照準器")])
    player.come_home()

    void(ruling)

    half_price = (world.entry("照準器").price + 1) // 2
    assert (player.fleet.phase, player.fleet.assets, player.fleet.people) == (Phase.PORT, ASSETS + half_price, PEOPLE)
    assert not Lot.objects.filter(taken=None).exists()


def test_it_stops_where_another_player_has_built_on_it_and_offers_compensation(world, player, rival, master, void):
    player.sail()
    ruling = player.is_told(loot=(world.entry("群島の藍染").spec,), assets=5)
    for side in (player, rival):
        side.reach_market(price_die=0)
    market.sell_items(player.call, player.fleet, [player.item("群島の藍染")])
    market.buy_lot(rival.call, rival.fleet, Lot.objects.get())
    assets = player.fleet.assets
    assert stops_of(master, ruling) == [("built_on", "群島の藍染")]

    void(ruling)

    find = rival.item("群島の藍染")
    assert (player.fleet.assets, find.times_received) == (assets - 5 - latest("market.sold").data["total"], 2)
    page = open_page(master.client, player.voyage.get_absolute_url())
    (link,) = (each["href"] for each in page.root.all("a") if each.text == "Compensate")
    suggested = open_page(master.client, link).form("Make the correction").fields
    assert (suggested["assets"], suggested["take"]) == ([str(find.price)], [str(find.pk)])


def test_voiding_a_wipe_out_puts_the_fleet_back_to_sea_with_a_new_seed(world, player, void, sheet):
    player.sail()
    before = sheet()
    ruling = player.is_told(damage="99")
    world.roll()
    player.come_home()

    void(ruling)

    assert sheet() == before
    assert [seed.revealed_at is None for seed in player.voyage.thread.seed_chain.seeds.all()] == [False, True]


def test_voiding_a_result_takes_back_the_dsp_that_was_allocated_from_it(player, void, sheet):
    player.reach_market(price_die=0)
    homecoming.send_report(player.call, player.voyage)
    before = sheet()
    ruling = homecoming.give_result(player.master.call, player.voyage, dsp=3)
    fleets.allocate_dsp(player.call, player.fleet, {Stat.ARMS: 2})
    void(ruling)
    assert sheet() == before


def test_loot_that_is_at_sea_on_a_later_voyage_stays(world, player, master, void):
    player.reach_market(price_die=0)
    player.come_home(dsp=1, loot=[world.entry("測量艇").spec])
    ruling = latest("voyage.result_given")
    player.sail("１【測量艇】")
    assert stops_of(master, ruling) == [("moved_on", ""), ("at_sea", "測量艇")]
    assert try_void(master.viewer, ruling).stops[-1].suggestion == {"assets": -world.entry("測量艇").price}
    void(ruling)
    assert (player.fleet.dsp, player.fleet.phase) == (0, Phase.PLAY)


def test_voiding_leave_to_retreat_contests_it_again(world, player, master, void):
    player.sail()
    player.is_told()
    rulings.set_conditions(master.call, player.voyage, engaged=True, retreat_contested=True)
    player.write("【撤退】")
    offer = player.is_offered(1)
    player.write("【達成値1を選択】")
    assert player.voyage.ending == "retreat"
    void(offer.event)
    assert (player.voyage.phase, [action.text for action in player.actions]) == (Phase.RETREAT, ["撤退"])


def test_a_sunk_flagship_is_raised_with_its_leader_and_guests(player, master, void, sheet):
    player.sail()
    guests.introduce_guest(master.call, "水先案内人", host=player.fleet)
    before = sheet()
    void(game_over.end_game(master.call, player.voyage, GameOver.FLAGSHIP_SUNK, "轟沈"))
    assert sheet() == before
    assert [action.text for action in player.actions] == ["島を探索する"]


def test_a_death_is_voided_together_with_the_succession_after_it(player, master, void, sheet):
    player.reach_market(price_die=0)
    before = sheet()
    ruling = game_over.end_game(master.call, player.voyage, GameOver.LEADER_DIED, "暗殺")
    lost = [player.item("短艇"), player.item("照準器")]
    succession.propose_succession(player.call, player.fleet, leader="副長", points={Stat.ARMS: 5}, give_up=lost)
    succession.approve_succession(master.call, player.fleet)
    void(ruling)
    assert sheet() == before


def test_a_game_over_stands_once_the_player_has_a_new_fleet(player, master, refused):
    player.sail()
    ruling = game_over.end_game(master.call, player.voyage, GameOver.FLAGSHIP_DISABLED, "大破")
    player.apply()
    with refused("cannot_void"):
        void_ruling(master.call, ruling, "誤り")


def test_a_voided_trade_gives_both_sides_their_own_and_waits_again(player, rival, master, void, sheet):
    fleets = player.found(), rival.found()
    before = sheet()
    offered = trades.propose_trade(
        player.call, *fleets, give=[player.item("砲艇")], ask=[rival.item("水兵")], ask_assets=9
    )
    trade = models.Trade.objects.get(pk=offered.data["trade_id"])
    trades.accept_trade(rival.call, trade, 1)
    trades.approve_trade(master.call, trade, 1)
    voided = void(latest("trade.done"))
    catch_up()
    assert {notice.member for notice in Notice.objects.filter(event=voided, reason="ruling")} == {
        player.member,
        rival.member,
    }
    assert (sheet(), rival.fleet.assets) == (before, ASSETS)


def test_an_approval_is_voided_with_what_was_bought_since(player, master, void):
    player.found()
    void(latest("fleet.approved"))
    assert (player.fleet.phase, player.fleet.assets, player.fleet.items.count()) == (Phase.APPROVAL, 0, 0)
    founding.approve_application(master.call, player.fleet)
    assert player.fleet.assets == ASSETS


def test_only_an_impartial_master_voids_and_only_once_and_with_a_reason(master, master2, player, refused):
    master2.sail()
    ruling = master2.is_told()
    for someone in (master2, player):
        with refused("not_your_move"):
            void_ruling(someone.call, ruling, "不服")
    with refused("reason_needed"):
        void_ruling(master.call, ruling, " ")
    void_ruling(master.call, ruling, "誤り")
    with refused("already_void"):
        void_ruling(master.call, ruling, "誤り")


def test_voided_opening_balances_can_be_entered_again_or_give_way_to_an_application(player, master, void):
    void(enter_opening_balances(master.call, player.member, replace(OPENING, generation=3, assets=900)))
    assert (player.fleet.phase, player.fleet.assets, player.fleet.items.count()) == (Phase.FOUNDING, 0, 0)
    for someone in (player, master):
        assert someone.client.get(Waiting.objects.get().get_absolute_url(), follow=True).status_code == 200
    void(enter_opening_balances(master.call, player.member, OPENING))
    assert (player.found().assets, player.fleet.leader.generation) == (ASSETS, 1)


def test_a_damage_ruling_is_voided_with_its_game_over_and_the_disbanding_and_is_asked_again(
    player, master, void, sheet
):
    player.sail("１【あけぼの】")
    player.is_told(damage="5")
    before, doubt = sheet(), player.voyage.damages.get()
    ruling = damage.rule_on_damage(master.call, player.voyage, doubt, game_over=GameOver.LEADER_DIED)
    succession.disband_fleet(player.call, player.fleet)
    void(ruling)
    assert (sheet(), [row.kind for row in Waiting.objects.all()]) == (before, ["damage_question"])


def test_merged_and_split_actions_wait_again_as_they_were_reshaped(player, master, void):
    player.sail(entry="【島を探索する】【水を汲む】")
    first, second = player.actions
    reshaping.merge_actions(master.call, player.voyage, first, [second])
    reshaping.split_action(master.call, player.voyage, first, ["浜を歩く", "森に入る"])
    void(player.is_told())
    assert [action.text for action in player.actions] == ["浜を歩く", "森に入る"]


def test_a_void_respects_another_masters_claim_on_the_flag(player, master, master2, refused):
    player.sail()
    ruling = player.is_told()
    flag_ruling(player.call, ruling, "違います\n[secret]\n内緒\n[/secret]")
    flag = Waiting.objects.get(kind="flagged_ruling")
    assert (flag.summary.startswith("違います"), "内緒" in flag.summary) == (True, False)
    queue.claim(master2.call, flag)
    with refused("claimed"):
        void_ruling(master.call, ruling, "誤り")


def test_no_buying_back_is_suggested_of_what_the_other_fleet_has_sold_on(player, rival, master):
    player.reach_market("群島の藍染", price_die=0)
    ruling = latest("voyage.narrated")
    rival.reach_market(price_die=0)
    market.sell_items(player.call, player.fleet, [player.item("群島の藍染")])
    market.buy_lot(rival.call, rival.fleet, Lot.objects.get())
    market.sell_items(rival.call, rival.fleet, [rival.item("群島の藍染")])
    (stop,) = try_void(master.viewer, ruling).stops
    assert (stop.fleet_id, stop.suggestion) == (rival.fleet.pk, {})
