import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forum.markup import render

RUBY = "<ruby>{}<rp>（</rp><rt>{}</rt><rp>）</rp></ruby>"
REL = 'rel="nofollow noopener noreferrer"'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**「宣言」**です", "<strong>「宣言」</strong>です"),
        ("これは**（重要）**。~~「旧」~~と", "これは<strong>（重要）</strong>。<s>「旧」</s>と"),
        ("一行目\n二行目", "一行目<br>\n二行目"),
        ("　字下げ", "　字下げ"),
        ("｜大海蛇《シーサーペント》だ", RUBY.format("大海蛇", "シーサーペント") + "だ"),
        ("あの霧笛《むてき》", "あの" + RUBY.format("霧笛", "むてき")),
        ("帆船《あけぼの丸》", "帆船《あけぼの丸》"),
        ("【**撤退**】", '<mark class="bracket">【<strong>撤退</strong>】</mark>'),
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("[押す](javascript:alert(1))", "[押す](javascript:alert(1))"),
        ("[押す](//example.com)", "[押す](//example.com)"),
        ("https://example.com/a_b_c。", f'<a href="https://example.com/a_b_c" {REL}>https://example.com/a_b_c</a>。'),
        ("https://a.example/港_(北)、", f'<a href="https://a.example/港_(北)" {REL}>https://a.example/港_(北)</a>、'),
        (">>12 了解", f'<a class="anchor" href="/threads/3/12/" {REL}>&gt;&gt;12</a> 了解'),
        ("@かもめさん、a@かもめ", '<b class="mention">@かもめ</b>さん、a@かもめ'),
        ("[[ページ名]]", "[[ページ名]]"),
    ],
)
def test_a_line_renders_as_its_writer_meant(text, html):
    assert render(text, thread_id=3, people=lambda: {"かも": 1, "かもめ": 2}).html == f"<p>{html}</p>"


def test_a_quotation_ends_with_its_marked_lines_and_rolls_and_calls_no_one():
    rendered = render("＞[[1D6]] @かもめ\n[[2D6 見張り]] `[[3D6]]`", people=lambda: {"かもめ": 2})
    assert rendered.html.startswith("<blockquote>\n<p>[[1D6]] @かもめ</p>\n</blockquote>\n<p>")
    assert (rendered.commands, rendered.mentioned) == ([("[[2D6 見張り]]", "2D6 見張り")], set())


PIECES = [
    *"*_~`[]()<>|｜《》【】@\n #-\\\"'&あ漢",
    "[[1D6]]",
    ">>1",
    "http://a",
    "<img src=x onerror=y>",
    "javascript:",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_text_becomes_an_image_or_a_script_link(text):
    html = render(text, thread_id=1).html
    assert "<img" not in html
    assert 'href="javascript' not in html


def test_a_table_cannot_grow_far_beyond_its_text():
    assert "<td>1</td>" in render("|a|b|\n|-|-|\n|1|2|").html
    text = ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n") * 13
    assert len(render(text).html) < 3 * len(text)
