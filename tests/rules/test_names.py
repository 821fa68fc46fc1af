import pytest

from rules.names import Names
from rules.text import fold, fold_loosely


@pytest.mark.parametrize(
    "spellings",
    [
        "クラーケン くらーけん ｸﾗｰｹﾝ",
        "ヴァイキング ゔぁいきんぐ ｳﾞｧｲｷﾝｸﾞ",
        "霧ヶ浦 霧ケ浦",
        "南〜西 南～西 南~西 南〰西",
        "葛城 葛\U000e0100城 葛\ufe00城",
        "渡辺 渡邊 渡邉",
        "宮崎 宮﨑 宮嵜",
        "吉高 𠮷髙",
        "斉藤 斎藤 齋藤 齊藤",
        "大塚 大\ufa10",
    ],
)
def test_the_spellings_of_a_word_fold_to_one_form_that_folds_to_itself(spellings):
    (folded,) = {fold_loosely(spelling) for spelling in spellings.split()}
    assert fold_loosely(folded) == folded


def test_different_words_stay_apart_and_the_strict_fold_keeps_the_kana():
    assert len({fold_loosely(word) for word in ("ハト", "バト", "パト", "ハート", "ハット", "ハツト")}) == 6
    assert fold("ｶﾞれ髙") == "ガれ髙"


def test_the_closest_spelling_wins_and_a_tie_is_not_broken():
    names = Names([("かもめ", 1), ("カモメ", 2), ("ｶﾓﾒ", 3), ("髙 波", 4), ("Takanami", 4), ("\u200b", 5)])
    expected = {"かもめ": [1], "カモメ": [2], "ｶﾓﾒ": [3], "カ モメ": [2, 3], "カもめ": [1, 2, 3], "高波": [4], "": []}
    assert {typed: names.meant_by(typed) for typed in expected} == expected
    assert [names.only(typed) for typed in ("TAKANAMI", "カもめ", "うみねこ")] == [4, None, None]
