from rules.contest import GAME
from rules.table.brackets import read_move
from tests.rules.contest.table import Table


def test_a_check_is_played_in_brackets_that_show_neither_card_nor_target():
    table, shown = Table(baker="♠9 ♠Q"), ""
    for actor, text in [
        ("baker", "【判定 機敏 調理「パンを焼く」】"),
        ("baker", "【カード ♠9 ♠Q】"),
        (None, "【裁定 13】"),
    ]:
        declared = read_move(GAME, table.state, table.seat_of(actor), text)
        table.do(actor, declared.option.rule.name, **declared.answers)
        shown += declared.text
    assert (table.results(), table.news[-1].code) == ([13], "succeeded")
    assert "♠" not in shown
    assert "13" not in shown
