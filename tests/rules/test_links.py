import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.prose import link_at


@pytest.mark.parametrize(
    ("before", "link", "after"),
    [
        ("", "https://ja.wikipedia.org/wiki/海図_(地図)", " を見て"),
        ("詳しくは", "https://wiki.example/ジョン・シルバー", "。次に"),
        ("「", "https://wiki.example/?q=佐々木", "」"),
        ("（", "https://wiki.example/灯台", "）"),
        ("", "https://wiki.example/灯台", "　と"),
        ("", "https://wiki.example/灯台", "！"),
        ("(", "https://social.example/@kamome/12", ")"),
        ("(", "https://a.example/x_(y_(z))_w", ")."),
        ("", "https://a.example/x", "(unclosed"),
        ("", "https://a.example/wiki/Node.jsの歴史", " を見て"),
        ("", "https://a.example", "を見て"),
        ("", "https://a.example", "(注)"),
        ("", "http://192.0.2.7:8000", "で"),
        ("", "http://localhost:8000/posts/1/", ", then"),
        ("", "https://例え.example/港", "、"),
        ("**", "https://a.example/x", "**です"),
        ("_", "https://a.example/x", "_"),
        ("", "https://video.example/ab-c_", " "),
        ("", "https://a.example/x", "[[2D6]]"),
        ("", "https://a.example/x", "【撤退】"),
        ("<", "https://a.example/x?a=1&b=%E6#c", ">"),
        ("", "https://wiki.example/wiki/ジャン＝バール", "＝"),
        ("", "https://wiki.example/wiki/波〜号", "〜"),
        ("（", "https://wiki.example/wiki/ブリッグ_（船）", "）"),
        ("", "https://a.example/x", "（注）"),
        ("", "https://a.example/x", "〜見てね"),
        ("", "https://youtu.be/abc123", "を見てください"),
        ("", "https://example.com/rules.html", "に書いてあります"),
        ("", "https://a.example/watch?v=a-1", "です"),
        ("", "https://wiki.example/wiki/Aの悲劇", ""),
        ("", "https://wiki.example/wiki/第1の海", ""),
        ("", "https://wiki.example/?q=のり", ""),
        ("", "", "https://"),
        ("", "", "javascript:alert(1)"),
    ],
)
def test_an_address_ends_where_its_writer_meant(before, link, after):
    assert link_at(before + link + after, len(before)) == link


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text('ab./:@()<>"\\ \n。海_*', max_size=30))
def test_an_address_is_a_piece_of_the_text_and_holds_nothing_that_could_break_out_of_markup(rest):
    text = f"https://a.example/{rest}"
    link = link_at(text)
    assert link
    assert text.startswith(link)
    assert set(link).isdisjoint('<>"\\ \n。')
