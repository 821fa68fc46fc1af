import pytest
from django.test import Client
from django.urls import reverse

from administration.campaigns import admit_spectators
from campaign.models import Audience
from forum.editing import change_post
from forum.models import ReadMark
from forum.moderation import reveal_secret
from forum.posts import post_comment
from forum.reading import page_from
from forum.unread import Unread, mark_page_read, unread_in
from tests.forum.threads.board import board_of, layout, read, say, start
from tests.forum.writers import board_thread, reads
from web.pages import viewing_as_key


@pytest.fixture
def thread(master, monkeypatch):
    monkeypatch.setattr("forum.reading.PAGE_SIZE", 4)
    return start(master)


def unread(person, thread):
    found = unread_in(person.viewer, [thread])[thread.pk]
    return found.count, found.first


def jump(person, thread):
    return layout(person.client.get(reverse("first_unread", args=[thread.pk]), follow=True))


def test_reading_clears_the_count_without_an_event_and_ones_own_posts_never_count(world, master, player, thread):
    events = world.campaign.event_count
    assert (unread(master, thread), unread(player, thread)) == ((0, None), (1, 1))

    assert [layout(read(player, thread)) for _ in range(2)] == [["unread", 1], [1]]
    assert (unread(player, thread), world.campaign.event_count) == ((0, None), events)


def test_a_secret_last_post_is_unread_only_for_its_reader(master, player, rival, thread):
    for person in (player, rival):
        read(person, thread)
    say(master, thread, to=player)

    assert (unread(player, thread), unread(rival, thread)) == ((1, 2), (0, None))


@pytest.mark.parametrize("text", ["[secret=player]裏[/secret]", "表[secret=player]裏[/secret]", "表[[S1D6]]"])
def test_a_secret_revealed_later_is_unread_until_its_post_is_shown(master, master2, player, rival, thread, text):
    post = say(master, thread, text)
    for _ in range(5):
        say(master, thread)
    knew = master2 if "S1D6" in text else player
    for person in (rival, knew):
        person.client.post(reverse("mark_read", args=[thread.pk]))

    reveal_secret(master.call, post, Audience.objects.latest("pk"))
    for person in (rival, knew):
        read(person, thread)

    assert (unread(rival, thread), unread(knew, thread)) == ((1, 2), (0, None))
    assert jump(rival, thread) == [1, "unread", 2, 3, 4]
    assert unread(rival, thread) == (0, None)


def test_a_page_that_skips_unread_posts_leaves_them_unread(master, player, thread):
    read(player, thread)
    for _ in range(7):
        say(master, thread)

    assert read(player, thread).context["unread_elsewhere"] == 7
    assert [jump(player, thread) for _ in range(2)] == [[1, "unread", 2, 3, 4], [3, 4, "unread", 5, 6]]
    assert unread(player, thread) == (2, 7)


def test_a_slow_tab_cannot_move_a_mark_back(master, player, thread):
    stale = page_from(player.viewer, thread, 1)
    say(master, thread)
    read(player, thread)

    mark_page_read(player.member, thread, stale, Unread())

    assert ReadMark.objects.get(member=player.member).number == 2


def test_a_voyage_has_the_divider_and_its_poll_marks_what_it_brings(master, player):
    voyage = player.sail()
    read(player, voyage.thread)
    first = say(master, voyage.thread).number
    assert jump(player, voyage.thread)[-2:] == ["unread", first]

    say(master, voyage.thread)
    player.client.get(reverse("voyage_live", args=[voyage.pk]), {"after": first})

    assert unread(player, voyage.thread) == (0, None)


def test_mark_all_read_spares_what_arrived_after_the_board_was_drawn(world, master, player, thread):
    other = start(master)
    newest = board_of(player).context["newest"]
    say(master, thread)

    player.client.post(f"{reverse('mark_all_read', args=[world.campaign_id])}?up_to={newest}")

    assert (unread(player, thread), unread(player, other)) == ((1, 2), (0, None))


def test_a_master_who_views_as_a_player_neither_sees_nor_moves_their_marks(world, master, player, thread):
    client = master.client
    session = client.session
    session[viewing_as_key(world.campaign_id)] = player.member.pk
    session.save()

    assert layout(client.get(thread.get_absolute_url())) == [1]
    client.get(reverse("thread_live", args=[thread.pk]))
    client.post(reverse("mark_read", args=[thread.pk]))
    client.post(reverse("mark_all_read", args=[world.campaign_id]))

    assert not ReadMark.objects.exists()


def test_a_spectator_reads_from_the_board_with_nothing_unread(world, master, thread):
    admit_spectators(master.call, admitted=True)

    rows = Client().get(reverse("board", args=[world.campaign_id])).context["rows"]
    page = Client().get(reverse("first_unread", args=[thread.pk]), follow=True)

    assert ([row.unread.count for row in rows], layout(page), "data-poll" in page.text) == ([0], [1], False)
    assert not ReadMark.objects.exists()


def test_a_number_past_either_end_gives_the_page_at_that_end(master, thread):
    for _ in range(5):
        say(master, thread)

    pages = [layout(read(master, thread, **query)) for query in ({"from": "５"}, {"from": 999}, {"before": 1})]

    assert pages == [[5, 6], [3, 4, 5, 6], [1, 2, 3, 4]]


def test_an_edit_of_a_reference_page_is_unread_for_the_others_until_they_look(player, rival):
    thread = board_thread(player, "reference")
    remark = post_comment(player.call, thread, "感想").post
    reads(rival, "thread", thread)

    def counts():
        return [unread_in(person.viewer, [thread])[thread.pk].count for person in (player, rival)]

    change_post(player.call, remark, "感想です")
    assert counts() == [0, 0]
    change_post(player.call, thread.posts.first(), "新しい版")
    assert counts() == [0, 1]
    assert reverse("post_history", args=[thread.posts.first().pk]) in reads(rival, "first_unread", thread)
    assert counts() == [0, 0]
