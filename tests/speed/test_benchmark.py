import json

import pytest

from forum.models import Post
from scripts.benchmark.client import Answer
from scripts.benchmark.processes import Failure
from scripts.benchmark.prose import RARE_WORD, last_page
from scripts.benchmark.report import Figure, report
from scripts.benchmark.seeding.multiplying import Stretch
from scripts.benchmark.simulation import simulation
from scripts.benchmark.timing import WARM_UP_ROUNDS, Times, interleaved


def page_of(posts):
    return Answer("/", 200, "".join(f"<p>{post}</p>" for post in posts), "", 0, 0)


def test_the_page_that_is_timed_has_25_different_posts_of_400_characters():
    assert [len(post) for post in set(last_page())] == [400] * 25
    assert RARE_WORD not in "".join(last_page())


def test_a_page_that_lacks_a_post_or_part_of_one_is_not_timed():
    posts = last_page()
    page_of(posts).require_posts(posts)
    for shown in (posts[1:], [post[:300] for post in posts], []):
        with pytest.raises(Failure):
            page_of(shown).require_posts(posts)


def test_a_percentile_is_a_time_that_was_measured():
    assert [Times([*range(count, 0, -1)]).percentile(95) for count in (1, 30, 100)] == [1, 29, 95]


def test_something_changes_before_every_view_that_is_timed():
    posts = []
    times = interleaved({"page": lambda: len(posts)}, 2, before_each=[lambda: posts.append("new")])

    assert times["page"].seconds == [WARM_UP_ROUNDS + 1, WARM_UP_ROUNDS + 2]


def test_the_report_lists_each_figure_and_ends_in_json():
    *_heading, growth, _page, _blank, last = report(
        [Figure("growth", 1.31, "inbox"), Figure("post_speedup", 8, "")]
    ).split("\n")

    assert growth == "| `growth` | 1.31 | inbox |"
    assert json.loads(last) == {"post_speedup": 8, "growth": 1.31}


@pytest.mark.postgres
def test_copies_of_real_play_pass_the_audit(world, player):
    thread = player.sail().thread
    player.is_told()
    before = Post.objects.filter(thread=thread).count()
    stretch = Stretch()
    player.write("[[2D6]]【浜を探索する】")
    player.is_told(assets=5)
    played = Post.objects.filter(thread=thread).count() - before
    stretch.repeat(3)
    player.write("[[1D6]]")

    assert list(thread.posts.values_list("number", flat=True)) == list(range(1, before + 4 * played + 2))
    assert (player.fleet.assets, world.mismatches()) == (96 + 4 * 5, [])


def test_the_simulation_that_is_timed_reaches_its_tenth_step():
    assert [figure.key for figure in simulation(runs=20)] == ["simulated_runs_per_second"]
