import pytest

from rules import Refusal
from rules.text import decode, fold, fold_name, require_storable


@pytest.mark.parametrize(
    ("typed", "folded"),
    [
        ("２Ｄ６＋１", "2d6+1"),
        ("ｶﾞﾚｰ船", "ガレー船"),
        ("①２名", "(1)2名"),
        ("６÷２−１≧２", "6/2-1>=2"),
        ("撤\u200b退\ufeff", "撤退"),
    ],
)
def test_folding_leaves_one_width_one_case_and_nothing_invisible(typed, folded):
    assert fold(typed) == folded


def test_a_megabyte_of_combining_marks_is_folded_whole():
    assert len(fold("\u0301\u0316" * 250_000)) == 500_000


def test_names_match_whatever_their_spacing():
    assert fold_name("Ｓｅａ　Gull 号") == "seagull号"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_files_are_decoded_with_plain_line_ends(encoding):
    assert decode("①髙波\r\n号\r丸\n".encode(encoding)) == "①髙波\n号\n丸\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("name,kind\n火縄銃,weapon", "euc-jp"),
        ("【港へ帰還する】", "euc-jp"),
        ("name,kind\nCrème brûlée,treasure", "cp1252"),
    ],
)
def test_older_encodings_are_not_taken_for_shift_jis(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_big_endian_utf16_is_known_by_its_mark():
    assert decode("\ufeff帆".encode("utf-16-be")) == "帆"


@pytest.mark.parametrize("data", [b"\x89PNG\x00", "sail".encode("utf-16-le"), b"\xff\xfe\x00", b"\x81"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(Refusal) as refusal:
        decode(data)
    assert refusal.value.code == "unknown_encoding"


@pytest.mark.parametrize("text", ["a\x00b", "\ud800"])
def test_text_that_no_database_stores_is_refused(text):
    with pytest.raises(Refusal) as refusal:
        require_storable(text)
    assert refusal.value.code == "unstorable_text"


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp"])
@pytest.mark.parametrize("names", ["短艇", "戦艦", "大砲", "錨", "帆", "短艇 砲艇", "水兵 カヌー 羅針盤"])
def test_a_few_japanese_names_under_english_headings_are_read_rightly_or_refused(names, encoding):
    text = "name,kind,price\n" + "".join(f"{name},ship,7\n" for name in names.split())
    try:
        read = decode(text.encode(encoding))
    except Refusal as refusal:
        read = refusal.code
    assert read in ([text] if " " in names else [text, "unknown_encoding"])
