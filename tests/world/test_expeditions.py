"""Expeditions in play, with no Master."""

import random
from dataclasses import replace
from datetime import timedelta
from functools import reduce
from unittest import mock

import pytest
from django.utils import timezone

from administration.absence import declare_leave
from campaign.models import Event, Member, Waiting
from fleet.item_changes import true_form_for, unidentified
from fleet.rulings import try_void, void_ruling
from fleet.starter import starter_catalog
from forum.reading import secrets
from logbook import entries, homecoming, offers, retreats, rulings, stage
from logbook.calls import post_call
from logbook.damage import file_casualties
from logbook.expedition_steps import send_to_step, shown_choices, waypoints_of
from logbook.expeditions import Prospects, sail_free, take_expedition
from logbook.state import open_offers
from notify import notices
from notify.models import Notice
from rules.dice.fair import FairDice
from rules.voyage.checks import FORMULAS
from rules.voyage.house import HouseRules
from rules.voyage.terms import Check, MainAction, Stat
from rules.world.packs.reading import read_pack
from rules.world.simulation import Run, flagship_alone
from tests.api.client import Api
from tests.cast import ASSETS, POINTS, TWO_BOATS
from tests.pages.reading import open_page
from tests.world.setting_out import REEF, choose, go_home, install, labels, on_offer, prepared, set_out, step, told
from tests.world.telling import place, tell, tier
from world.expeditions import open_expedition
from world.models import AtlasEntry, InstalledPack
from world.packs import open_pack
from world.preparing import delete_atlas_entry

pytestmark = pytest.mark.usefixtures("english")
FLAGSHIP = "１【あけぼの】\n"


@pytest.fixture(autouse=True)
def reef(master, player):
    install(master)
    player.found()


def masters_owe(world):
    return Waiting.objects.filter(campaign=world.campaign_id, owed_by=None).exists()


def ruling(player, kind):
    return Event.objects.filter(post__thread=player.voyage.thread, kind=kind, void=None).latest("pk")


def test_a_fleet_plays_to_an_end_and_is_paid_with_no_master(world, player, audited):
    voyage = set_out(player)
    assert (voyage.title, voyage.place_name, labels(player)) == (
        "環の礁の門",
        "環の礁",
        ["門を調べる", "漁師に施す", "引き返す"],
    )
    choose(player, "門を調べる")
    player.pick(7)
    choose(player, "鍵を使う")
    assert told(player) == ["礁に門が立っている。", "鍵が落ちていた。", "門の奥から櫂の音がする。", "礁をあとにした。"]
    world.roll()
    homecoming.send_report(player.call, player.voyage)

    assert (player.voyage.phase, player.voyage.ending, player.fleet.dsp) == ("closed", "completed", 1)
    assert not player.fleet.items.filter(name="礁の鍵").exists()
    assert not masters_owe(world)


def test_a_new_player_is_told_of_idle_dsp_and_that_an_expedition_ends_no_game(world, master):
    newcomer = world.join("newcomer")
    fleet = newcomer.found(points=POINTS | {Stat.CRAFT: 0})
    assert "2 DSP is not allocated" in open_page(newcomer.client, f"/fleets/{fleet.pk}/voyages/new/").html
    take_expedition(newcomer.call, fleet, prepared(world).pk)
    world.roll()
    shown = open_page(newcomer.client, newcomer.voyage.get_absolute_url()).html
    assert ("the game goes on" in shown, "to lose it is game over" in shown) == (True, False)


def test_a_choice_is_remembered_and_opens_a_sequel_but_an_expedition_is_played_once(player, refused):
    assert on_offer(player) == ["reef"]
    set_out(player)
    choose(player, "漁師に施す", "波を越える")
    player.world.roll(5, 1)
    go_home(player)

    assert (step(player), player.fleet.dsp, player.fleet.assets) == ("thanked", 3, ASSETS - 5 + 10)
    assert on_offer(player) == ["sequel"]
    with refused("expedition_not_open"):
        set_out(player)


def test_a_lacking_value_locks_a_choice_and_a_lacking_item_hides_it(player, refused):
    set_out(player)
    assert [each.needs for each in shown_choices(player.voyage)] == [[], [], ["Culture 9 or more"], []]
    with refused("no_such_choice"):
        choose(player, "碑文を読む")
    choose(player, "漁師に施す")
    assert [each.label for each in shown_choices(player.voyage)] == ["待ち受ける", "波を越える"]


def test_a_label_in_brackets_takes_the_choice_even_if_it_reads_as_a_retreat(player):
    set_out(player)
    player.write("今日は潮が悪い。\n【 引き返す。】")
    assert (step(player), player.voyage.ending) == ("home", "completed")


