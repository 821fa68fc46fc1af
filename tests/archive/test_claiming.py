import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.joining import claim_place
from administration import invitations, members
from campaign.models import Member, OneTimeLink, User
from campaign.writing import Caller
from tests.archive.moving import exported, imported, token_in
from tests.cast import signed_in

PASSWORD = "kiribue-misaki"
VACANT = "/accounts/places/"


@pytest.fixture
def links(world, rival):
    """By name. The rival had left before the move."""
    members.quit_campaign(rival.call)
    return {member.name: path for member, path in imported(exported(world.campaign)).links.items()}


def place_of(name):
    return Member.objects.filter(user__display_name=name).latest("pk")


def sign_up(link, username, client=None):
    form = {"username": username, "display_name": "あん", "password1": PASSWORD, "password2": PASSWORD}
    return (client or Client()).post(link, form)


def link_made_by(client, place):
    return re.search(r'value="http://testserver(/join/[^"]+)"', client.post(VACANT, {"place": place.pk}).text)[1]


def test_a_link_makes_an_account_in_that_place_once(links):
    place, client = place_of("player"), Client()
    assert 'value="player-2"' in client.get(links["player"]).text

    assert sign_up(links["player"], "player-2", client)["Location"] == place.campaign.get_absolute_url()

    user = Member.objects.get(pk=place.pk).user
    assert (user.name, user.is_active, user.is_superuser, user.check_password(PASSWORD)) == ("あん", True, False, True)
    assert client.get(place.campaign.get_absolute_url()).status_code == 200
    assert place.campaign.events.latest("number").kind == "member.place_claimed"
    assert sign_up(links["player"], "second").status_code == 410


def test_a_name_that_is_taken_is_refused_and_the_link_still_works(links):
    answer = sign_up(links["player"], "MASTER")
    assert list(answer.context["form"].errors) == ["username"]
    assert "playerさん専用" in answer.text
    assert sign_up(links["player"], "ann").status_code == 302


def test_someone_signed_in_claims_with_that_account_but_only_one_place(links, player):
    place, client = place_of("player"), player.client
    client.get(links["player"])
    assert Member.objects.get(pk=place.pk).user.is_vacant

    client.post(links["player"])

    assert Member.objects.get(pk=place.pk).user == player.user
    assert not User.objects.filter(pk=place.user_id).exists()
    assert client.post(links["master"]).context["obstacle"].code == "has_a_place"
    assert place_of("master").user.is_vacant


def test_a_link_lasts_fourteen_days_and_is_no_link_to_the_sites_ownership(links):
    assert Client().get(reverse("setup", args=[token_in(links["master"])])).status_code == 410
    OneTimeLink.objects.update(created_at=timezone.now() - timedelta(days=13))
    assert Client().get(links["master"]).status_code == 200
    OneTimeLink.objects.update(created_at=timezone.now() - timedelta(days=15))
    assert sign_up(links["master"], "ann").status_code == 410


def test_the_campaigns_owner_and_the_sites_make_new_links_which_close_the_old(links, master):
    owner, place = Client(), place_of("player")
    sign_up(links["master"], "owner", owner)
    assert VACANT in owner.get(reverse("member", args=[place.pk])).text
    assert VACANT in master.client.get("/accounts/").text

    paths = [links["player"], link_made_by(owner, place), link_made_by(master.client, place)]

    assert [Client().get(path).status_code for path in paths] == [410, 410, 200]
    assert place.campaign.events.filter(kind="member.place_offered", audience=None).count() == 2


def test_no_one_else_makes_a_link_and_no_one_makes_one_to_a_claimed_place(links, world, master):
    second_master, claimed = Client(), place_of("master2")
    sign_up(links["master2"], "second", second_master)

    for client in (second_master, signed_in(world.outsider)):
        assert client.post(VACANT, {"place": place_of("player").pk}).status_code == 404
        assert list(client.get(VACANT).context["places"]) == []
    for asked in (claimed.pk, world.player.member.pk, "x", "9" * 30):
        assert master.client.post(VACANT, {"place": asked}).status_code == 404


def test_someone_who_had_left_claims_their_place_before_they_can_be_invited_back(links, master, refused):
    owner, former = place_of("master"), place_of("rival")
    claim_place(token_in(links["master"]), owner, owner.user)
    assert "rival" not in links
    with refused("cannot_return"):
        invitations.invite_back(Caller(owner), former)

    assert sign_up(link_made_by(master.client, former), "back")["Location"] == "/"

    assert Member.objects.get(pk=former.pk).left_at
    assert invitations.invite_back(Caller(owner), former).kind == "invitation.made"
