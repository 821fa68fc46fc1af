import pytest

from logbook.services import entries, picks, rulings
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
    player.write(words) if words else entries.retreat(player.call, player.voyage)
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
        rulings.refuse(master.call, player.voyage, "だめ。", actions=[player.voyage.retreat])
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
        (lambda person: picks.decline(person.call, person.voyage, person.is_offered(16)), None),
        (lambda person: rulings.refuse(person.master.call, person.voyage, "囲まれた。", actions=person.actions), None),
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
    rulings.conclude(master.call, player.voyage)
    assert (player.voyage.ending, player.voyage.actions.get().state) == (Ending.CONCLUDED, "cancelled")