def test_any_other_declaration_goes_to_a_master_and_can_be_withdrawn(world, player, refused):
    set_out(player)
    player.write("【門に登る】")
    assert masters_owe(world)
    with refused("action_waits"):
        choose(player, "引き返す")
    tell(player, "門の上には何もない。")
    assert step(player) == "shore"

    player.write("【門を押す】")
    entries.withdraw_action(player.call, player.voyage, player.actions[0])
    choose(player, "漁師に施す")
    assert (step(player), masters_owe(world)) == ("gate", False)


def test_a_master_who_has_opened_it_sends_the_fleet_to_any_step_and_can_void_that(
    world, master, player, refused, audited
):
    set_out(player)
    player.write("【泳いで抜ける】")
    with refused("unknown_step"):
        send_to_step(master.call, player.voyage, "thanked")
    open_expedition(master.call, prepared(world))
    sent = send_to_step(master.call, player.voyage, "thanked", "見事に泳ぎきった。")
    assert (player.voyage.ending, player.actions) == ("completed", [])

    void_ruling(master.call, sent, "泳げない")
    assert (step(player), player.voyage.phase, len(player.actions)) == ("shore", "play", 1)


def test_no_one_reads_the_true_form_of_a_find_that_an_expedition_gave(world, master, player):
    install(master, REEF.replace("effects: [{mark: 礁の恩}]", "effects: [{give: 石ころ 価格1 → 黒真珠}]"))
    set_out(player)
    choose(player, "漁師に施す")
    assert unidentified([player.item("石ころ")]).get().spec.name == "黒真珠"
    assert true_form_for(master.viewer, player.item("石ころ")) is None


def test_a_narrator_reads_the_true_form_of_a_find_in_an_offer_of_their_own(world, master, player):
    assert set_out(player).narrator == master.member
    rulings.make_offer(
        master.call, player.voyage, FORMULAS[Check.STANDARD], [tier(master, 1, "＋入手 石ころ 価格1 → 黒真珠")]
    )
    player.pick(1)
    assert true_form_for(master.viewer, player.item("石ころ")).name == "黒真珠"


def secrets_in_reef(reader=""):
    secret = f"[secret{reader}]罠だ[/secret]"
    texts = ["礁に門が立っている。", "鍵が落ちていた。", "漁師は深く頭を下げた。"]
    return reduce(lambda pack, text: pack.replace(text, f'"{text}{secret}"'), texts, REEF)


def secrets_read(reader, player):
    return secrets(reader.viewer).filter(post__thread=player.voyage.thread).count()


def test_the_masters_read_the_secrets_of_a_step_and_its_player_does_not(master, player):
    install(master, secrets_in_reef())
    set_out(player)
    choose(player, "漁師に施す")
    assert (secrets_read(master, player), secrets_read(player, player)) == (2, 0)


@pytest.mark.parametrize(("solo_play", "is_named", "read"), [(True, False, 0), (False, False, 0), (True, True, 2)])
def test_a_sole_master_reads_no_secret_of_their_own_fleets_steps_unless_it_is_for_them(
    world, master, solo_play, is_named, read
):
    install(master, secrets_in_reef(f"=@{master.user.username}" * is_named))
    master.found()
    world.set_rules(solo_play=solo_play)
    Member.objects.filter(pk=world.master2.member.pk).update(is_master=False)
    assert set_out(master).narrator == master.member
    choose(master, "門を調べる")
    master.pick(7)
    assert (secrets_read(master, master), "鍵が落ちていた。" in told(master)) == (read, True)


def test_opening_an_expedition_or_a_pack_asks_first(world, master):
    for path in (prepared(world).get_absolute_url(), f"/campaigns/{world.campaign_id}/expeditions/"):
        asked = open_page(master.client, path).form("open").send()
        assert (asked.is_question, "Your own fleet" in asked.html) == (True, True)
        asked.agree()
    assert prepared(world).opened_by.get() == prepared(world, "gull").opened_by.get() == master.member


def test_a_waiting_voyage_shows_that_its_master_is_away(master, player):
    set_out(player)
    player.write("【門に登る】")
    assert "On leave until" not in open_page(player.client, player.voyage.get_absolute_url()).html
    declare_leave(master.call, timezone.localdate() + timedelta(days=3))
    status = open_page(player.client, player.voyage.get_absolute_url()).html.partition('class="status')[2]
    assert "On leave until" in status.partition("</div>")[0]


