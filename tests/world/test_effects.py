"""Each effect does what it says, whole or not at all, and a void takes it back."""

from dataclasses import replace

import pytest

from accounts.deletion import delete_account
from campaign.models import Event
from fleet.corrections import restate_item
from fleet.guests import surviving_guests
from fleet.models import Item
from fleet.rulings import void_ruling
from logbook import homecoming
from logbook.damage import rule_on_damage
from logbook.entries import set_sail
from logbook.happenings import make_happen
from logbook.sheets import FleetSheet
from logbook.stage import set_stage
from market import market
from rules.voyage.flow import GameOver
from rules.voyage.terms import Check, MainAction
from rules.world.atlas import EntryKind
from rules.world.effects import EffectKind
from tests.cast import ASSETS, PEOPLE
from tests.world.telling import (
    foe,
    mark,
    offer_as_suggested,
    outcome,
    place,
    prepare,
    project,
    sail_home,
    sentences,
    suggested,
    table,
    tell,
    tier,
    values,
)
from world.atlas import entries
from world.models import AtlasEntry, MetFleet

pytestmark = pytest.mark.usefixtures("english", "audited")


def state_of(player):
    """All that an effect can change."""
    fleet, voyage = player.fleet, player.voyage
    return {
        "means": (fleet.assets, fleet.people, fleet.fuel, fleet.dsp),
        "items": [(item.pk, item.spec, item.disabled) for item in fleet.items.all()],
        "formation": list(voyage.formation.slots.values_list("item", "crew", "lost")),
        "marks": values(player.master, fleet),
        "known": set(entries(player.viewer).filter(guest=None).values_list("name", flat=True)),
        "holders": list(AtlasEntry.objects.exclude(holder=None).values_list("name", "holder")),
        "guests": [guest.name for guest in surviving_guests(fleet)],
        "stage": (voyage.location_id, voyage.place, voyage.place_name, voyage.battle_id),
        "foes": [met.foe.states for met in MetFleet.objects.all() if met.foe.states],
        "promised": homecoming.report_of(voyage).promised_dsp,
        "promises": homecoming.report_of(voyage).promises,
        "refits": Event.objects.filter(kind="effect.refit_ordered", void=None).count(),
    }


# For each kind: what must have happened before, and its line.
EXAMPLES = {
    EffectKind.GIVE: ("", "＋入手 黒真珠"),
    EffectKind.DAMAGE: ("", "＋損害 2 砲艇"),
    EffectKind.ASSETS: ("", "＋資産 -5"),
    EffectKind.PEOPLE: ("", "＋人員 3"),
    EffectKind.FUEL: ("", "－燃料 10"),
    EffectKind.DSP: ("", "＋DSP 1"),
    EffectKind.PROMISE: ("", "＋約束 勲章"),
    EffectKind.TAKE: ("", "＋喪失 照準器"),
    EffectKind.IDENTIFY: ("＋入手 円盤 価格1 → 黒真珠", "＋鑑定 円盤"),
    EffectKind.REFIT: ("", "＋改装 砲艇 戦力+2"),
    EffectKind.DEAL: ("", "＋取引 水兵、5 → 黒真珠"),
    EffectKind.MARK: ("＋称号 名声 2", "＋称号 名声 -1"),
    EffectKind.PROGRESS: ("", "＋進捗 新型砲 3"),
    EffectKind.DISCOVER: ("", "＋発見 鯨骨島"),
    EffectKind.PLACE: ("", "＋地名 名もない島"),
    EffectKind.CLAIM: ("", "＋領有 鯨骨島"),
    EffectKind.LOSE_PLACE: ("＋領有 鯨骨島", "＋失陥 鯨骨島"),
    EffectKind.BOARD: ("", "＋乗船 漂流者"),
    EffectKind.LEAVE: ("＋乗船 漂流者", "＋下船 漂流者"),
    EffectKind.FOE: ("", "＋敵出現 黒帆団"),
    EffectKind.SCOUT: ("＋敵出現 黒帆団", "＋偵察 2"),
    EffectKind.HIT: ("＋敵出現 黒帆団", "＋損傷 A"),
    EffectKind.SINK: ("＋敵出現 黒帆団\n＋撃沈 A\n＋撃沈 B", "＋撃沈 C"),
    EffectKind.CAPTURE: ("＋敵出現 黒帆団", "＋拿捕 敵C"),
    EffectKind.FLEE: ("＋敵出現 黒帆団", "＋敵逃走"),
    EffectKind.TABLE: ("", "＋表 漂流物"),
}


