import pytest

from campaign.models import Roll
from fleet import corrections
from fleet.rulings import void_ruling
from logbook import entries, offers, retreats, rulings
from market import market, shop
from market.models import MarketVisit
from rules.voyage.flow import Ending
from rules.voyage.moves import Phase
from rules.voyage.offers import Outcome


def contest(person, contested=True):
    rulings.set_conditions(person.master.call, person.voyage, engaged=False, retreat_contested=contested)


@pytest.fixture
def cornered(player):
    """The player has sounded a retreat that the Master contests."""
    player.sail()
    player.is_told()
    contest(player)
    player.write("【撤退】")
    assert player.voyage.phase is Phase.RETREAT
    return player


@pytest.mark.parametrize("words", ["【撤退】", "【退却する】", None])
def test_a_retreat_succeeds_by_itself_and_passes_up_what_may_be_declined(player, words):
    player.sail()
    player.is_offered(9)
    player.write(words) if words else retreats.retreat(player.call, player.voyage)
    assert (player.voyage.ending, player.voyage.offers.get().state) == (Ending.RETREAT, "lapsed")


def test_earlier_actions_and_compulsory_offers_settle_before_a_retreat(player):
    player.sail(entry="【島を探索する】\n【石板を解析する】\n【撤退】")
    search, research = player.actions
    entries.withdraw_action(player.call, player.voyage, research)
    assert player.actions == [search]
    player.is_offered(7, compulsory=True)
    assert player.voyage.phase is Phase.RETREAT
    player.pick(7)
    assert player.voyage.ending is Ending.RETREAT


def test_a_retreat_with_another_declaration_below_it_goes_to_the_master(player):
    player.sail()
    player.is_told()
    player.write("【撤退】\n【森を探索する】")
    assert (player.voyage.phase, [action.kind for action in player.actions]) == (Phase.PLAY, ["free", "search"])


def test_a_retreat_is_not_contested_after_the_fact(master, player, refused):
    player.sail(entry="【島を探索する】\n【撤退】")
    contest(player)
    with refused("retreat_goes_last"):
        rulings.refuse_actions(master.call, player.voyage, "だめ。", actions=[player.voyage.retreat])
    player.is_told()
    assert player.voyage.ending is Ending.RETREAT


@pytest.mark.parametrize(("face", "phase"), [(3, Phase.MARKET), (2, Phase.PLAY)])
def test_a_contested_retreat_must_reach_its_target(cornered, face, phase):
    cornered.is_offered(10)
    cornered.pick(10, face, 1)
    assert cornered.voyage.phase is phase


@pytest.mark.parametrize(
    ("answer", "ending"),
    [
        (lambda person: person.is_told(), Ending.RETREAT),
        (lambda person: contest(person, False), Ending.RETREAT),
        (lambda person: (person.is_offered(16), contest(person, False)), Ending.RETREAT),
        (lambda person: offers.decline_offer(person.call, person.voyage, person.is_offered(16)), None),
        (
            lambda person: rulings.refuse_actions(
                person.master.call, person.voyage, "囲まれた。", actions=person.actions
            ),
            None,
        ),
        (lambda person: entries.withdraw_action(person.call, person.voyage, person.voyage.retreat), None),
    ],
    ids=["narrated", "freed", "freed_after_the_offer", "declined", "refused", "withdrawn"],
)
def test_a_contested_retreat_either_ends_play_or_returns_to_it(cornered, answer, ending):
    answer(cornered)
    assert (cornered.voyage.ending, cornered.voyage.phase) == (ending, Phase.PRICE_DIE if ending else Phase.PLAY)


def test_a_wipe_out_on_the_way_home_is_still_a_forced_retreat(master, cornered):
    rulings.narrate(master.call, cornered.voyage, Outcome("追撃された。", damage="8"), actions=cornered.actions)
    assert cornered.voyage.ending is Ending.WIPED_OUT


def test_a_master_can_conclude_a_voyage(master, player):
    player.sail()
    rulings.conclude_voyage(master.call, player.voyage)
    assert (player.voyage.ending, player.voyage.actions.get().state) == (Ending.CONCLUDED, "cancelled")


def take_back(person, by=None):
    return retreats.take_back_retreat((by or person).call, person.voyage)


def test_a_retreat_is_taken_back_with_the_offers_that_it_passed_up_and_its_price_die_stands(world, player):
    player.sail()
    player.is_offered(9)
    player.write("【撤退】")
    world.roll()
    demand = MarketVisit.objects.get(is_open=True).in_demand
    take_back(player)
    assert (player.voyage.phase, player.voyage.ending, player.fleet.phase) == (Phase.PLAY, None, Phase.PLAY)
    assert (list(player.offer.tiers), player.actions, world.mismatches()) == ([9], [], [])
    player.write("【撤退】")
    assert (player.voyage.phase, MarketVisit.objects.get(is_open=True).in_demand) == (Phase.MARKET, demand)
    assert (Roll.objects.filter(purpose="price_die").count(), world.mismatches()) == (1, [])


def test_the_price_die_also_stands_when_a_conclusion_is_voided(world, master, player):
    player.sail()
    player.is_told()
    concluded = rulings.conclude_voyage(master.call, player.voyage)
    world.roll()
    void_ruling(master.call, concluded, "早すぎた。")
    player.write("【撤退】")
    assert (player.voyage.phase, Roll.objects.filter(purpose="price_die").count()) == (Phase.MARKET, 1)


def test_withdrawing_a_retreat_that_still_waits_opens_the_offers_again(player):
    player.sail()
    player.is_offered(9)
    player.write("【休む】\n【撤退】")
    entries.withdraw_action(player.call, player.voyage, player.voyage.retreat)
    assert (player.voyage.phase, list(player.offer.tiers)) == (Phase.PLAY, [9])


def test_a_master_voids_a_retreat_with_a_reason_and_no_one_else_can(master, player, rival, refused):
    player.reach_market()
    with refused("not_your_move"):
        take_back(player, by=rival)
    with refused("reason_needed"):
        retreats.void_retreat(master.call, player.voyage, "")
    assert retreats.void_retreat(master.call, player.voyage, "洞窟を出ただけ。").post.as_master
    assert player.voyage.phase is Phase.PLAY


@pytest.mark.parametrize(
    "since",
    [
        lambda person: market.sell_items(person.call, person.fleet, [person.item("古い海図")]),
        lambda person: shop.recruit(person.call, person.fleet, 1),
        lambda person: corrections.adjust_fleet(person.master.call, person.fleet, "没収。", take=[person.item("砲艇")]),
    ],
    ids=["sold", "recruited", "lost a unit"],
)
def test_a_retreat_stands_once_the_fleet_has_dealt(player, since, refused):
    player.reach_market()
    since(player)
    with refused("retreat_stands"):
        take_back(player)


def test_a_forced_retreat_cannot_be_taken_back(world, player, refused):
    player.sail()
    player.is_told(damage="8")
    world.roll()
    with refused("retreat_stands"):
        take_back(player)
