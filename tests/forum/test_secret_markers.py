import pytest

from forum.markup import blank_secrets, split_secrets


@pytest.mark.parametrize(
    ("opening", "closing", "readers"),
    [
        ("[secret]", "[/secret]", ()),
        ("［ＳＥＣＲＥＴ］", "［／secret］", ()),
        ("[秘密：かもめ、@Player2]", "[/秘密]", ("かもめ", "@Player2")),
        ("[secret = マスター]", "[ /secret ]", ("マスター",)),
    ],
)
def test_a_secret_is_read_however_it_is_spelled(opening, closing, readers):
    parts = split_secrets(f"表{opening}裏{closing}表")
    assert [(part.text, part.readers) for part in parts] == [("表", None), ("裏", readers), ("表", None)]


@pytest.mark.parametrize(
    "text",
    [
        "[secret]裏",
        "裏[/secret]",
        "[secret]裏[secret]",
        "[secert]裏[/secert]",
        "[secret かもめ]裏",
        "[secret=]裏[/secret]",
        "[secret裏",
        "[secret=かもめ】裏[/secret]",
        "[secret=[かもめ]裏[/secret]",
        "secret]裏",
        "【秘密】裏",
        "【秘密：かもめ】裏【/秘密】",
        "<secret>裏</secret>",
        "[ひみつ]裏",
        "[秘蜜]裏",
        "[note=かもめ]裏[/note]",
        "[private]裏[/private]",
        "（秘密）裏（/秘密）",
        ":::secret\n裏\n:::",
        "`[secret]`",
        "[sec ret]裏",
        "[=secret]裏",
        "[secret_player1]裏",
        "[秘密かもめ]裏",
        "[内密]裏[/内密]",
        "[注]です。secret]裏",
    ],
)
def test_a_mistyped_marker_is_an_error(text, refused):
    with refused("bad_secret_marker"):
        split_secrets(text)


@pytest.mark.parametrize(
    "text",
    [
        "【秘密の通路を探す】",
        "「秘密」と彼は言った（秘密）",
        "\\[secret]と書く",
        "[note](https://example.com)",
        "[注]",
    ],
)
def test_ordinary_prose_is_no_marker(text):
    assert blank_secrets(text) == text


def test_blanking_keeps_every_line_at_its_number():
    assert blank_secrets("一\n[secret]\n【撤退】\n[/secret]\n五") == "一\n\n\n\n五"