def test_every_kind_of_effect_has_an_example():
    """Damage to a scene's other fleet needs a scene, and is tested with those."""
    assert set(EffectKind) - set(EXAMPLES) == {EffectKind.RIVAL_DAMAGE}


@pytest.mark.parametrize(("before", "line"), EXAMPLES.values(), ids=list(EXAMPLES))
def test_an_effect_changes_something_and_a_void_takes_all_of_it_back(master, player, before, line):
    place(master), foe(master), project(master, "新型砲", "＋入手 山砲")
    table(master, "漂流物", "1 ＋資産 1\n2 樽だ。\n＋入手 黒真珠")
    player.sail()
    tell(player, f"前触れ。\n{before}")
    unchanged = state_of(player)

    ruling = tell(player, line)
    assert state_of(player) != unchanged
    void = void_ruling(master.call, ruling, "読み違い")

    assert state_of(player) == unchanged
    assert not void.effects.filter(kind="ruling.void_stopped").exists()


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("＋喪失 黒真珠", "not_owned"),
        ("＋喪失 旗艦", "item_must_stay"),
        ("＋喪失 砲艇", "item_must_stay"),
        ("＋改装 短艇 戦力+1", "several_items"),
        ("＋鑑定 水兵", "nothing_to_identify"),
        ("＋取引 1000 → 黒真珠", "cannot_pay"),
        ("＋費用 1000", "cannot_pay"),
        ("＋領有", "no_place"),
        ("＋発見 どこか", "unknown_entry"),
        ("＋撃沈 A", "no_battle"),
        ("＋損害 1 水兵", "not_a_unit"),
        ("＋下船 誰か", "unknown_entry"),
    ],
)
def test_what_cannot_apply_is_refused_before_anything_happens(player, refused, line, code):
    player.sail()
    with refused(code):
        tell(player, f"＋資産 5\n{line}")
    assert (player.fleet.assets, len(player.actions)) == (ASSETS, 1)


def test_what_can_no_longer_apply_when_the_die_falls_is_skipped_whole_with_a_line(master, player):
    player.sail()
    player.is_offered(tier(master, 7, "＋取引 水兵 → 80\n＋燃料 1"))
    tell(player, "＋喪失 水兵")
    player.pick(7)

    assert (player.fleet.assets, player.fleet.fuel) == (ASSETS, 111)
    assert "“Deal” did not happen. The fleet does not have 水兵." in sentences(player.voyage)


def test_a_loss_takes_what_there_is_but_no_one_who_is_at_sea(player):
    player.sail()
    tell(player, "＋資産 -1000\n＋人員 -1000")
    assert (player.fleet.assets, player.fleet.people) == (0, player.voyage.formation.headcount)


def test_a_cost_is_checked_at_the_pick_and_paid_win_or_lose(master, player, refused):
    player.sail()
    player.is_offered(tier(master, 7, "＋費用 1000"), tier(master, 100, "＋費用 6、人員2、古い海図"))
    with refused("cannot_pay"):
        player.pick(7)
    player.pick(100)
    player.world.roll()

    assert player.voyage.offers.get().state == "failed"
    assert (player.fleet.assets, player.fleet.people) == (ASSETS - 6, PEOPLE - 2)
    assert not player.fleet.items.filter(name="古い海図").exists()


def test_a_check_that_cannot_be_declined_needs_a_tier_that_the_fleet_can_always_take(master, player, refused):
    player.sail()
    with refused("no_free_tier"):
        player.is_offered(tier(master, 7, "＋費用 1"), compulsory=True)


def test_an_unidentified_find_sells_by_its_false_name_and_price(player):
    player.sail()
    tell(player, "＋入手 円盤 価格3 → 伝説の銛")
    player.write("【撤退】")
    player.world.roll()
    market.sell_items(player.call, player.fleet, [find := player.item("円盤")])

    find.refresh_from_db()
    assert (find.name, find.whereabouts, player.fleet.assets) == ("円盤", "bazaar", ASSETS + 3)


