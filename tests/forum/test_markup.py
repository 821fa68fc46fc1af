import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forum.markup import render

RUBY = "<ruby>{}<rp>（</rp><rt>{}</rt><rp>）</rp></ruby>"
REL = 'rel="nofollow noopener noreferrer"'


@pytest.mark.parametrize(
    ("text", "drawn"),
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
        ("@かもめさん、a@gull.example", '<b class="mention">@かもめ</b>さん、a@gull.example'),
        ("OK@かもめ", 'OK<b class="mention">@かもめ</b>'),
        (">>12@gull", f'<a class="anchor" href="/threads/3/12/" {REL}>&gt;&gt;12</a><b class="mention">@gull</b>'),
        ("HP**10**、GM**注意**（**注**）", "HP<strong>10</strong>、GM<strong>注意</strong>（<strong>注</strong>）"),
        ("2**3**4 x**2+y**2", "2**3**4 x**2+y**2"),
        ("\\(/ω＼) C:\\data\\[1].txt", "\\(/ω＼) C:\\data\\[1].txt"),
        ("\\[/spoiler] \\<secret> \\[secret=GM]", "[/spoiler] &lt;secret&gt; [secret=GM]"),
        ("- 燃料2\n- 資産3\n+ 真珠1", "- 燃料2<br>\n- 資産3<br>\n+ 真珠1"),
        ("- ¥500\n- ¥300", "- ¥500<br>\n- ¥300"),
        ("[[ページ名]]", "[[ページ名]]"),
        ("これは*大事*です。a *b* ***c***", "これは<em>大事</em>です。a <em>b</em> <em><strong>c</strong></em>"),
        ("**太字と*斜め*と**", "<strong>太字と<em>斜め</em>と</strong>"),
        (
            "`a*b*`と[海図](https://a.example/(北))",
            f'<code>a*b*</code>と<a href="https://a.example/(北)" {REL}>海図</a>',
        ),
        ("宮﨑《みやざき》と𠮷田《よしだ》", RUBY.format("宮﨑", "みやざき") + "と" + RUBY.format("𠮷田", "よしだ")),
        ("葛\U000e0100城《かつらぎ》", RUBY.format("葛\U000e0100城", "かつらぎ")),
        ("\\[secret] \\[[2D6]]", "[secret] [[2D6]]"),
        ("( ゚д゚)   ﾎﾟｶｰﾝ", '( ゚д゚)<span class="spaced">   </span>ﾎﾟｶｰﾝ'),
    ],
)
def test_a_line_renders_as_its_writer_meant(text, drawn):
    assert render(text, thread_id=3, people=lambda: {"かも": 1, "かもめ": 2, "gull": 3}).html == f"<p>{drawn}</p>"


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
    drawn = render(text, thread_id=1).html
    assert "<img" not in drawn
    assert 'href="javascript' not in drawn


def test_a_table_cannot_grow_far_beyond_its_text():
    assert "<td>1</td>" in render("|a|b|\n|-|-|\n|1|2|").html
    text = ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n") * 13
    assert len(render(text).html) < 3 * len(text)


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("- 帆\n- 錨\n  - 予備", "<ul><li>帆</li><li>錨<ul><li>予備</li></ul></li></ul>"),
        ("12. 帆\n3. 錨", '<ol><li value="12">帆</li><li value="3">錨</li></ol>'),
        ("## 港\n風", "<h4>港</h4><p>風</p>"),
        ("```\n**[[1D6]]**\n```", "<pre><code>**[[1D6]]**</code></pre>"),
        ("a|b\n-|-\n1|`|`|3", "<tr><td>1</td><td><code>|</code></td><td>3</td></tr>"),
    ],
)
def test_documented_blocks_are_drawn(text, drawn):
    assert drawn in render(text).html.replace("\n", "")


def shown(text):
    return html.unescape(re.sub("<[^>]*>", "", render(text, thread_id=1).html))


# What people type on a board that has no markup.
WORDS = [
    "海",
    "帆を畳む",
    "砲艇",
    "sail",
    "ok",
    "12",
    "3.5",
    "。",
    "、",
    "！",
    " ",
    "　",
    "「風」",
    "【上陸】",
    "（笑）",
]
SUMS = ["8*3", "2**4", "砲艇*2", "武力*文化", "5 * 6", "a_b_c", "1~3", "7<9", "A&B", "&amp;", "*.csv", "C:\\dir", "#1"]
FACES = [
    *["(*´ω`*)", "(*^^*)", "(´・ω・`)", "(`・ω・´)", "(`・ω・`)", "m(_ _)m", "(^_^;)", "(-_-)", "(~_~;)", "|д`)"],
    *["\\(^^)/", "¯\\_(ツ)_/¯", "(*ノωノ)", "(>_<)", "<(_ _)>", "ヽ(`Д´)ノ", "わーい~~！", "*:.｡.:*", "[笑](#^^#)"],
]
LINES = [
    *[
        "- 4点",
        "+ 2点",
        "* 3",
        "+ 帆",
        "7) 錨",
        "01. 帆",
        "---",
        "====",
        "* * *",
        "****",
        "~~~~~~",
        "___",
        "#",
        "-",
        ">",
    ],
    *[
        "＞＜",
        ">_<",
        ">゜))彡",
        ">=8",
        "＞　突然の嵐　＜",
        ">>>>>>",
        ">>GM",
        "|￣￣|",
        "    字下げ",
        "[注]: /風",
        "<b>",
        "```",
    ],
]
fragments = st.lists(st.sampled_from(WORDS + SUMS + FACES), min_size=1, max_size=8).map(" ".join)
prose = st.lists(fragments | st.sampled_from([*LINES[:-1], ""]), max_size=8).map("\n".join)


@pytest.mark.parametrize("text", SUMS + FACES + LINES)
def test_sums_faces_and_text_art_show_as_typed_alone_and_twice(text):
    for post in (text, f"{text}\n海" if text == "```" else f"{text}\n{text}", f"{text}と{text}" * (text not in LINES)):
        assert shown(post) == post


@settings(derandomize=True, deadline=None, max_examples=500)
@given(prose)
def test_prose_with_no_markup_keeps_every_character(text):
    assert "".join(shown(text).split()) == "".join(text.split())


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, *WORDS, "**", "~~", "1. ", "|-|"]), max_size=30).map("".join) | st.text())
def test_whatever_the_markup_no_letter_is_lost(text):
    drawn = html.unescape(render(text, thread_id=1).html)
    assert all(drawn.count(letter) >= text.count(letter) for letter in set(text) if letter.isalnum())


@pytest.mark.parametrize("frame", ["(´・ω・`) {} (`・ω・´)", "~~~~\n{}\n~~~~", "＞＜ {}", ">o< {}", "```\n{}"])
def test_a_face_or_a_ruled_line_does_not_turn_dice_into_code(frame):
    assert render(frame.format("[[1D6]]")).commands == [("[[1D6]]", "1D6")]
