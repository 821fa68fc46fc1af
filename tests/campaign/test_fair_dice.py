import hashlib
import hmac
import json
import re
from dataclasses import replace
from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from campaign.models import Roll, Seed
from logbook import offers, stage
from rules.dice import roll_command
from rules.dice.fair import FairDice, commitment_to
from rules.voyage.offers import Outcome, Tier
from tests.support.site import ROOT

SEED = "0123456789abcdef" * 4


def face_by_the_book(seed, number, nonce, draw, sides):
    digest = hmac.new(seed.encode(), f"{number}:{nonce}:{draw}".encode(), hashlib.sha256).hexdigest()
    return int(digest[:16], 16) % sides + 1


@pytest.fixture
def closed_log(player):
    player.open(place=None, time=None)
    stage.cancel_voyage(player.call, player.voyage)
    return download_log(player)


def download_log(person):
    return person.client.get(reverse("roll_log", args=[person.voyage.thread_id])).json()


def run_verify(tmp_path, log):
    path = tmp_path / "rolls.json"
    path.write_text(json.dumps(log))
    call_command("verify", path)


def test_the_worked_example_of_the_manual_has_known_faces():
    assert commitment_to(SEED) == "a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"
    dice = FairDice(SEED, 1, "fair-wind")
    faces = [dice.roll(6), dice.roll(6)]
    assert faces == [face_by_the_book(SEED, 1, "fair-wind", draw, 6) for draw in (0, 1)] == [6, 6]


def test_a_draw_that_would_favour_the_low_faces_is_drawn_again():
    # 2**64 leaves 4 over when divided by 6.
    with mock.patch.object(FairDice, "_draw", side_effect=[2**64 - 1, 2**64 - 4, 2**64 - 5]):
        assert FairDice(SEED, 1, "n").roll(6) == 6


def test_a_face_follows_from_the_seed_the_number_and_the_rollers_own_value(world, player):
    player.sail()
    offer = player.is_offered(Tier(19_999, failure=Outcome(damage="1D10000*0")))
    offers.pick_target(replace(player.call, nonce="mine"), player.voyage, offer, 19_999)
    world.roll()
    seed = Seed.objects.get(seed_chain=player.voyage.thread.seed_chain)
    assert hashlib.sha256(seed.secret.encode()).hexdigest() == player.voyage.opened.data["commitment"]
    assert list(Roll.objects.values_list("number", "nonce_from_client", "dice")) == [
        (number, True, [[10_000, face_by_the_book(seed.secret, number, "mine", 0, 10_000)]]) for number in (1, 2)
    ]


def test_a_seed_is_secret_until_its_voyage_closes(world, player, tmp_path, capsys):
    seed_chain = player.open(place=None).thread.seed_chain
    world.roll()
    secret = seed_chain.seeds.get().secret
    assert secret not in json.dumps([download_log(player), list(world.campaign.events.values_list("data"))])
    assert download_log(player)["seeds"][0]["rolls"][0]["nonce_from"] == "server"
    run_verify(tmp_path, download_log(player))
    assert capsys.readouterr().out == "Rolls verified: 0.\nRolls not checked, because their seed is still secret: 1.\n"
    stage.cancel_voyage(player.call, player.voyage)
    assert download_log(player)["seeds"][0]["seed"] == player.voyage.closed.data["seed"] == secret


def test_verify_accepts_a_downloaded_log_and_fails_on_each_kind_of_tampering(closed_log, tmp_path, capsys):
    run_verify(tmp_path, closed_log)
    assert capsys.readouterr().out == "Rolls verified: 2.\n"

    def renumber(seed, roll):
        dice = FairDice(seed["seed"], 1.0, roll["nonce"])
        roll.update(number=1.0, text=roll_command("2D6", dice).text, dice=dice.rolled)

    for tamper in (
        lambda seed, roll: roll["dice"][0].__setitem__(1, roll["dice"][0][1] % 6 + 1),
        lambda seed, roll: roll.update(text="(2D6) ＞ 13"),
        lambda seed, roll: roll.update(command="3D6"),
        lambda seed, roll: roll.pop("nonce"),
        lambda seed, roll: seed.update(seed=SEED),
        lambda seed, roll: seed["rolls"].pop(),
        lambda seed, roll: seed["rolls"].reverse(),
        renumber,
    ):
        log = json.loads(json.dumps(closed_log))
        tamper(log["seeds"][0], log["seeds"][0]["rolls"][0])
        with pytest.raises(CommandError):
            run_verify(tmp_path, log)


@pytest.mark.parametrize(
    "log",
    [
        [],
        {"format": "other"},
        {"format": "fleet-voyage-rolls", "version": 99},
        {"format": "fleet-voyage-rolls", "version": 1, "seeds": [1]},
    ],
)
def test_verify_names_a_file_that_it_cannot_read(log, tmp_path):
    with pytest.raises(CommandError, match=r"rolls\.json: "):
        run_verify(tmp_path, log)


def test_the_manuals_own_checker_accepts_a_real_log_and_catches_a_changed_face(closed_log):
    manual, checker = (ROOT / "docs" / "fair-dice.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], checker)
    checker["check"](closed_log)
    die = closed_log["seeds"][0]["rolls"][1]["dice"][1]
    die[1] = die[1] % 6 + 1
    with pytest.raises(AssertionError):
        checker["check"](closed_log)
