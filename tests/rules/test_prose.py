import pytest

from rules.prose import code_spans, fenced_blocks, quote_mark_end, struck_spans


@pytest.mark.parametrize(
    ("line", "spans"),
    [
        ("`a` と ``b`c``", ["`a`", "``b`c``"]),
        ("(´・ω・`) `ls` (`・ω・´)", ["`ls`"]),
        ("(`・ω・`)", []),
        ("`だけ", []),
        ("I`m here, it`s `fine`", ["`fine`"]),
        (".,-'`'-.,_,.-'`'-.,", []),
        ("ヽ、　 `ー-‐'´ ,.ィ　`ヽ", []),
        ("`船`と`**`", ["`船`", "`**`"]),
    ],
)
def test_backticks_make_code_except_in_a_face(line, spans):
    assert [line[start:end] for start, end in code_spans(line)] == spans


@pytest.mark.parametrize(
    ("line", "spans"),
    [
        ("~~攻める~~守る", ["~~攻める~~"]),
        ("では~~【撤退】~~", ["~~【撤退】~~"]),
        ("やった~~嬉しい~~", []),
        ("~~ 波 ~~", []),
        ("了解~~出発~~", []),
        ("ありがと~~感謝~~", []),
        ("楽しみ♪~~わくわく~~", []),
        ("10~~20人、30~~40人", []),
        ("出発~~【上陸】前進~~", []),
        ("~~\\_o_/~~", []),
        ("~~＼＿船＿／~~", []),
        ("了解~~、~~北へ~~（~~南へ~~）", ["~~北へ~~", "~~南へ~~"]),
    ],
)
def test_tildes_strike_words_out_unless_they_draw_a_sound_out(line, spans):
    assert [line[start:end] for start, end in struck_spans(line)] == spans


@pytest.mark.parametrize(
    ("line", "end"),
    [
        ("> a", 1),
        ("　＞あ", 2),
        (">>12 a", 0),
        ("＞＜", 0),
        (">_<", 0),
        ("a > b", 0),
        ("＞１０なら成功", 0),
        ("＞１【砲艇】", 1),
        ("> a<b", 1),
        *(
            (face, 0)
            for face in [">o<", ">w<", "＞ｗ＜【上陸】", ">A<", ">﹏<", "＞。＜", ">□<", "＞ヮ＜", ">∇<", ">:D"]
        ),
    ],
)
def test_a_quotation_is_told_from_a_reply_and_a_face(line, end):
    assert quote_mark_end(line) == end


def test_only_a_closed_fence_is_one():
    assert list(fenced_blocks(["```py", "a", "```", "b", "```", "c"])) == [(0, 2)]


@pytest.mark.parametrize(
    ("line", "struck"),
    [("これは~~間違い~~です", "間違い"), ("価格は~~100~~80", "100"), ("砲艇~~2隻~~3隻で", "2隻")],
)
def test_a_correction_inside_a_sentence_is_struck(line, struck):
    assert [line[start + 2 : end - 2] for start, end in struck_spans(line)] == [struck]
