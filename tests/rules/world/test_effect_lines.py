"""A line, however it is typed, means what its clean form means, or is refused with the cause."""

import pytest

from rules.voyage.terms import Category, Check, Kind
from rules.world.effect_lines import Written, read_outcome
from rules.world.effects import MOST_EFFECTS, Cost, Effect, Owned, Refit
from rules.world.effects import EffectKind as Do
from rules.world.marks import MarkRules
from tests.rules.world.things import CATALOG, CHART, GOGGLES, GUN, GUNBOAT, PEARL, RUM, SLOOP, find

# Each effect, and the ways in which it is typed.
TYPED = [
    (
        Effect(Do.ASSETS, amount=1200),
        [
            "＋資産 1200",
            "+assets 1,200",
            "　＋　資産：１，２００　",
            "➕資産1200。",
            "\ufeff＋\u200b資産\t+1200",
            "＋1200資産",
        ],
    ),
    (
        Effect(Do.ASSETS, amount=-10),
        [
            *(line.format(minus) for minus in "-－−‐–—―ーｰ" for line in ("＋資産 {}10", "＋資産{}１０", "{}資産 10")),
            "－資産 -10",
            "-10 assets",
        ],
    ),
    (Effect(Do.PEOPLE, amount=3), ["＋人員 3人", "+PEOPLE\u00a03"]),
    (Effect(Do.DSP, amount=1), ["＋ＤＳＰ１", "+dsp 1点"]),
    (Effect(Do.DAMAGE, dice="2"), ["＋損害 2", "＋ﾀﾞﾒｰｼﾞ２点", "＋損害 2人"]),
    (Effect(Do.DAMAGE, dice="1D6-1"), ["＋損害 １ｄ６ー１", "+Damage d6 - 1"]),
    (Effect(Do.DAMAGE, "Dinghy 2", dice="3"), ["+Damage 3 Dinghy 2", "＋損害 3、「Dinghy 2」"]),
    (Effect(Do.RIVAL_DAMAGE, dice="1"), ["＋相手損害 1", "+Rival  damage 1"]),
    (
        Effect(Do.GIVE, specs=(PEARL, PEARL)),
        ["＋入手 黒真珠×2", "＋獲得黒真珠ｘ２", "＋入手 黒真珠を2個", "＋入手 黒真珠､黒真珠", "＋入手 「黒真珠」✕2"],
    ),
    (Effect(Do.GIVE, specs=(GOGGLES,)), ["＋入手 ｺﾞｰｸﾞﾙ", "＋入手 ごーぐる"]),
    (Effect(Do.GIVE, specs=(GUN, RUM, GUN, CHART)), ['+Give 6" gun, Rum, aged, 6" gun, old  CHART']),
    (
        Effect(Do.GIVE, specs=(find("円盤", 30, category=Category.RELIC, culture=-1),)),
        [
            "＋入手 円盤（遺物、価格30、文化ー1）",
            "＋入手 円盤［遺物 値段＝３０ 文化－１］",
            "+Give 円盤 price 30 relic culture -1",
        ],
    ),
    (
        Effect(Do.GIVE, specs=(find("砲艇(改)", 5, Kind.SHIP),)),
        ["＋入手 砲艇(改) 船舶 価格5", "＋入手 砲艇(改)（船舶 価格5）"],
    ),
    (Effect(Do.GIVE, specs=(find("宝剣「村雨」", 90),)), ["＋入手 宝剣「村雨」 価格90"]),
    (
        Effect(Do.GIVE, specs=(find("円盤", 3, description="「星」→月、太陽"),)),
        ["＋入手 円盤 価格3「「星」→月、太陽」", '+Give 円盤 (price 3) "「星」→月、太陽"'],
    ),
    (
        Effect(Do.GIVE, specs=(find("円盤", 1),), true_form=PEARL),
        [f"＋入手 円盤 価格1{arrow}黒真珠" for arrow in ("→", " ⇒ ", "->", " --> ", "＝＞", " ー＞", "➡️", " 正体は")],
    ),
    (Effect(Do.TAKE, "短艇 2"), ["＋喪失 短艇 2", "＋没収：短艇 2"]),
    (
        Effect(Do.REFIT, "砲艇 2", refit=Refit("はやて", power=2, crew=-1)),
        ["＋改装 砲艇 2 戦力+2 乗員-1 → はやて", "＋改造 砲艇 2 戦力＋２ → はやて（人数ー1）"],
    ),
    (
        Effect(Do.DEAL, "商人", amount=80, cost=Cost(items=(Owned("黒真珠"),))),
        ["＋取引 商人：黒真珠 → 80", "+Deal 商人: 黒真珠 -> 80 assets"],
    ),
    (
        Effect(Do.DEAL, specs=(RUM,), cost=Cost(assets=10, items=(Owned("黒真珠"),))),
        ["＋取引 黒真珠、資産：10 → Rum, aged"],
    ),
    (Effect(Do.MARK, "名声", -1), ["＋称号 名声 -1", "＋称号 名声ー１", "＋関係 名声（−1）"]),
    (Effect(Do.MARK, "サンダー1", 1), ["＋称号 サンダー1"]),
    (Effect(Do.MARK, "ｶｹﾞ", 2), ["＋称号 ｶｹﾞ 2"]),
    (Effect(Do.MARK, "王家の秘密", 1), ["＋称号 王家の秘密"]),
    (Effect(Do.MARK, "Ancient research", 1), ["+Mark Ancient research"]),
    (Effect(Do.MARK, "Area 51", 1), ["+Mark “Area 51”", "+Mark Area 51 (+1)"]),
    (Effect(Do.MARK, "作戦 7", 1), ["＋称号 作戦 7", "＋称号 作戦 7 +1"]),
    (
        Effect(Do.MARK, "裏切り", 1, mark=MarkRules(secret=True)),
        [f"＋称号 裏切り{secret}" for secret in (" 秘密", "（ひみつ）", "【秘密】", "、非公開", "・秘密", " secret")],
    ),
    (
        Effect(Do.MARK, "休戦", 2, mark=MarkRules(lasts=3, check=Check.STANDARD)),
        ["＋状態 休戦 2 3航海 基準判定", "＋称号 休戦（基準判定、＋２、３航海間）", "+Mark 休戦 +2 3 voyages standard"],
    ),
    (Effect(Do.DISCOVER, "鯨骨島", for_all=True), ["＋発見 鯨骨島 全員", "＋発見 @鯨骨島（全員）"]),
    (Effect(Do.PLACE, "鯨骨島", 3), ["＋地名 鯨骨島、危険度３", "+Place 鯨骨島 (danger: 3)"]),
    (Effect(Do.FOE, "海賊", specs=(GUNBOAT, SLOOP)), ["＋敵出現 海賊：砲艇、Sloop Mk:2", "＋敵 海賊:砲艇,Sloop Mk:2"]),
    (Effect(Do.FOE, "第2艦隊：本隊"), ["＋敵出現 第2艦隊：本隊"]),
    (Effect(Do.SCOUT, "敵A", 2), ["＋偵察 2 敵A", "＋偵察 敵A ２"]),
    (Effect(Do.FLEE), ["＋敵逃走", "＋逃走", "+flee"]),
    (Effect(Do.PROMISE, "帰れば ＋DSP 1、勲章→昇進"), ["＋約束 帰れば ＋DSP 1、勲章→昇進"]),
]


