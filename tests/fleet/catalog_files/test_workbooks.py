import io
import struct
import zipfile
from datetime import date, time

import pytest
from openpyxl.chart import BarChart, Reference

from fleet.catalog_files import read_catalog
from rules.limits import CATALOG_UNPACKED_BYTES
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind
from tests.fleet.catalog_files.files import HEADER, edited, problems, refusal_of, saved, workbook

SHEET = "xl/worksheets/sheet1.xml"
RAFT = ItemSpec("筏", Kind.SHIP, 7)
RAFT_ROW = ["筏", "船舶", 7]


def with_price_cell(xml):
    return edited(saved(workbook(HEADER, RAFT_ROW)), SHEET, '<c r="C2" t="n"><v>7</v></c>', xml)


def with_second_sheet(*rows, state="visible"):
    book = workbook(HEADER, RAFT_ROW)
    sheet = book.create_sheet("旧版", 0)
    sheet.sheet_state = state
    book.active = 1
    for row in rows:
        sheet.append(row)
    return saved(book)


def test_typed_cells_read_as_the_spreadsheet_shows_them():
    book = workbook([*HEADER, "購入可", "機転"], [101, "船舶", 0.07 * 100, False, "▲２"])
    assert read_catalog(saved(book)) == [ItemSpec("101", Kind.SHIP, 7, purchasable=False, wit=-2)]


@pytest.mark.parametrize(
    ("xml", "price"),
    [
        ('<c r="C2"><f>3+4</f><v>7</v></c>', 7),
        ('<c r="C2"><v>7.000000000000001</v></c>', 7),
        ('<c r="C2" t="str"><f>""</f><v></v></c>', 0),
    ],
)
def test_a_formula_gives_its_saved_result(xml, price):
    assert read_catalog(with_price_cell(xml))[0].price == price


