"""Playing any side game through its interface: by script, or at random with every promise checked."""

import json
import os
import random
from collections import Counter
from contextlib import contextmanager
from functools import cache

from django.utils.translation import gettext

from rules import Refusal
from rules.i18n import use_translator
from rules.stored import restore
from rules.table import MASTER, Entrant, Flag, Number, One, Run, Several, Text, Wait
from rules.table.asks import checked_answers
from tables.state import suits_a_stand_in, without_hand

# `SCENES=1000 scripts/test --all tests/rules` is the full run.
SCENES = int(os.environ.get("SCENES", "12"))


class SeededChance:
    """Shows the `faces` that are queued first, and after them seeded ones."""

    def __init__(self, seed=0):
        self.random, self.faces, self.uses = random.Random(seed), [], 0

    def roll(self, count, sides):
        self.uses += 1
        return [self.faces.pop(0) if self.faces else self.random.randint(1, sides) for _ in range(count)]

    def order(self, count):
        self.uses += 1
        return self.random.sample(range(count), count)


def sheet(game, *, npc=False, **answers):
    return game.make_sheet(checked_answers(game.sheet_asks(None, npc=npc), answers), None, npc=npc)


class Scene:
    """`Scene(game, players={"a": sheet}, npcs={"x": sheet})`. A character's key is its name."""

    def __init__(self, game, players, npcs=None, seed=0):
        self.game, self.chance = game, SeededChance(seed)
        entrants = [Entrant(key, seat, key, each) for seat, (key, each) in enumerate(players.items(), 1)]
        entrants += [Entrant(key, MASTER, key, each) for key, each in (npcs or {}).items()]
        self.seats = [MASTER, *range(1, len(players) + 1)]
        run = Run(self.chance)
        self.state, self.news = game.start(entrants, run), run.news

    def seat_of(self, actor):
        if actor is None:
            return MASTER
        return next(seat for seat in self.seats if actor in self.game.characters(self.state, seat))

    def do(self, actor, move, /, *faces, **answers):
        """`actor` None is the Master. Returns the move's news."""
        self.chance.faces += faces
        self.state, news = self.game.apply(self.state, self.seat_of(actor), move, actor, answers, self.chance)
        self.news += news
        return news

    def view(self, actor):
        return self.game.view(self.state, self.seat_of(actor))


def random_answer(ask, rng):
    if ask.rare and rng.random() < 0.7 and not getattr(ask, "required", False) and not getattr(ask, "least", 0):
        return None
    match ask:
        case One():
            return rng.choice([choice.value for choice in ask.choices] + [None] * (not ask.required))
        case Several():
            most = len(ask.choices) if ask.most is None else min(ask.most, len(ask.choices))
            count = rng.randint(ask.least, min(most, ask.least + 2))
            return [choice.value for choice in rng.sample(list(ask.choices), count)]
        case Number():
            near = ask.least if ask.default is None else ask.default
            drawn = min(max(near + rng.randint(-2, 9), ask.least), ask.most)
            return rng.choice([drawn] + [None] * (ask.default is not None or not ask.required))
        case Text():
            return rng.choice(["霧", "錨", "灯台"])
        case Flag():
            return rng.random() < 0.3


@contextmanager
def _remembering_translations():
    """The language stays the same through a scene, and asking Django for it is a third of the work."""
    use_translator(cache(gettext))
    try:
        yield
    finally:
        use_translator(gettext)


def _stored_and_read(tree):
    return restore(type(tree), json.loads(json.dumps(tree, default=vars)))


@_remembering_translations()
def play_at_random(scene, seed, reshuffle_secrets, *, ending="end_scene", length=150):
    """Play to the end, and return how often each move was made.

    `reshuffle_secrets(state, seat, rng)` returns a copy in which all that the seat may not see is dealt differently.
    If the seat can tell the copy from the original, by its view, its moves or who is awaited, something leaks.
    """
    game, rng, made = scene.game, random.Random(seed), Counter()
    for step in range(length + 1):
        state = scene.state
        assert sorted(game.cards(state)) == sorted(game.full_pack(state))
        if state.over:
            break
        awaited = game.awaited(state)
        assert awaited
        legal = {seat: game.moves(state, seat) for seat in scene.seats}
        for seat, wait in awaited.items():
            assert any(not each.rule.rare and (each.rule.blind or seat == MASTER) for each in legal[seat])
            if isinstance(wait, Wait):
                assert {game.rule_named(move).name for move in wait.answers} & {each.rule.name for each in legal[seat]}
        _check_secrets(game, state, rng.choice([None, *scene.seats]), legal, reshuffle_secrets, rng)
        if step == length:
            asks = game.option(state, MASTER, ending, None).asks
            scene.do(None, ending, **{ask.name: random_answer(ask, rng) for ask in asks})
        else:
            made[_move_at_random(scene, legal, awaited, ending, rng)] += 1
    assert scene.state.over
    assert not game.awaited(scene.state)
    for news in scene.news:
        assert game.describe(_stored_and_read(news))
    return made


def _check_secrets(game, state, seat, legal, reshuffle_secrets, rng):
    other = reshuffle_secrets(_stored_and_read(state), seat, rng)
    assert json.dumps(game.view(other, seat)) == json.dumps(game.view(state, seat))
    assert game.awaited(other) == game.awaited(state)
    if seat is not None:
        assert game.moves(other, seat) == legal[seat]
    else:
        absent = max(game.awaited(state))
        assert _for_a_stand_in(game.moves(other, absent)) == _for_a_stand_in(legal[absent])


def _for_a_stand_in(options):
    return [without_hand(each) for each in options if suits_a_stand_in(each.rule)]


def _move_at_random(scene, legal, awaited, ending, rng):
    game, state = scene.game, scene.state
    options = [(seat, each) for seat, moves in legal.items() for each in moves if each.rule.name != ending]
    weights = [(8 if seat in awaited else 1) * (1 if each.rule.rare else 8) for seat, each in options]
    for _try in range(50):
        seat, option = rng.choices(options, weights)[0]
        answers = {ask.name: random_answer(ask, rng) for ask in option.asks}
        uses = scene.chance.uses
        try:
            scene.state, news = game.apply(state, seat, option.rule.name, option.actor, answers, scene.chance)
        except Refusal:
            assert scene.chance.uses == uses
            continue
        scene.news += news
        return option.rule.name
    raise AssertionError("Moves are offered, but none can be made.")