@pytest.mark.parametrize(("line", "effect"), [(line, effect) for effect, lines in TYPED for line in lines])
def test_a_line_means_its_effect(line, effect):
    assert read_outcome(line, CATALOG) == Written(effects=(effect,))


@pytest.mark.parametrize(
    ("typed", "cost"),
    [
        ("＋費用 10", Cost(assets=10)),
        ("＋費用 3人", Cost(people=3)),
        ("+Cost 2 people, 1,000", Cost(assets=1000, people=2)),
        ("＋ｺｽﾄ 資産10　燃料5", Cost(assets=10, fuel=5)),
        ("＋費用 10 燃料5", Cost(assets=10, fuel=5)),
        ("＋費用 10\n＋費用 小銃×2、「Salt, coarse」", Cost(10, items=(*[Owned("小銃")] * 2, Owned("Salt, coarse")))),
    ],
)
def test_a_cost_lists_means_and_items(typed, cost):
    assert read_outcome(typed, CATALOG) == Written(cost=cost)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
def test_prose_is_kept_as_typed_around_the_effects(end):
    typed = end.join(["　ｶｷﾞを拾った。", "＋資産 5", "", "Ｂ棟へ急ぐ。"])
    assert read_outcome(typed, CATALOG) == Written("　ｶｷﾞを拾った。\n\nＢ棟へ急ぐ。", (Effect(Do.ASSETS, amount=5),))


