from datetime import UTC, datetime
from importlib import import_module

from django.apps import apps
from django.urls import reverse

from campaign.images import clean_image
from campaign.models import User
from fleet.guests import introduce_guest
from forum.editing import change_post
from forum.markup import render
from forum.models import Attachment, Post, Secret, Thread
from forum.moderation import delete_post, restore_post
from forum.posts import post_comment
from forum.publishing import Upload
from forum.searching import searchable, snippet, terms_of
from rules.text import fold
from rules.voyage.offers import Outcome, Tier
from tests.cast import World
from tests.forum.threads.board import say, start
from tests.forum.writers import png


def results(person, q="", **query):
    return person.client.get(reverse("search", args=[person.member.campaign_id]), {"q": q, **query})


def found(person, q="", **query):
    context = results(person, q, **query).context
    assert context["listed"].paginator.count == len(context["hits"])
    return [hit.post.number for hit in context["hits"]]


def highlighted(text, query):
    return "".join(f"[{text}]" if is_match else text for text, is_match in snippet(render(text).html, terms_of(query)))


def test_what_is_found(player):
    thread = start(player, "海図", "北の｜海域《かいいき》の**島**へ")
    for text in ("ＨＭＳ ｶﾞﾚｵﾝ号の島", "100% a_b c\\d", "1000 axb", "red fox & <b>", "1. 真珠\n2. 權の貝"):
        say(player, thread, text)
    start(World("other_").master, text="島")
    expected = {
        "島": [2, 1],
        "海域": [1],
        "海域の島へ": [1],
        "かいいき": [1],
        "hms\u3000ガレオン": [2],
        "島 海域": [1],
        "%": [3],
        "a_b": [3],
        "\\": [3],
        '"fox red"': [],
        '"RED fox" & <b>': [5],
        "strong": [],
        "1. 真珠": [6],
        '"2. 権"': [6],
    }

    assert {query: found(player, query) for query in expected} == expected
    assert list(results(player, "海図").context["titled"]) == [thread]


def test_a_secret_is_found_and_counted_only_for_its_readers(master, player, rival):
    thread = start(master, text="港の話 [secret=player]入江の宝[/secret]")
    say(master, thread, "入江の地図", to=player)

    assert (found(player, "入江"), found(player, "港 宝")) == ([2, 1], [1])
    assert (found(rival, "入江"), found(rival, "港 宝"), found(rival, author=master.member.pk)) == ([], [], [1])
    assert ["入江" in results(person, "港").text for person in (player, rival)] == [True, False]


def test_filters_by_author_thread_and_fleet(master, player, rival):
    thread = start(master, text="鯨")
    say(rival, thread, "鯨")
    voyage = player.sail()
    at_sea, in_port = (say(player, each, "鯨").number for each in (voyage.thread, voyage.fleet.port_thread))

    assert found(player, "鯨", author=rival.member.pk) == [2]
    assert found(player, "鯨", thread=thread.pk) == [2, 1]
    assert found(player, "鯨", fleet=voyage.fleet_id) == [in_port, at_sea]


def test_days_are_the_readers_own(player, rival):
    start(player)
    Post.objects.update(created_at=datetime(2030, 1, 1, 15, 0, tzinfo=UTC))
    User.objects.filter(pk=rival.user.pk).update(time_zone="America/New_York")

    assert [found(player, since=day, until=day) for day in ("2030-01-01", "2030-01-02")] == [[], [1]]
    assert [found(rival, since=day, until=day) for day in ("2030-01-01", "2030-01-02")] == [[1], []]
    assert found(player, since="0001-01-01") == found(rival, until="9999-12-31") == [1]


def test_a_bad_search_gets_a_message(player):
    for query in (
        {"q": "a\x00"},
        {"q": "あ" * 201},
        {"q": " ".join("abcdefghijk")},
        {"since": "昨日"},
        {"since": "2030-01-02", "until": "2030-01-01"},
        {"thread": "9" * 30},
        {"author": "\x00"},
    ):
        response = results(player, **query)
        assert (response.status_code, 'id="failure"' in response.text) == (422, True), query


def test_results_are_paged_and_stay_text(player, monkeypatch):
    monkeypatch.setattr("overview.search.HITS_PER_PAGE", 1)
    say(player, start(player, text="<script>島</script>"), "島")

    assert "&lt;script&gt;<mark>島</mark>&lt;/script&gt;" in results(player, "島", page=2).text


