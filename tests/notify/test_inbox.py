from unittest import mock

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.models import Member
from fleet import rulings
from forum.models import Secret
from forum.moderation import reveal_secret
from forum.posts import post_comment
from logbook.game_over import end_game
from notify import kinds
from notify.models import Cursor, Notice
from notify.notices import catch_up
from rules.voyage.flow import GameOver
from tests.cast import World


def news(person):
    catch_up()
    stories = person.client.get("/inbox/").context["new"]
    return [(line.reason, line.text) for story in stories for line in story.lines]


def test_a_ruling_is_news_to_its_player_once_and_to_no_one_else(player, rival, master):
    player.sail()
    news(player), news(master)
    player.is_told("**島**が見える。")

    assert news(player) == [("ruling", "島が見える。")]
    assert news(player) == news(rival) == news(master) == []
    assert "島が見える。" in player.client.get("/inbox/").text


def test_a_comment_reaches_those_who_took_part_in_its_thread(world, player, rival, master2):
    thread = player.found().port_thread
    post_comment(rival.call, thread, "やあ")
    news(player)
    post_comment(master2.call, thread, "<b>こんにちは</b>")

    assert news(player) == [("post", "<b>こんにちは</b>")]
    assert "&lt;b&gt;こんにちは" in rival.client.get("/inbox/").text
    assert news(master2) == []


def test_a_mention_in_a_secret_part_reaches_only_that_parts_readers(player, rival, master, master2):
    thread = player.found().port_thread
    news(player)
    post_comment(master.call, thread, "表の話\n[secret=rival]\n@rival @master2 @player 裏の話\n[/secret]")
    post_comment(master.call, thread, "[secret=rival]\n内緒\n[/secret]")

    assert news(rival) == [("secret", "表の話 @rival @master2 @player 裏の話"), ("secret", "内緒")]
    assert news(player) == [("post", "表の話")]
    assert news(master2) == []
    post_comment(master.call, thread, "[secret]\n@master2 相談\n[/secret]")
    assert news(master2) == [("mention", "@master2 相談")]


def test_what_the_reader_may_no_longer_see_is_not_shown(player, master, master2):
    post_comment(master.call, player.found().port_thread, "@master2 黒幕", for_masters=True)
    assert news(master2) == [("mention", "@master2 黒幕")]
    Member.objects.filter(pk=master2.member.pk).update(is_master=False)

    assert master2.client.get("/inbox/").context["earlier"] == []


def test_a_revealed_secret_is_news_to_those_who_could_not_read_it(world, player, rival, master):
    post_comment(master.call, player.found().port_thread, "[secret=rival]\n真相\n[/secret]")
    news(player), news(rival)
    secret = Secret.objects.get()
    reveal_secret(master.call, secret.post, secret.audience)

    assert ("revealed", "真相") in news(player)
    assert news(rival) == []


def test_reading_the_log_twice_tells_no_one_twice_and_a_failing_follower_holds_up_only_itself(player):
    player.sail()
    broken = mock.Mock(side_effect=OSError)
    with mock.patch.dict(kinds.FOLLOWERS):
        kinds.Follower("broken", broken)
        catch_up()
    told = list(Notice.objects.values_list("pk"))
    assert told
    assert Cursor.objects.get(follower="broken").number == 0
    Cursor.objects.update(number=0)
    catch_up()
    assert list(Notice.objects.values_list("pk")) == told


def test_the_inbox_costs_the_same_for_one_notice_and_for_many_across_campaigns(world, player, master):
    def queries():
        catch_up()
        client = master.client
        with CaptureQueriesContext(connection) as captured:
            owed = client.get("/inbox/").context["owed"]
        return len(captured), len(owed)

    thread = player.sail().thread
    text = "@master 表\n[secret]\n@master 裏\n[/secret]"
    post_comment(player.call, thread, text)
    at_one, _owed = queries()
    other = World("other_")
    Member.objects.create(campaign=other.campaign, user=master.user, is_master=True)
    other.player.apply(order={})
    for _ in range(20):
        post_comment(player.call, thread, text)

    assert queries() == (at_one, 2)


def test_what_was_read_in_its_thread_is_no_news_even_before_its_notice_is_made(player, rival):
    thread = player.found().port_thread
    news(player)
    for text, is_noted_first in (("一通目", True), ("二通目", False)):
        post_comment(rival.call, thread, text)
        if is_noted_first:
            catch_up()
        player.client.get(thread.get_absolute_url(), follow=True)
        assert news(player) == []
    post_comment(rival.call, thread, "三通目")
    catch_up()
    player.client.post(f"/threads/{thread.pk}/read/")
    post_comment(rival.call, thread, "四通目")
    assert news(player) == [("post", "四通目")]


def inbox_of(person):
    catch_up()
    return person.client.get("/inbox/", headers={"Accept-Language": "en"}).text


def badge_of(person):
    catch_up()
    return person.client.get("/").context["frame"]["inbox"]


def test_the_inbox_says_what_happened_beside_the_masters_words(player, master):
    player.sail()
    news(player)
    end_game(master.call, player.voyage, GameOver.FLAGSHIP_SUNK, "波が静かになった。")

    assert badge_of(player) == 1
    shown = inbox_of(player)
    assert "The flagship was sunk" in shown
    assert "波が静かになった。" in shown


def test_the_inbox_says_that_a_ruling_was_voided_beside_the_reason(player, master):
    player.sail()
    ruling = player.is_told(assets=5)
    news(player)
    voided = rulings.void_ruling(master.call, ruling, "書き間違い")

    shown = inbox_of(player)
    assert voided.sentence in shown
    assert "書き間違い" in shown


def test_talk_does_not_crowd_out_what_happened_to_a_fleet(player, rival):
    thread = player.sail().thread
    news(player)
    player.is_told(assets=37)
    for _ in range(4):
        post_comment(rival.call, thread, "おめでとう")

    assert "Gained: assets 37" in inbox_of(player)


def test_a_mention_or_a_secret_is_counted_on_the_badge_until_it_is_read(player, rival, master):
    thread = player.found().port_thread
    news(player), news(rival)
    post_comment(master.call, thread, "雑談")
    assert badge_of(player) == badge_of(rival) == 0

    post_comment(master.call, thread, "@rival こんにちは")
    post_comment(master.call, thread, "[secret=rival]\n内緒\n[/secret]")
    assert (badge_of(player), badge_of(rival)) == (0, 2)
    rival.client.get(thread.get_absolute_url(), follow=True)
    assert badge_of(rival) == 0


def test_the_badge_does_not_count_what_the_page_under_it_shows(player, rival):
    voyage = player.sail()
    post_comment(player.call, voyage.thread, "@rival 見て")
    assert badge_of(rival) == 1

    assert rival.client.get(voyage.get_absolute_url()).context["frame"]["inbox"] == 0