@pytest.mark.parametrize(
    "line", ["+1", "- Damage is heavy", "――敵だ！", "ーーー", "武力＋機転で振る", "¥500の酒", r"\o/"]
)
def test_what_only_has_a_sign_in_it_is_prose(line):
    assert read_outcome(line, CATALOG) == Written(line)


@pytest.mark.parametrize("escape", "\\＼¥￥")
@pytest.mark.parametrize("line", ["＋資産 5", "＋おまけ", "報酬は ＋資産 5 だ。"])
def test_a_backslash_makes_a_line_prose(escape, line):
    assert read_outcome(escape + line, CATALOG) == Written(line)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("＋入主 黒真珠", "unknown_effect"),
        ("＋称号を得た", "unknown_effect"),
        ("＋【入手】黒真珠", "unknown_effect"),
        ("－損害 2", "effect_needs_plus"),
        ("- 資産 10", "effect_needs_plus"),
        ("樽だ。＋資産 5", "effect_within_line"),
        ("＋称号 名声 ＋資産 5", "effect_within_line"),
        ("＋資産 1,0", "bad_amount"),
        ("＋資産 1.5", "bad_amount"),
        ("＋資産 10000000000", "bad_amount"),
        ("＋損害 1D6+1D4", "bad_damage"),
        ("＋損害 1.5", "bad_damage"),
        ("＋入手", "incomplete_effect"),
        ("＋入手 黒真球", "unknown_item"),
        ("＋入手 黒真珠×0", "bad_count"),
        ("＋入手 黒真珠×999999999", "too_many_items"),
        ("＋入手 円盤 価格30 価格4", "unreadable_detail"),
        ("＋入手 円盤 価格1 →", "incomplete_effect"),
        ("＋喪失 黒真珠×2", "bad_count"),
        ("＋改装 砲艇 戦力6→9", "bad_effect"),
        ("＋改装 砲艇 戦力+2 → はやて 戦力+2", "bad_effect"),
        ("＋取引 黒真珠 → 燃料10", "bad_effect"),
        ("＋費用 10、-5", "bad_amount"),
        ("＋費用 5、黒真珠×0", "bad_count"),
        ("＋称号 休戦（3航海で失効）", "unreadable_detail"),
        ("＋称号 裏切り（秘密にする）", "unreadable_detail"),
        ("＋称号 呪い 秘密 基準判定", "secret_bonus"),
        ("＋地名 鯨骨島 危険度0", "bad_danger"),
        ("＋偵察 12", "bad_amount"),
        ("＋敵逃走 黒帆団", "bad_effect"),
    ],
)
def test_a_line_that_is_not_clear_is_refused_and_quoted(refused, line, code):
    with refused(code) as caught:
        read_outcome(f"前置き。\n＋燃料 1\n{line}", CATALOG)
    assert line in caught.value.message


def test_a_misspelt_item_is_answered_with_the_nearest(refused):
    with refused("unknown_item") as caught:
        read_outcome("+Give Old chrat", CATALOG)
    assert "Old chart" in caught.value.message


def test_an_outcome_has_its_limits(refused):
    assert len(read_outcome("＋資産 1\n" * MOST_EFFECTS, CATALOG).effects) == MOST_EFFECTS
    for typed, code in [
        ("＋資産 1\n" * (MOST_EFFECTS + 1), "too_many_effects"),
        ("＋入手 黒真珠×150\n" * 2, "too_many_items"),
        ("＋約束 " + "あ" * 2000, "line_too_long"),
        ("あ" * 20_001, "post_too_long"),
    ]:
        with refused(code):
            read_outcome(typed, CATALOG)
