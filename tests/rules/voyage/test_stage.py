from dataclasses import replace

import pytest
from django.utils import translation

from rules.voyage.flow import stage_phase
from rules.voyage.house import HouseRules
from rules.voyage.moves import Phase
from rules.voyage.prices import category_for
from rules.voyage.stage import StagePlan, check_masters_stage, plan_stage, shifted_place
from rules.voyage.terms import PLACES, TIMES, MainAction, place_label, time_label
from tests.rules.voyage.things import CHART, IDOL, OWNED

HOUSE = HouseRules()


@translation.override("ja")
def test_the_five_main_actions_are_the_books():
    assert [action.label for action in MainAction] == ["探索", "戦闘", "会見", "取引", "日常"]


@translation.override("ja")
def test_the_place_table_is_as_printed():
    assert {row: place_label(row) for row in PLACES} == {
        0: "Masterの任意",
        1: "暗黒海域",
        2: "怖い島",
        3: "怖い海域",
        4: "無人島",
        5: "無人の海域",
        6: "平凡な島",
        7: "平凡な海域",
        8: "平凡な島",
        9: "未知の海域",
        10: "未知の島",
        11: "不思議な海域",
        12: "不思議な島",
        13: "暗黒海域の島",
    }


@translation.override("ja")
def test_the_time_table_is_as_printed():
    assert list(TIMES) == [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    assert " ".join(map(time_label, TIMES)) == "早朝 朝 朝 午前 午前 正午 午後 午後 夕方 夜 深夜"


@translation.override("ja")
def test_the_price_die_table_is_as_printed():
    printed = "自然 作物 遺物 財宝 不思議なもの オーパーツ 特産品 伝説の○○ 呪われたもの"
    assert " ".join(category_for(face).label for face in range(1, 10)) == printed


@pytest.mark.parametrize(("place", "time"), [(None, None), (2, None), (None, 12), (12, 2)])
def test_place_and_time_are_each_rolled_or_chosen(place, time):
    assert plan_stage(place, time, None, HOUSE) == StagePlan(place, time, 0)


@pytest.mark.parametrize(("place", "time"), [(0, 7), (1, 7), (13, 7), (7, 1), (7, 13)])
def test_a_player_chooses_only_what_two_dice_could_show(place, time, refused):
    with refused("no_such_row"):
        plan_stage(place, time, None, HOUSE)


def test_a_campaign_may_insist_on_rolling(refused):
    house = HouseRules(choose_stage=False)
    assert plan_stage(None, None, OWNED[CHART], house) == StagePlan(shift=2)
    with refused("stage_must_be_rolled"):
        plan_stage(None, 7, None, house)


def test_a_chart_shifts_the_roll_or_names_the_place(refused):
    assert plan_stage(None, 4, OWNED[CHART], HOUSE) == StagePlan(None, 4, 2)
    assert plan_stage(None, None, replace(OWNED[CHART], chart_shift=0, chart_place=13), HOUSE) == StagePlan(13)
    with refused("chart_with_choice"):
        plan_stage(12, None, OWNED[CHART], HOUSE)
    with refused("not_a_chart"):
        plan_stage(None, None, OWNED[IDOL], HOUSE)


@pytest.mark.parametrize(("total", "shift", "row"), [(7, 2, 9), (12, 1, 13), (12, 5, 13), (2, -1, 1), (2, -9, 0)])
def test_a_shifted_roll_stays_within_the_table(total, shift, row):
    assert shifted_place(total, shift) == row


def test_row_zero_asks_the_master_to_name_a_place(refused):
    assert stage_phase(0, 7, "") is Phase.STAGE_RULING
    assert stage_phase(0, 7, "霧の岬") is stage_phase(1, 7, "") is Phase.FORMATION
    with refused("place_needs_name"):
        check_masters_stage(0, 7, "")
    with refused("no_such_row"):
        check_masters_stage(14, 7, "")
