import pytest

from rules.text import fold_name
from rules.voyage.inventory import read_inventory
from rules.voyage.items import ItemSpec
from rules.voyage.terms import Kind

KNOWN = {
    fold_name(name): ItemSpec(name, Kind.SHIP, 1) for name in ("砲艇", "短艇", "Mk 2", "Box", "-零-", "Salt, fine")
}


def read(text):
    stock, problems = read_inventory(text, KNOWN, headings=frozenset({"船舶"}))
    return [(spec.name, count) for spec, count in stock], [(problem.line, problem.code) for problem in problems]


@pytest.mark.parametrize(
    "line",
    [
        "砲艇×2",
        "・砲艇　ｘ２",
        "- 砲艇 2隻",
        "１【砲艇】×２",
        "|砲艇|2|",
        "砲艇\t2",
        "砲艇（２）",
        "1. 砲艇: 2",
        "Ｌ装【砲艇】2",
    ],
)
def test_a_count_is_read_however_a_wiki_writes_it(line):
    assert read(line) == ([("砲艇", 2)], [])


@pytest.mark.parametrize(
    ("line", "item"),
    [
        ("Mk 2", ("Mk 2", 1)),
        ("Mk 2 x3", ("Mk 2", 3)),
        ("Box 2", ("Box", 2)),
        ("Box x2", ("Box", 2)),
        ("-零-", ("-零-", 1)),
        ("Salt, fine ×2", ("Salt, fine", 2)),
    ],
)
def test_a_name_that_looks_like_a_count_or_a_bullet_stays_a_name(line, item):
    assert read(line) == ([item], [])


def test_blank_lines_and_headings_are_passed_over_and_a_line_may_hold_several():
    assert read("■船舶\n\n砲艇、短艇×3\n----\n船舶：") == ([("砲艇", 1), ("短艇", 3)], [])


def test_every_line_that_cannot_be_read_is_a_problem():
    lines = ["砲挺", "短艇", "短艇×0", "砲艇2", "砲艇×1.5", "船舶×2", "砲艇 -2", "あ" * 501]
    stock, problems = read("\n".join(lines))
    assert stock == [("短艇", 1)]
    assert [line for line, _code in problems] == [1, 3, 4, 5, 6, 7, 8]