def test_the_audit_finds_a_fleet_at_a_step_that_nothing_led_to(world, player):
    set_out(player)
    choose(player, "漁師に施す")
    player.voyage.waypoints.filter(step="gate").update(step="thanked")
    assert world.mismatches() == [f"voyage {player.voyage.pk} came to a step that its expedition does not lead to"]


def test_only_its_player_is_told_a_fleets_choices(player, rival):
    voyage = set_out(player)
    assert [len(Api(each).get(f"voyages/{voyage.pk}/choices")["choices"]) for each in (player, rival)] == [4, 0]


def test_an_entry_that_an_expedition_or_a_call_names_cannot_be_deleted(world, master, refused):
    open_pack(master.call, InstalledPack.objects.get())
    isle, day = place(master), timezone.localdate() + timedelta(days=9)
    post_call(master.call, "護衛", "求む。", main_action=MainAction.DAILY, location=isle, time=7, seats=2, last_day=day)
    for entry in (isle, *AtlasEntry.objects.filter(name__in=["礁荒らし", "礁の恩", "環の礁"])):
        with refused("entry_in_use"):
            delete_atlas_entry(master.call, entry)


def test_cancelling_an_expedition_is_no_way_to_choose_its_place(world, player):
    take_expedition(player.call, player.fleet, prepared(world).pk)
    stage.cancel_voyage(player.call, player.voyage)
    sail_free_at_row_7(player)
    assert (player.voyage.place, player.voyage.location) == (7, None)


def test_a_declined_check_leads_back_to_the_choices(player):
    set_out(player)
    choose(player, "門を調べる")
    assert labels(player) == []
    offers.decline_offer(player.call, player.voyage, player.offer)
    choose(player, "引き返す")
    assert step(player) == "home"


def test_damage_is_reported_before_the_next_step_is_told(player):
    set_out(player)
    choose(player, "門を調べる")
    player.pick(10, 1, 2)
    assert (player.voyage.phase, told(player)[-1]) == ("casualties", "足場が崩れた。")
    file_casualties(player.call, player.voyage, player.voyage.damages.get(), {player.item("砲艇").pk: 2})
    assert step(player) == "gate"


def test_harm_to_the_flagship_forces_a_retreat_and_asks_no_master(world, master, player):
    set_out(player, formation=FLAGSHIP)
    choose(player, "漁師に施す", "波を越える")
    world.roll(1, 1)
    assert (player.voyage.ending, masters_owe(world)) == ("forced", False)
    notices.catch_up()
    assert Notice.objects.filter(member=master.member, event__kind="voyage.play_ended").exists()

    void_ruling(master.call, ruling(player, "voyage.offered"), "波は穏やかだった")
    assert (player.voyage.phase, step(player), player.fleet.people) == ("play", "gate", 140)
    choose(player, "波を越える")
    world.roll(1)
    go_home(player)
    assert (player.fleet.phase, player.fleet.dsp) == ("port", 0)


def test_a_battle_plays_itself_and_the_story_goes_on_by_how_it_ended(world, master, player, audited):
    set_out(player, formation=FLAGSHIP)
    choose(player, "漁師に施す", "待ち受ける")
    player.write("【敵Aを攻撃】")
    player.pick(list(player.offer.tiers)[1])
    assert (step(player), masters_owe(world)) == ("thanked", False)

    void_ruling(master.call, ruling(player, "expedition.chose"), "やり直し")
    assert (step(player), player.voyage.battle, player.fleet.assets) == ("shore", None, ASSETS)


def test_voiding_a_choice_takes_back_the_rest_of_the_voyage_with_its_result(master, player, audited):
    set_out(player)
    choose(player, "門を調べる")
    offered = player.offer.event
    player.pick(7)
    choose(player, "鍵を使う")
    go_home(player)
    assert try_void(master.viewer, offered).stops == []
    void_ruling(master.call, offered, "鍵はなかった")

    assert (player.voyage.phase, step(player), player.fleet.dsp) == ("play", "shore", 0)
    assert "門を調べる" in labels(player)
    assert not AtlasEntry.objects.get(name="隠れ潟").appearances.filter(event__void=None).exists()


def test_the_effects_of_the_first_step_are_voided_alone(master, player, audited):
    opening = "        text: 礁に門が立っている。\n"
    install(master, REEF.replace(opening, opening + "        effects: [{assets: 7}, {damage: 1 旗艦}]\n"))
    assert (set_out(player, formation=FLAGSHIP).ending, player.fleet.assets) == ("forced", ASSETS + 7)
    happened = ruling(player, "expedition.happened")
    assert try_void(master.viewer, happened).stops == []
    void_ruling(master.call, happened, "波はなかった")

    assert (player.voyage.phase, player.fleet.assets, player.fleet.people) == ("play", ASSETS, 140)
    choose(player, "漁師に施す")
    assert step(player) == "gate"


