"""Calls, and one ruling sent to many fleets."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.tokens import create_token
from campaign.inbox import waiting_on_me
from campaign.models import Event, Scope, Waiting
from campaign.waiting import review_queue
from fleet.rulings import may_void, try_void, void_ruling
from logbook import calls, rulings, stage, tasks
from logbook.broadcasts import broadcast_offer, broadcast_outcome
from logbook.chronicle import replay_of, replay_text
from logbook.models import Call, Offer
from logbook.moving_on import move_call_on, moving_with
from logbook.state import could_run_voyage, stage_to_inherit
from operations.demo.calls import post_the_convoy
from operations.demo.cast import Seat
from rules import Refusal
from rules.voyage.checks import FORMULAS
from rules.voyage.offers import Outcome
from rules.voyage.terms import Check
from tests.api.client import Api
from tests.archive.moving import exported, imported
from tests.cast import ASSETS
from tests.world.calling import post, set_sail, started
from tests.world.setting_out import choose, install, labels, prepared
from tests.world.telling import foe, outcome, place, project, sail_home, sentences, tier
from world.atlas import entries

pytestmark = pytest.mark.usefixtures("english", "audited")


@pytest.fixture(autouse=True)
def rival(world, player):
    player.found()
    world.rival.found()
    return world.rival


@pytest.fixture
def third(world):
    person = world.join("third")
    person.found()
    return person


def latest(kind, person):
    return Event.objects.filter(kind=kind, data__fleet_id=person.fleet.pk).latest("pk")


def assets(*people):
    return [person.fleet.assets - ASSETS for person in people]


def api(person, scope="master"):
    client = person.client
    client.logout()
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {create_token(person.user, 'calls', Scope(scope))}"
    return client


def test_seats_are_taken_and_given_up_until_the_date(master, player, rival, refused):
    call = post(master, seats=1)
    calls.sign_up_for_call(player.call, call)
    with refused("call_full"):
        calls.sign_up_for_call(rival.call, call)
    calls.withdraw_from_call(player.call, call)
    calls.sign_up_for_call(rival.call, call)
    Call.objects.update(closes_at=timezone.now() - timedelta(seconds=1))
    with refused("call_closed"):
        calls.withdraw_from_call(rival.call, call)
    with refused("call_closed"):
        calls.sign_up_for_call(player.call, call)
    calls.start_call(master.call, call)
    assert (rival.voyage.call, player.fleet.phase) == (call, "port")


@pytest.mark.parametrize(
    ("code", "terms"),
    [
        ("bad_day", {"last_day": timezone.localdate() - timedelta(days=2)}),
        ("place_needed", {"place": None}),
        ("place_needs_name", {"place": 0}),
        ("secret_in_call", {"opening": "[secret]罠だ。[/secret]"}),
        ("secret_in_call", {"opening": "[[S2D6]]"}),
    ],
)
def test_a_call_that_makes_no_sense_is_refused(master, refused, code, terms):
    with refused(code):
        post(master, **terms)


def test_only_a_master_posts_starts_or_calls_off_and_then_it_is_over(master, player, refused):
    call = post(master)
    for move in (
        lambda: post(player),
        lambda: calls.start_call(player.call, call),
        lambda: calls.call_off(player.call, call),
    ):
        with refused("masters_only"):
            move()
    with refused("no_fleet_ready"):
        calls.start_call(master.call, call)
    calls.call_off(master.call, call)
    with refused("moved_on"):
        calls.sign_up_for_call(player.call, call)


def test_a_master_changes_a_call_until_it_starts_and_those_who_signed_up_are_told(master, player, rival, refused):
    call = post(master, seats=1)
    calls.sign_up_for_call(player.call, call)
    Call.objects.update(closes_at=timezone.now() - timedelta(days=2))
    path = f"calls/{call.pk}"
    assert Api(player).refusal("PATCH", path, seats=2) == (403, "masters_only")
    changed = Api(master).send("PATCH", path, {"seats": 2, "last_day": "2099-01-31"}).json()
    assert changed["data"]["changed"] == ["seats", "closes_at"]
    assert [bool(calls.CHANGED.tells(each.viewer, changed["data"])) for each in (player, rival)] == [True, False]
    calls.sign_up_for_call(rival.call, call)

    for code, changes in {
        "seats_taken": {"seats": 1},
        "bad_day": {"last_day": timezone.localdate() - timedelta(days=2)},
        "secret_in_call": {"opening": "[secret]罠だ。[/secret]"},
        "nothing_changed": {"seats": 2},
    }.items():
        with refused(code):
            calls.change_call(master.call, call, **changes)
    calls.start_call(master.call, call)
    with refused("moved_on"):
        calls.change_call(master.call, call, seats=3)


def test_the_opening_is_edited_after_the_closing_date_and_reads_like_a_post(master, player):
    call, isle, hidden = post(master), place(master, public=True), place(master, "隠れ島")
    Call.objects.update(closes_at=(closed := timezone.now() - timedelta(days=2)))
    form = master.client.get(f"/calls/{call.pk}/edit/").context["form"]
    master.client.post(f"/calls/{call.pk}/edit/", form.initial | {"opening": "**急募** @鯨骨島 @隠れ島 <i>"})
    shown = player.client.get(call.get_absolute_url()).text
    assert ("<strong>急募</strong>" in shown, "&lt;i&gt;" in shown, Call.objects.get().closes_at) == (
        True,
        True,
        closed,
    )
    assert [f'href="{each.get_absolute_url()}"' in shown for each in (isle, hidden)] == [True, False]


def test_a_fleet_that_has_sailed_off_is_left_behind(master, player, rival, refused):
    call = post(master)
    for person in (player, rival):
        calls.sign_up_for_call(person.call, call)
    rival.open()
    with refused("not_in_port"):
        calls.sign_up_for_call(rival.call, post(master))
    calls.start_call(master.call, call)
    assert [voyage.fleet for voyage in call.voyages.all()] == [player.fleet]
    assert "“灯油船の護衛” sailed without rival船団." in sentences(rival.voyage)


def test_moving_on_answers_those_who_posted_and_the_silent_hold_their_place(master, player, rival, third):
    call = started(master, player, rival, third)
    set_sail(player, rival)
    move_call_on(master.call, call, outcome(master, "岬を回った。\n＋資産 5"))
    assert assets(player, rival, third) == [5, 5, 0]
    assert (player.actions, third.voyage.phase) == ([], "formation")
    assert player.voyage.thread.posts.filter(body="岬を回った。").count() == 1

    player.write("【先を急ぐ】")
    move_call_on(master.call, call, outcome(master, "港が見えた。\n＋資産 1"))
    assert assets(player, rival, third) == [6, 5, 0]
    assert sentences(player.voyage)[-2:] == ["rival船団 holds its place.", "third船団 holds its place."]
    assert "rival船団" in replay_text(replay_of(master.viewer, player.voyage))


def test_moving_on_never_answers_an_action_that_the_master_has_not_read(master, player, refused):
    call = started(master, player)
    seen = calls.version_of(call.voyages.all())
    set_sail(player)
    with refused("moved_on"):
        move_call_on(master.call, call, Outcome("進む。"), seen=seen)


def test_one_fleets_share_of_moving_on_is_voided_alone(master, player, rival):
    call = started(master, player, rival)
    set_sail(player, rival)
    move_call_on(master.call, call, outcome(master, "岬を回った。\n＋資産 5"))
    ruling = latest("broadcast.reached", player)
    assert try_void(master.viewer, ruling).stops == []
    void_ruling(master.call, ruling, "誤り")
    assert (assets(player, rival), len(player.actions), len(rival.actions)) == ([0, 5], 1, 0)


def test_moving_on_uses_up_the_chart_that_an_answered_action_uses(master, player):
    call = started(master, player)
    set_sail(player, entry="３【古い海図】\n\n【古い海図を使用する】")
    move_call_on(master.call, call, Outcome("海図のとおりだった。"))
    assert not player.fleet.items.filter(name="古い海図").exists()


def test_the_seed_is_revealed_by_the_last_to_close(master, player, rival, third):
    started(master, player, rival, third)
    set_sail(player, rival)
    stage.cancel_voyage(third.call, third.voyage)
    for person in (player, rival):
        person.is_told()
        sail_home(person)
    assert [bool(each.voyage.closed.data["seed"]) for each in (third, player, rival)] == [False, False, True]


def test_a_master_whose_fleet_is_in_the_call_never_rules_in_it(world, master, player, refused):
    sailor = world.master2
    sailor.found()
    call = started(master, player, sailor)
    set_sail(player)
    stage.cancel_voyage(sailor.call, sailor.voyage)
    with refused("not_your_move"):
        rulings.narrate(sailor.call, player.voyage, Outcome("勝った。"))
    with refused("not_impartial"):
        move_call_on(sailor.call, call, Outcome("勝った。"))
    assert [review_queue([each.viewer]).count() for each in (master, sailor)] == [1, 0]
    assert not may_void(sailor.viewer, player.is_told())

    concluded = rulings.conclude_voyage(master.call, player.voyage)
    world.roll()
    player.come_home()
    assert (player.fleet.company_ids, could_run_voyage(sailor.viewer, player.voyage)) == ([], False)
    void_ruling(master.call, concluded, "早すぎた")
    assert player.voyage.phase == "play"
    with refused("not_your_move"):
        rulings.narrate(sailor.call, player.voyage, Outcome("勝った。"))


def test_the_master_who_posted_it_cannot_sign_up(master, refused):
    master.found()
    with refused("own_call"):
        calls.sign_up_for_call(master.call, post(master))


def test_the_stage_stays_as_posted_and_neither_binds_nor_frees_a_fleet(master, player, rival, refused):
    bound = player.open(place=3)
    stage.cancel_voyage(player.call, bound)
    isle = place(master)
    started(master, player, rival, location=isle)
    assert (rival.voyage.location, rival.voyage.place, isle in entries(rival.viewer)) == (isle, 4, True)
    with refused("shared_stage"):
        stage.void_stage(master.call, player.voyage, "違う")
    with refused("shared_stage"):
        stage.set_stage(master.call, player.voyage, place=2, time=2)
    for person in (player, rival):
        stage.cancel_voyage(person.call, person.voyage)
    assert [stage_to_inherit(person.fleet) for person in (player, rival)] == [bound, None]


def test_each_fleet_plays_the_calls_expedition_at_its_own_pace(world, master, player, rival):
    install(master)
    started(master, player, rival, expedition=prepared(world))
    set_sail(player, rival, entry="")
    choose(player, "漁師に施す")
    assert (labels(player), labels(rival)[0]) == (["待ち受ける", "波を越える"], "門を調べる")
    assert rival.voyage.place_name == "環の礁"


def test_all_fill_one_gauge_and_the_one_that_finds_it_full_is_skipped(master, player, rival, third):
    gauge = project(master, "防波堤", "完成した。", goal=4, shared=True)
    call = started(master, player, rival, third, gauge=gauge)
    set_sail(player, rival, third)
    move_call_on(master.call, call, outcome(master, "石を積んだ。\n+Progress 防波堤 2"))
    assert latest("effect.skipped", third).data["hindrance"] == "project_complete"
    assert "4 / 4" in player.client.get(player.voyage.get_absolute_url()).text


def test_all_meet_one_foe(master, player, rival):
    call = started(master, player, rival, foe=foe(master))
    set_sail(player, rival)
    move_call_on(master.call, call, outcome(master, "黒い帆だ。\n+Foe 黒帆団"))
    assert player.voyage.battle.met == rival.voyage.battle.met


def test_an_archive_carries_a_call_under_way(world, master, player, rival):
    call = started(master, player, rival, location=place(master))
    set_sail(player)
    move_call_on(master.call, call, Outcome("進む。"))
    imported(exported(world.campaign))
    copy = Call.objects.exclude(campaign=world.campaign_id).get()
    fleets = list(copy.fleets.all())
    assert [voyage.fleet for voyage in copy.voyages.all()] == fleets
    assert fleets[0].company_ids == [fleet.player_id for fleet in fleets]
    assert moving_with(copy) == []


def on_desk(person):
    return [(row.kind, row.get_absolute_url()) for row in waiting_on_me([person.viewer])]


def test_a_full_call_is_on_its_masters_desk_until_it_has_room_or_starts(world, master, player, rival):
    call = post(master, seats=1)
    full = [("call_full", call.get_absolute_url())]
    calls.sign_up_for_call(player.call, call)
    assert (on_desk(master), on_desk(world.master2)) == (full, [])
    assert call.title in master.client.get("/desk/").text
    calls.withdraw_from_call(player.call, call)
    assert on_desk(master) == []
    calls.sign_up_for_call(player.call, call)
    calls.change_call(master.call, call, seats=2)
    assert on_desk(master) == []
    calls.sign_up_for_call(rival.call, call)
    assert on_desk(master) == full
    calls.start_call(master.call, call)
    assert on_desk(master) == []


def test_a_call_past_its_last_day_is_on_the_desk_until_it_is_put_back_or_called_off(world, master):
    call = post(master)
    closed = [("call_closed", call.get_absolute_url())]
    tasks.watch_open_calls()
    assert on_desk(master) == []
    for settle in (
        lambda: calls.change_call(master.call, call, last_day=timezone.localdate() + timedelta(days=9)),
        lambda: calls.call_off(master.call, call),
    ):
        Call.objects.update(closes_at=timezone.now() - timedelta(seconds=1))
        tasks.watch_open_calls()
        assert on_desk(master) == closed
        settle()
        assert on_desk(master) == []


def test_an_archive_carries_a_full_call_to_the_new_desk(world, master, player):
    calls.sign_up_for_call(player.call, post(master, seats=1))
    imported(exported(world.campaign))
    copy = Call.objects.exclude(campaign=world.campaign_id).get()
    assert Waiting.objects.get(topic=copy.topic).subject_id == copy.pk


def test_the_demos_call_is_open_and_takes_no_fleet(master):
    post_the_convoy(Seat(master.member))
    call = Call.objects.get()
    assert (call.takes_sign_ups, calls.signed_up(call)) == (True, [])


def test_a_player_lands_on_their_own_voyage_and_a_master_on_any(master, player, rival):
    started(master, player, rival)
    address = player.voyage.get_absolute_url()
    assert rival.client.get(address).url == rival.voyage.get_absolute_url()
    assert f"{rival.voyage.get_absolute_url()}#panel" in master.client.get(address).text


def test_open_calls_show_at_home_and_where_a_voyage_is_opened(world, master, player):
    call = post(master)
    pages = [world.campaign.get_absolute_url(), f"/fleets/{player.fleet.pk}/voyages/new/"]
    assert all(call.get_absolute_url() in player.client.get(each).text for each in pages)
    calls.call_off(master.call, call)
    assert not any(call.get_absolute_url() in player.client.get(each).text for each in pages)


def test_an_outcome_reaches_port_and_sea_and_each_is_voided_alone(master, player, rival, third):
    player.sail()
    broadcast_outcome(
        master.call, [each.fleet for each in (player, rival, third)], outcome(master, "税だ。\n＋資産 -5")
    )
    assert (assets(player, rival, third), len(player.actions)) == ([-5, -5, -5], 1)
    void_ruling(master.call, latest("fleet.happening", rival), "免税")
    void_ruling(master.call, latest("voyage.narrated", player), "免税")
    assert assets(player, rival, third) == [0, 0, -5]


def test_what_cannot_apply_to_one_fleet_happens_to_none(world, master, player, rival):
    player.sail()
    both, before = [player.fleet, rival.fleet], world.campaign.event_count
    with pytest.raises(Refusal) as damage:
        broadcast_outcome(master.call, both, outcome(master, "嵐だ。\n+Damage 1"))
    with pytest.raises(Refusal) as offer:
        broadcast_offer(master.call, both, FORMULAS[Check.STANDARD], [tier(master, 7, "", "+Damage 1")])
    assert all("because of rival船団" in each.value.message for each in (damage, offer))
    assert world.campaign.event_count == before


def test_an_offer_to_many_is_made_once_and_each_fleet_picks_for_itself(master, player, rival):
    player.sail()
    rival.sail()
    caller, tiers = master.call, [tier(master, 7, "＋資産 3")]
    for _ in range(2):
        broadcast_offer(caller, [player.fleet, rival.fleet], FORMULAS[Check.STANDARD], tiers)
    void_ruling(master.call, player.offer.event, "誤り")
    rival.pick(7)
    assert (assets(player, rival), [each.state for each in Offer.objects.all()]) == ([0, 3], ["void", "succeeded"])


def test_the_page_sends_an_offer_if_it_has_a_target_and_loses_no_stray_outcome(world, master, player):
    player.sail()
    address = f"/campaigns/{world.campaign_id}/broadcast/"
    sent = {"to": player.fleet.pk, "text": "嵐だ。", "check": "standard", "success_0": "＋資産 3"}
    assert master.client.post(address, sent).status_code == 422
    master.client.post(address, sent | {"target_0": 7})
    player.pick(7)
    assert assets(player) == [3]


def test_a_program_runs_a_call_and_lists_calls_in_a_fixed_number_of_queries(world, master, player, rival):
    client, root = api(master), f"/api/v1/campaigns/{world.campaign_id}"

    def send(path, body):
        answer = client.post(path, body, "application/json")
        assert answer.status_code == 200, answer.text
        return answer.json()

    def listed():
        with CaptureQueriesContext(connection) as queries:
            text = client.get(f"{root}/calls").text
        return len(queries), text.count("voyage_ids")

    terms = {"title": "護衛", "opening": "来たれ。", "main_action": "explore", "place": 7, "time": 7, "seats": 2}
    call = f"/api/v1/calls/{send(f'{root}/calls', terms | {'last_day': '2099-01-31'})['data']['call_id']}"
    api(player, "play").post(f"{call}/sign-up", {}, "application/json")
    send(f"{call}/start", {})
    set_sail(player)
    send(f"{call}/move-on", {"outcome": {"text": "進む。", "assets": 2}, "seen": client.get(call).json()["version"]})
    to = {"fleet_ids": [player.fleet.pk]}
    send(f"{root}/broadcast-outcomes", to | {"outcome": {"text": "祭りだ。", "assets": 1}})
    send(f"{root}/broadcast-offers", to | {"formula_key": "standard", "tiers": [{"target": 9}]})
    assert (assets(player), list(player.offer.tiers)) == ([3], [9])

    queries, _one = listed()
    started(master, rival, location=place(master))
    post(master)
    assert listed() == (queries, 3)
