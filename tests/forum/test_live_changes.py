"""A page that stays open hears of what happens to the posts that it shows, and of nothing secret."""

import re

from forum import thread_page
from forum.editing import change_post
from forum.moderation import hide_post, restore_post, reveal_secret
from forum.posts import post_comment
from forum.rights import revealable
from logbook import offers, voyages
from rules.voyage.offers import Outcome, Tier
from tests.forum.writers import again, board_thread


class Tab:
    def __init__(self, person, path):
        self.client = person.client
        self.follow(path)

    def follow(self, path):
        text = self.client.get(path).text
        if text:
            self.poll = re.search(r'data-poll[^>]*hx-get="([^"]+)"', text)[1].replace("&amp;", "&")
        return text

    def news(self):
        return self.follow(self.poll)


def test_an_edit_a_hiding_and_a_restoring_each_arrive_once(master, player, rival):
    voyage = player.sail()
    post = post_comment(player.call, voyage.thread, "誤字").post
    tab = Tab(rival, voyage.get_absolute_url())
    assert tab.news() == ""

    change_post(player.call, post, "訂正")
    assert ("訂正" in tab.news(), tab.news()) == (True, "")
    hide_post(master.call, again(post), "理由")
    hidden = tab.news()
    assert ('class="removed"' in hidden, "理由" in hidden, tab.news()) == (True, False, "")
    restore_post(master.call, again(post))
    assert ("訂正" in tab.news(), tab.news()) == (True, "")


def test_changes_to_a_secret_reach_its_readers_alone_until_it_is_revealed(master, player, rival):
    thread = board_thread(master)
    part = post_comment(master.call, thread, "表[secret=player]裏[/secret]").post
    whole = post_comment(master.call, thread, "内緒", readers=[player.member]).post
    post_comment(master.call, thread, "皆へ")
    reader, other = (Tab(person, thread.get_absolute_url()) for person in (player, rival))

    change_post(master.call, part, "表[secret=player]新しい裏[/secret]")
    hide_post(master.call, whole, "理由")
    restore_post(master.call, again(whole))
    assert ("新しい裏" in reader.news(), other.news()) == (True, "")

    reveal_secret(master.call, again(whole), revealable(master.member, again(whole)).get())
    assert "内緒" in other.news()


def test_a_retreat_that_lands_during_a_poll_reaches_its_panel(player, monkeypatch):
    voyage = player.sail()
    player.is_told("浜に着いた。")
    tab, read = Tab(player, voyage.get_absolute_url()), thread_page.polled_posts
    post_comment(player.call, voyage.thread, "帰ろうか")

    def read_late(*args):
        player.write("【撤退】")
        return read(*args)

    monkeypatch.setattr(voyages, "polled_posts", read_late)
    news = tab.news()
    assert ("帰ろうか" in news, "/moves/write_entry/" in news, "ダイスを振っています" in news) == (True, False, True)


def test_an_offers_targets_leave_its_post_when_the_panel_takes_them_and_return_when_it_lapses(world, player):
    voyage = player.sail()
    first = player.is_offered(10)
    second = player.is_offered(Tier(9, "崖を登る", Outcome("登った。"), Outcome("落ちた。")))
    offers.pick_target(player.call, player.voyage, first, 10)
    tab, its_post = Tab(player, voyage.get_absolute_url()), f'id="p{second.event.post.number}"'

    world.roll(5)
    log, panel = tab.news().split('id="panel"')
    assert (its_post in log, "崖を登る" in log, "崖を登る" in panel) == (True, False, True)

    player.write("【撤退】")
    log, panel = tab.news().split('id="panel"')
    assert ("崖を登る" in log, "崖を登る" in panel) == (True, False)

    post_comment(player.call, voyage.thread, "帰ろう")
    assert its_post not in tab.news()


def test_a_post_that_lands_while_the_page_is_read_is_left_to_the_poll(master, player, monkeypatch):
    thread, read = board_thread(master), thread_page.page_at
    player.client.get(thread.get_absolute_url())

    def read_early(*args):
        shown = read(*args)
        post_comment(master.call, thread, "入れ違い")
        return shown

    monkeypatch.setattr(thread_page, "page_at", read_early)
    assert player.client.get(thread.get_absolute_url()).context["unread_elsewhere"] == 0