@pytest.mark.parametrize(
    ("xml", "code"),
    [
        ('<c r="C2"><f>3+4</f><v/></c>', "formula_without_value"),
        ('<c r="C2" t="str"><f>3+4</f></c>', "formula_without_value"),
        ('<c r="C2"><f>3+4</f><v>0</v></c>', "formula_without_value"),
        ('<c r="C2" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "spreadsheet_error"),
        ('<c r="C2"><v>7.5</v></c>', "not_a_whole_number"),
        ('<c r="C2" t="b"><v>1</v></c>', "not_a_whole_number"),
    ],
)
def test_a_cell_without_a_trustworthy_number_is_an_error(xml, code):
    assert problems(with_price_cell(xml)) == [(code, 2, "price")]


def test_a_calculated_zero_is_zero():
    data = edited(with_price_cell('<c r="C2"><f>1-1</f><v>0</v></c>'), "xl/workbook.xml", 'fullCalcOnLoad="1"', "")
    assert read_catalog(data)[0].price == 0


def test_dates_and_times_that_the_spreadsheet_made_are_errors():
    book = workbook(HEADER, [date(2024, 1, 2), "船舶", time(1, 30)])
    assert problems(saved(book)) == [("date_cell", 2, "name"), ("date_cell", 2, "price")]


def test_phonetic_guides_are_not_part_of_a_name():
    data = edited(
        saved(workbook(HEADER, RAFT_ROW)), SHEET, "<t>筏</t>", '<t>筏</t><rPh sb="0" eb="1"><t>イカダ</t></rPh>'
    )
    assert read_catalog(data) == [RAFT]


def test_merged_titles_and_hidden_rows_change_nothing():
    book = workbook(["品書き"], HEADER, ["■船"], RAFT_ROW)
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("A3:C3")
    book.active.row_dimensions[4].hidden = True
    assert read_catalog(saved(book)) == [RAFT]


@pytest.mark.parametrize("cells", ["C2:C3", "C2:D2", "C2:XFD1048576"])
def test_a_value_merged_across_items_or_fields_is_an_error(cells):
    data = saved(workbook([*HEADER, "戦力"], RAFT_ROW, ["櫂", "装備"]))
    data = edited(data, SHEET, "</sheetData>", f'</sheetData><mergeCells><mergeCell ref="{cells}"/></mergeCells>')
    assert problems(data) == [("merged_cells", 2, "price")]


def test_sheets_of_notes_and_hidden_catalogues_are_passed_over():
    assert read_catalog(with_second_sheet(["読んでください"])) == [RAFT]
    assert read_catalog(with_second_sheet(HEADER, ["櫂", "装備", 1], state="hidden")) == [RAFT]


@pytest.mark.parametrize("header", [HEADER, ["名称", "種別", "価各"]])
def test_two_sheets_of_items_are_an_error_that_names_both(header):
    [problem] = refusal_of(with_second_sheet(header, ["櫂", "装備", 1])).problems
    assert (problem.code, problem.details["sheets"]) == ("several_sheets", "旧版, Sheet")


def test_a_wrong_declared_size_loses_no_rows():
    assert read_catalog(edited(saved(workbook(HEADER, RAFT_ROW)), SHEET, 'ref="A1:C2"', 'ref="A1"')) == [RAFT]


def test_a_stray_cell_in_the_far_corner_is_found():
    book = workbook(HEADER, RAFT_ROW)
    book.active["XFD1048576"] = "?"
    assert problems(saved(book))[0] == ("cell_without_heading", 1_048_576, "XFD")


def zip_of(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def test_a_zip_bomb_is_refused_even_when_it_understates_its_size():
    bomb = zip_of("[Content_Types].xml", bytes(CATALOG_UNPACKED_BYTES + 1))
    understated = bomb.replace(struct.pack("<I", CATALOG_UNPACKED_BYTES + 1), struct.pack("<I", 10))
    assert problems(bomb) == [("unpacked_too_large", None, None)]
    assert problems(understated) == [("damaged_workbook", None, None)]


def test_xml_entities_are_refused():
    data = edited(saved(workbook(HEADER, RAFT_ROW)), SHEET, "<worksheet", '<!DOCTYPE w [<!ENTITY a "b">]><worksheet')
    assert problems(data) == [("damaged_workbook", None, None)]


def test_what_is_not_a_whole_xlsx_file_is_refused_by_name():
    assert problems(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)) == [("old_workbook", None, None)]
    assert problems(zip_of("content.xml", "<document/>")) == [("damaged_workbook", None, None)]
    assert problems(saved(workbook(HEADER, RAFT_ROW))[:-40]) == [("damaged_workbook", None, None)]
    assert problems(saved(workbook())) == [("no_header", None, None)]


@pytest.mark.parametrize(
    ("filler", "times"), [("<c/>", 400_000), ('<x:c r="A3" s="1"/>', 400_000), ("<row/>", 400_000), ("<a/>", 10**6)]
)
def test_countless_empty_cells_are_refused_before_any_is_parsed(filler, times):
    # The unclosed tag would be reported as damage if parsing were reached.
    data = edited(saved(workbook(HEADER, RAFT_ROW)), SHEET, "</sheetData>", f"<row>{filler * times}</sheetData>")
    assert problems(data) == [("too_many_cells", None, None)]


@pytest.mark.parametrize(
    "rows", ['<row r="999999999"/>', '<row><c r="XFD1"/></row>' * 100_000], ids=["far down", "far right"]
)
def test_a_few_cells_that_span_a_huge_area_are_refused(rows):
    data = edited(saved(workbook(HEADER, RAFT_ROW)), SHEET, "</sheetData>", f"{rows}</sheetData>")
    assert problems(data) == [("too_many_cells", None, None)]


def test_one_part_listed_as_many_sheets_is_refused():
    copies = "".join(f'<sheet name="{number}" sheetId="{number}" r:id="rId1"/>' for number in range(2, 9))
    links = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    data = edited(saved(workbook(HEADER, RAFT_ROW)), "xl/workbook.xml", "<sheets>", f"<sheets {links}>{copies}")
    assert problems(data) == [("damaged_workbook", None, None)]


def test_a_formula_without_a_result_is_found_in_a_cell_that_does_not_give_its_place():
    assert problems(with_price_cell("<c><f>3+4</f></c>")) == [("formula_without_value", 2, "price")]


def test_a_sheet_that_holds_only_a_chart_is_passed_over():
    book, chart = workbook(HEADER, RAFT_ROW), BarChart()
    chart.add_data(Reference(book.active, min_col=3, min_row=2))
    book.create_chartsheet().add_chart(chart)
    assert read_catalog(saved(book)) == [RAFT]