def test_after_a_voided_result_the_next_starts_from_the_endings_amounts(world, master, player):
    set_out(player)
    choose(player, "漁師に施す", "波を越える")
    world.roll(5, 1)
    go_home(player)
    void_ruling(master.call, ruling(player, "voyage.result_given"), "確かめたい")
    due = {"dsp": 3, "assets": 10, "people": 0}
    assert Api(master).get(f"voyages/{player.voyage.pk}/report")["promised_result"] == due
    assert homecoming.ResultForm(None, player.voyage, master.viewer)["assets"].value() == 10

    Waiting.objects.update(since=timezone.now() - timedelta(days=7))
    homecoming.close_report(player.call, player.voyage)
    assert (player.fleet.dsp, player.fleet.assets) == (3, ASSETS - 5 + 10)


def test_a_check_counts_as_one_ruling_and_only_once_a_target_is_picked(master, player):
    set_out(player)
    choose(player, "門を調べる")
    declined = player.offer.event
    offers.decline_offer(player.call, player.voyage, player.offer)
    assert player.voyage.ruling_count == 0
    choose(player, "門を調べる")
    picked = player.offer.event
    player.pick(7)
    assert player.voyage.ruling_count == 1
    for offered in (picked, declined):
        void_ruling(master.call, offered, "やり直し")
        assert player.voyage.ruling_count == 0


def test_a_retreat_pays_only_what_was_promised_and_uses_the_expedition_up(player):
    set_out(player)
    choose(player, "門を調べる")
    player.pick(10, 5)
    retreats.retreat(player.call, player.voyage)
    go_home(player)
    assert (player.fleet.dsp, on_offer(player)) == (1, [])


def test_cancelling_keeps_the_time_and_the_expedition_but_frees_no_fleet_from_a_rolled_place(world, player, refused):
    take_expedition(player.call, player.fleet, prepared(world).pk)
    stage.cancel_voyage(player.call, player.voyage)
    time = player.voyage.time
    assert set_out(player).time == time
    choose(player, "引き返す")
    go_home(player)

    world.rival.open()
    stage.cancel_voyage(world.rival.call, world.rival.voyage)
    with refused("stage_inherited"):
        set_out(world.rival)


def test_a_masters_fleet_cannot_take_what_its_player_has_opened_except_in_solo_play(world, master, refused):
    master.found()
    assert on_offer(master) == ["reef"]
    open_expedition(master.call, prepared(world))
    assert on_offer(master) == []
    world.set_rules(solo_play=True)
    assert on_offer(master) == ["reef"]


def test_a_master_cannot_open_what_their_own_fleet_is_playing(world, master, refused):
    master.found()
    assert set_out(master).narrator == world.master2.member
    with refused("playing_it"):
        open_expedition(master.call, prepared(world))


def sail_free_at_row_7(player):
    sail_free(player.call, player.fleet)
    player.world.roll(3, 4, 3, 4)
    entries.set_sail(player.call, player.voyage, TWO_BOATS)


def test_sailing_free_draws_the_encounters_of_the_row_each_once(player):
    sail_free_at_row_7(player)
    choose(player, *labels(player)[:1] * 2)
    assert sorted(told(player)[:-1]) == ["かもめが舞う。", "樽が流れてきた。"]
    go_home(player)
    assert (player.fleet.dsp, player.fleet.assets) == (1, ASSETS + 4)


def test_a_master_sends_a_fleet_that_sails_free_home_or_into_an_encounter_that_they_have_opened(
    world, master, player, refused
):
    def keys(person):
        return [each["key"] for each in Api(person).get(f"voyages/{player.voyage.pk}/choices")["steps"]]

    sail_free_at_row_7(player)
    assert (keys(master), keys(player)) == (["at-sea", "home"], [])
    assert "Open the encounter" in open_page(master.client, player.voyage.get_absolute_url()).html
    with refused("unknown_step"):
        send_to_step(master.call, player.voyage, "2.cask.a")
    open_expedition(master.call, prepared(world, "cask"))
    assert keys(master) == ["at-sea", "home", "2.cask.a"]

    for key, text in (("2.cask.a", "樽が流れてきた。"), ("home", "風が出た。")):
        send_to_step(master.call, player.voyage, key, "風が出た。")
        assert (step(player), text in told(player)[-2:]) == (key, True)
    assert player.voyage.ending == "completed"
    assert not [each for each in world.mismatches() if "step" in each]


