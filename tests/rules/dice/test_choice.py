import pytest

from tests.rules.dice.rolling import refusal, roll


@pytest.mark.parametrize(
    ("command", "faces", "text"),
    [
        ("Choice[ North sea ,, South ] which way", [1], "(choice[North sea,South]) ＞ North sea"),
        ("choice(帆[予備],櫂（大）)", [2], "(choice(帆[予備],櫂（大）)) ＞ 櫂（大）"),
        ("choice 東,西　南", [1], "(choice 東,西 南) ＞ 東,西"),
        ("choice2[東,西,南]", [2, 2], "(choice2[東,西,南]) ＞ 西, 南"),
        ("choice2 東 西", [2, 1], "(choice2 東 西) ＞ 西 東"),
        ("choice[9-11]", [3], "(choice[9,10,11]) ＞ 11"),
        ("choice x-z", [2], "(choice x y z) ＞ y"),
        ("choice[1-3,休み]", [1], "(choice[1-3,休み]) ＞ 1-3"),
        ("choice[東,西] 迷う, 困る", [2], "(choice[東,西]) ＞ 西"),
        ("ｃｈｏｉｃｅ［Ａ号，ｂ×２］", [2], "(choice[Ａ号,ｂ×２]) ＞ ｂ×２"),
        ("choice[東、西]", [2], "(choice[東,西]) ＞ 西"),
        ("choice[進む、急いで,戻る]", [1], "(choice[進む、急いで,戻る]) ＞ 進む、急いで"),
    ],
)
def test_a_choice_draws_items_as_they_were_typed(command, faces, text):
    assert roll(command, *faces).text == text


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("choice[ , ]", "too_few_choices"),
        ("choice[東]", "too_few_choices"),
        ("choice[5-2]", "too_few_choices"),
        ("choice[A-c]", "too_few_choices"),
        ("choice3[東,西]", "choice_draws_out_of_range"),
        ("choice0 東 西", "choice_draws_out_of_range"),
        ("choice[東,\x00]", "unstorable_text"),
    ],
)
def test_a_list_that_cannot_be_drawn_from_is_refused(command, code):
    assert refusal(command).code == code
