"""Tables as a wiki or a forum has them read like a clean file."""

import pytest

from fleet.catalog_files import read_catalog, read_catalog_file, write_catalog
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind
from tests.fleet.catalog_files.files import problems, read, saved, workbook

RAFT = ItemSpec("筏", Kind.SHIP, 3, description="丸太を組んだ")
BARGE = ItemSpec("艀", Kind.SHIP, 1200, description="丸太を組んだ")


@pytest.mark.parametrize(
    "text",
    [
        "|名称|種別|価格|説明|\n|:--|:-:|--:|-|\n|筏|船舶|3|丸太を組んだ|\n|艀|船舶|1,200|丸太を組んだ|",
        "## 船\n\n名称 | 種別 | 価格 | 説明\n--- | --- | --- | ---\n"
        "筏 | 船舶 | 3 | 丸太を組んだ\n艀 | 〃 | 1200 | 〃\n\n以上。",
        "| **名称** | 種別 | 価格 | 説明 |\n|---|---|---|---|\n"
        "| [筏](https://example.org/a_(b)) | `船舶` | ~~5~~ **3** | 丸太を組んだ |"
        "\n| __艀__ ![絵](a.png) | 船舶 | 1200 | 同上 |",
        "*船の一覧 [#a1]\n|LEFT:100|CENTER:|RIGHT:40||c\n|~名称|~種別|~価格|~説明|h\n|>|>|>|小舟|\n"
        "|[[筏>船/筏]]|船舶|RIGHT:3|丸太を組んだ|\n//|古い艀|船舶|9||\n"
        "|BGCOLOR(#eee):''艀''((注))|~|%%900%% &color(red){1200};|~|",
        "|!名称|!種別|!価格|!説明|\n|&ruby(いかだ){筏};|船舶|3|丸太を組んだ|\n|&ref(a.png);[[艀]]|^|&size(9){&color(red){1200};};|^|",
        "｜名称｜種別｜価格｜説明｜\n｜筏｜船舶｜３｜丸太を組んだ｜\n｜艀｜〃｜１２００｜〃｜",
        "No.\t品名\t種類\t価格（円）\t入手方法\t備考\n1\t筏\t船舶\t3\t港\t丸太を組んだ\n2\t艀\t同上\t1200\t港\t〃\n3\t\t\t\t\t",
        ",名称,種別,価格,メモ\n0,筏,船舶,3,丸太を組んだ\n1,艀,船舶,1200,丸太を組んだ",
    ],
)
def test_a_copied_table_reads_like_a_clean_one_from_a_file_or_pasted(text):
    assert read(text) == read_catalog(text.replace("\n", "\r\n")) == [RAFT, BARGE]


@pytest.mark.parametrize(
    ("table", "description"),
    [
        ("|名称|種別|価格|説明|\n|-|-|-|-|\n|筏|船舶|3|上<br>下 a\\|b 2*3*4 a_b_c &amp;|", "上\n下 a|b 2*3*4 a_b_c &"),
        ('|名称|種別|価格|説明|\n|筏|船舶|3|"上"&br;下&#124;**強**|', '"上"\n下|**強**'),
        ("名称,種別,価格,説明\n筏,船舶,3,[[上]]&br;**下**", "[[上]]&br;**下**"),
    ],
)
def test_only_the_tables_own_markup_is_taken_out(table, description):
    assert read(table)[0].description == description


@pytest.mark.parametrize(
    "text",
    [
        "縦*横*高さ",
        "(*^^*)",
        "(*ノωノ*)",
        "(´・ω・`)と(´・ω・`)",
        "(^_^)(^_^)",
        "\\(^o^)/",
        "10~~20人、30~~40人",
        "[[2D6]]",
    ],
)
def test_sums_and_faces_in_a_markdown_cell_stay_as_typed(text):
    assert read(f"|名称|種別|価格|説明|\n|-|-|-|-|\n|筏|船舶|3|{text}|")[0].description == text


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        *(("|-|-|-|\n", name) for name in ["[[筏]]", "[[船\\|筏]]", "筏[^1]", "筏<sup>1</sup>", "*筏*", "<s>艀</s>筏"]),
        *(("", name) for name in ["COLOR(red){筏}", "#ref(a.png)筏", "筏&new{2020-01-01};"]),
    ],
)
def test_no_markup_stays_in_a_name(rule, name):
    assert read(f"|名称|種別|価格|\n{rule}|{name}|船舶|3|")[0].name == "筏"


def test_remarks_are_the_description_only_where_there_is_no_other():
    assert read("名称,種別,価格,備考,説明\n筏,船舶,3,要確認,丸太を組んだ") == [RAFT]


@pytest.mark.parametrize("price", ["", "-", "―", "－－", "非売品", "（非売品）", "×", "Not for sale", "N/A"])
def test_an_item_with_no_price_is_not_on_sale(price):
    assert read(f"名称,種別,価格\n筏,船舶,{price}") == [ItemSpec("筏", Kind.SHIP, 0, purchasable=False)]


def test_an_unknown_column_is_skipped_and_named_if_it_holds_anything():
    file = read_catalog_file("名称,種別,価格,戦カ,空欄\n筏,船舶,2,1,")

    assert (file.specs, file.skipped_columns) == ([ItemSpec("筏", Kind.SHIP, 2)], ["戦カ"])


def test_a_price_of_zero_is_a_price():
    assert read("名称,種別,価格\n筏,船舶,0")[0].purchasable


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("名称,種別,価格,購入可\n筏,船舶,非売品,○", ("on_sale_without_price", 2, "price")),
        ("名称,種別,価格\n筏,〃,3", ("nothing_above", 2, "kind")),
        ("名称,種別,価格\n筏,船舶,3\n〃,船舶,4", ("name_repeated", 3, "name")),
        ("名称,種別,価格\n風〜丸,船舶,3\n風～丸,船舶,4", ("name_repeated", 3, "name")),
        ("見出し\n|名称|種別|価格|\n|---|---|---|\n|筏|船舶|時価|", ("not_a_whole_number", 4, "price")),
        ("|名称|種別|価格|\n|-|-|-|\n|筏|船舶|10<sup>2</sup>|", ("not_a_whole_number", 3, "price")),
        ("|名称|種別|価格|\n|筏|船舶|3|4|", ("cell_without_heading", 2, "D")),
        ("|名称|種別|価格|戦力|\n|筏|船舶|>|3|", ("merged_cells", 2, "price")),
        ("名称,種別,価格(千円)\n筏,船舶,3", ("column_missing", 1, "price")),
    ],
)
def test_what_would_need_a_guess_is_an_error_with_its_row_and_column(text, problem):
    assert problems(text) == [problem]


def test_ditto_marks_are_read_in_a_workbook_too():
    rows = [["名称", "種別", "価格", "説明"], ["筏", "船舶", 3, "丸太を組んだ"], ["艀", "〃", 1200, "〃"]]
    assert read_catalog(saved(workbook(*rows))) == [RAFT, BARGE]


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx"])
def test_text_that_looks_like_a_ditto_mark_or_a_table_survives_an_export(format):
    specs = [
        RAFT,
        ItemSpec("同上", Kind.SHIP, 0, description="〃"),
        ItemSpec("艀", Kind.SHIP, 1, description="例\n|名称|種別|価格|"),
    ]
    assert read_catalog(write_catalog(specs, format, "ja")) == specs
