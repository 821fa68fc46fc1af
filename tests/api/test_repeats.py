"""`Idempotency-Key` holds for the writes that make no event, too."""

from unittest import mock

import pytest

from campaign.models import Receipt
from web.api import views

KEY = {"Idempotency-Key": "once"}
OFFER = {"name": "難破船", "formula_key": "standard", "value": 7, "tiers": [{"target": 9}]}


@pytest.fixture
def offers(world):
    return f"campaigns/{world.campaign_id}/saved-offers"


def test_a_late_repeat_gets_the_first_answer_and_overwrites_nothing(offers, as_master):
    first = as_master.send("POST", offers, OFFER, KEY)
    as_master.post(offers, **OFFER | {"value": 8})
    again = as_master.send("POST", offers, OFFER, KEY)

    assert again.json() == first.json()
    assert [answer.get("Idempotent-Replayed") for answer in (first, again)] == [None, "true"]
    assert [saved["value"] for saved in as_master.all(offers)] == [8]


def test_a_repeated_delete_succeeds_but_not_for_a_narrower_token(api, master, offers, as_master):
    path = f"saved-offers/{as_master.post(offers, **OFFER)['id']}"
    answers = [client.send("DELETE", path, headers=KEY) for client in (as_master, as_master, api(master, "play"))]

    assert [answer.status_code for answer in answers] == [200, 200, 409]


def test_only_a_success_uses_a_key_up_and_then_for_every_kind_of_write(world, offers, as_master):
    assert as_master.send("POST", offers, {"name": "難破船"}, KEY).status_code == 400
    assert as_master.send("POST", offers, OFFER, KEY).status_code == 200

    for path, body in ((offers, OFFER | {"value": 8}), (f"campaigns/{world.campaign_id}/pause", {})):
        assert as_master.send("POST", path, body, KEY).json()["code"] == "key_reused"


def test_a_key_that_is_too_long_is_refused(offers, as_master):
    assert as_master.send("POST", offers, OFFER, {"Idempotency-Key": "k" * 256}).json()["code"] == "bad_key"


def test_a_repeat_that_overlaps_its_twin_is_not_refused_for_what_the_twin_removed(player, as_player):
    fleet = f"fleets/{player.found().pk}"
    saved = as_player.post(f"{fleet}/saved-formations", name="偵察", placements=[{"item_id": player.item("短艇").pk}])
    path = f"saved-formations/{saved['data']['saved_formation_id']}"
    first = as_player.send("DELETE", path, headers=KEY)
    # The twin commits just after the repeat has looked for its receipt.
    with mock.patch.object(views, "first_event", wraps=views.first_event, side_effect=[None, mock.DEFAULT]):
        again = as_player.send("DELETE", path, headers=KEY)
    assert (again.status_code, again.json()) == (200, first.json())


@pytest.mark.parametrize(("bare", "quoted"), [("once", '"once"'), ('a"b\\c', '"a\\"b\\\\c"')])
def test_a_key_is_the_same_in_quotes_and_without(world, offers, as_master, bare, quoted):
    for path, body, keys in [
        (offers, OFFER, [bare, quoted]),
        (f"campaigns/{world.campaign_id}/pause", {}, [quoted, bare]),
    ]:
        Receipt.objects.all().delete()
        answers = [as_master.send("POST", path, body, {"Idempotency-Key": key}) for key in keys]
        assert [answer.get("Idempotent-Replayed") for answer in answers] == [None, "true"]


def test_a_key_that_was_stored_with_its_quotes_still_finds_its_answer(offers, as_master):
    as_master.send("POST", offers, OFFER, KEY)
    Receipt.objects.filter(key="once").update(key='"once"')
    assert as_master.send("POST", offers, OFFER, {"Idempotency-Key": '"once"'})["Idempotent-Replayed"] == "true"
