from datetime import UTC, datetime

from django.urls import reverse

from campaign.models import User
from forum.markup import render
from forum.models import Post
from forum.searching import searchable, snippet, terms_of
from tests.cast import World
from tests.forum.threads.board import say, start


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
    for text in ("ＨＭＳ ｶﾞﾚｵﾝ号の島", "100% a_b c\\d", "1000 axb", "red fox & <b>"):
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
    monkeypatch.setattr("fleetvoyage.views.search.HITS_PER_PAGE", 1)
    say(player, start(player, text="<script>島</script>"), "島")

    assert "&lt;script&gt;<mark>島</mark>&lt;/script&gt;" in results(player, "島", page=2).text


def test_a_snippet_marks_the_match_as_it_was_typed():
    assert highlighted("㍿のｶﾞﾚｵﾝとＨＭＳ", "ガレオン hms") == "㍿の[ｶﾞﾚｵﾝ]と[ＨＭＳ]"
    assert highlighted("｜海域《うみ》の島", "海域の") == "[海域の]島"
    assert highlighted("｜海域《うみ》の島", "うみ") == "海域（[うみ]）の島"
    assert highlighted("あ" * 200 + "島" + "い" * 200, "島") == f"…{'あ' * 30}[島]{'い' * 89}…"


def test_a_links_title_is_not_searched():
    assert searchable(render('[海図](/a "x>y")').html) == "海図"
