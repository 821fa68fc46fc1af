"""A page's stream wakes it exactly when its `live` address has something for its reader."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from administration import members
from campaign.models import User
from fleet.rulings import void_ruling
from forum.editing import change_post
from forum.moderation import hide_post, restore_post, reveal_secret
from forum.rights import revealable
from forum.thread_stream import NEWS
from tests.forum.test_live_changes import Tab
from tests.forum.threads.board import say, start
from tests.forum.writers import again
from tests.support.streams import news_for, opened
from web.pages import viewing_as_key
from web.streams import cut_off


def stream_of(client, thread):
    return opened(reverse("thread_stream", args=[thread.pk]), client).stream


def view_as(client, person):
    session = client.session
    session[viewing_as_key(person.member.campaign_id)] = person.member.pk
    session.save()


def test_each_write_wakes_those_who_have_news_and_no_one_else(world, master, player, rival):
    voyage, elsewhere = player.sail(), start(master)
    thread = voyage.thread
    tabs = {
        name: Tab(person, voyage.get_absolute_url())
        for name, person in zip("MPRV", (master, player, rival, master), strict=True)
    }
    view_as(tabs["V"].client, rival)
    streams = [stream_of(tab.client, thread) for tab in tabs.values()]

    def woken():
        told = "".join(name for name, news in zip(tabs, news_for(*streams), strict=True) if news == NEWS)
        assert told == "".join(name for name, tab in tabs.items() if tab.news())
        return told

    say(master, elsewhere)
    assert woken() == ""
    part = say(master, thread, "表[secret=player]裏[/secret]")
    assert woken() == "MPRV"
    change_post(master.call, part, "表[secret=player]新しい裏[/secret]")
    assert woken() == "MP"
    whole = say(master, thread, "内緒", to=player)
    assert woken() == "MP"
    hide_post(master.call, whole, "理由")
    assert woken() == "MP"
    restore_post(master.call, again(whole))
    assert woken() == "MP"
    reveal_secret(master.call, again(part), revealable(master.member, again(part)).get())
    assert woken() == "MPRV"
    player.is_offered(9)
    assert woken() == "MPRV"
    player.pick(9)
    assert woken() == "MPRV"
    world.roll()
    assert woken() == "MPRV"
    ruling = player.is_told(assets=5)
    assert woken() == "MPRV"
    void_ruling(master.call, ruling, "読み違い")
    assert (woken(), woken()) == ("MPRV", "")


def test_an_open_post_costs_the_same_queries_for_one_reader_as_for_many(world, master, master2, player, rival):
    thread = start(master)

    def queries(people):
        streams = [stream_of(person.client, thread) for person in people]
        say(master, thread)
        with CaptureQueriesContext(connection) as made:
            assert news_for(*streams) == [NEWS] * len(people)
        return len(made)

    assert queries([player]) == queries([master, master2, player, rival] * 2) <= 6


LOSSES = {
    "signed out": lambda world, client: client.post(reverse("logout")),
    "a new password": lambda world, client: User.objects.update(password="another"),
    "removed": lambda world, client: members.remove_member(world.master.call, world.master2.member),
    "demoted": lambda world, client: members.unmake_master(world.master.call, world.master2.member),
    "viewing as a player": lambda world, client: view_as(client, world.player),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_reader_whose_sign_in_or_role_changes_is_cut_off(world, master, master2, loss):
    thread, client = start(master), master2.client
    stream = stream_of(client, thread)
    assert cut_off([stream]) == []
    LOSSES[loss](world, client)
    say(master, thread)
    assert (cut_off([stream]), news_for(stream)) == ([stream], [None])


def test_it_opens_with_news_and_where_it_cannot_be_kept_open_answers_204(master, player):
    path = reverse("thread_stream", args=[start(master).pk])
    assert opened(path, player.client).content == NEWS
    assert (opened(path, player.client, has_room=False).status_code, player.client.get(path).status_code) == (204, 204)
