import random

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


def catalogue(names):
    return "name,kind,price\n" + "".join(f"{name},ship,7\n" for name in names)


def reading(text, encoding):
    try:
        return "right" if decode(text.encode(encoding)) == text else "misread"
    except Refusal as refusal:
        return refusal.code


JAPANESE = (
    "筏|櫂|樽|霧笛|錨|帆|鱈|蔵|艀|銛|鉈|弩|罐|念|琥珀|檸檬|短艇|戦艦|大砲|伝馬船|羅針盤|12cm砲|樽2|いかだ|カヌー|"
    "ランタン|ダイビングスーツ|Uボート|ﾎﾞｰﾄ|ｱｲﾃﾑ|ﾏｽﾄ|ﾗﾑ|ﾛﾝｸﾞ･ｿｰﾄﾞ|ﾊｰﾄ寝|ｽﾍﾟｰﾄﾞ七|ｺﾞﾑ長靴"
)
WESTERN = (
    "Épée|Café|Château|Île|Canot à rames|Navío|Cañón|Poção|Sopa é boa|Öl|Faß|Größe|Ål|Å|Tè|Été|CAFÉ|Captain’s hat|"
    "“Lucky” coin|Rope – long|½ cask|£5|¥1200|±0|45°|5µm sieve"
)


@pytest.mark.parametrize(
    ("words", "encoding"),
    [(JAPANESE, "cp932"), (JAPANESE, "euc-jp"), (JAPANESE, "utf-8"), (WESTERN, "cp1252"), (WESTERN, "utf-8")],
    ids=["cp932", "euc-jp", "japanese utf-8", "cp1252", "western utf-8"],
)
def test_a_catalogue_of_up_to_three_rows_is_never_misread_and_in_utf8_never_refused(words, encoding):
    chance, names = random.Random(1), words.split("|")
    files = [[name] for name in names] + [chance.sample(names, rows) for rows in (2, 3) for _ in range(100)]
    allowed = ["right"] if encoding == "utf-8" else ["right", "unknown_encoding"]
    assert [file for file in files if reading(catalogue(file), encoding) not in allowed] == []


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["cp932", "euc-jp"])
def test_no_kanji_is_misread_as_the_only_japanese_of_a_file(encoding):
    codes = (bytes([row, cell]) for row in range(0xB0, 0xF5) for cell in range(0xA1, 0xFF))
    kanji = [each for code in codes if len(each := code.decode("euc-jp", "ignore")) == 1]
    assert len(kanji) == 6355
    assert [each for each in kanji if reading(catalogue([each]), encoding) == "misread"] == []


@pytest.mark.parametrize(("sign", "kanji"), [("£", "贈"), ("½", "遜"), ("Ω", "立")])
def test_a_file_that_two_encodings_save_alike_is_refused_until_it_has_a_bom(sign, kanji):
    assert catalogue([sign]).encode() == catalogue([kanji]).encode("euc-jp")
    assert reading(catalogue([sign]), "utf-8") == "unknown_encoding"
    assert reading(catalogue([sign]), "utf-8-sig") == "right"


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp"])
@pytest.mark.parametrize("names", ["大砲", "短艇 砲艇", "水兵 カヌー 羅針盤"])
def test_a_few_japanese_names_under_english_headings_are_read(names, encoding):
    assert reading(catalogue(names.split()), encoding) == "right"


@pytest.mark.parametrize("encoding", ["cp932", "euc-jp"])
@pytest.mark.parametrize("name", ["ダイビングスーツ", "ﾀﾞｲﾋﾞﾝｸﾞｽｰﾂ"])
def test_a_long_catalogue_of_nothing_but_katakana_is_not_misread(name, encoding):
    assert reading(catalogue(f"{name}{number}" for number in range(40)), encoding) != "misread"


@pytest.mark.parametrize("name", ["Cannon α", "Лодка", "Łódź", "🚢"])
def test_utf8_in_other_scripts_is_read(name):
    assert reading(catalogue([name]), "utf-8") == "right"