def test_identifying_what_is_at_sea_does_not_change_the_formation_until_the_next_voyage(player):
    player.sail()
    tell(player, "＋入手 円盤 価格3 → 星読みの羅針盤\n＋改装 円盤 文化+1")
    sail_home(player)
    player.sail("１【短艇】\n２【円盤】\n")
    tell(player, "＋鑑定 円盤")

    assert player.is_offered(7).event.data["value"] == 7 + 1
    found = player.item("星読みの羅針盤")
    assert (found.culture, found.wit, found.price) == (1, 1, 30)


def test_a_refit_waits_for_the_voyage_to_close_and_an_earlier_sheet_keeps_the_old_figures(master, player):
    player.sail()
    tell(player, "何もなかった。")
    sail_home(player)
    first, gunboat = player.voyage, player.item("砲艇")
    player.sail()
    ruling = tell(player, "＋改装 砲艇 戦力+3 → 砲艇・改")
    assert player.item("砲艇").power == 6
    sail_home(player)

    assert (player.item("砲艇・改").pk, player.item("砲艇・改").power) == (gunboat.pk, 9)
    assert gunboat.spec in [item.spec for item in FleetSheet(player.viewer, player.fleet, first).standing.items]
    void_ruling(master.call, ruling, "資材が足りない")
    assert player.item("砲艇").spec == gunboat.spec


def test_the_refit_of_a_ship_that_was_sold_meanwhile_is_skipped(player):
    player.sail()
    tell(player, "＋改装 砲艇 戦力+3")
    player.write("【撤退】")
    player.world.roll()
    market.sell_items(player.call, player.fleet, [sold := player.item("砲艇")])
    player.come_home()

    assert Item.objects.get(pk=sold.pk).power == 6
    assert "“Refit” did not happen. The fleet does not have 砲艇." in sentences(player.voyage)


def test_a_mark_adds_to_its_check_and_shows_in_the_breakdown(master, player):
    mark(master, "組合の信用", check=Check.STANDARD)
    player.sail()
    tell(player, "＋称号 組合の信用 2")
    player.is_offered(9)
    picked = player.pick(9)

    assert picked.data["submitted"] == 7 + 2
    assert [(part["source"], part["amount"]) for part in picked.data["parts"] if part["is_mark"]] == [("組合の信用", 2)]
    assert FleetSheet(player.viewer, player.fleet).standing.totals[Check.STANDARD] == 9


def test_a_mark_lapses_after_its_voyages_and_a_void_of_the_result_brings_it_back(master, player):
    player.sail()
    tell(player, "＋称号 休戦 2航海")
    sail_home(player)
    for left in ({"休戦": 1}, {}):
        player.sail()
        tell(player, "凪いでいる。")
        sail_home(player)
        assert values(player, player.fleet) == left

    void_ruling(master.call, Event.objects.filter(kind="voyage.result_given").latest("pk"), "やり直し")
    assert values(player, player.fleet) == {"休戦": 1}


def test_all_fleets_fill_a_shared_mark(player, rival):
    for each in (player, rival):
        each.sail()
        tell(each, "＋称号 大灯台の再建 3 全体")
    assert values(player, player.fleet) == values(rival, rival.fleet) == {"大灯台の再建": 6}


def test_a_project_fills_over_voyages_at_its_cost_and_then_has_its_effects(master, player, refused):
    project(master, "新型砲", "砲が完成した。\n＋費用 5\n＋入手 山砲", goal=2, check=Check.STANDARD)
    for voyage in (1, 2):
        player.sail(entry="【新型砲を開発する】")
        offer_as_suggested(player)
        player.pick(7)
        assert (player.fleet.assets, values(player, player.fleet)) == (ASSETS - 5 * voyage, {"新型砲": voyage})
        assert player.fleet.items.filter(name="山砲").count() == voyage - 1
        with refused("project_worked_on" if voyage == 1 else "project_complete"):
            tell(player, "＋進捗 新型砲")
        sail_home(player)


