import random

import pytest

from rules import Refusal, contest, hero, pool, rounds
from rules.cards import Card
from rules.table import MASTER
from rules.table.brackets import CARD, card_of, read_move
from rules.text import fold
from tests.rules.table.playing import Scene, sheet
from tests.rules.table.refusing import refused

HAND = [Card("♠5"), Card("♥10"), Card("♦A"), Card("♣Q")]


def read(scene, text, seat=1):
    declared = read_move(scene.game, scene.state, seat, text)
    return declared.option.rule.name, declared.option.actor, declared.answers


def duel(*npcs):
    cards = iter(["♣J", "♦J", "♥J"])
    foes = {name: sheet(hero.GAME, npc=True, card=next(cards), style="attack") for name in npcs or ["海賊"]}
    scene = Scene(hero.GAME, {"アン": sheet(hero.GAME, card="♠K", style="attack")}, foes)
    for character in scene.state.characters:
        character.hand = list(HAND)
    return scene


def plain(game):
    return Scene(game, {"アン": sheet(game)}, {"海賊": sheet(game, npc=True)})


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("♠5", "♠5,♠５,♠️5,♤5,♠ 5,5♠,S5,ｓ５,5s,スペード5,スペードの5,ｽﾍﾟｰﾄﾞの５,spade 5,5 of spades"),
        ("♥10", "♥10,♡10,❤10,H10,10h,ハートの10,ハートの１０"),
        ("♦A", "♦A,♦1,◇A,◆A,DA,ダイヤのエース,ダイアのA,ace of diamonds"),
        ("♣Q", "♣Q,♣q,♣12,クラブのクイーン,クローバーのQ,Q♣,Queen of Clubs"),
        ("JOKER", "JOKER,joker,ジョーカー"),
    ],
)
def test_a_card_is_known_however_it_is_written(name, ways):
    for way in ways.split(","):
        assert card_of(CARD.fullmatch(fold(way))) == name, way


@pytest.mark.parametrize("text", ["2d6", "1d10", "♠14", "hp 5", "5 of us", "as", "ah", "had"])
def test_dice_and_ordinary_words_are_no_cards(text):
    assert not CARD.search(text)


@pytest.mark.parametrize(
    "bracket",
    [
        "攻撃 ♠5 海賊",
        "攻撃：海賊、♠５",
        "海賊をスペードの5で攻撃する",
        "アンが海賊を♠5で攻撃",
        "attack 海賊 with 5 of spades",
    ],
)
def test_an_attack_reads_the_same_in_any_order(bracket):
    assert read(duel(), f"剣を抜く。【{bracket}】") == ("attack", "アン", {"card": "♠5", "target": "海賊"})


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("【海賊を♠5で攻撃しない】", "unread_bracket"),
        ("【逃げるなら海賊を♠5で攻撃】", "unread_bracket"),
        ("【攻撃 ♠6 海賊】", "card_not_playable"),
        ("【こうげき ♠5】", "card_without_move"),
        ("【攻撃 ♠5 海賊", "open_bracket"),
        ("【攻撃 ♠5 海賊】【パス】", "two_moves"),
        ("【攻撃" + " 海賊" * 5000 + "】", "unread_bracket"),
    ],
    ids=range(7),
)
def test_doubt_is_a_refusal(text, code):
    with refused(code):
        read(duel(), text)


@pytest.mark.parametrize(
    "text", ["【ため息】", "> 【攻撃 ♠5 海賊】", "`【攻撃 ♠5】`", "【「攻撃だ」】", "【戦闘開始】"]
)
def test_prose_quotations_and_the_masters_words_declare_nothing_for_a_player(text):
    scene = duel()
    assert read_move(scene.game, scene.state, 1, text) is None


def test_a_name_may_hold_the_word_of_a_move():
    assert read(duel("障壁の魔女"), "【障壁の魔女を♠5で攻撃】")[2]["target"] == "障壁の魔女"
    assert read(duel("攻撃隊長"), "【攻撃隊長を♠5で攻撃】")[2]["target"] == "攻撃隊長"


def test_the_master_names_first_which_npc_acts():
    scene = duel("海賊", "手下")
    assert read(scene, "【手下が海賊を♠5で攻撃】", MASTER) == ("attack", "手下", {"target": "海賊", "card": "♠5"})
    for unsure in ("【攻撃 海賊 ♠5】", "【海賊を♠5で攻撃】"):
        with refused("which_character"):
            read(scene, unsure, MASTER)


def test_two_of_one_name_cannot_be_told_apart():
    scene = duel("海賊", "手下")
    scene.state.who("手下").name = "海賊"
    with refused("unread_bracket"):
        read(scene, "【攻撃 海賊 ♠5】")


def test_in_the_ability_game_a_check_is_asked_for_and_its_card_is_sealed():
    scene = plain(contest.GAME)
    move, actor, answers = read(scene, "【判定 体力「腕相撲」海賊】")
    assert (move, answers) == ("request", {"ability": "strength", "about": "腕相撲", "against": ["海賊"]})
    scene.do(actor, move, **answers)
    card = scene.state.hand_of("アン")[0]

    declared = read_move(scene.game, scene.state, 1, f"えい。【{card}を伏せる】")

    assert (declared.answers, declared.text) == ({"card": card}, "えい。【…】")
    with refused("sealed_card_named"):
        read(scene, f"{card}だ。【カード {card}】")


def test_in_the_dice_game_numbers_and_quoted_words_go_to_their_asks():
    move, actor, answers = read(plain(pool.GAME), "【イベント ３「嵐」】", MASTER)
    assert (move, actor, list(answers.values())) == ("set_event", None, [3, "嵐"])


def test_in_the_round_game_a_word_means_whichever_of_its_moves_is_legal():
    scene = plain(rounds.GAME)
    assert read(scene, "【チャージ】")[0] == "seal_charge"
    scene.do("海賊", "seal_charge")
    scene.do("アン", "seal", card=scene.state.fighters["アン"].hand[0])

    assert read(scene, "【チャージ】")[0] == "charge"
    assert read(scene, "【全力行動で海賊を攻撃】") == ("attack", "アン", {"all_out": True, "target": "海賊"})


@pytest.mark.parametrize("game", [contest.GAME, hero.GAME, pool.GAME, rounds.GAME], ids=lambda game: game.key)
def test_every_word_of_a_legal_move_names_it_and_a_jumble_is_at_worst_refused(game):
    scene, rng = duel() if game is hero.GAME else plain(game), random.Random(0)
    for seat in scene.seats:
        for option in game.moves(scene.state, seat):
            for word in option.rule.words:
                assert read(scene, f"【{word}】", seat)[0] == option.rule.name
    parts = [word for rule in game.rules for word in rule.words] + ["♠5", "海賊", "アン", "3", "「霧」", "を", "「"] * 9
    outcomes = set()
    for _try in range(200):
        try:
            read_move(game, scene.state, rng.choice(scene.seats), f"【{' '.join(rng.sample(parts, 3))}】")
            outcomes.add("read")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