def test_a_snippet_marks_the_match_as_it_was_typed():
    assert highlighted("㍿のｶﾞﾚｵﾝとＨＭＳ", "ガレオン hms") == "㍿の[ｶﾞﾚｵﾝ]と[ＨＭＳ]"
    assert highlighted("｜海域《うみ》の島", "海域の") == "[海域の]島"
    assert highlighted("｜海域《うみ》の島", "うみ") == "海域（[うみ]）の島"
    assert highlighted("あ" * 200 + "島" + "い" * 200, "島") == f"…{'あ' * 30}[島]{'い' * 89}…"


def test_a_links_title_is_not_searched():
    assert searchable('<a href="/a" title="x>y">海図</a>') == "海図"


def test_any_spelling_finds_a_post_a_secret_and_a_title(master, player):
    thread = start(master, "ｸﾗｰｹﾝ注意", "南〜西に渡邊丸。[secret=player]ヒミツの葛\U000e0100城[/secret]")

    for query in ("南～西", "南~西", "渡辺丸", "渡邉", "ひみつの葛城"):
        assert found(player, query) == [1], query
    assert list(results(player, "くらーけん").context["titled"]) == [thread]
    assert highlighted("ｸﾗｰｹﾝと宮﨑", "くらーけん 宮崎") == "[ｸﾗｰｹﾝ]と[宮﨑]"


def test_loot_and_hints_are_found_and_what_an_outcome_holds_only_by_the_masters(world, master, player):
    player.sail()
    prize = Outcome("箱が開く", loot=(world.entry("龍涎香").spec,))
    player.is_offered(Tier(1, "浅瀬を探る", success=prize))

    def kinds(person, query):
        return [hit.post.event.kind for hit in results(person, query).context["hits"]]

    assert kinds(player, "浅瀬") == ["voyage.offered"]
    assert "<mark>浅瀬</mark>を探る" in results(player, "浅瀬").text
    assert (kinds(player, "龍涎香"), kinds(player, "箱が")) == ([], [])
    assert kinds(master, "龍涎香") == kinds(master, "箱が") == ["voyage.outcomes_written"]
    player.pick(1)
    assert kinds(player, "竜涎香") == ["voyage.looted"]


def test_an_image_is_found_by_its_description_while_it_is_shown(player, rival, master, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    picture = Upload(clean_image(png()), "岬の見取り図")
    post = post_comment(player.call, start(player), "これです", readers=[rival.member], pictures=[picture]).post
    assert (found(rival, "見取り図 これ"), found(master, "見取り図")) == ([2], [])

    for change, expected in (
        (lambda: change_post(player.call, post, "こちらです"), [2]),
        (lambda: delete_post(player.call, post), []),
        (lambda: restore_post(player.call, post), [2]),
        (lambda: change_post(player.call, post, "こちらです", detach=list(Attachment.objects.all())), []),
    ):
        change()
        assert found(rival, "見取り図") == expected


def test_a_guest_is_found_by_name_and_profile_but_not_by_its_masters_notes(master, player):
    fleet = player.found()
    introduce_guest(master.call, name="笛吹きカラス", profile="元は灯台守。", notes="実は密偵", host=fleet)
    post_comment(master.call, fleet.port_thread, "よろしく", voice="笛吹きカラス")

    for query, guests, posts in (("からす", 1, 2), ("灯台守", 1, 0), ("密偵", 0, 0)):
        context = results(player, query).context
        assert (len(context["entries"]), len(context["hits"])) == (guests, posts), query


def test_what_an_earlier_release_stored_is_found_after_migrating(world, master, player):
    thread = start(master, "クラーケン", "髙波のウワサ[secret=player]ヒミツ[/secret]")
    player.sail()
    player.is_told(loot=(world.entry("黒真珠").spec,))
    Post.objects.update(folded="")
    Post.objects.filter(thread=thread).update(folded=fold("髙波のウワサ"))
    Secret.objects.update(folded=fold("ヒミツ"))
    Thread.objects.filter(pk=thread.pk).update(folded_title=fold("クラーケン"))

    import_module("forum.migrations.0006_search_across_kana").fold_again(apps, None)

    assert [len(found(player, query)) for query in ("高波のうわさ", "ひみつ", "黒真珠")] == [1, 1, 1]
    assert list(results(player, "くらーけん").context["titled"]) == [thread]
