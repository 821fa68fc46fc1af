import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.images import clean_image
from fleet.fleets import set_flag
from fleet.rulings import void_ruling
from forum.markup import as_plain_text, render
from forum.moderation import hide_post
from forum.posts import post_comment
from tests.images import plain
from tests.pages.reading import Page

pytestmark = pytest.mark.slow

FORMS = ["/", ".html", ".txt"]
SECRETS = ["隠し港", "抜け道", "1D77"]


def read(person, voyage, form, **options):
    return person.client.get(f"/voyages/{voyage.pk}/replay{form}", options)


def test_the_text_has_the_cast_the_stage_the_dice_and_the_outcome(world, master, player):
    voyage = player.sail(entry="錨を上げろ。\n【島を探索する】")
    player.is_offered(10)
    player.pick(10, 4)
    player.is_told("風が止んだ。")
    player.write("【撤退】")
    world.roll(1)
    player.come_home(dsp=2)

    lines = read(player, voyage, ".txt").text.splitlines()

    wanted = [
        "■登場人物",
        "提督 (player船団) …… player",
        "マスター …… master",
        "■舞台",
        "　【島を探索する】",
        "　▼（コロコロ……） 7 + 1D5[4] = 11",
        "マスター：風が止んだ。",
        "■結末",
    ]
    assert [line for line in lines if line in wanted] == wanted
    assert "DSP" in lines[-1]
    assert f"/voyages/{voyage.pk}/replay/" in player.client.get(f"/campaigns/{world.campaign_id}/chronicle/").text


def test_secrets_are_added_only_on_request_and_only_ones_own_and_comments_can_go(master, player, rival):
    voyage = player.open()
    post_comment(master.call, voyage.thread, "隠し港", readers=[player.member])
    post_comment(master.call, voyage.thread, "雑談です\n[secret]抜け道[/secret]\n[[S1D77]]")

    def shown(person, form, **options):
        text = read(person, voyage, form, **options).text
        return [word for word in ["雑談です", *SECRETS] if word in text]

    for form in FORMS:
        assert shown(master, form) == shown(rival, form, secrets=1) == ["雑談です"]
        assert shown(player, form, secrets=1) == ["雑談です", "隠し港"]
        assert shown(master, form, secrets=1) == ["雑談です", *SECRETS]
        assert shown(master, form, no_comments=1) == []


def test_a_voided_ruling_is_struck(master, player):
    voyage = player.sail()
    void_ruling(master.call, player.is_told("宝の山だ。"), "読み違え")

    assert "宝の山だ。" in next(Page(None, read(player, voyage, "/")).root.all("del")).text
    assert "〔取り消し済み〕マスター：宝の山だ。" in read(player, voyage, ".txt").text


def test_a_hidden_post_is_in_no_copy(master, player):
    voyage = player.open()
    hide_post(master.call, post_comment(player.call, voyage.thread, "ひどい悪口").post, "言い過ぎ")

    assert [form for form in FORMS if "ひどい悪口" in read(master, voyage, form, secrets=1).text] == []


def test_the_text_shows_the_dice_of_the_stage(world, player):
    voyage = player.open(place=None, time=None)
    world.roll(3, 4, 6, 2)

    text = read(player, voyage, ".txt").text

    assert ("2D6[3, 4]" in text, "2D6[6, 2]" in text) == (True, True)


def test_the_html_file_asks_for_nothing(player):
    player.found()
    set_flag(player.call, player.fleet, clean_image(plain()))
    voyage = player.sail()
    post_comment(player.call, voyage.thread, '>>1 <script>x</script> <img src="/pictures/1/"> [海図](/no/where)')

    file = Page(None, read(player, voyage, ".html"))

    assert [image["src"][:11] for image in file.root.all("img")] == ["data:image/"]
    assert {each["href"] for each in file.root.all()} == {"", "#p1", "data:,"}
    assert not list(file.root.all("script", "form"))
    styles = next(file.root.all("style")).text
    assert (".beat" in styles, "@import" in styles, "url(" in styles) == (True, False, False)


@pytest.mark.parametrize("path", ["/voyages/{0.pk}/replay/", "/campaigns/{0.campaign_id}/chronicle/"])
def test_more_posts_and_voyages_cost_no_more_queries(player, rival, path):
    voyage, client = player.sail(), player.client

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert client.get(path.format(voyage)).status_code == 200
        return len(made)

    post_comment(rival.call, voyage.thread, "[[2D6]]")
    few = queries()
    rival.open()
    for _ in range(4):
        post_comment(rival.call, voyage.thread, "[[2D6]]")
    assert queries() == few


def test_the_text_reads_as_the_page_does_without_its_markup(master, player):
    voyage = player.open()
    typed = (
        "**大波**だ。｜霧笛岬《むてきみさき》へ\n> 引用\n\n- 甲\n- 乙\n\n[海図](https://example.com/a) A & B [[2D6]]"
    )
    post_comment(player.call, voyage.thread, f"{typed}[secret]~~内緒~~[/secret]")

    text = read(master, voyage, ".txt", secrets=1).text

    spoken = [
        "player：大波だ。霧笛岬（むてきみさき）へ",
        "＞引用",
        "・甲",
        "・乙",
        "海図 (https://example.com/a) A & B 〈2D6〉",
    ]
    assert "\n　".join([*spoken, "〔秘密〕（内緒）"]) in text


def test_every_copy_shows_the_numbers_that_posts_cite(player, rival):
    voyage = player.open()
    cited = post_comment(player.call, voyage.thread, "北へ行く").post.number
    post_comment(rival.call, voyage.thread, f">>{cited} 賛成")

    assert f"#{cited}\nplayer：北へ行く" in read(player, voyage, ".txt").text
    for form in ("/", ".html"):
        (beat,) = [each for each in Page(None, read(player, voyage, form)).root.all() if each["id"] == f"p{cited}"]
        assert f"#{cited}" in beat.text


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("3. 甲\n4. 乙\n   - 丙", "3. 甲\n4. 乙\n　・丙"),
        ("```\n  ∧＿∧\n\n (  )\n```", "  ∧＿∧\n\n (  )"),
        ("|品|値|\n|-|-|\n|真珠|60|", "｜品｜値\n｜真珠｜60"),
        ("# 見出し\n　字下げ <b> https://example.com/港", "見出し\n　字下げ <b> https://example.com/港"),
        ("一\n二\n\n三", "一\n二\n\n三"),
        ("【**撤退** と書きかけ", "【撤退 と書きかけ"),
    ],
)
def test_plain_text_keeps_what_the_markup_meant(typed, plain):
    assert as_plain_text(render(typed).html) == plain
