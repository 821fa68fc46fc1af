"""What every module of rules shares: the cast, a way to try a move, and what must hold after any of them."""

import random
from collections import Counter
from contextlib import ExitStack
from unittest import mock

from django.db import transaction
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant

from campaign.models import Event, Job, Waiting
from fleet.models import BALANCES, Fleet, Item, LedgerEntry
from logbook.models import Action, Damage, Offer, Voyage
from rules import Refusal
from rules.voyage.moves import MOVES, Phase, Role
from tests.machine.inboxes import check_the_inboxes

# For each move of the table, `plan(machine, owner)` gives a function that makes it for a caller, or None if there is
# nothing to make it with. A plan draws its choices from `machine.random`, and need not be legal.
PLANS = {}


def plan(move):
    def register(function):
        PLANS[move] = function
        return function

    return register


def snapshot():
    return [
        list(Fleet.objects.values_list("phase", *BALANCES)),
        list(Item.objects.values_list("fleet", "whereabouts", "disabled")),
        list(Voyage.objects.values_list("phase", "version")),
        [list(model.objects.values_list("state")) for model in (Action, Offer, Damage)],
        [model.objects.count() for model in (Event, LedgerEntry, Job, Waiting)],
    ]


class Game(RuleBasedStateMachine):
    """One run plays in a transaction of its own, from the world that the test made."""

    def __init__(self, world, tally):
        super().__init__()
        self.world, self.tally = world, tally
        # One of the fleets is a Master's own.
        self.owners = [world.player, world.master]
        self.people = [world.player, world.rival, world.master, world.master2]
        self.cleanup = ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)

    @initialize(seed=st.integers(0, 2**32))
    def seed_the_choices_and_the_dice(self, seed):
        self.random = random.Random(seed)
        dice = self.cleanup.enter_context(mock.patch("campaign.dice.secrets"))
        dice.token_hex = lambda size: self.random.randbytes(size).hex()

    @invariant()
    def no_move_waits_with_nobody_told(self):
        check_the_inboxes(self.tally)

    def teardown(self):
        self.cleanup.close()

    def in_role(self, owner, role):
        return owner if role is Role.PLAYER else owner.master

    def attempt(self, person, owner, move):
        """Whether the move was made. It must be one that the table gives this person, or else leave no trace."""
        phase = owner.fleet.phase
        request = PLANS[move](self, owner)
        if request is None:
            return False
        row = MOVES[phase]
        allowed = row.player if person is owner else row.master if person.member.is_master else ()
        before = snapshot()
        try:
            request(person.call)
        except Refusal as refusal:
            assert snapshot() == before, f"{move} was refused, yet changed something"
            self.tally["refused"][refusal.code] += 1
            return False
        assert move in allowed, f"{person.user} made the move {move} in the phase {phase}"
        self.tally["made"][move] += 1
        self.note_phase(owner)
        return True

    def roll(self):
        self.world.roll()
        for owner in self.owners:
            self.note_phase(owner)

    def note_phase(self, owner):
        self.tally["phases"][owner.fleet.phase] += 1
        if owner.fleet.voyages.filter(phase=Phase.CLOSED).exists():
            self.tally["phases"][Phase.CLOSED] += 1

    def some(self, things, most=2):
        things = list(things)
        return self.random.sample(things, self.random.randint(0, min(most, len(things))))

    def one(self, things):
        things = list(things)
        return self.random.choice(things) if things else None


def new_tally():
    return {"made": Counter(), "refused": Counter(), "phases": Counter(), "waits": Counter(), "rules": Counter()}
