"""A page offers the step that its reader came for."""

from django.urls import reverse
from django.utils import timezone

from campaign.models import Member
from logbook import handover
from notify import notices
from rules.voyage.terms import MainAction
from tests.pages.reading import open_page


def news_for(person):
    (main,) = open_page(person.client, reverse("inbox")).root.all("main")
    return main.text


def test_the_inbox_opens_a_voyage_at_the_move_and_not_at_its_first_post(player):
    voyage = player.sail()
    player.is_offered(10)

    links = [link["href"] for link in open_page(player.client, reverse("inbox")).root.all("a")]

    assert f"{voyage.get_absolute_url()}#latest" in links


def test_a_master_stands_in_from_the_voyage_of_a_dormant_player(player, master, rival):
    url = player.sail().get_absolute_url()
    player.is_offered(10)
    assert "Stand in" not in open_page(master.client, url).root.text
    Member.objects.filter(pk=player.member.pk).update(dormant_since=timezone.now())
    assert "Stand in" not in open_page(rival.client, url).root.text

    page = open_page(master.client, url).form("Stand in for player").send()

    assert page.path == url
    assert "Standing in for player" in page.root.text


def test_a_defence_can_be_offered_as_the_screen_proposes_it(player, master):
    player.sail(main_action=MainAction.COMBAT, entry="【防御する】")

    page = open_page(master.client, reverse("rule_on_action", args=[player.actions[0].pk]))
    sent = page.form("Offer targets").send()

    assert sent.failure == ""
    assert player.offer.attacked_id == player.item("砲艇").pk
    assert len(player.offer.tiers) == 1


def test_a_master_hears_of_a_voyage_handed_to_them_even_while_nothing_waits(player, master, master2, rival):
    voyage = player.sail()
    player.is_offered(10)

    handover.hand_over_voyage(master.call, voyage, master2.member)
    notices.catch_up()

    assert "master2" in news_for(master2)
    assert "master2" not in news_for(rival)
