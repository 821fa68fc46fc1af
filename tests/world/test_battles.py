"""Battles with NPC fleets. The dice are real, so the fleets are built to need none where the result matters."""

import pytest

from fleet.rulings import void_ruling
from logbook import retreats
from logbook.battles import command_foe
from logbook.foe_turns import volleys_of
from logbook.models import Battle
from logbook.rulings import narrate
from rules.voyage.offers import Outcome
from rules.voyage.terms import Check, MainAction
from rules.world.battles import Order, Stance
from rules.world.npc_fleets import Nerve
from tests.pages.reading import open_page
from tests.world.telling import foe, offer_as_suggested, sail_home, sentences, suggested, tell, tier
from world.preparing import change_atlas_entry

pytestmark = pytest.mark.usefixtures("english", "audited")
FLAGSHIP = "１【あけぼの】\n"


def meet(player, formation=FLAGSHIP, name="黒帆団"):
    player.sail(formation, "【見回る】", MainAction.COMBAT)
    return tell(player, f"＋敵出現 {name}")


def attack(player, text, nth):
    player.write(text)
    ruling = offer_as_suggested(player)
    player.pick(list(player.offer.tiers)[nth])
    player.world.roll()
    return ruling


def conditions(player):
    fought = player.voyage.battles.last().met.foe
    return [fought.state(letter).condition for letter in fought.letters]


def shots(player):
    offers = player.voyage.offers.filter(compulsory=True).exclude(state="void")
    return [(offer.event.data["shooter"]["letter"], offer.attacked.name, offer.target) for offer in offers]


def test_an_attack_starts_from_the_defence_of_the_unit_that_it_names_and_counts_only_the_units_named(master, player):
    foe(master)
    meet(player, f"{FLAGSHIP}２【砲艇】\n")
    player.write("【砲艇で敵Cを攻撃】")
    offered = offer_as_suggested(player)

    # Arms 2, the torpedo boat's power 10, craft 2 and its own -1.
    assert [each["target"] for each in offered.data["tiers"]] == [13, 20, 26]
    assert offered.data["value"] == 1 + 3 + 6


def test_each_working_foe_fires_once_the_round_is_settled_and_the_defence_rolls_itself(master, player):
    foe(master)
    meet(player)
    player.write("【敵を偵察】【敵Aを攻撃】")
    scouting = offer_as_suggested(player)
    offer_as_suggested(player)
    player.pick(list(player.offer.tiers)[1])
    assert shots(player) == []

    player.pick(scouting.data["tiers"][0]["target"])
    player.world.roll()

    assert shots(player) == [("B", "あけぼの", 2 + 2 + 6), ("C", "あけぼの", 2 + 3 + 10)]
    assert player.voyage.phase == "play"
    assert not player.voyage.offers.filter(state="open").exists()


def test_a_failed_defence_kills_by_the_foes_power(master, player):
    foe(master, units="通報艦")
    meet(player, "１【短艇】\n")
    player.write("【身構える】")
    tell(player, "敵が砲門を開く。")
    player.world.roll()

    (damage,) = player.voyage.damages.all()
    assert damage.cause.data["attacked"] == "短艇 1"
    assert player.voyage.thread.posts.get(event__kind="voyage.damaged").event.data["command"] == "1D10"


def test_a_damaged_unit_has_half_its_power_and_sinks_at_the_next_hit(master, player):
    foe(master, units="水雷艇")
    meet(player)
    attack(player, "【攻撃】", 0)
    assert (conditions(player), shots(player)) == (["damaged"], [("A", "あけぼの", 2 + 3 + 5)])

    attack(player, "【攻撃】", 0)
    assert (conditions(player), player.voyage.battle) == (["sunk"], None)
    assert "黒帆団 is beaten." in sentences(player.voyage)


@pytest.mark.parametrize(("is_template", "first"), [(False, "sunk"), (True, "whole")])
def test_losses_last_to_the_next_meeting_unless_it_is_a_template(master, player, rival, is_template, first):
    foe(master, is_template=is_template)
    meet(player)
    tell(player, "＋撃沈 A\n＋敵逃走")
    meet(rival)
    assert conditions(rival) == [first, "whole", "whole"]


