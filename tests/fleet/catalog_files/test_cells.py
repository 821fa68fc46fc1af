import pytest

from rules.voyage.terms import Category, Check, Kind
from tests.fleet.catalog_files.files import problems, read


def chart_with(field, cell):
    cells = {"name": "星図", "kind": "海図", "price": "1"} | {field: cell}
    return ",".join(cells) + "\n" + ",".join(f'"{text}"' for text in cells.values())


@pytest.mark.parametrize(
    ("field", "cells", "value"),
    [
        ("price", ["3400", "3,400", "３，４００", "3 400", "3\u00a0400", "3400.0", "3,400.00", "03400"], 3400),
        ("price", ["¥3,400", "￥3400", "\\3,400", "3400円", " 3400　", "'3400"], 3400),
        ("price", ["999,999,999"], 999_999_999),
        ("price", [""], 0),
        ("wit", ["+3", "＋３", "+ 3"], 3),
        ("wit", ["-3", "−3", "－３", "ー3", "▲3", "△ 3"], -3),
        ("wit", ["", "-", "―", "±0", "なし", "-0"], 0),
        ("crew", ["8人", "８名", "8 名"], 8),
        ("slots", ["装２", "2枠"], 2),
        ("chart_place", ["0"], 0),
        ("chart_place", ["", "-"], None),
        ("purchasable", ["", "○", "〇", "◯", "Yes", "TRUE", "1", "可", "はい", "✔️"], True),
        ("purchasable", ["×", "✕", "NO", "FALSE", "0", "不可", "いいえ"], False),
        ("reusable", ["", "-", "×"], False),
        ("reusable", ["○"], True),
        ("kind", ["世界品", "world_item", "World Item", "World item (世界品)"], Kind.WORLD_ITEM),
        ("category", ["伝説の○○", "伝説の〇〇", "伝説", "legend", "Legends"], Category.LEGEND),
        ("category", ["ｵｰﾊﾟｰﾂ"], Category.OOPART),
        ("only_for", ["防御判定", "防御", "defence", "Defense"], Check.DEFENCE),
        ("name", ["'Tis Dawn", " 'Tis Dawn "], "'Tis Dawn"),
        ("name", ["Ｍｋ－Ⅱ ｶﾇｰ①"], "Ｍｋ－Ⅱ ｶﾇｰ①"),
        ("description", ["なし"], "なし"),
    ],
)
def test_every_usual_spelling_gives_the_same_value(field, cells, value):
    assert {cell: getattr(read(chart_with(field, cell))[0], field) for cell in cells} == dict.fromkeys(cells, value)


@pytest.mark.parametrize(
    ("field", "cells", "code"),
    [
        ("price", ["3.400", "1.000", "3,40", "34,00", "0,340", "2.5", "3 4", "1.2E+03", "10²"], "not_a_whole_number"),
        ("price", ["時価", "3〜5", "1D6", "=1+2", "1月2日", "①2", "4人", "50%"], "not_a_whole_number"),
        ("wit", ["(3)", "±3", "--3", "3-", "▲-3", "▼3"], "not_a_whole_number"),
        ("wit", ["1000000000", "-1,000,000,000", "9" * 5000], "number_too_large"),
        ("crew", ["-1"], "negative_number"),
        ("purchasable", ["x", "△", "-", "2", "要相談"], "not_yes_or_no"),
        ("kind", ["船", "sheep"], "unknown_word"),
        ("kind", ["", "-"], "kind_missing"),
        ("category", ["遺物・財宝"], "unknown_word"),
        ("name", ["#NAME?", "#REF!"], "spreadsheet_error"),
        ("name", ["", "\u200b"], "name_missing"),
    ],
)
def test_what_would_need_a_guess_is_one_error_at_its_cell(field, cells, code):
    assert {cell: problems(chart_with(field, cell)) for cell in cells} == {cell: [(code, 2, field)] for cell in cells}


def test_only_a_treasure_is_a_find_unless_the_file_says_so():
    specs = read("名称,種別,価格,購入可\n琥珀,宝,9,\n暦,世界品,9,\n貝貨,宝,1,○")
    assert [spec.purchasable for spec in specs] == [False, True, True]
