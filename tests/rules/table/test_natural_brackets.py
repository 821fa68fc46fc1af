"""Brackets as people write them: names for wounds and checks, levels, arrows, and prose."""

import pytest

from rules import contest, hero, pool, rounds
from rules.table import MASTER
from rules.table.brackets import read_move
from tests.rules.hero.table import Table
from tests.rules.pool.playing import scenario
from tests.rules.table.playing import Scene, sheet
from tests.rules.table.refusing import refused


def play(scene, actor, text):
    declared = read_move(scene.game, scene.state, scene.seat_of(actor), text)
    scene.do(declared.option.actor, declared.option.rule.name, **declared.answers)
    return declared.answers


def in_japanese(table):
    for key, name in {"fighter": "ゴロウ", "priest": "シズク", "noble": "ルイ", "ogre": "赤 鬼"}.items():
        table.who(key).name = name
    return table


@pytest.fixture
def table():
    return in_japanese(Table(fighter="♠5 ♣2", priest="♦9", noble="", ogre="♦8"))


@pytest.mark.parametrize(
    ("wounds", "bracket", "left"),
    [
        ([4], "治癒 ゴロウ ♦9", []),
        ([4], "ゴロウを♦9で治癒する", []),
        ([4, 8, 12], "治癒 ゴロウ ♦9", [4, 12]),
        ([4, 8], "治癒 ゴロウ 4 ♦9", [8]),
        ([4, 8], "ゴロウの4を♦9で治癒", [8]),
        ([10, 12], "治癒 ゴロウ ♦9", [10, 12]),
    ],
)
def test_naming_the_patient_heals_the_worst_wound_that_the_card_can(table, wounds, bracket, left):
    table.hurt("fighter", *wounds)
    table.hurt("noble", 3)
    play(table, "priest", f"【{bracket}】")
    assert (table.wounds("fighter"), table.wounds("noble")) == (left, [3])


@pytest.mark.parametrize(
    "cards", ["♣2 → ♠Q", "♣2→ ♠Q", "♣2 -> ♠Q", "♣２　⇒　♠Ｑ", "クラブの2→スペードのクイーン", "C2 => SQ"]
)
def test_a_hero_point_is_spent_by_any_arrow_between_two_cards(table, cards):
    assert play(table, "fighter", f"【攻撃 赤鬼 {cards}】") == {"target": "ogre", "card": "♣2", "hero_card": "♠Q"}


def test_an_arrow_to_a_target_spends_no_hero_point(table):
    assert play(table, "fighter", "【攻撃 ♣2 → 赤 鬼】") == {"target": "ogre", "card": "♣2"}


@pytest.mark.parametrize(
    ("actor", "bracket", "code"),
    [("fighter", "シズクを♠5でかばう", "covered"), ("priest", "防御 赤鬼 ♦9", "answered")],
)
def test_an_attack_is_named_by_either_of_those_in_it(table, actor, bracket, code):
    table.do("ogre", "attack", target="priest", card="♦8")
    play(table, actor, f"【{bracket}】")
    assert table.told(code)


@pytest.fixture
def kitchen():
    cook = sheet(contest.GAME, attribute_1="カレー作り", level_1=3)
    return Scene(contest.GAME, {"カレ": cook}, {"女将": sheet(contest.GAME, npc=True)})


@pytest.mark.parametrize(
    "bracket",
    ["判定 機敏 カレー作り3「煮る」", "判定 機敏２＋カレー作り ３「煮る」", "カレー作り3と機敏で判定「煮る」"],
)
def test_an_attribute_or_an_ability_may_carry_its_level(kitchen, bracket):
    assert play(kitchen, "カレ", f"【{bracket}】") == {"ability": "agility", "attribute": "カレー作り", "about": "煮る"}


def test_a_level_that_the_character_does_not_have_is_refused(kitchen):
    with refused("unread_bracket"):
        play(kitchen, "カレ", "【判定 機敏 カレー作り4「煮る」】")


def test_an_experience_may_carry_its_level():
    answers = play(scenario(a={"experience1": "登山"}), "a", "【行動宣言「登る」体力3＋登山1】")
    assert answers == {"what": "登る", "ability": "body", "experience": "登山"}


@pytest.mark.parametrize("naming", ["b", "b 窓", "窓"])
def test_the_master_names_a_check_by_whose_it_is_or_what_it_is_for(naming):
    scene = scenario("ab")
    scene.do("a", "propose", what="扉", ability="body")
    scene.do("b", "propose", what="窓", ability="body")
    second = scene.state.checks[1].id
    assert play(scene, None, f"【難易度 {naming} 7】") == {"check": second, "difficulty": 7}


@pytest.mark.parametrize(
    ("game", "prose"),
    [
        (hero.GAME, "【コンパス】【足止め】【受け止める】【攻撃力】"),
        (rounds.GAME, "【コンパス】【ガードレール】【移動要塞】【見通し】【ラウンドテーブル】"),
        (pool.GAME, "【パトロール】【メインマスト】【作業着】"),
        (contest.GAME, "【カードゲーム】【申告書】"),
    ],
    ids=lambda each: getattr(each, "key", ""),
)
def test_a_moves_word_inside_another_word_is_prose(game, prose):
    answers = {"card": "♠K", "style": "attack"} if game is hero.GAME else {}
    scene = Scene(game, {"a": sheet(game, **answers)})
    assert [read_move(game, scene.state, seat, prose) for seat in (1, MASTER)] == [None, None]


def test_prose_may_stand_beside_a_move_that_is_written_without_spaces(table):
    assert play(table, "fighter", "【コンパス】を投げ捨てて【赤鬼攻撃♠5】") == {"target": "ogre", "card": "♠5"}


def test_a_move_that_is_not_legal_is_still_refused_when_a_name_runs_into_its_word(table):
    with refused("wrong_style"):
        read_move(table.game, table.state, 1, "【ルイ治癒】", names=["ルイ"])


def test_a_name_that_holds_a_moves_word_is_prose_by_itself(table):
    assert read_move(table.game, table.state, 1, "【結界の魔女】が笑う。", names=["結界の魔女"]) is None
