import pytest

from rules.pool import GAME
from rules.table import MASTER
from rules.table.brackets import SEALED, read_move
from tests.rules.pool.playing import scenario


@pytest.mark.parametrize(
    ("seat", "text", "move", "answers"),
    [
        (1, "【行動宣言「扉を破る」体力】", "declare", {"what": "扉を破る", "ability": "body"}),
        (1, "【待機】", "skip_turn", {}),
        (MASTER, "【ターン終了 2】", "end_turn", {"steps": 2}),
    ],
)
def test_a_move_is_declared_in_the_books_words_and_shown_as_written(seat, text, move, answers):
    declared = read_move(GAME, scenario().state, seat, text)
    assert (declared.option.rule.name, declared.answers, declared.text) == (move, answers, text)


@pytest.mark.parametrize(("seat", "text"), [(1, "【自動対応】"), (MASTER, "【イベント 3「嵐」】")])
def test_what_the_board_keeps_private_is_not_shown_in_the_post(seat, text):
    assert read_move(GAME, scenario().state, seat, text).text == SEALED
