"""Joining by a link, and the forms that are about a person and not about the game."""

import pytest
from django.test import Client
from django.urls import reverse

from campaign.models import Campaign, Invitation, Member, User
from tests.cast import signed_in
from tests.pages.reading import open_page

pytestmark = pytest.mark.slow

NEWCOMER = {"username": "nagi", "display_name": "なぎ", "password1": "潮の満ち引き2度", "password2": "潮の満ち引き2度"}
JOIN = "Make an account and join"


def invite(master, button="Invite players"):
    members = open_page(master.client, reverse("members", args=[master.member.campaign_id]))
    return members.form(button).send(), Invitation.objects.latest("pk").get_absolute_url()


@pytest.mark.parametrize(("button", "is_master"), [("Invite players", False), ("Invite a Master", True)])
def test_a_newcomer_joins_by_the_link_that_the_page_shows(world, master, button, is_master):
    members, link = invite(master, button)
    assert link in members.html

    page = open_page(Client(), link).form(JOIN).fill(NEWCOMER).send()

    assert page.path == world.campaign.get_absolute_url()
    assert Member.objects.get(user__username="nagi").is_master is is_master
    assert open_page(Client(), link).status == (410 if is_master else 200)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"username": "PLAYER"}, "already exists"),
        ({"password2": "別の言葉です、これは"}, "didn’t match"),
        ({"password1": "1234", "password2": "1234"}, "too short"),
    ],
)
def test_a_bad_sign_up_says_why_and_keeps_the_name(master, wrong, message):
    page = open_page(Client(), invite(master)[1]).form(JOIN).fill(NEWCOMER | wrong).send()

    assert message in page.root.text
    assert "なぎ" in page.boxes
    assert not User.objects.filter(display_name="なぎ").exists()


def test_someone_with_an_account_joins_with_one_button(world, master):
    open_page(signed_in(world.outsider), invite(master)[1]).form("Join as outsider").send()

    assert Member.objects.filter(user=world.outsider, is_master=False).exists()


def test_a_revoked_link_makes_no_account_even_from_a_page_opened_earlier(master):
    members, link = invite(master)
    opened_earlier = open_page(Client(), link).form(JOIN).fill(NEWCOMER)

    members.form(str(Invitation.objects.latest("pk").pk)).send()

    assert opened_earlier.send().status == 410
    assert not User.objects.filter(username="nagi").exists()


def test_a_player_neither_sees_links_nor_makes_them(master, player):
    members, link = invite(master)
    before = Invitation.objects.count()

    page = members.form("Invite players").send(player.client)

    assert (page.status, Invitation.objects.count()) == (422, before)
    assert link not in page.html


def test_a_double_click_starts_one_campaign_and_a_player_starts_none(master, player):
    form = open_page(master.client, reverse("new_campaign")).form("Start the campaign").fill({"name": "珊瑚海"})

    assert form.send(player.client).status == 422
    assert form.send().path == form.send().path
    assert Campaign.objects.filter(name="珊瑚海").count() == 1


def test_preferences_set_the_name_the_language_and_the_clock(player):
    voyage, client = player.sail(), player.client
    chosen = {"display_name": "かもめ", "language": "ja", "time_zone": "UTC"}

    open_page(client, reverse("preferences")).form("Save").fill(chosen).send()

    page = open_page(client, voyage.get_absolute_url(), language="en")
    assert next(page.root.all("html"))["lang"] == "ja"
    assert "かもめ" in page.html
    assert next(page.root.all("time")).text == f"{voyage.thread.posts.first().created_at:%Y/%m/%d %H:%M}"


def test_the_language_link_returns_to_the_same_page_in_the_other_language(world, player):
    path = world.campaign.get_absolute_url()

    page = open_page(player.client, path).form("ja").send(Referer=f"http://testserver{path}")

    assert (page.path, next(page.root.all("html"))["lang"]) == (path, "ja")


def test_a_form_sent_from_another_site_is_not_offered_for_resending(player):
    player.sail()
    form = open_page(player.client, player.voyage.get_absolute_url()).form("Post the entry").fill({"text": "【撤退】"})
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = player.client.cookies

    assert "【撤退】" in form.send(strict, Origin="http://testserver").boxes
    foreign = form.send(strict, Origin="http://elsewhere.example")
    assert foreign.status == 403
    assert "【撤退】" not in foreign.html


def test_a_session_of_an_earlier_release_stays_signed_in_while_its_account_is_active(player, client):
    client.force_login(player.user, backend="django.contrib.auth.backends.ModelBackend")
    assert client.get("/inbox/").status_code == 200
    type(player.user).objects.filter(pk=player.user.pk).update(is_active=False)
    assert client.get("/inbox/").status_code == 302
