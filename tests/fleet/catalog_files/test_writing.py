import csv
import io
from dataclasses import fields, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from fleet.catalog_files import check_spec, read_catalog, write_catalog
from fleet.starter import starter_catalog
from rules.limits import LARGEST_NUMBER
from rules.text import fold_name
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Category, Check, Kind, Stat

FORMATS = ["csv", "tsv", "xlsx"]
CONVERTED = [
    "=1+1",
    "+1の剣",
    "-零-",
    "@home",
    "＝式",
    "007",
    "1-2",
    "1E5",
    "3月4日",
    "R2.1.1",
    "May 5",
    "TRUE",
    "#N/A",
]
PIECES = [*CONVERTED, *"'\",;\t\n 　|、#■<&_", "_x000D_", "_x005F_", "x005F_", "名称", "なし", "𠮷", "\ufeff", "\u2028"]

texts = st.lists(st.sampled_from(PIECES) | st.characters(exclude_categories=["Cc", "Cs"]), max_size=5)
texts = texts.map(lambda pieces: "".join(pieces).strip())
counts = st.integers(0, LARGEST_NUMBER)
bonuses = st.integers(-LARGEST_NUMBER, LARGEST_NUMBER)
plain_items = st.builds(
    ItemSpec,
    name=texts.map(lambda text: " ".join(text.split()) or "筏"),
    kind=st.sampled_from(Kind),
    price=counts,
    purchasable=st.booleans(),
    crew=counts,
    slots=counts,
    category=st.none() | st.sampled_from(Category),
    only_for=st.none() | st.sampled_from(Check),
    description=texts,
    **{stat.value: bonuses for stat in Stat},
)
chart = {"kind": st.just(Kind.CHART), "reusable": st.booleans()}
items = (
    plain_items
    | st.builds(replace, plain_items, chart_shift=bonuses, **chart)
    | st.builds(replace, plain_items, chart_place=st.integers(0, 13), **chart)
).filter(lambda spec: not check_spec(spec))


def named(names):
    return [ItemSpec(name, Kind.SHIP, 1, wit=-1) for name in names]


@pytest.mark.parametrize("format", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(items, max_size=6, unique_by=lambda spec: fold_name(spec.name)), st.sampled_from(["ja", "en"]))
def test_any_valid_catalogue_survives_a_round_trip(format, specs, language):
    assert read_catalog(write_catalog(specs, format, language)) == specs


@pytest.mark.parametrize("format", FORMATS)
def test_the_starter_catalogue_and_awkward_names_survive_a_round_trip(format):
    specs = starter_catalog("ja") + named(quotes + name for name in CONVERTED for quotes in ("", "'", "''"))
    assert read_catalog(write_catalog(specs, format, "ja")) == specs


def test_every_field_of_an_item_has_a_column():
    headings = write_catalog([], "csv", "en").decode("utf-8-sig").strip().split(",")
    assert sorted(headings) == sorted(field.name for field in fields(ItemSpec))


def test_csv_has_the_mark_and_line_ends_that_japanese_excel_needs():
    data = write_catalog(named(["筏"]), "csv", "ja")
    assert data.startswith(b"\xef\xbb\xbf" + "名称,種別,価格,".encode())
    assert data.endswith("\r\n筏,船舶,1,○,,,,,,-1,,,,,,,,\r\n".encode())


def test_tsv_is_excels_unicode_text():
    assert write_catalog([], "tsv", "en").startswith(b"\xff\xfe" + "name\tkind\t".encode("utf-16-le"))


def test_csv_marks_as_text_what_excel_would_convert_and_nothing_else():
    plain = ["Mark 2", "3号艇", "'Tis Dawn", "A-1", "May"]
    rows = csv.DictReader(io.StringIO(write_catalog(named(CONVERTED + plain), "csv", "en").decode("utf-8-sig")))
    assert [row["name"] for row in rows] == [f"'{name}" for name in CONVERTED] + plain


def test_xlsx_holds_names_as_text_and_numbers_as_numbers():
    sheet = load_workbook(io.BytesIO(write_catalog(named(["=1+1"]), "xlsx", "en"))).active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A2", "C2", "J2")] == [("=1+1", "s"), (1, "n"), (-1, "n")]


def test_an_unknown_format_is_a_programming_error():
    with pytest.raises(ValueError, match="'ods'"):
        write_catalog([], "ods", "en")
