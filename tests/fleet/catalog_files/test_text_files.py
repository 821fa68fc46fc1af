import pytest
from django.utils import translation

from fleet.catalog_files import read_catalog
from rules.limits import CATALOG_BYTES, CATALOG_ROWS
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind
from tests.fleet.catalog_files.files import problems, read, refusal_of

ITEMS = [ItemSpec("筏", Kind.SHIP, 2, crew=3), ItemSpec("鉤縄", Kind.EQUIPMENT, 1)]
CLEAN = "名称,種別,価格,必要人数\n筏,船舶,2,3\n鉤縄,装備,1,\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", [",", "\t", ";"])
def test_encoding_line_ends_and_delimiter_make_no_difference(encoding, line_end, delimiter):
    assert read_catalog(CLEAN.replace(",", delimiter).replace("\n", line_end).encode(encoding)) == ITEMS


SAVED_BY_PEOPLE = {
    "a title": "港の品書き, 春, 改訂\n\n" + CLEAN.replace(",", ";"),
    "a title that names columns": "名称,価格\n" + CLEAN,
    "a separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "English headings in another order": "Price,CREW, Kind ,name\n2,3,ship,筏\n1,,equipment,鉤縄",
    "a wrapped heading": CLEAN.replace("必要人数", '"必要\n人数"'),
    "headings in both languages": CLEAN.replace("\n", "\nname,kind,price,crew\n", 1),
    "the header again": CLEAN.replace("鉤縄", "名称,種別,価格,必要人数\n鉤縄"),
    "empty rows and margins": "".join(f",{line},,\n,,,\n　\n" for line in CLEAN.split()),
    "short rows": CLEAN.replace("1,\n", "1"),
    "an unknown column that is empty": CLEAN.replace("必要人数", "必要人数,備考"),
    "section titles and a footnote": CLEAN.replace("鉤縄", "■装備品,,,\n【小物】\n鉤縄") + "※価格は港による",
    "space around quotes": CLEAN.replace("筏,船舶", '　"筏" , "船舶" '),
    "boxes filled down": "名称,種別,価格,必要人数,購入可\n筏,船舶,2,3,TRUE\n鉤縄,装備,1,,TRUE\n,,,,FALSE",
    "an end-of-file mark": CLEAN + "\x1a",
}


@pytest.mark.parametrize("habit", SAVED_BY_PEOPLE)
def test_a_file_as_people_save_it_reads_like_the_clean_one(habit):
    assert read(SAVED_BY_PEOPLE[habit]) == ITEMS


def test_a_quoted_cell_keeps_its_commas_quotes_and_lines():
    [spec] = read('name,kind,price,description\r\nRaft,ship,2,"Logs, ""rope"" , hope\r\nand; no\tkeel"\r\n')
    assert spec.description == 'Logs, "rope" , hope\nand; no\tkeel'


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("必要人数\n短艇,船舶,12,4", 12),
        ("必要人数\n巨艦,船舶,260,120", 260),
        ("必要人数,戦力\n巨艦,船舶,260,120\n筏,船舶,2", 260),
        ("戦力,説明\n爆薬,兵装,5,100,\n筏,船舶,2,,", 5),
        ("重量\n短艇,船舶,12,200\n筏,船舶,2,40", 12),
        ("備考\n短艇,船舶,,200", 0),
        ("備考\n短艇,船舶,3.0E+01,", 30),
        ("備考\n短艇,船舶,3.00E+01,", 30),
    ],
)
def test_a_price_that_can_mean_only_one_thing_is_read(text, price):
    assert read(f"名称,種別,価格,{text}")[0].price == price


def test_a_tsv_without_quoting_keeps_a_leading_quote():
    [spec] = read('name\tkind\tprice\tdescription\nRaft\tship\t2\t"Unsinkable", they said')
    assert spec.description == '"Unsinkable", they said'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ("empty_file", None, None)),
        ("筏,船舶,2\n", ("no_header", None, None)),
        ("名称,種別\n筏,船舶\n", ("column_missing", 1, "price")),
        ("名称,価格\n筏,2\n櫂,1\n", ("column_missing", 1, "kind")),
        ("名称,種別,価格,price\n筏,船舶,2,3\n", ("column_repeated", 1, "price")),
        ("名称,種別,価格,説明\n筏,船舶,2,丸太,縄\n", ("cell_without_heading", 2, "E")),
        ("名称,種別,価格,必要人数\n巨艦,船舶,2,500,\n", ("split_number", 2, "price")),
        ("名称,種別,価格,備考\n短艇,船舶,1,200", ("split_number", 2, "price")),
        ("名称,種別,価格,入手先\n筏,船舶,2,港\n短艇,船舶,1,200円", ("split_number", 3, "price")),
        ("名称,種別,価格,必要人数\n短艇,船舶,1,000", ("split_number", 2, "price")),
        ("名称,種別,価格,必要人数,戦力\n巨艦,船舶,1,200", ("split_number", 2, "price")),
        ("名称,種別,価格,必要人数,戦力\n筏,船舶,2,3\n巨艦,船舶,1,200,60", ("split_number", 3, "price")),
        ("丸木舟,船舶,3,1\n" + CLEAN, ("item_above_header", 1, "name")),
        (CLEAN.replace("筏", '"筏'), ("broken_quotes", 2, None)),
        (CLEAN + "合計,,3,3\n", ("kind_missing", 4, "kind")),
        ("name,kind,price\nSea dog,ship,1\nＳＥＡＤＯＧ,ship,2\n", ("name_repeated", 3, "name")),
        (b"name,kind,price\n\x81\x20,ship,1", ("unknown_encoding", None, None)),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause_and_place(text, expected):
    assert problems(text) == [expected]


def test_every_error_is_listed_at_once_by_the_row_that_a_spreadsheet_shows():
    text = '題\n\n名称,種別,価格,説明\n筏,舟,安い,"二行の\n説明"\n,装備,-1,,余り\n'
    assert problems(text) == [
        ("unknown_word", 4, "kind"),
        ("not_a_whole_number", 4, "price"),
        ("cell_without_heading", 5, "E"),
        ("name_missing", 5, "name"),
        ("negative_number", 5, "price"),
    ]


@translation.override("en")
def test_a_message_names_the_row_the_column_as_typed_and_the_text():
    [problem] = refusal_of("名称,種別,値段\n筏,船舶,50%s").problems
    assert problem.message.startswith("Row 2, column C (値段): “50%s” is not")


@translation.override("en")
def test_the_list_of_errors_stops_at_a_hundred_and_says_so():
    refusal = refusal_of("name,kind,price\n" + "".join(f"n{number},ship,?\n" for number in range(500)))
    assert [problem.details["row"] for problem in refusal.problems] == list(range(2, 102))
    assert "first 100" in refusal.message


def test_the_row_limit_counts_items_only():
    full = "title\nname,kind,price\n" + "".join(f"n{number},ship,1\n\n" for number in range(CATALOG_ROWS))
    assert len(read(full)) == CATALOG_ROWS
    assert problems(full + "one more,ship,1") == [("too_many_rows", None, None)]
    assert problems(full + "※\n" * 2 * CATALOG_ROWS + "one more,ship,1") == [("too_many_rows", None, None)]


def test_a_file_past_the_size_limit_is_refused():
    assert problems(b"a" * (CATALOG_BYTES + 1)) == [("file_too_large", None, None)]


def test_a_file_with_far_more_cells_than_a_catalogue_needs_is_refused():
    assert problems("name,kind,price\n" + "a," * 300_000) == [("too_many_cells", None, None)]
