import re
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from accounts.passwords import reset_path
from accounts.tokens import create_token
from campaign.models import Scope, Token
from tests.cast import World

PAGE = "/accounts/tokens/"


def shown_once(response):
    return re.search(r'id="copy-link" readonly value="([^"]+)"', response.text)[1]


def ask_with(secret):
    return Client().get("/api/v1/", headers={"Authorization": f"Bearer {secret}"})


def test_a_token_is_shown_once_and_works_until_it_is_revoked(world, player):
    made = player.client.post(PAGE, {"name": "航海士", "scope": "read", "campaign": world.campaign_id, "days": 30})
    secret = shown_once(made)
    assert "no-store" in made["Cache-Control"]
    assert ask_with(secret).json()["token"]["campaign_id"] == world.campaign_id

    listed = player.client.get(PAGE).text
    assert ("航海士" in listed, secret in listed, secret in str(Token.objects.values().get())) == (True, False, False)

    player.client.post(PAGE, {"revoke": Token.objects.get().pk})
    assert ask_with(secret).status_code == 401


def test_a_token_stops_on_the_day_that_it_expires(player):
    secret = create_token(player.user, "短期", Scope.PLAY, days=1)
    assert ask_with(secret).status_code == 200
    Token.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert ask_with(secret).status_code == 401


def test_no_one_revokes_anothers_token_or_makes_one_for_a_strange_campaign(player, rival):
    secret = create_token(player.user, "自分の", Scope.PLAY)
    rival.client.post(PAGE, {"revoke": Token.objects.get().pk})
    refused = rival.client.post(PAGE, {"name": "余所", "scope": "play", "campaign": World("other_").campaign_id})
    assert (ask_with(secret).status_code, refused.status_code, Token.objects.count()) == (200, 422, 1)


def test_a_token_for_rolling_is_shown_as_the_address_that_a_dice_tool_needs(player):
    address = shown_once(player.client.post(PAGE, {"name": "ゆとチャ", "scope": "roll"}))
    assert Client().get(f"{address}/v2/version").status_code == 200


def test_a_password_reset_revokes_the_accounts_tokens(player, rival):
    own, others = (create_token(person.user, "bot", Scope.PLAY) for person in (player, rival))
    Client().post(reset_path(player.user), dict.fromkeys(["new_password", "new_password_again"], "a new mooring"))
    assert (ask_with(own).status_code, ask_with(others).status_code) == (401, 200)