def test_tables_that_lead_to_each_other_stop(master, player):
    from_itself = table(master, "渦", "＋資産 1")
    rows = from_itself.stored_details["rows"]
    rows[0]["effects"] += [{"kind": "table", "entry_id": from_itself.pk}] * 2
    from_itself.save()
    player.sail()
    tell(player, "＋表 渦")
    assert player.fleet.assets == ASSETS + 10


def test_a_person_comes_aboard_as_a_guest_and_stays_one_entry(master, player):
    person = prepare(master, EntryKind.PERSON, "灯台守", text="無口な老人。", masters_text="先代の提督")
    player.sail()
    tell(player, "＋乗船 灯台守")

    (guest,) = surviving_guests(player.fleet)
    assert (guest.profile, guest.master, guest.atlas_entry) == ("無口な老人。", master.member, person)
    assert AtlasEntry.objects.get().masters_text == "先代の提督"


def test_a_result_and_a_happening_in_port_take_the_same_effects(master, player, refused):
    player.reach_market(price_die=0)
    player.world.roll()
    player.come_home(effects=outcome(master, "＋称号 勲章\n＋DSP 2\n＋改装 砲艇 戦力+1").all_effects)
    make_happen(master.call, player.fleet, "港の祭り。", effects=outcome(master, "＋改装 砲艇 戦力+1").all_effects)

    assert (values(player, player.fleet), player.fleet.dsp, player.item("砲艇").power) == ({"勲章": 1}, 2, 8)
    with refused("not_in_play"):
        make_happen(master.call, player.fleet, "爆発。", effects=outcome(master, "＋損害 1").all_effects)


def test_the_same_place_gives_a_weak_fleet_and_a_strong_one_the_same_targets(master, player, rival):
    island = place(master, danger=3, public=True)
    rival.found(points={})
    targets = []
    for each in (player, rival):
        each.open(place=None, destination=island)
        set_sail(each.call, each.voyage, "１【砲艇】\n\n【島を探索する】")
        targets.append([tier.target for tier in suggested(each).tiers()])
    assert targets == [[21, 29, 38]] * 2


@pytest.mark.parametrize("main_action", [MainAction.EXPLORE, MainAction.AUDIENCE])
def test_by_default_failure_costs_and_a_higher_tier_pays_more(player, main_action):
    player.sail(main_action=main_action)
    tiers = suggested(player).tiers()

    assert 0 < tiers[0].success.assets < tiers[1].success.assets < tiers[2].success.assets
    assert all(each.failure.assets < 0 or each.failure.damage for each in tiers)
    assert any(each.failure.damage for each in tiers) == (main_action is MainAction.EXPLORE)
    assert all(each.success.text and each.failure.text for each in tiers)


def happen(player, typed):
    return make_happen(player.master.call, player.fleet, "港にて。", effects=outcome(player.master, typed).all_effects)


def test_one_outcome_identifies_a_find_and_refits_it_by_its_true_name(player):
    player.found()
    happen(player, "＋入手 円盤 価格3 → 星読みの羅針盤")
    happen(player, "＋鑑定 円盤\n＋改装 星読みの羅針盤 文化+2")
    assert player.item("星読みの羅針盤").culture == 2


def test_a_promise_that_is_skipped_in_port_does_not_take_the_dsp_before_it_along(master, player):
    table(master, "恩賞", "＋DSP 2\n＋約束 勲章")
    player.found()
    happen(player, "＋表 恩賞")
    assert player.fleet.dsp == 2


def test_voiding_the_ruling_on_one_of_an_outcomes_damages_reopens_only_that_one(master, player):
    player.sail("１【あけぼの】\n")
    crew = player.voyage.formation.headcount
    tell(player, f"＋損害 {crew - 1}\n＋損害 0")
    ruling = rule_on_damage(master.call, player.voyage, player.voyage.damages.first())

    void_ruling(master.call, ruling, "早まった")

    assert [damage.state for damage in player.voyage.damages.all()] == ["flagship_in_doubt", "settled"]


