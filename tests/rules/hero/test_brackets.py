import pytest

from rules.hero import GAME
from rules.table.brackets import read_move
from tests.rules.hero.table import Table


@pytest.mark.parametrize(
    ("seat", "text", "move", "answers"),
    [
        (1, "【攻撃 ogre ♠5】", "attack", {"target": "ogre", "card": "♠5"}),
        (
            1,
            "【攻撃 ogre ♠5 troll ♦4】",
            "attack",
            {"target": "ogre", "card": "♠5", "target_2": "troll", "card_2": "♦4"},
        ),
        (1, "【攻撃 ogre ♦4→♠K】", "attack", {"target": "ogre", "card": "♦4", "hero_card": "♠K"}),
        (1, "【社会判定 ♦4「買収」】", "social_check", {"card": "♦4", "about": "買収"}),
        (2, "【相棒 攻撃型】", "call_partner", {"style": "attack"}),
        (2, "【相棒 防御型】", "call_partner", {"style": "defence"}),
    ],
)
def test_a_move_is_declared_in_the_books_words(seat, text, move, answers):
    declared = read_move(GAME, Table(fighter="♠5 ♦4", pilot="♣A", ogre="", troll="").state, seat, text)
    assert (declared.option.rule.name, declared.answers) == (move, answers)
