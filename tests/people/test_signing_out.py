import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.deletion import delete_account
from accounts.passwords import set_password
from web.unsent_forms import writer_of

SIGN_OUT = "/accounts/logout/"
EVERYTHING, ONLY_PAGES = '"cache", "storage"', '"cache"'


def is_signed_in(client):
    return client.get("/accounts/state/").json()["is_signed_in"]


def test_signing_out_takes_a_post_and_tells_the_browser_to_clear_the_device(player):
    client = player.client
    assert ("Clear-Site-Data" in client.get(SIGN_OUT), is_signed_in(client)) == (False, True)

    assert (client.post(SIGN_OUT)["Clear-Site-Data"], is_signed_in(client)) == (EVERYTHING, False)


@pytest.mark.parametrize(("choice", "cleared"), [("erase", EVERYTHING), ("keep", ONLY_PAGES)])
def test_a_device_with_an_unsent_draft_is_asked_first(player, choice, cleared):
    client = player.client
    client.cookies["unsent_drafts8000"] = "1"
    asked = client.post(SIGN_OUT)
    assert ("Clear-Site-Data" in asked, asked.context["has_unsent"], is_signed_in(client)) == (False, True, True)

    assert (client.post(SIGN_OUT, {"drafts": choice})["Clear-Site-Data"], is_signed_in(client)) == (cleared, False)
    assert bool(client.cookies["unsent_drafts8000"].value) == (choice == "keep")


@pytest.mark.parametrize("ending", ["expiry", "new password"])
def test_a_sign_in_that_ended_elsewhere_clears_pages_once_and_never_typing(player, ending):
    client = player.client
    Session.objects.all().delete() if ending == "expiry" else set_password(player.user, "another one")

    assert client.get("/inbox/")["Clear-Site-Data"] == ONLY_PAGES
    assert "Clear-Site-Data" not in client.get("/accounts/login/")


def test_deleting_the_account_clears_the_device(player):
    set_password(player.user, "secret")

    assert player.client.post("/accounts/delete/", {"password": "secret"})["Clear-Site-Data"] == EVERYTHING


def test_a_device_learns_which_of_its_writers_have_deleted_their_accounts(player, rival):
    writers = [writer_of(player.user), writer_of(rival.user), f"{player.user.pk}-0:unsigned"]
    delete_account(player.user)

    assert Client().get("/accounts/state/", {"writer": writers}).json()["deleted"] == writers[:1]
