from contextlib import nullcontext

import pytest
from django.urls import reverse

from campaign.images import clean_image
from campaign.models import Event
from forum.publishing import Upload
from logbook import entries, retreats, scenes
from rules import Refusal
from rules.voyage.moves import Phase
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Check
from tests import images
from tests.cast import ASSETS, PEOPLE, TWO_BOATS
from tests.logbook.scenes.test_consent import owed


def reads(person, voyage):
    return person.client.get(voyage.get_absolute_url(), follow=True).text


def test_an_entry_is_sealed_from_everyone_until_both_are_in(propose, player, rival, master):
    scenes.accept_scene(rival.call, propose(place=7, time=7))
    entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}【正面から突撃する】")
    entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}【霧に紛れて回り込む】")

    assert "霧に紛れて" in reads(player, player.voyage)
    assert "霧に紛れて" not in reads(rival, player.voyage) + reads(master, player.voyage)
    assert "霧に紛れて" not in str(list(Event.objects.values_list("data")))
    assert (owed(player), owed(rival), owed(master)) == ([], ["formation"], [])

    entries.set_sail(rival.call, rival.voyage, f"{TWO_BOATS}【待ち伏せる】")

    assert [action.text for action in player.actions + rival.actions] == ["霧に紛れて回り込む", "待ち伏せる"]
    assert "霧に紛れて" in reads(rival, rival.voyage)
    assert owed(master) == ["action", "action"]


def test_the_damage_of_a_round_lands_on_both_sides_together(world, duel, player, rival, refused):
    duel()
    for side, other in ((player, rival), (rival, player)):
        hit = Outcome(rival_damage="2", rival_hit_id=other.item("砲艇").pk)
        side.is_offered(Tier(1, success=hit), check=Check.ATTACK)

    player.pick(1)
    assert rival.fleet.people == PEOPLE
    with refused("round_open"):
        player.write("【追い打ちをかける】")

    rival.pick(1)
    assert rival.voyage.offers.get().submitted == player.voyage.offers.get().submitted
    for side in (player, rival):
        assert (side.fleet.people, side.item("砲艇").disabled, owed(side)) == (PEOPLE - 2, True, ["entry"])
    assert world.mismatches() == []


def test_a_retreat_is_sealed_too_and_waits_for_the_other_sides_blow(world, duel, player, rival):
    duel()
    player.is_told()
    rival.is_told()
    retreats.retreat(player.call, player.voyage)
    rival.write("【追撃する】")
    assert player.voyage.phase is Phase.RETREAT

    rival.is_told(rival_damage="1", rival_hit_id=player.item("砲艇").pk)
    world.roll()

    assert (player.voyage.phase, player.fleet.people) == (Phase.MARKET, PEOPLE - 1)
    rival.write("【残骸を調べる】")
    assert [action.text for action in rival.actions] == ["残骸を調べる"]


def test_a_sealed_retreat_that_was_sent_to_the_master_opens_as_an_action(duel, player, rival):
    duel()
    player.is_told()
    rival.is_told()
    entries.write_entry(player.call, player.voyage, "【撤退】", to_master=True)
    rival.write("【追撃する】")
    assert (player.voyage.phase, [action.kind for action in player.actions]) == (Phase.PLAY, ["free"])


@pytest.mark.parametrize("has_gone_on", [False, True])
def test_a_retreat_from_a_scene_is_taken_back_only_before_the_next_round(world, duel, player, rival, has_gone_on):
    duel()
    player.is_told()
    rival.is_told()
    player.write("【撤退】")
    rival.write("【見送る】")
    rival.is_told()
    world.roll()
    if has_gone_on:
        rival.write("【残骸を調べる】")
    with pytest.raises(Refusal) if has_gone_on else nullcontext():
        retreats.take_back_retreat(player.call, player.voyage)
    assert (player.voyage.phase, world.mismatches()) == (Phase.MARKET if has_gone_on else Phase.PLAY, [])


def test_an_entry_sealed_against_a_side_that_is_wiped_out_still_opens(duel, player, rival):
    duel()
    player.is_told()
    rival.is_told()
    player.write("【追撃する】")
    rival.is_told(damage="99")
    assert [action.text for action in player.actions] == ["追撃する"]


def test_a_master_awards_the_wager_once_and_the_last_side_home_reveals_the_seed(
    world, duel, player, rival, master, refused
):
    scene = duel(wager=30)
    with refused("wager_not_due"):
        scenes.award_wager(master.call, scene, player.fleet)
    for side in (player, rival):
        side.is_told()
    for side in (player, rival):
        side.write("【撤退】")
    world.roll()
    assert owed(master) == ["wager"]

    master.client.post(reverse("scene", args=[scene.pk]), {"answer": "award", "winner": player.fleet.pk})

    assert (player.fleet.assets, rival.fleet.assets, owed(master)) == (ASSETS + 30, ASSETS - 30, [])
    with refused("wager_not_due"):
        scenes.award_wager(master.call, scene, rival.fleet)
    seeds = player.voyage.thread.seed_chain.seeds
    player.come_home()
    assert seeds.get().revealed_at is None
    rival.come_home()
    assert seeds.get().revealed_at
    assert world.mismatches() == []


def test_a_sealed_entry_is_offered_no_pictures_and_takes_none(propose, player, rival, refused):
    scenes.accept_scene(rival.call, propose(place=7, time=7))
    picture = Upload(clean_image(images.plain()), "作戦図")

    assert reads(player, player.voyage).count('name="image0"') == 1  # The comment's.
    with refused("sealed_pictures"):
        entries.set_sail(player.call, player.voyage, f"{TWO_BOATS}【突撃する】", pictures=[picture])
