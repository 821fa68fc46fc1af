import pytest

from rules.table import MASTER, Run
from rules.table.brackets import read_move
from rules.table.games import game_named


class Unshuffled:
    def order(self, count):
        return list(range(count))


@pytest.mark.parametrize("key", ["contest", "hero", "pool", "rounds"])
@pytest.mark.parametrize("words", ["シーン終了", "end scene", "endscene"])
def test_the_same_words_end_the_scene_of_every_game(key, words):
    game = game_named(key)
    state = game.start([], Run(Unshuffled()))
    declared = read_move(game, state, MASTER, f"【{words}】")
    after, news = game.apply(state, MASTER, declared.option.rule.name, None, declared.answers, Unshuffled())
    assert (after.over, [each.code for each in news]) == (True, ["scene_ended"])
