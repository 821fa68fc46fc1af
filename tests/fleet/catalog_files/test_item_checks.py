from dataclasses import replace

import pytest

from fleet.catalog_files import check_spec
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind

RAFT = ItemSpec("筏", Kind.SHIP, 2)


def faults(**changes):
    return [(problem.code, problem.details["column"]) for problem in check_spec(replace(RAFT, **changes))]


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "筏" * NAME_CHARACTERS, "price": LARGEST_NUMBER, "wit": -LARGEST_NUMBER},
        {"price": 0, "description": "【注意】\n沈む"},
        {"kind": Kind.CHART, "chart_place": 0},
        {"kind": Kind.CHART, "chart_place": 13, "reusable": True},
        {"kind": Kind.CHART, "chart_shift": -3},
    ],
)
def test_values_at_the_edge_are_allowed(changes):
    assert faults(**changes) == []


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        ("name", "", "name_missing"),
        ("name", "筏" * (NAME_CHARACTERS + 1), "name_too_long"),
        ("name", "筏【改】", "name_has_brackets"),
        ("name", "大\n筏", "name_has_line_break"),
        ("name", "大\u2028筏", "name_has_line_break"),
        ("name", "筏　", "untrimmed_text"),
        ("name", "筏\x00", "control_character"),
        ("description", "\ud800", "control_character"),
        ("description", "波" * 10_001, "description_too_long"),
        ("price", -1, "negative_number"),
        ("crew", -1, "negative_number"),
        ("slots", -1, "negative_number"),
        ("price", LARGEST_NUMBER + 1, "number_too_large"),
        ("intel", -LARGEST_NUMBER - 1, "number_too_large"),
        ("chart_shift", 1, "only_for_charts"),
        ("chart_place", 0, "only_for_charts"),
        ("reusable", True, "only_for_charts"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_fault_names_its_field(field, value, code):
    assert faults(**{field: value}) == [(code, field)]


@pytest.mark.parametrize("place", [-1, 14])
def test_a_chart_names_a_row_of_the_place_table(place):
    assert faults(kind=Kind.CHART, chart_place=place) == [("no_such_place", "chart_place")]


def test_a_chart_cannot_both_shift_and_name():
    assert faults(kind=Kind.CHART, chart_place=4, chart_shift=1) == [("chart_does_both", "chart_place")]
