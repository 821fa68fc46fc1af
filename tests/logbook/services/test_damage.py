from campaign.writing import locked
from fleet import ledger
from fleet.models import Account
from logbook import damage, homecoming, rulings
from rules.voyage.flow import Ending, GameOver
from rules.voyage.house import Undermanned
from rules.voyage.moves import Phase
from rules.voyage.offers import Outcome
from rules.voyage.terms import Check, MainAction
from tests.cast import ASSETS, PEOPLE


def wrecks(person):
    return [item.name for item in person.fleet.items.filter(disabled=True)]


def last_damage(person):
    return person.voyage.damages.last()


def test_damage_with_one_way_to_fall_files_its_own_report_and_disables_the_unit(world, player):
    player.sail(main_action=MainAction.COMBAT)
    player.is_told(damage="1", hit_id=player.item("砲艇").pk)
    assert (player.voyage.phase, player.fleet.people, wrecks(player)) == (Phase.PLAY, PEOPLE - 1, ["砲艇"])
    assert player.is_offered(5, check=Check.ATTACK).event.data["value"] == 1 + 3 + 1
    assert world.mismatches() == []


def test_play_waits_for_rolled_damage_and_for_its_casualty_report(world, player, refused):
    player.sail()
    player.is_told(damage="1D6+1")
    assert player.voyage.phase is Phase.DICE
    world.roll(2)
    for move in (lambda: player.write("【撤退】"), player.is_told):
        with refused("move_not_allowed"):
            move()
    boat = player.item("短艇").pk
    with refused("wrong_death_count"):
        damage.file_casualties(player.call, player.voyage, last_damage(player), {boat: 2})
    damage.file_casualties(player.call, player.voyage, last_damage(player), {boat: 3})
    assert (player.voyage.phase, player.fleet.people, wrecks(player)) == (Phase.PLAY, PEOPLE - 3, ["短艇"])


def test_a_dead_individual_is_lost_and_its_equipment_is_not(world, player):
    world.set_rules(undermanned=Undermanned.BELOW_HALF)
    player.sail("１【砲艇】\n２【水兵】\nＬ装【照準器】\n")
    player.is_told(damage="3", hit_id=player.item("水兵").pk)
    names = set(player.fleet.items.values_list("name", flat=True))
    assert ("水兵" in names, "照準器" in names, wrecks(player)) == (False, True, [])
    assert player.fleet.people == PEOPLE - 3


def test_a_wipe_out_forces_the_retreat_keeps_the_loot_and_bars_the_result(world, master, player, refused):
    player.sail()
    player.is_told(loot=(world.entry("黒真珠").spec,))
    player.write("【奥へ進む】")
    offer = player.is_offered(7, actions=[], compulsory=True)
    waiting = player.actions
    rulings.narrate(master.call, player.voyage, Outcome("大波だ。", damage="100"))
    world.roll()
    voyage = player.voyage
    assert (voyage.ending, voyage.phase, player.fleet.people) == (Ending.WIPED_OUT, Phase.MARKET, PEOPLE - 8)
    assert (voyage.actions.get(pk=waiting[0].pk).state, voyage.offers.get(pk=offer.pk).state) == ("cancelled", "lapsed")

    homecoming.send_report(player.call, voyage)
    with refused("move_not_allowed"):
        homecoming.give_result(master.call, voyage, dsp=3)
    homecoming.repair_units(player.call, voyage, [player.item("砲艇")])
    held = [item.name for item in player.fleet.items.all()]
    assert (held.count("短艇"), held.count("黒真珠"), wrecks(player)) == (1, 1, [])
    assert (player.fleet.phase, player.fleet.assets) == (Phase.PORT, ASSETS - 11)
    assert world.mismatches() == []


def test_only_a_master_says_whether_an_undermanned_flagship_sails_on(master, player):
    player.sail("１【旗艦】\n")
    player.is_told(damage="30")
    assert (player.voyage.phase, wrecks(player)) == (Phase.DAMAGE_RULING, [])
    damage.rule_on_damage(master.call, player.voyage, last_damage(player))
    player.is_told(damage="30")
    damage.rule_on_damage(master.call, player.voyage, last_damage(player), game_over=GameOver.FLAGSHIP_DISABLED)
    assert (player.voyage.ending, player.fleet.phase) == (Ending.GAME_OVER, Phase.ENDED)


def test_damage_to_an_empty_formation_asks_the_master(master, player):
    player.sail("", main_action=MainAction.DAILY)
    player.is_told(damage="5")
    assert (player.voyage.phase, player.fleet.people) == (Phase.DAMAGE_RULING, PEOPLE)
    damage.rule_on_damage(master.call, player.voyage, last_damage(player), deaths=2)
    assert (player.voyage.phase, player.fleet.people) == (Phase.PLAY, PEOPLE - 2)


def test_damage_still_falls_when_the_fleet_has_fewer_people_than_it_sent(world, player):
    voyage = player.sail("１【砲艇】\n")
    with locked(world.campaign_id):
        ledger.change(voyage.opened, player.fleet, Account.PEOPLE, 1 - PEOPLE)
    player.is_told(damage="1D6")
    world.roll(3)
    assert (player.voyage.phase, player.fleet.people) == (Phase.PLAY, 0)
