import pytest

from rules.rounds import GAME
from rules.table.brackets import SEALED, read_move
from tests.rules.rounds.fighting import fight, give, seal


@pytest.mark.parametrize(
    ("text", "move", "answers"),
    [
        ("【xを攻撃する】", "attack", {"target": "x"}),
        ("【全力行動で攻撃】", "attack", {"all_out": True}),
        ("【全力防御】", "full_guard", {}),
        ("【様子を見る】", "wait", {}),
        ("【チャージ】", "charge", {}),
        ("【特殊な行動「踊る」】", "special", {"what": "踊る"}),
    ],
)
def test_a_move_is_declared_in_the_books_words_and_shown_as_written(text, move, answers):
    declared = read_move(GAME, seal(fight(), a=4).state, 1, text)
    assert (declared.option.rule.name, declared.answers, declared.text) == (move, answers, text)


@pytest.mark.parametrize("move", ["全力防御", "攻撃 全力行動", "回避 全力行動"])
def test_a_card_that_pays_for_stamina_stays_face_down(move, refused):
    scene = seal(fight(), a=4)
    card = give(scene, "a", 9)

    declared = read_move(GAME, scene.state, 1, f"踏ん張る。【{move} {card}】")
    assert (declared.answers["pay"], declared.text) == ([card], f"踏ん張る。{SEALED}")
    with refused("sealed_card_named"):
        read_move(GAME, scene.state, 1, f"{card}を捨てる。【{move} {card}】")
