import pytest

from tests.rules.dice.rolling import refusal, roll


@pytest.mark.parametrize(
    ("command", "faces", "text", "total"),
    [
        ("2B8+1B4", [7, 2, 4], "(2B8+1B4) ＞ 7,2,4", 13),
        ("3B8>=2+3", [7, 2, 5], "(3B8>=5) ＞ 7,2,5 ＞ 成功数2", None),
        ("2R8>=7", [8, 7, 7, 1, 2], "(2R8[7]>=7) ＞ 8,7 + 7,1 + 2 ＞ 成功数3", None),
        ("1R4+1R8[4]>=2", [4, 8, 1, 3], "(1R4+1R8[4]>=2) ＞ 4 + 8 + 1 + 3 ＞ 成功数3", None),
        ("2R8>=5@<2", [1, 6, 5], "(2R8[<2]>=5) ＞ 1,6 + 5 ＞ 成功数2", None),
        ("1R8[2]<=4", [2, 3], "(1R8[2]<=4) ＞ 2 + 3 ＞ 成功数2", None),
        ("1R8[8]", [8, 3], "(1R8[>=8]) ＞ 8 + 3 ＞ 成功数0", None),
        ("2U8[7]", [8, 7, 1, 4], "(2U8[7]) ＞ 16[8,7,1],4 ＞ 16/20(最大/合計)", 20),
        ("2U8-3+1@8", [8, 1, 4], "(2U8[8]-2) ＞ 9[8,1],4-2 ＞ 7/11(最大/合計)", 11),
        ("1U8+(0+1)U4[4]+5/2U>6", [3, 4, 1], "(1U8+1U4[4]+3>6) ＞ 3,5[4,1]+3 ＞ 成功数1", None),
        ("3TY4", [4, 1, 4], "(3TY4) ＞ 4,1,4 ＞ [1]×1, [4]×2", None),
        ("2TZ3", [3, 3], "(2TZ3) ＞ 3,3 ＞ [1]×0, [2]×0, [3]×2", None),
    ],
)
def test_a_pool_shows_every_face(command, faces, text, total):
    result = roll(command, *faces)
    assert (result.text, result.total) == (text, total)


@pytest.mark.parametrize("command", ["2R8>=1", "2R8[<9]", "2R8<>9", "2R1=1", "1R8+1R4<=4", "2U8[1]", "2U8@-3"])
def test_rerolls_that_could_never_end_are_refused(command):
    assert refusal(command).code == "endless_reroll"


@pytest.mark.parametrize("command", ["2R8", "2U8", "2U8>=9"])
def test_rerolls_need_a_threshold(command):
    assert refusal(command).code == "no_reroll_threshold"
