import pytest

from rules.dice import ScriptedDice
from rules.dice.command import roll_typed_table
from rules.voyage.casual_dice import roll_voyage_command


def roll(command, *faces):
    return roll_voyage_command(command, ScriptedDice(faces))


@pytest.mark.parametrize(
    ("command", "faces", "text", "success"),
    [
        ("DS7>=7", [], "(DS7>=7) ＞ 7 ＞ 自動成功", True),
        ("ＤＳ４＋３ ≧ １０ 探索", [3], "(DS7>=10) ＞ 7+3[1D5] ＞ 10 ＞ 成功", True),
        ("DS7>10", [3], "(DS7>10) ＞ 7+3[1D5] ＞ 10 ＞ 失敗", False),
        ("DS7>=10", [2], "(DS7>=10) ＞ 7+2[1D5] ＞ 9 ＞ 失敗", False),
        ("DS8>=9", [1], "(DS8>=9) ＞ 8+1[1D5] ＞ 9 ＞ 自動失敗", False),
        ("DS100>=131", [37], "(DS100>=131) ＞ 100+37[1D66] ＞ 137 ＞ 成功", True),
    ],
)
def test_a_ds_check_follows_the_book(command, faces, text, success):
    result = roll(command, *faces)
    assert (result.text, result.success, result.failure) == (text, success, not success)


@pytest.mark.parametrize(
    ("command", "faces", "row", "name"),
    [
        ("PLT", [2, 2], "場所表(4)", "無人島"),
        ("PLT+3", [6, 6], "場所表(12+3→13)", "暗黒海域の島"),
        ("plt-1 海図", [1, 1], "場所表(2-1→1)", "暗黒海域"),
        ("TMT", [6, 6], "時刻表(12)", "深夜"),
        ("PRT", [9], "価格変動表(9)", "呪われたもの"),
    ],
)
def test_a_table_gives_its_row(command, faces, row, name):
    rolled, shown = roll(command, *faces).text.split(" ＞ ")
    assert (rolled, name in shown) == (row, True)


def test_they_can_be_secret_and_repeated_like_any_command():
    result = roll("x2 SDS7>=7")
    assert (result.secret, result.text) == (True, "#1\n(DS7>=7) ＞ 7 ＞ 自動成功\n\n#2\n(DS7>=7) ＞ 7 ＞ 自動成功")
    assert roll("1D6", 4).text == "(1D6) ＞ 4"


@pytest.mark.parametrize("text", ["PLTX", "DS7", "DS+>=3", "DS7>=", ""])
def test_other_text_is_no_command(text):
    assert roll(text) is None


@pytest.mark.parametrize(("command", "code"), [("DS1>=99999", "bad_amount"), ("x101 PLT", "repeats_out_of_range")])
def test_what_cannot_be_rolled_is_refused(refused, command, code):
    with refused(code):
        roll(command)


@pytest.mark.parametrize(
    ("dice", "faces", "text"),
    [("2d6", [6, 6], "表(12) ＞ 甲\n乙"), ("D66", [2, 1], "表(21) ＞ 丙"), ("D66S", [2, 1], "表(12) ＞ 甲\n乙")],
)
def test_a_typed_table_gives_the_row_that_its_dice_name(dice, faces, text):
    assert roll_typed_table(f"表\n{dice}\n\n12:甲\\n乙\n２１：丙\n21:丁", ScriptedDice(faces)) == text


@pytest.mark.parametrize(
    ("table", "code"),
    [("表\n1:甲", "bad_table"), ("表\n999D6\n1:甲", "dice_count_out_of_range"), ("表\n1D6\n1:甲", "no_such_row")],
)
def test_a_typed_table_that_cannot_be_rolled_is_refused(refused, table, code):
    with refused(code):
        roll_typed_table(table, ScriptedDice([6]))
