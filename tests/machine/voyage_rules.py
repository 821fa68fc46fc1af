"""Voyages, played at random by whoever may and by whoever may not."""

from collections import Counter

from hypothesis.stateful import rule

from campaign.models import Event, Job
from campaign.waiting import waiting_on
from fleet.founding import APPROVED
from fleet.models import Fleet, Item, Whereabouts
from logbook.casualties import CASUALTIES
from logbook.effects.means import LOOTED
from logbook.homecoming import RESULT_GIVEN
from logbook.stage import CHART_USED
from market.market import LOT_BOUGHT, SOLD
from market.models import Lot
from market.shop import RECRUITED, SHOPPED
from market.visits import REPAIRED
from rules.voyage.moves import MOVES, Move, Phase, Role
from tests.machine import voyage_plans  # noqa: F401 - registers the plans
from tests.machine.base import PLANS, Game

ORDER = {"砲艇": 1, "短艇": 2, "照準器": 1, "水兵": 1}
# Moves that cut a voyage short are rare, or few voyages would get far.
WEIGHTS = {
    Move.END_GAME: 0.04,
    Move.CONCLUDE: 0.2,
    Move.CANCEL: 0.4,
    Move.OPEN_VOYAGE: 3,
    Move.SET_SAIL: 3,
    Move.PICK: 4,
    Move.OFFER: 3,
    Move.RETURN_FLEET: 0.2,
}
# What a fleet and its Master do to get home, the first that works.
HOMEWARD = [
    *(Move.PICK, Move.FILE_CASUALTIES, Move.RULE_ON_DAMAGE, Move.RETREAT, Move.NARRATE),
    *(Move.CANCEL, Move.REPORT, Move.GIVE_RESULT, Move.REPAIR),
]
# How each kind of event says that assets and items came into, or left, the fleets as a whole.
FLOWS = {
    LOOTED.name: lambda data: (data["assets"], len(data["loot"])),
    RESULT_GIVEN.name: lambda data: (data["assets"], len(data["loot"])),
    CHART_USED.name: lambda data: (0, -1),
    CASUALTIES.name: lambda data: (0, -len(data["individuals"])),
    "voyage.crew_overruled": lambda data: (0, -len(data["individuals"])),
    SOLD.name: lambda data: (data["total"], -len(data["items"])),
    SHOPPED.name: lambda data: (-data["total"], len(data["items"])),
    LOT_BOUGHT.name: lambda data: (-data["total"], 1),
    RECRUITED.name: lambda data: (-data["total"], 0),
    REPAIRED.name: lambda data: (-data["total"], -len(data["scrapped"])),
    # 150 less the order, which comes with a flagship and two charts.
    APPROVED.name: lambda data: (150 - 52, 8),
}


class VoyageRules(Game):
    @rule()
    def the_fleets_play_on(self):
        for _move in range(4):
            self.play(self.one(self.owners))
        self.check_the_books()

    @rule()
    def anyone_tries_anything(self):
        for _move in range(2):
            self.attempt(self.one(self.people), self.one(self.owners), self.one(PLANS))
        self.play(self.one(self.owners))
        self.check_the_books()

    def play(self, owner):
        phase = owner.fleet.phase
        if phase in (Phase.FOUNDING, Phase.ENDED):
            apply(owner)
            return self.note_phase(owner)
        if Job.objects.filter(done_at=None).exists() and self.random.random() < 0.8:
            self.roll()
        row = MOVES[owner.fleet.phase]
        options = [(role, move) for role in Role for move in row.of(role) if move in PLANS]
        role, move = self.random.choices(options, [self.weight(move) for _role, move in options])[0]
        return self.attempt(self.in_role(owner, role), owner, move)

    def weight(self, move):
        """A move that no run has made yet is tried more often."""
        return WEIGHTS.get(move, 1) * (1 if self.tally["made"][move] else 4)

    def check_the_books(self):
        """Assets and items are what the log says came in, less what it says went out."""
        totals = Counter()
        for kind, data in Event.objects.filter(kind__in=FLOWS).values_list("kind", "data"):
            assets, items = FLOWS[kind](data)
            totals.update(assets=assets, items=items)
        assert sum(Fleet.objects.values_list("assets", flat=True)) == totals["assets"]
        assert Item.objects.exclude(fleet=None).count() == totals["items"]
        on_sale = Item.objects.filter(whereabouts=Whereabouts.BAZAAR).values_list("pk", flat=True)
        assert sorted(on_sale) == sorted(Lot.objects.filter(taken=None).values_list("item", flat=True))

    def teardown(self):
        try:
            assert self.world.mismatches() == []
            for owner in self.owners:
                self.go_home(owner)
            self.check_the_books()
            assert self.world.mismatches() == []
        finally:
            super().teardown()

    def go_home(self, owner):
        """No voyage is stuck: someone is always told that it waits for them, and ordinary moves close it."""
        for _try in range(40):
            self.roll()
            fleet = owner.fleet
            if fleet.voyage_thread_id is None:
                return
            assert any(waiting_on([each.viewer]).filter(topic=owner.voyage.topic) for each in (owner, owner.master))
            row = MOVES[fleet.phase]
            any(
                self.attempt(self.in_role(owner, role), owner, move)
                for move in HOMEWARD
                for role in Role
                if move in row.of(role)
            )
        raise AssertionError(f"A voyage is stuck in the phase {owner.fleet.phase}.")


def apply(owner):
    owner.apply(order=ORDER | {"灯台守の警告図": 2})
