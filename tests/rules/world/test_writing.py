"""Requirement lines, the graph of steps and a playtest's bars."""

from itertools import combinations

import pytest
from django.utils import translation

from rules.world.expeditions import Need, Requirement
from rules.world.requirement_lines import read_requirements, write_requirements
from rules.world.step_graph import MOST_NODES, NODE_WIDTH, lay_out
from rules.world.trials import spread_bars

IS_MARK = {"呪い"}.__contains__


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("鍵 2", Requirement(Need.ITEM, "鍵 2")),
        ("文化３以上", Requirement(Need.VALUE, "culture", 3)),
        ("Wit >= 2 <= 4", Requirement(Need.VALUE, "wit", 2, 4)),
        ("呪い －1以下", Requirement(Need.MARK, "呪い", None, -1)),
        ("アイテム：呪い 2 or more", Requirement(Need.ITEM, "呪い", 2)),
    ],
)
@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_requirement_is_read_as_typed_and_as_written_back(line, meant, language):
    assert read_requirements(line, IS_MARK) == (meant,)
    with translation.override(language):
        assert read_requirements(write_requirements([meant], IS_MARK), IS_MARK) == (meant,)


def test_steps_never_overlap_and_only_loops_go_back():
    leads_to = {"a": ["b", "c", "end"], "b": ["c", "b"], "c": ["a", "end", "d"], "d": [], "end": [], "stray": ["end"]}
    graph = lay_out("a", leads_to)
    assert all(one.y != other.y or abs(one.x - other.x) > NODE_WIDTH for one, other in combinations(graph.nodes, 2))
    assert all(0 <= node.x <= graph.width - NODE_WIDTH for node in graph.nodes)
    assert {(each.source, each.target) for each in graph.arrows if each.goes_back} == {("c", "a"), ("b", "b")}
    assert len(graph.arrows) == 9


def test_too_many_steps_are_not_drawn():
    chain = {str(number): [str(number + 1)] for number in range(MOST_NODES)}
    assert len(lay_out("0", chain).nodes) == MOST_NODES
    assert lay_out("0", chain | {"more": []}) is None


def test_many_amounts_are_put_in_ranges_that_keep_losses_apart_from_nothing():
    with translation.override("en"):
        bars = spread_bars(range(-10, 31), bad_sign=-1)
    assert [(bar.label, bar.runs, bar.is_bad) for bar in bars[1:4]] == [
        ("-5 to -1", 5, True),
        ("0", 1, False),
        ("1 to 5", 5, False),
    ]
