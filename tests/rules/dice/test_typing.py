import pytest

from rules import i18n
from tests.rules.dice.rolling import refusal, roll


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("１ｄ８×２≦９", "1D8*2<=9"),
        ("1D8÷2−1≠3", "1D8/2-1<>3"),
        ("１Ｄ８ー１", "1D8-1"),
        (" 1D\u200b8\n", "1D8"),
        ("1D8 >= 5 見張り", "1D8>=5"),
        ("1D8>=　5", "1D8>=5"),
        ("1D8 ≧-(2)", "1D8>=-2"),
        ("1R8[<2] >= 5", "1R8[<2]>=5"),
        ("1D8+1 2番艦", "1D8+1"),
        ("1D8>=1 2番艦", "1D8>=1"),
        ("1D8>=5 =3", "1D8>=5"),
        ("1D8 +2", "1D8+2"),
        ("1D8 + 2 >= 5 + 1 見張り", "1D8+2>=6"),
        ("１Ｄ８　＋　２　≧　５", "1D8+2>=5"),
        ("1D8- 2", "1D8-2"),
        ("1D8 ー 2 2番艦", "1D8-2"),
        ("( 1D8 + 2 ) × 3 <= 20", "(1D8+2)*3<=20"),
        ("3 + D8 / 2U", "3+D8/2U"),
        ("1D(16 ÷ 2)", "1D8"),
        ("1D8 >= - 2", "1D8>=-2"),
        ("S1D8 + 2", "S1D8+2"),
        ("x1 1D8 + 2", "x1 1D8+2"),
        ("1D8 - 見張り", "1D8"),
        ("1D8 - 2番艦", "1D8"),
        ("1D8 + 1 / 3隻目", "1D8+1"),
        ("1D8 - 2nd shot", "1D8"),
        ("1D8 -> 5", "1D8"),
        ("1D8 見張り + 2", "1D8"),
        ("1D8 (2隻)", "1D8"),
        ("1D8\n- 2 gulls", "1D8"),
        ("1D8 >>40", "1D8"),
        ("1D8 <-索敵", "1D8"),
        *((f"1D8 {sign} 2 見張り", "1D8*2") for sign in ["✕", "✖\ufe0f", "x", "Ｘ"]),
        ("1D8 ➕ 3", "1D8+3"),
        ("1D8 ― 1", "1D8-1"),
        ("1D8 + 3 > = 8", "1D8+3>=8"),
        ("x1 1D8 x 2", "x1 1D8*2"),
        ("1D8 ― 2番艦", "1D8"),
        ("1D8 ―― 2人", "1D8"),
        ("1D8 x-ray", "1D8"),
        ("×１　１ｄ８", "x1 1D8"),
    ],
)
def test_width_spaces_and_comments_do_not_change_the_roll(typed, meant):
    assert roll(typed, 4).text == roll(meant, 4).text


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "s", "s 1D8", "ss1D8", "出航", "dock", "crab", "reply", "x3", "choice", "choices a b", "choice[a,b"),
        *("7", "3/0", "12345678901234", "1D8+", "1D8)", "(1D8", "1D8>=", "1D8!3", "1D8で", "1D8²", "1D8 >=5で"),
        *("1D8 + 2で", "1D8 + 文化 >= 5", "1D8 % 2", "1D8 ^ 2"),
        *("(1D4)D8", "1D(1D4)", "1D8>1D4", "D", "D66+1", "C1D8", "2B8+1", "2B8+1R8", "2R8[7]@7", "2U8[7]@7", "2TY8>1"),
    ],
)
def test_other_text_is_not_a_command(text):
    assert roll(text) is None


@pytest.mark.parametrize("command", ["1D8>3", "1B8", "1R8[8]", "1U8[8]", "1TY8", "choice[a-h]", "x1 1D8"])
def test_a_leading_s_makes_a_roll_secret_and_changes_nothing_else(command):
    public, secret = roll(command, 4), roll(f"S{command}", 4)
    assert (public.secret, secret.secret) == (False, True)
    assert (secret.text, secret.total, secret.success) == (public.text, public.total, public.success)


@pytest.mark.parametrize("keyword", ["x", "REP", "repeat"])
def test_a_repeat_numbers_each_roll(keyword):
    result = roll(f"{keyword}2 1D8 > 4 砲撃", 7, 2)
    assert result.text == "#1\n(1D8>4) ＞ 7 ＞ 成功\n\n#2\n(1D8>4) ＞ 2 ＞ 失敗"
    assert (result.total, result.success, result.failure) == (None, False, False)


def test_a_repeat_of_a_secret_roll_is_secret():
    assert roll("x2 s1D8", 7, 2).secret


@pytest.mark.parametrize(("command", "code"), [("x2 SX2 1D8", "nested_repeat"), ("x2 出航", "nothing_to_repeat")])
def test_a_repeat_takes_one_ordinary_command(command, code):
    assert refusal(command).code == code


def test_the_text_does_not_follow_the_readers_language(monkeypatch):
    monkeypatch.setattr(i18n, "_translate", lambda message: "translated")
    assert roll("1D8>3", 4).text == "(1D8>3) ＞ 4 ＞ 成功"


def test_the_items_of_a_choice_keep_their_spaces():
    assert roll("choice[1 + 1,2 + 2]", 1).text.endswith("＞ 1 + 1")


def test_a_calculation_may_be_spaced():
    assert roll("C(7 - 2) * 3").total == 15
