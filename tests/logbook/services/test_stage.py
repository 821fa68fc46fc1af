import pytest

from campaign.models import Job, Roll
from logbook import stage
from rules.voyage.moves import Phase
from rules.voyage.terms import MainAction

ROLLED = {"place": None, "time": None}


def stage_of(person):
    voyage = person.voyage
    return voyage.phase, voyage.place, voyage.time


def test_place_and_time_are_two_dice_each_rolled_by_a_job(world, player):
    player.open(**ROLLED)
    assert stage_of(player) == (Phase.STAGE_DICE, None, None)
    world.roll(4, 6, 1, 2)
    assert stage_of(player) == (Phase.FORMATION, 10, 3)


def test_a_trade_needs_its_deal_and_a_fleet_has_one_open_voyage(player, refused):
    with refused("deal_needed"):
        player.open(MainAction.TRADE, text=" ")
    player.open(MainAction.TRADE, text="塩を買いたい。")
    assert not Job.objects.exists()
    with refused("move_not_allowed"):
        player.open()


def test_cancelling_is_no_reroll_and_a_spent_chart_stays_spent(world, player, refused):
    player.found(order={"古い海図": 2})
    player.open(**ROLLED, chart=player.item("古い海図"))
    stage.cancel_voyage(player.call, player.voyage)
    place, time = (sum(face for _sides, face in roll.dice) for roll in Roll.objects.all())
    assert stage_of(player) == (Phase.CLOSED, min(place + 2, 13), time)
    assert player.fleet.items.filter(name="古い海図").count() == 1

    for choice in ({"place": 7}, {"time": 7}, {"chart": player.item("古い海図")}):
        with refused("stage_inherited"):
            player.open(**ROLLED | choice)
    for _cancelled_again in range(2):
        player.open(MainAction.DAILY, **ROLLED)
        assert stage_of(player) == (Phase.FORMATION, min(place + 2, 13), time)
        stage.cancel_voyage(player.call, player.voyage)
    assert Roll.objects.count() == 2
    assert world.mismatches() == []


def test_a_master_can_void_the_stage_and_it_is_then_not_inherited(master, player):
    player.open()
    stage.void_stage(master.call, player.voyage, "舞台を変えよう。")
    stage.choose_stage(player.call, player.voyage, place=2, time=12)
    assert stage_of(player) == (Phase.FORMATION, 2, 12)
    stage.void_stage(master.call, player.voyage, "もう一度。")
    stage.cancel_voyage(player.call, player.voyage)
    player.open(place=11)
    assert stage_of(player) == (Phase.FORMATION, 11, 7)


def test_a_chart_that_leads_to_row_zero_asks_the_master(world, master, player):
    player.found(order={"難破船の航跡図": 1})
    player.open(place=None, chart=player.item("難破船の航跡図"))
    world.roll(1, 1)
    assert stage_of(player) == (Phase.STAGE_RULING, 0, 7)
    stage.set_stage(master.call, player.voyage, place=0, time=7, place_name="霧の岬")
    assert (player.voyage.phase, player.voyage.place_label) == (Phase.FORMATION, "霧の岬")


@pytest.mark.parametrize("owner", ["rival", "player"])
def test_a_chart_must_be_ones_own_and_is_kept_if_it_says_so(world, player, owner, refused):
    holder = getattr(world, owner)
    holder.reach_market("生きている海図")
    holder.come_home()
    chart = holder.item("生きている海図")
    if holder is player:
        assert player.open(place=None, chart=chart).chart_shift == 1
        assert player.item("生きている海図") == chart
    else:
        with refused("not_owned"):
            player.open(place=None, chart=chart)


def test_a_voyage_keeps_the_settings_that_it_began_with(world, player):
    player.sail()
    world.set_rules(must_exceed=True)
    player.is_offered(10)
    assert player.pick(10, 3).effects.get().data["success"] is True
