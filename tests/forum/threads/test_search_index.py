"""The index of character pairs changes what a search reads, and never what it finds."""

import random
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import Max, Q

from accounts.deletion import delete_account
from campaign.members import view_as
from campaign.models import User
from campaign.private_copy import private_copy
from forum.editing import change_post
from forum.models import Post, Secret
from forum.moderation import delete_post, hide_post, restore_post, reveal_secret
from forum.reading import posts, secrets
from forum.search import POST_INDEX, TITLE_INDEX, search, threads_titled
from forum.searching import terms_of
from forum.unread import board
from operations.backups.databases import set_last_id
from rules.world.atlas import EntryKind
from tests.cast import World
from tests.forum.threads.board import say, start
from tests.forum.threads.test_search import found, results
from tests.speed.test_old_campaigns import happen, work_of
from world.atlas import ATLAS_INDEX, entries, entries_matching, make_entry

# Few, so that pairs often meet by chance. Some are syntax to SQL or to FTS5, and one takes four bytes.
LETTERS = "島海域ｶカか🐋aA%'-、"


def scanned(viewer, query):
    rows = posts(viewer)
    for term in terms_of(query):
        in_secret = secrets(viewer).filter(folded__contains=term).values("post")
        rows = rows.filter(Q(folded__contains=term) | Q(pk__in=in_secret))
    return list(rows.order_by("-pk").values_list("pk", flat=True))


def copies(world, post, texts):
    """Add posts to a thread by the hundred, with no service's help."""
    last = Post.objects.filter(thread=post.thread).aggregate(last=Max("number"))["last"]
    return Post.objects.bulk_create(
        Post(campaign_id=post.campaign_id, thread=post.thread, event=event, number=number, html=text, folded=text)
        for number, (event, text) in enumerate(zip(happen(world, len(texts)), texts, strict=True), last + 1)
    )