def test_an_outcomes_second_damage_is_still_to_fall_once_the_game_over_from_its_first_is_voided(master, player):
    player.sail("１【あけぼの】\n")
    tell(player, f"＋損害 {player.voyage.formation.headcount - 2}\n＋損害 1")
    first = player.voyage.damages.first()
    ruling = rule_on_damage(master.call, player.voyage, first, game_over=GameOver.FLAGSHIP_DISABLED)

    void_ruling(master.call, ruling, "早まった")

    assert [damage.state for damage in player.voyage.damages.all()] == ["flagship_in_doubt", "ready"]


def obstacles_to(void):
    return [stop["obstacle"] for each in void.effects.filter(kind="ruling.void_stopped") for stop in each.data["stops"]]


def test_a_void_takes_back_one_refit_and_leaves_the_later_ones(master, player):
    player.found()
    first, second = happen(player, "＋改装 砲艇 戦力+1 → 砲艇・改"), happen(player, "＋改装 砲艇・改 戦力+2")

    assert obstacles_to(void_ruling(master.call, first, "資材が足りない")) == []
    assert player.item("砲艇").power == 6 + 2
    void_ruling(master.call, second, "これも")
    assert player.item("砲艇").power == 6


def test_a_find_whose_identification_is_voided_keeps_a_later_refit_and_can_be_identified_again(master, player):
    player.found()
    ruling = [happen(player, line) for line in ("＋入手 円盤 価格3 → 星読みの羅針盤", "＋鑑定 円盤")][-1]
    happen(player, "＋改装 星読みの羅針盤 文化+2")

    void_ruling(master.call, ruling, "まだ読めない")
    assert (player.item("円盤").price, player.item("円盤").culture) == (3, 2)
    happen(player, "＋鑑定 円盤")
    assert (player.item("星読みの羅針盤").price, player.item("星読みの羅針盤").culture) == (30, 2)


def test_a_second_identification_gains_nothing_from_the_first(world, player):
    player.found()
    for line in ("＋入手 円盤 価格3 → 星読みの羅針盤", "＋鑑定 円盤", "＋鑑定 星読みの羅針盤 → 黒真珠"):
        happen(player, line)
    assert player.item("黒真珠").spec == world.entry("黒真珠").spec


def test_a_find_whose_figures_are_corrected_is_still_unidentified(master, player):
    player.found()
    happen(player, "＋入手 円盤 価格3 → 黒真珠")
    restate_item(master.call, player.item("円盤"), replace(player.item("円盤").spec, price=4), "値の誤り")
    happen(player, "＋鑑定 円盤")
    assert player.fleet.items.filter(name="黒真珠").count() == 1


def test_work_on_a_shared_project_stays_once_another_fleet_has_completed_it(master, player, rival):
    project(master, "運河", "＋資産 50", goal=3, shared=True)
    player.found(), rival.found()
    ruling = happen(player, "＋進捗 運河 1")
    happen(rival, "＋進捗 運河 2")

    assert obstacles_to(void_ruling(master.call, ruling, "掘っていない")) == ["built_on"]
    assert (values(rival, rival.fleet), rival.fleet.assets) == ({"運河": 3}, ASSETS + 50)


def test_a_place_keeps_the_name_that_a_later_ruling_gave_it(master, player, refused):
    player.open()
    staging = set_stage(master.call, player.voyage, place=4, time=7)
    set_sail(player.call, player.voyage, "１【砲艇】\n\n【島を探索する】")
    first, _second = tell(player, "＋地名 鯨骨島"), tell(player, "＋地名 鯨骨島")

    assert obstacles_to(void_ruling(master.call, first, "重複")) == ["moved_on"]
    with refused("cannot_void"):
        void_ruling(master.call, staging, "別の場所")
    assert player.voyage.place_name == "鯨骨島"


def test_a_place_was_still_taken_from_the_same_fleet_once_the_taker_has_deleted_their_account(master, player, rival):
    place(master)
    rival.found()
    happen(rival, "＋領有 鯨骨島")
    player.sail()
    player.is_offered(tier(master, 7, "＋領有 鯨骨島"))
    player.pick(7)
    voyage = player.voyage

    delete_account(player.user)

    assert "player船団 has taken 鯨骨島 from rival船団." in sentences(voyage)