def test_sailing_free_where_there_are_no_encounters_is_not_one_of_the_weeks_voyages(world, player):
    sail_free(player.call, player.fleet)
    world.roll(4, 4, 3, 4)
    entries.set_sail(player.call, player.voyage, TWO_BOATS)
    go_home(player)
    assert Prospects(player.fleet).voyages_left == 3
    sail_free_at_row_7(player)
    assert Prospects(player.fleet).voyages_left == 2


@pytest.mark.parametrize(("solo_play", "met_again"), [(True, 1), (False, 3)])
def test_in_solo_play_only_an_encounter_that_may_kill_is_met_again(world, master, player, solo_play, met_again):
    tier = "{target: 99, success: {effects: [{dsp: 1}]}, failure: {effects: [{damage: 1}]}}"
    choices = f"[{{label: 進む, go: b}}, {{label: 潜る, check: standard, tiers: [{tier}], go: b}}]"
    steps = f"{{a: {{choices: {choices}}}, b: {{end: {{dsp: 0}}}}}}"
    install(master, f"{REEF}  - {{key: shark, title: 鮫, rows: [7], start: a, steps: {steps}}}")
    world.set_rules(solo_play=solo_play)
    sail_free_at_row_7(player)
    while labels(player):
        choose(player, labels(player)[0])
    go_home(player)
    sail_free_at_row_7(player)
    drawn_from = player.voyage.script.outline.expedition_ids
    assert (len(drawn_from), drawn_from[-1]) == (met_again, prepared(world, "shark").pk)


def test_voyages_with_no_master_are_limited_by_the_week_but_not_in_solo_play(world, player, refused):
    world.set_rules(voyages_without_master=1)
    set_out(player)
    choose(player, "引き返す")
    go_home(player)
    with refused("weekly_limit"):
        sail_free(player.call, player.fleet)
    next_at = Prospects(player.fleet).next_at
    with mock.patch("django.utils.timezone.now", return_value=next_at):
        assert Prospects(player.fleet).voyages_left == 1
    world.set_rules(voyages_without_master=1, solo_play=True)
    assert Prospects(player.fleet).voyages_left is None


def test_a_report_that_has_waited_long_can_be_closed_with_what_was_promised(player, refused, audited):
    player.sail()
    tell(player, "＋DSP 2")
    retreats.retreat(player.call, player.voyage)
    player.world.roll()
    homecoming.send_report(player.call, player.voyage)
    Waiting.objects.update(since=timezone.now() - timedelta(days=6))
    with refused("too_soon"):
        homecoming.close_report(player.call, player.voyage)
    Waiting.objects.update(since=timezone.now() - timedelta(days=7))
    homecoming.close_report(player.call, player.voyage)
    assert (player.fleet.phase, player.fleet.dsp) == ("port", 2)


def play_on_the_site(player, take):
    """Make each move as the simulator's player does: `take` is given the number of options."""
    while player.voyage.ending is None:
        if open_offers(player.voyage):
            targets = list(player.offer.tiers)
            player.pick(targets[take(len(targets))])
        elif player.voyage.battle:
            player.write(f"【敵{player.voyage.battle.met.foe.working[0]}を攻撃】")
        else:
            choose(player, labels(player)[take(len(labels(player)))])
        player.world.roll()


@pytest.mark.parametrize("seed", range(10))
def test_the_site_and_the_simulator_agree_on_the_same_dice(player, seed):
    pack = read_pack(REEF.encode(), starter_catalog)
    faces, picks = random.Random(seed), random.Random(-seed)
    fleet = replace(flagship_alone(POINTS, HouseRules()), assets=ASSETS)
    run = Run(pack, pack.expeditions[0], fleet, lambda n: faces.randint(1, n), lambda of: picks.randrange(len(of)))
    run.play()

    set_out(player, formation=FLAGSHIP)
    faces, picks = random.Random(seed), random.Random(-seed)

    def scripted(dice, sides):
        dice.rolled.append([sides, faces.randint(1, sides)])
        return dice.rolled[-1][1]

    with mock.patch.object(FairDice, "roll", scripted):
        play_on_the_site(player, picks.randrange)
    go_home(player)

    sheet, visited = player.fleet, [each.step for each in waypoints_of(player.voyage) if not each.label]
    assert (sheet.assets, sheet.dsp, sheet.people) == (fleet.assets, fleet.dsp, fleet.people)
    # A fleet that is driven off is never told the step that it was making for.
    assert (player.voyage.ending, visited) == (run.ending, run.visited[: None if run.ending.earns_result else -1])
