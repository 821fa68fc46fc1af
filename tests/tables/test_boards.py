"""Each board, drawn from the views that random play passes through."""

import re
from functools import cache

import pytest
from django.template import Context, Engine, Template

from rules.cards import full_deck
from tables.templatetags.boards import card
from tests.pages.plain_words import variables_in
from tests.rules.contest import test_random_play as contest
from tests.rules.contest.table import Table as Contest
from tests.rules.hero import test_random_play as hero
from tests.rules.pool import test_random_play as pool
from tests.rules.pool.playing import scenario, with_will
from tests.rules.rounds import test_random_play as rounds
from tests.rules.rounds.fighting import fight, seal
from tests.rules.table.playing import play_at_random

pytestmark = pytest.mark.slow

MISSING = "NO-SUCH-VALUE"
PACK = full_deck(jokers=1)


@pytest.fixture(autouse=True)
def _missing_values_show(monkeypatch):
    monkeypatch.setattr(Engine.get_default(), "string_if_invalid", MISSING)


@cache
def page():
    return Template("{% for view in views %}{% include board %}{% endfor %}")


def drawn(scene, state, seat):
    views = [scene.game.view(state, seat)]
    return page().render(Context({"views": views, "board": f"tables/{scene.game.key}/board.html"}))


def words(scene, seat=None):
    return " ".join(re.sub(r"<[^>]*>", " ", drawn(scene, scene.state, seat)).split())


def leaves(data):
    if isinstance(data, dict | list):
        return {leaf for each in (data.values() if isinstance(data, dict) else data) for leaf in leaves(each)}
    return {data}


def a_scenario(seed):
    scene = scenario("ab", "x", seed, a=pool.SAILOR)
    with_will(scene, "a")
    return scene


OPENINGS = {
    "hero": (lambda seed: hero.OPENINGS[seed](seed), hero.reshuffle_secrets),
    "contest": (Contest, contest.reshuffle_secrets),
    "pool": (a_scenario, pool.reshuffle_secrets),
    "rounds": (lambda seed: fight("abc", "xy", seed, a=rounds.ARCHER, c=rounds.MAGE), rounds.reshuffle_secrets),
}


@pytest.mark.parametrize("game", OPENINGS)
def test_a_board_shows_every_card_of_its_view_and_no_other(game):
    opening, reshuffle_secrets = OPENINGS[game]
    faces = {name: re.search('aria-label="[^"]*"', card(name))[0] for name in PACK}

    def look(scene, state, seat):
        html = drawn(scene, state, seat)
        assert MISSING not in html
        assert not variables_in(re.sub(r"<[^>]*>", " ", html), "en")
        shown = {name for name, face in faces.items() if face in html or f"</b>{name}<" in html}
        assert shown == leaves(scene.game.view(state, seat)) & set(PACK)
        return state

    for seed in range(3):
        scene = opening(seed)

        def on_the_way(state, seat, rng, scene=scene):
            return reshuffle_secrets(look(scene, state, seat), seat, rng)

        play_at_random(scene, seed, on_the_way, length=25)
        look(scene, scene.state, None)


def test_the_books_chain_shows_its_roll_its_odds_and_the_round_that_can_break_it():
    scene = seal(fight("ab", "x"), a=4, x=5, b=6)
    scene.do("a", "attack", target="x")
    scene.do("x", "pass", 3, 3)
    scene.do("b", "chain")

    chain = scene.view("x")["chains"][0]
    assert (chain["links"], chain["open_rounds"]) == ([{"name": "b", "round": 6, "roll": "3D6−2", "odds": "84%"}], [5])
    assert "6 b 3D6−2 · 84%" in words(scene)


def test_a_hand_shows_what_each_card_comes_to():
    plays = hero.duel(0).view("fighter")["characters"][0]["hand"]["plays"]
    assert {"card": "JOKER", "result": 14, "critical": None} in plays

    plays = next(each["plays"] for each in Contest(lead="♣Q ♦Q").view("lead")["hands"] if each["mine"])
    values = {each["card"]: each["value"] for each in plays}
    assert (values["♣Q"], values["♦Q"]) == (9, 12)
