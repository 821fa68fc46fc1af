import json
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logbook.parser import parse
from tests.logbook.parser.reading import kinds

PIECES = [
    *"【【【】】】「」（）()\n\n\r 　>＞`~：:、。？！×xＬ└装個①²٣1１十万0.-※\u200b\ud800\x00İ",
    *[
        "主要行動",
        "派遣人数",
        "航海日誌",
        "撤退",
        "する",
        "達成値",
        "を選択",
        "探索",
        "ので",
        "```",
        "~~",
        ">>1",
        "pick ",
        "艀",
    ],
]
any_post = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@seeded
@given(any_post, st.lists(any_post, max_size=3))
def test_any_text_gives_an_entry_whose_lines_exist(post, earlier):
    entry = parse(post, earlier=earlier)
    json.dumps(entry.as_json())
    lines = len(f"{post}.".splitlines())
    assert all(1 <= part.line <= lines for part in (*entry.actions, *entry.notes, *entry.formation))
    assert all(action.text and (action.target is not None) == (action.kind == "pick") for action in entry.actions)


@seeded
@given(any_post)
def test_quoting_every_line_leaves_nothing_declared(post):
    entry = parse("\n".join(f"> {line}" for line in post.splitlines()))
    assert (entry.actions, entry.formation, entry.headcount) == ((), (), None)


@seeded
@given(
    st.sampled_from(["負けたら", "敵は", "もし", "危険なら、"]),
    st.sampled_from(["撤退", "総員退却せよ", "達成値9を選択"]),
)
def test_a_condition_or_another_subject_disarms_a_move_from_either_side_of_the_bracket(doubt, move):
    assert kinds(f"{doubt}【{move}】") == kinds(f"【{doubt}{move}】") == ["free"]


def calls_made(post):
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event in ("call", "c_call")

    earlier = ["撤退"] * (len(post) // 10)
    # Some patterns are compiled on first use.
    parse(post)
    before = sys.getprofile()
    sys.setprofile(count)
    try:
        parse(post, earlier=earlier)
    finally:
        sys.setprofile(before)
    return calls


@pytest.mark.parametrize(
    "piece",
    [
        "【撤退】\n",
        "夜が明けて風も止んだ。【撤退】",
        "【撤退\n壺を売る】",
        "1【艀】Ｌ装【錨】",
        "【",
        "【【壺】",
        "` `` ",
        "派遣人数：1 ",
    ],
)
def test_doubling_a_post_no_more_than_doubles_the_work(piece):
    assert calls_made(piece * 300) <= 2.4 * calls_made(piece * 150)


# Counting calls cannot see inside a regular expression; a quadratic one would never finish a megabyte.
@pytest.mark.parametrize("frame", ["{}", "【{}】", "主要行動：探索\n1【{}】", "派遣人数：{}", "{}【撤退】"])
@pytest.mark.parametrize("piece", [" ", "1", "(", "・", "撤退", "\u0301\u0316"])
def test_a_megabyte_of_one_thing_is_read_to_its_end(frame, piece):
    filler = piece * (1_000_000 // len(piece.encode()))
    assert kinds(frame.format(filler) + "\n\n【壺を売る】")[-1] == "sell"


@pytest.mark.parametrize("filler", ["だ、", "ので、", "あ。", "撤退 ", "we "])
def test_a_declaration_padded_with_fillers_is_given_up_on_early(filler):
    short, long = (f"【{filler * count}撤退。嘘】" for count in (30, 90))
    assert calls_made(long) <= 1.5 * calls_made(short)


@seeded
@given(any_post)
def test_only_the_last_declaration_is_ever_a_retreat_or_a_pick(post):
    assert not {"retreat", "pick"} & {*kinds(f"【撤退】\n{post}\n【達成値9を選択】\n\n【壺を売る】")[:-1]}