def test_a_fleet_that_is_all_sunk_cannot_be_met_until_its_losses_are_made_good(master, player, refused):
    pirates = foe(master, units="砲艇")
    meet(player)
    tell(player, "＋撃沈 A")
    with refused("foe_destroyed"):
        tell(player, "＋敵出現 黒帆団")
    change_atlas_entry(master.call, pirates, make_good=True)
    tell(player, "＋敵出現 黒帆団")
    assert conditions(player) == ["whole"]


def test_a_unit_that_another_fleet_sank_meanwhile_is_skipped(master, player, rival):
    foe(master)
    meet(player), meet(rival)
    player.is_offered(tier(master, 7, "＋拿捕 A"))
    tell(rival, "＋撃沈 A")
    player.pick(7)

    assert "“Capture” did not happen. That unit is sunk or captured already." in sentences(player.voyage)
    assert player.fleet.items.filter(name="砲艇").count() == 1


def test_a_foe_can_be_made_up_on_the_spot(player):
    player.sail(FLAGSHIP)
    tell(player, "＋敵出現 海賊：砲艇×2、甲級\n＋偵察 1")
    assert "Scouting has made out Enemy A (砲艇), Enemy B (砲艇), Enemy C (甲級)." in sentences(player.voyage)
    assert player.voyage.in_combat


def test_a_weak_spot_lowers_the_defence(master, player):
    foe(master, units="装甲巡洋艦", weak_spot="舵が弱い")
    meet(player)
    tell(player, "＋偵察 3")
    player.write("【攻撃】")
    assert suggested(player).tiers()[0].target == (2 + 3 + 80 + 2) * 3 // 4


def test_orders_hold_for_one_turn(master, player):
    foe(master)
    meet(player, f"{FLAGSHIP}２【砲艇】\n　Ｌ装【照準器】\n")
    flagship = player.fleet.flagship_id
    command_foe(master.call, player.voyage, units=[Order("A"), Order("B", flagship), Order("C")])
    player.write("【様子を見る】")
    tell(player, "にらみ合いだ。")
    assert shots(player) == [("B", "あけぼの", 10)]

    command_foe(master.call, player.voyage, stance=Stance.FLEE)
    player.write("【様子を見る】")
    tell(player, "敵は帆を返した。")
    assert (len(shots(player)), player.voyage.battle) == (1, None)


def test_a_foe_flees_by_its_temper_and_stays_if_its_loss_is_voided(master, player):
    foe(master, nerve=Nerve.AT_FIRST_LOSS)
    meet(player)
    ruling = attack(player, "【敵Bを攻撃】", 1)
    assert (player.voyage.battle, shots(player)) == (None, [])

    void_ruling(master.call, ruling, "射程の外だった")
    assert (player.voyage.battle, conditions(player)) == (Battle.objects.get(), ["whole"] * 3)


def test_voiding_an_attack_undoes_the_foes_answer_so_that_the_round_is_fought_once(master, player):
    foe(master)
    meet(player)
    void_ruling(master.call, attack(player, "【敵Aを攻撃】", 1), "相手が違う")
    assert (shots(player), len(player.actions)) == ([], 1)

    offer_as_suggested(player)
    player.pick(list(player.offer.tiers)[1])
    assert (len(shots(player)), volleys_of(player.voyage.battle).count()) == (2, 1)


def test_a_retreat_under_fire_is_contested_by_the_foes_wit_and_a_failure_draws_fire(master, player):
    foe(master, units="砲艇", values=20)
    meet(player)
    retreats.retreat(player.call, player.voyage)
    offer_as_suggested(player)
    player.pick(40)
    player.world.roll()
    assert (player.voyage.phase, len(shots(player))) == ("play", 1)

    retreats.retreat(player.call, player.voyage)
    tell(player, "霧にまぎれた。")
    assert (player.voyage.ending, len(shots(player))) == ("retreat", 1)


def test_a_retreat_goes_ahead_once_the_foe_is_gone(master, player):
    foe(master, units="砲艇")
    meet(player)
    player.write("【攻撃】")
    retreats.retreat(player.call, player.voyage)
    offer_as_suggested(player)
    player.pick(list(player.offer.tiers)[1])
    player.world.roll()
    assert player.voyage.ending == "retreat"


