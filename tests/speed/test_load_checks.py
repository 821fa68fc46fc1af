"""What the load run counts as an error, and what it times."""

import pytest

from scripts.benchmark.listening import Arrival, StoredPost, arrivals_in, delays, require_shown
from scripts.benchmark.processes import Failure
from tests.forum.test_live_changes import Tab

POSTS = [StoredPost(5, 10.1, "霧", False), StoredPost(6, 10.2, "", True), StoredPost(7, 20.1, "島", False)]
FOG, SECRET, ISLAND = Arrival(5, 10.5, "<p>霧</p>"), Arrival(6, 11, ""), Arrival(7, 22, "<p>島</p>")


@pytest.mark.parametrize(
    "shown",
    [[FOG], [ISLAND, FOG], [FOG, FOG, ISLAND], [FOG, SECRET, ISLAND], [FOG, Arrival(7, 22, "<p>海</p>")]],
    ids=["missed", "out of order", "twice", "a secret", "other words"],
)
def test_a_tab_that_was_shown_anything_but_its_posts_is_an_error(shown):
    require_shown([FOG, ISLAND], POSTS, is_master=False)
    with pytest.raises(Failure):
        require_shown(shown, POSTS, is_master=False)


def test_a_write_is_timed_until_the_last_of_its_posts():
    assert delays([FOG, SECRET, ISLAND], POSTS, [10, 20]) == [1, 2]
    with pytest.raises(Failure):
        delays([FOG], POSTS, [10, 20])


def test_a_real_answers_new_posts_are_found_without_those_that_it_draws_again(player):
    voyage = player.sail()
    player.is_offered(9)
    tab, before = Tab(player, voyage.get_absolute_url()), player.voyage.thread.post_count
    player.pick(9, 3)
    numbers = [each.number for each in arrivals_in(tab.news(), 0)]
    assert numbers == list(range(before + 1, player.voyage.thread.post_count + 1)) != []