def indexed(index, world, word):
    return index.candidates(world.campaign_id, [word], 10)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_search_finds_what_a_scan_finds(world, master, player, rival, monkeypatch, seed):
    monkeypatch.setattr("forum.search_index.BATCHES", (2, 5))
    monkeypatch.setattr("forum.search_index.FEW", 2)
    dice = random.Random(seed)

    def word(longest):
        return "".join(dice.choices(LETTERS, k=dice.randint(1, longest)))

    def text():
        parts = [f"[secret={reader}]文{word(6)}[/secret]" for reader in ("player", "rival") if dice.random() < 0.4]
        return " ".join([f"文{word(9)}", *parts, word(4)])

    threads = [start(master, f"題{word(8)}", text()) for _each in range(4)]
    for number in range(20):
        # PostgreSQL reads the ids in runs, and these fall on both sides of several edges.
        if number % 5 == 0:
            set_last_id("forum_post", (Post.objects.latest("pk").pk // 2048 + 2) * 2048 - 3)
        post = say(master, dice.choice(threads), text())
        if number % 4 == 0:
            change_post(master.call, post, f"{text()}。")
        elif number % 4 == 1:
            delete_post(master.call, post)
            if dice.random() < 0.5:
                restore_post(master.call, post)
        elif number % 4 == 2 and (part := Secret.objects.filter(post=post).first()):
            reveal_secret(master.call, post, part.audience)
        elif number % 4 == 3:
            say(player, post.thread, f"文{word(9)}", to=rival)
            make_entry(master.member, EntryKind.PERSON, f"人{number}", text=word(8), masters_text=word(8))

    viewers = [master.viewer, player.viewer, rival.viewer, view_as(master.viewer, player.viewer)]
    sizes = set()
    for _query in range(40):
        words = [dice.choice([word(1), word(1), word(2), word(3), f'"{word(1)} {word(1)}"']) for _each in range(2)]
        viewer, query = dice.choice(viewers), " ".join(words[: dice.randint(1, 2)])
        expected, matches, terms = scanned(viewer, query), search(viewer, query), terms_of(query)
        sizes.add(len(expected))
        assert matches.first_ids(100) == expected, query
        beyond, count, newest_first = dice.choice(expected or [1]), dice.randint(1, 9), dice.random() < 0.5
        rest = [pk for pk in sorted(expected, reverse=newest_first) if pk != beyond and (pk < beyond) == newest_first]
        assert matches.first_ids(count, beyond, newest_first) == rest[:count], query

        titled = [each for each in board(viewer) if all(term in each.folded_title for term in terms)]
        assert list(threads_titled(viewer, query)) == titled, query
        texts = {each: f"{each.folded}\n{each.folded_masters_text * each.is_kept}" for each in entries(viewer)}
        assert list(entries_matching(viewer, query)) == [e for e in texts if all(t in texts[e] for t in terms)], query
    assert (min(sizes), max(sizes) > 7) == (0, True)


def test_removed_words_leave_the_index_and_return_when_restored(world, master):
    post = say(master, start(master), "鯨骨 [secret=player]霧笛[/secret]")

    for change, expected in (
        (lambda: None, "鯨骨 霧笛"),
        (lambda: change_post(master.call, post, "珊瑚 [secret=player]真珠[/secret]"), "珊瑚 真珠"),
        (lambda: hide_post(master.call, post, "理由"), ""),
        (lambda: restore_post(master.call, post), "珊瑚 真珠"),
        (lambda: change_post(master.call, post, "珊瑚"), "珊瑚"),
        (lambda: delete_post(master.call, post), ""),
    ):
        change()
        words = [word for word in ("鯨骨", "霧笛", "珊瑚", "真珠") if indexed(POST_INDEX, world, word)]
        assert words == expected.split()


def test_the_database_keeps_each_index_whoever_writes(world, master):
    """If this fails on SQLite, a migration has remade a table, and must run its index's `create` again."""
    thread, entry = start(master, "鯨骨", "鯨骨"), make_entry(master.member, EntryKind.PERSON, "鯨骨")
    start(World("other_").master, "鯨骨", "鯨骨")

    for index, row in ((POST_INDEX, thread.posts.get()), (TITLE_INDEX, thread), (ATLAS_INDEX, entry)):
        assert indexed(index, world, "鯨骨") == [row.pk]
        type(row).objects.filter(pk=row.pk).update(**{index.columns[0]: "珊瑚"})
        assert (indexed(index, world, "鯨骨"), indexed(index, world, "珊瑚")) == ([], [row.pk])
    entry.delete()
    assert indexed(ATLAS_INDEX, world, "珊瑚") == []


def test_a_deleted_accounts_name_is_not_in_the_index(world, rival):
    User.objects.filter(pk=rival.user.pk).update(display_name="鯱丸")
    rival.user.refresh_from_db()
    start(rival)
    rival.found()

    delete_account(rival.user)

    assert [indexed(index, world, "鯱") for index in (POST_INDEX, TITLE_INDEX, ATLAS_INDEX)] == [[], [], []]


def test_a_private_copy_leaves_the_index_alone(world, player):
    post = say(player, start(player), "鯨骨")

    with private_copy(world.campaign_id, only={}):
        Post.objects.filter(pk=post.pk).update(folded="珊瑚")

    assert (found(player, "鯨骨"), indexed(POST_INDEX, world, "珊瑚")) == ([2], [])


def test_migrating_indexes_the_secret_parts_that_are_there(master, player, monkeypatch):
    monkeypatch.setattr("forum.searching._BATCH", 1)
    say(master, start(master, text="港 [secret=player]霧笛[/secret]"), "[secret=player]霧笛[/secret] 岬")
    Post.objects.update(folded_secrets=None)
    assert found(player, "霧笛") == []

    import_module("forum.migrations.0012_fill_folded_secrets").fill(apps, None)

    assert found(player, "霧笛") == [2, 1]


def test_hits_are_counted_a_few_pages_ahead_and_secrets_move_nothing(master, player, rival, monkeypatch):
    monkeypatch.setattr("overview.search.HITS_PER_PAGE", 1)
    monkeypatch.setattr("overview.search.PAGES_COUNTED_AHEAD", 1)
    monkeypatch.setattr("forum.search_index.BATCHES", (2, 2))
    thread = start(master, text="島")
    for reader in (None, player, player, None, player, player):
        say(master, thread, "島", to=reader)

    def shown(page):
        context = results(rival, "島", page=page).context
        return [hit.post.number for hit in context["hits"]], context["more_than"], context["listed"].has_next()

    assert [shown(page) for page in (1, 2, 3)] == [([5], 2, True), ([2], None, True), ([1], None, False)]
    assert shown(999_999_999) == shown(3)
    first = results(rival, "島").text
    assert ("2件超" in first, "1 / …" in first) == (True, True)


def test_the_form_keeps_its_choices_as_text(player):
    thread = start(player, "<b>海図</b>")

    page = results(player, thread=thread.pk).text

    assert f'<option value="{thread.pk}" selected>&lt;b&gt;海図&lt;/b&gt;</option>' in page


@pytest.mark.skipif(connection.vendor != "sqlite", reason="counts SQLite's steps")
def test_a_search_does_no_more_work_among_ten_times_the_posts(world, player):
    post, viewer = say(player, start(player), "鯨骨の門"), player.viewer

    def work():
        queries = ("鯨骨", "海域", "島", "島 鯨骨", "無人")
        return [work_of(lambda query=query: search(viewer, query).first_ids(101)) for query in queries]

    copies(world, post, ["骨と鯨の海域の島"] * 200)
    before = work()
    copies(world, post, ["骨と鯨の海域の島"] * 1800)

    assert all(now <= 1.3 * then + 500 for now, then in zip(work(), before, strict=True))