def test_a_foe_that_plays_itself_needs_no_master_but_hands_on_what_is_not_routine(master, player):
    foe(master)
    meet(player)
    command_foe(master.call, player.voyage, automatic=True)
    player.write("【敵Aを攻撃】【敵Bを攻撃】【降伏を勧める】")

    assert player.offer.formula.check is Check.ATTACK
    assert [action.text for action in player.actions] == ["敵Bを攻撃", "降伏を勧める"]
    void_ruling(master.call, player.offer.event, "私が裁く")
    assert (len(player.actions), player.voyage.battle.automatic) == (3, False)


def test_one_screen_answers_a_whole_round(master, player):
    foe(master)
    meet(player)
    player.write("【敵を偵察】【敵Bを攻撃】")
    screen = open_page(master.client, f"/actions/{player.actions[0].pk}/")
    screen.form("Offer targets").fill({"order_A": "hold"}).send()

    offered = player.voyage.offers.filter(state="open")
    assert ([each.formula.check for each in offered], player.actions) == ([Check.SCOUTING, Check.ATTACK], [])
    assert Order("A") in player.voyage.battle.orders.units


def test_a_captured_ship_sails_from_the_next_voyage(master, player):
    foe(master, units="水雷艇：魚雷")
    meet(player)
    attack(player, "【拿捕する】", 2)
    assert player.voyage.formation.slots.count() == 1
    sail_home(player)
    assert player.sail("１【水雷艇】\n　Ｌ装【魚雷】\n").formation.headcount == 6


def test_one_outcome_sends_a_foe_away_and_brings_on_and_scouts_the_next(master, player):
    foe(master), foe(master, "海賊", units="短艇")
    meet(player, name="海賊")
    tell(player, "＋敵逃走\n＋敵出現 黒帆団\n＋偵察 1\n＋撃沈 C")

    assert conditions(player) == ["whole", "whole", "sunk"]
    assert "Scouting has made out Enemy A (砲艇), Enemy B (砲艇), Enemy C (水雷艇)." in sentences(player.voyage)


def test_voiding_both_rulings_of_a_round_leaves_the_foes_later_turns(master, player):
    foe(master, units="短艇", values=0)
    meet(player)
    player.write("【見張る】【身構える】")
    first_round = [narrate(master.call, player.voyage, Outcome("よし。"), actions=[each]) for each in player.actions]
    player.world.roll()
    player.write("【様子を見る】")
    tell(player, "にらみ合いだ。")
    _first, second = volleys_of(player.voyage.battle)

    for ruling in first_round:
        void_ruling(master.call, ruling, "読み違い")

    assert list(volleys_of(player.voyage.battle)) == [second]


def test_a_foe_that_another_ruling_sent_away_stays_away_when_an_earlier_one_is_voided(master, player):
    foe(master)
    meet(player)
    player.write("【見張る】【降伏を勧める】")
    earlier = narrate(master.call, player.voyage, Outcome("よし。"), actions=player.actions[:1])
    tell(player, "＋敵逃走")

    void_ruling(master.call, earlier, "読み違い")

    assert player.voyage.battle is None


def test_a_prize_that_is_at_sea_is_not_given_back_to_the_foe_as_well(master, player):
    foe(master)
    meet(player)
    ruling = tell(player, "＋拿捕 C\n＋敵逃走")
    sail_home(player)
    player.sail("１【水雷艇】\n")

    void_ruling(master.call, ruling, "拿捕はできなかった")

    assert player.fleet.items.filter(name="水雷艇").count() == 1
    assert Battle.objects.get().met.foe.working == ["A", "B"]


def test_a_captured_flagship_is_back_in_service_once_the_damage_that_disabled_it_is_voided(master, player):
    foe(master, units="甲級")
    meet(player)
    tell(player, "＋拿捕 A")
    sail_home(player)
    player.sail("１【甲級】\n２【砲艇】\n")
    ruling = tell(player, f"＋損害 {player.item('甲級').crew} 甲級")
    assert player.voyage.formation.slots.filter(disabled=True).count() == 1

    void_ruling(master.call, ruling, "外れていた")

    assert not player.voyage.formation.slots.filter(disabled=True).exists()
