from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaign.models import Roll, Seed
from forum.rolls import rotate_seed
from forum.threads import lock_thread
from rules.roll_log import Verdict, verify
from tests.forum.threads.board import say, start


def rolls_page(person, thread, **query):
    return person.client.get(reverse("rolls", args=[thread.pk]), query)


def test_rotating_makes_the_rolls_so_far_checkable_and_commits_to_a_new_seed(world, master, player):
    thread = start(master, text="[[2D6]] [[S1D9876]]", kind="tavern")
    assert Seed.objects.get().secret not in rolls_page(master, thread).text

    master.client.post(reverse("rolls", args=[thread.pk]))
    say(player, thread, "[[1D6]]")

    old, new = Seed.objects.all()
    data = thread.posts.get(number=2).event.data
    assert (data["seed"], data["commitment"], new.roll_count) == (old.secret, new.commitment, 1)
    assert verify(player.client.get(reverse("roll_log", args=[thread.pk])).json()) == Verdict(verified=1, sealed=2)
    page = rolls_page(player, thread)
    assert [(roll.number, roll.matches) for roll in page.context["rolls"]] == [(1, None), (2, None), (1, True)]
    assert [text in page.text for text in (old.secret, new.secret, "1D9876")] == [True, False, False]
    assert "1D9876" in rolls_page(master, thread).text
    assert world.mismatches() == []


def test_any_member_rotates_a_week_old_seed_even_in_a_locked_thread(master, player, refused):
    thread = start(master, text="[[2D6]]")
    lock_thread(master.call, thread)
    Seed.objects.update(created_at=timezone.now() - timedelta(days=6, hours=23))
    with refused("seed_too_young"):
        rotate_seed(player.call, thread)

    Seed.objects.update(created_at=timezone.now() - timedelta(days=7))
    rotate_seed(player.call, thread)

    with refused("seed_unused"):
        rotate_seed(master.call, thread)


def test_a_port_logs_seed_rotates_but_a_voyages_does_not(master, player, refused):
    voyage = player.sail()
    for thread in (voyage.thread, voyage.fleet.port_thread):
        say(player, thread, "[[2D6]]")

    assert rotate_seed(master.call, voyage.fleet.port_thread).kind == "thread.seed_rotated"
    with refused("seed_not_rotated"):
        rotate_seed(master.call, voyage.thread)


def test_the_page_points_out_a_roll_that_was_tampered_with(master, monkeypatch):
    monkeypatch.setattr("forum.rolls.ROLLS_PER_PAGE", 2)
    thread = start(master, text="[[1D6]] [[1D6]] [[1D6]]")
    rotate_seed(master.call, thread)
    Roll.objects.filter(number=1).update(text="7")

    assert [rolls_page(master, thread, page=page).context["has_faults"] for page in (1, 2)] == [False, True]
