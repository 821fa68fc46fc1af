"""Every open table is in the inbox of someone who may act on it, whatever becomes of the people around it.

Each game is played through the real services, and only from the inboxes: a move that one offers must not be refused for
who makes it.
"""

import os
import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from administration import absence, house_rules, members, queue
from campaign.inbox import advise, inbox_rows
from campaign.members import is_absent, view_as
from campaign.models import Member, Waiting
from campaign.writing import Caller
from rules import Refusal
from rules.table import MASTER
from tables import characters, playing, seating
from tables.models import Character, Table, TablePhase
from tables.state import moves_of_seat, players_at, seats_of
from tests.rules.table.playing import random_answer
from tests.tables.sitting import GAMES

pytestmark = pytest.mark.slow

# `TABLE_RUNS=20 scripts/test --all tests/machine/test_random_tables.py` is a longer run.
RUNS, STEPS = int(os.environ.get("TABLE_RUNS", "1")), 60
# A move may be refused for its random answers, but never for one of these.
FOR_WHO_MAKES_IT = {
    *("claimed", "not_your_move", "not_your_character", "not_seated", "not_impartial"),
    *("in_person_only", "read_only", "move_not_allowed", "moved_on"),
}


class Evening:
    def __init__(self, world, game, seed):
        self.world, self.game, self.random, self.seen = world, game, random.Random(seed), Counter()
        self.cards = [suit + rank for suit in "♠♥♦♣" for rank in "KQJ"]
        self.pk = seating.open_table(world.master.call, game, "夜の桟橋").data["table_id"]

    @property
    def table(self):
        return Table.objects.get(pk=self.pk)

    @property
    def people(self):
        return list(Member.objects.filter(left_at=None).select_related("campaign", "user").order_by("pk"))

    @property
    def owner(self):
        return next(each for each in self.people if each.is_owner)

    def inboxes(self):
        topic = f"table:{self.pk}"
        rows = {person: advise([person], inbox_rows([person]).filter(topic=topic)) for person in self.people}
        return [(person, row) for person, inbox in rows.items() for row in inbox]

    def sit(self, person, *, npc=False):
        sheet = {"card": self.cards.pop(), "style": "attack"} if self.game == "hero" and self.cards else {}
        made = characters.make_character(Caller(person), self.game, f"客{len(self.cards)}", sheet, npc=npc)
        character = Character.objects.get(pk=made.data["character_id"])
        seating.take_seat(Caller(person), self.table, character)

    def upset(self):
        """Something happens to someone. What the site refuses simply does not happen."""
        person, owner = self.random.choice(self.people), Caller(self.owner)
        master, call = self.random.choice([each for each in self.people if each.is_master]), Caller(person)
        last_day, solo = (timezone.now() + timedelta(days=5)).date(), person.campaign.house_rules.solo_play
        for_masters = Waiting.objects.filter(topic=self.table.topic, owed_by=None)
        upsets = {
            "leaves": lambda: members.quit_campaign(call),
            "goes on leave": lambda: absence.declare_leave(call, last_day),
            "a Master goes on leave": lambda: absence.declare_leave(Caller(master), last_day),
            "comes back": lambda: absence.come_back(call),
            "steps down": lambda: members.unmake_master(owner, master),
            "is made a Master": lambda: members.make_master(owner, person),
            "is made the owner": lambda: members.pass_ownership(owner, person),
            "solo play": lambda: house_rules.change_house_rules(owner, solo_play=not solo),
            "claims": lambda: [queue.claim(Caller(master), row, take_over=True) for row in for_masters],
            "sits down": lambda: self.sit(person),
            "joins": self.newcomer,
        }
        name = self.random.choice([*upsets, "claims"])
        with suppress(Refusal):
            upsets[name]()
            self.seen[name] += 1

    def newcomer(self):
        with mock.patch.object(self.world.master, "member", self.owner):
            self.world.join(f"newcomer{Member.objects.count()}")

    def check(self):
        table, told, people = self.table, self.inboxes(), self.people
        players = players_at(table)
        runners = {each for each in people if MASTER in seats_of(each, table)}
        awaited = table.game.awaited(table.state) if table.state else [MASTER]
        assert awaited
        for player in map(players.get, awaited):
            hearing = {person for person, row in told if row.owed_by == player}
            asked = {person for person, row in told if row.owed_by == player and row.advice is None}
            if player in people:
                assert asked == {player}
                self.seen["a player's move"] += 1
            elif player:
                assert self.owner in hearing
                assert runners <= hearing
                self.seen["its player has left"] += 1
            elif here := {each for each in runners if not is_absent(each)}:
                assert asked <= runners
                assert asked & here
                self.seen["the Masters' move"] += 1
            else:
                assert self.owner in hearing
                self.seen["no Master is free"] += 1

    def act_from_an_inbox(self):
        table, ways = self.table, []
        players = players_at(table)
        for person, row in self.inboxes():
            if row.advice is None:
                ways.append((person, row.owed_by))
            elif row.owed_by and person.is_master and person not in players.values():
                ways.append((view_as(person, row.owed_by), row.owed_by))
        if not ways:
            return
        person, player = self.random.choice(ways)
        try:
            if table.state is None:
                self.gather(person)
            else:
                self.move(person, next((seat for seat in players if players[seat] == player), MASTER))
        except Refusal as refusal:
            if refusal.code in FOR_WHO_MAKES_IT:
                raise

    def gather(self, master):
        seated = players_at(self.table).values()
        if len(seated) < 2 and (free := [each for each in self.people if each not in seated and not each.is_master]):
            self.sit(self.random.choice(free))
        else:
            self.sit(master, npc=True)
            seating.start_table(Caller(master), self.table)

    def move(self, person, seat):
        table = self.table
        options = [each for each in moves_of_seat(person, table, seat) if each.rule.name != "end_scene"]
        assert options
        answers = getattr(table.game.awaited(table.state)[seat], "answers", ())
        weights = [20 if each.rule.name in answers else 1 if each.rule.rare else 4 for each in options]
        (option,) = self.random.choices(options, weights)
        given = {ask.name: random_answer(ask, self.random) for ask in option.asks}
        playing.make_table_move(Caller(person), table, option.rule.name, given, actor=option.actor, seen=table.version)
        self.seen["moves"] += 1


@pytest.mark.parametrize("run", range(RUNS))
@pytest.mark.parametrize("game", GAMES)
def test_an_open_table_is_always_in_the_inbox_of_someone_who_may_act(world, game, run):
    dice = random.Random(run)
    with mock.patch("campaign.dice.secrets") as secrets:
        secrets.token_hex = lambda size: dice.randbytes(size).hex()
        evening = Evening(world, game, f"{game} {run}")
        for _step in range(STEPS):
            evening.check()
            if evening.random.random() < 0.4:
                evening.upset()
            else:
                evening.act_from_an_inbox()
    assert evening.table.phase is not TablePhase.CLOSED
    assert run or evening.seen["moves"] > 5
    assert world.mismatches() == []
