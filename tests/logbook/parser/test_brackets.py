import pytest

from logbook.parser import Declaration, parse
from tests.logbook.parser.reading import codes, kinds, posts

NO_DECLARATION = """
【武力】 | 【情報】＋【技術】で５ | 【戦力：１２】 | 【文化＋機転＝7】 | 【攻撃判定】：【戦力】＋【武力】＋【機転】
【基準判定】は文化＋機転です | 出目は【5】でした | 【文化】＋【機転】＝【7】 | 【備考】 | 【３日目】
【操舵手】「面舵いっぱい」 | 【攻撃隊長】「行くぞ」 | 【見張り】「島だ！」 | 【First Mate】 "Aye."
【謎の声】「去れ」 | 【甲板長】⏎「縄を取れ」
【2D6＝7】 | 【(2D6) ＞ 7[3,4] ＞ 7】 | 【１Ｄ５：３→成功】 | 【場所：無人島】 | 【航海日誌】 | 【航海日誌（２日目）】
【Logbook】
> 【谷を探索する】 | 　＞【谷を探索する】 | >>【谷を探索する】 | `【谷を探索する】` | ```text⏎【谷を探索する】⏎```
~~【谷を探索する】~~
"""


@pytest.mark.parametrize("post", posts(NO_DECLARATION))
def test_stats_speakers_dice_headings_quotes_and_code_declare_nothing(post):
    assert kinds(post) == []


def test_declarations_keep_their_order_their_typed_text_and_their_line():
    assert parse("夜明け。\r\n【ＡＢ号を偵察】と\r【【竜の骨】を売る】").actions == (
        Declaration("scout", "ＡＢ号を偵察", 2),
        Declaration("sell", "【竜の骨】を売る", 3),
    )


def test_each_line_of_a_long_bracket_is_one_declaration_without_its_marker():
    entry = parse("【航海日誌：１日目\n①上陸\n\n----\n２．谷を探索する\n2D6:7\n２日目：壺を解析する】")
    assert [(action.text, action.line) for action in entry.actions] == [
        ("上陸", 2),
        ("谷を探索する", 5),
        ("壺を解析する", 7),
    ]


def test_the_logbook_is_a_prefix_only_when_it_is_not_the_object():
    assert [action.text for action in parse("【航海日誌　谷へ向かう】【航海日誌を読む】").actions] == [
        "谷へ向かう",
        "航海日誌を読む",
    ]


@pytest.mark.parametrize("anchor", [">>7", "＞＞７", ">>7-9 >>11", ">>7さん"])
def test_a_line_that_opens_with_an_anchor_is_a_reply(anchor):
    assert kinds(f"{anchor} 【谷を探索する】") == ["search"]


@pytest.mark.parametrize(
    "post",
    posts("""
    (´・ω・`)⏎【谷を探索する】 | (´・ω・`)【谷を探索する】(´・ω・`) | ヽ(`Д´)ﾉ【谷を探索する】(`・ω・´)
    |д`)【谷を探索する】|д`) | ＞＜【谷を探索する】 | >_< 【谷を探索する】 | ＞ω＜【谷を探索する】
    着いた~~【谷を探索する】行くぞ~~ | ~~~⏎【谷を探索する】⏎~~~ | ```⏎【谷を探索する】
    """),
)
def test_faces_drawn_out_sounds_and_ruled_lines_hide_nothing(post):
    assert kinds(post) == ["search"]


@pytest.mark.parametrize(
    "post",
    posts("""
    【休憩】 | 【接岸】 | 【微速後進】 | 【右】 | 【はい】 | 【３】 | 【③】 | 【３番で】
    【12】でお願いします | 【Land】
    【Bルート】 | 【情報収集】 | 【基準判定】をお願いします | 【出航】「錨を上げろ」 | 【散歩】⏎「いい天気だ」
    【はい】⏎「お受けします」 | 【いいえ】「断る」 | 【握手】「よろしく」 | 【応急修理】「急げ！」
    【Ｄ】 | 【その２】 | 【２、３】 | 【○】 | 【👍】 | 【技術判定】 | 【武力判定】でお願いします
    【にげる】「うわー」 | 【情報】を集めます | 【幽霊船の航海日誌】を調べます
    """),
)
def test_a_bracket_is_a_declaration_unless_it_is_plainly_something_else(post):
    assert [(action.kind, f"【{action.text}】" in post) for action in parse(post).actions] == [("free", True)]


@pytest.mark.parametrize("post", ["[地図を見る](https://a.test)", "海図《かいず》を見る", "［注］強風", "[[2D6]]"])
def test_links_ruby_and_remarks_are_not_taken_for_declarations_in_other_brackets(post):
    assert codes(post) == []


@pytest.mark.parametrize(
    ("post", "code"),
    [
        ("【谷を探索する", "unclosed_bracket"),
        ("谷を探索する】", "unopened_bracket"),
        ("【　】", "empty_bracket"),
        ("【汐見】「縄を取れ」", "label"),
        ("［谷を探索する］", "other_brackets"),
        ("朝になった。〖泳ぐ〗ことにする", "other_brackets"),
        ("＜谷を探索する＞", "other_brackets"),
        ("｛谷を探索する｝", "other_brackets"),
        ("では《谷を探索する》", "other_brackets"),
        ("［上陸］します", "other_brackets"),
        ("【かもめ】「やあ」", "label"),
        ("[接岸]", "other_brackets"),
        ("`【谷を探索する】`", "quoted_bracket"),
        ("【" * 9 + "壺を売る" + "】" * 9, "too_deep"),
    ],
)
def test_a_skipped_bracket_gets_a_note_and_no_action(post, code):
    assert (kinds(post), codes(post)) == ([], [code])


def test_brackets_may_be_eight_deep():
    post = "【" * 8 + "壺" + "】" * 7 + "を売る】"
    assert (kinds(post), codes(post)) == (["sell"], [])


def test_an_unclosed_bracket_does_not_swallow_the_next():
    entry = parse("朝。\n【谷を探索する\n【壺を解析する】")
    assert [action.text for action in entry.actions] == ["壺を解析する"]
    assert [(note.code, note.line) for note in entry.notes] == [("unclosed_bracket", 2)]


def test_many_unclosed_brackets_are_not_too_deep_and_their_notes_are_capped():
    assert codes("【\n" * 100) == ["unclosed_bracket"] * 20
