"""Fleets that keep losing their leaders and flagships, while guests come and go."""

from collections import Counter

from hypothesis.stateful import rule

from campaign.models import Waiting
from fleet import guests, succession
from fleet.models import Guest
from logbook.entries import set_sail
from logbook.game_over import end_game
from rules import Refusal
from rules.voyage.flow import GameOver
from rules.voyage.moves import Phase
from rules.voyage.terms import BASE_VALUES, Kind
from tests.machine.base import Game, snapshot

FINDS = ["黒真珠", "渡り鳥の暦", "古い海図", "白鯨級戦艦", "山砲", "短艇"]
ENDINGS = [*GameOver, GameOver.LEADER_DIED, GameOver.LEADER_DIED, GameOver.LEADER_DIED]
SPARED = {Kind.WORLD_ITEM, Kind.CHART}


def everything():
    return snapshot(), list(Guest.objects.values_list("stay", "death", "stay__confirmed"))


def total_dsp(fleet):
    return fleet.dsp + sum(fleet.base_values.values())


def halved_items(fleet):
    return [item for item in fleet.items.exclude(pk=fleet.flagship_id) if item.kind not in {Kind.TREASURE, *SPARED}]


class SuccessionRules(Game):
    def __init__(self, world, tally):
        super().__init__(world, tally)
        self.decks = {}

    @rule()
    def fortunes_turn(self):
        for _move in range(2):
            owner = self.one(self.owners)
            {
                Phase.PORT: self.come_to_grief,
                Phase.SUCCESSION: self.choose,
                Phase.SUCCESSION_RULING: self.judge,
                Phase.ENDED: self.found_anew,
            }[owner.fleet.phase](owner)
            for _guest in range(2 if owner.fleet.phase is Phase.PORT else self.random.randint(0, 1)):
                self.run_a_guest(owner.fleet)
            self.check_the_guests()

    def deal(self, deck, cards):
        """Choices come from shuffled decks, so that a short game meets the rare ones too, whatever its seed."""
        if not self.decks.get(deck):
            self.decks[deck] = self.random.sample(cards, len(cards))
        return self.decks[deck].pop()

    def send(self, name, entitled, request):
        """Now and then someone who may not make the move tries it first."""
        if self.deal("intruder", [True, False, False, False]):
            assert not self.goes_through(self.world.rival, request), f"an intruder made the move {name}"
        made = self.goes_through(entitled, request)
        self.tally["made"] += Counter({name: made})
        return made

    def goes_through(self, person, request):
        before = everything()
        try:
            request(person.call)
        except Refusal as refusal:
            self.tally["refused"][refusal.code] += 1
            assert everything() == before, "a refused move changed something"
            return False
        return True

    def come_to_grief(self, owner):
        voyage = owner.open()
        if self.random.random() < 0.5:
            voyage = self.find_things(owner)
        how = self.deal("ending", ENDINGS)
        assert self.send(how, owner.master, lambda call: end_game(call, voyage, how, "嵐。"))

    def find_things(self, owner):
        boats = owner.fleet.items.filter(name="短艇")
        set_sail(owner.call, owner.voyage, "１【あけぼの】\n" + "２【短艇】\n" * bool(boats) + "【島を探索する】")
        loot = tuple(self.world.entry(name).spec for name in self.some(FINDS, 4))
        sailing = owner.voyage.formation.slots.filter(item__name="短艇").first() if boats else None
        owner.is_told(loot=loot, **({"damage": "1", "hit_id": sailing.item_id} if sailing else {}))
        return owner.voyage

    def choose(self, owner):
        fleet = owner.fleet
        choice = self.deal("choice", ["disband", "cheat", "propose", "propose", "propose", "propose"])
        if choice == "disband":
            self.send("disband", owner, lambda call: succession.disband_fleet(call, fleet))
            return
        repair = self.some(fleet.items.filter(disabled=True))
        working = [item for item in halved_items(fleet) if not item.disabled or item in repair]
        working.sort(key=lambda item: (item.kind, self.random.random()))
        # Every second one, in order of kind, is half in all and half of each.
        give_up = working[1::2] if choice == "propose" else [*working[3::2], fleet.flagship]
        points = {self.one(BASE_VALUES): self.random.randint(0, total_dsp(fleet) // 2)}
        plan = {"leader": "後継者", "points": points, "give_up": give_up, "repair": repair}
        made = self.send("propose", owner, lambda call: succession.propose_succession(call, fleet, **plan))
        assert made == (choice == "propose")

    def judge(self, owner):
        before, held = owner.fleet, set(owner.fleet.items.all())
        if self.deal("return", [True, False, False, False]):
            self.send("return", owner.master, lambda call: succession.return_succession(call, owner.fleet, "再考を。"))
            return
        repair = list(before.successions.latest("pk").repair.all())
        at_stake = Counter(item.kind for item in halved_items(before) if not item.disabled or item in repair)
        assert self.send("approve", owner.master, lambda call: succession.approve_succession(call, owner.fleet))
        after = owner.fleet
        kept = halved_items(after)
        assert (total_dsp(after), after.people) == (total_dsp(before) // 2, before.people)
        assert after.assets == before.assets - sum((item.price + 1) // 2 for item in repair)
        assert set(after.items.all()) - set(kept) == {after.flagship, *(item for item in held if item.kind in SPARED)}
        assert len(kept) <= (at_stake.total() + 1) // 2
        assert Counter(item.kind for item in kept) <= Counter({kind: (n + 1) // 2 for kind, n in at_stake.items()})
        assert not any(item.disabled or item.crew > after.people for item in kept)

    def found_anew(self, owner):
        fleet = owner.found()
        assert (fleet.assets, total_dsp(fleet), fleet.leader.generation) == (96, 10, 1)
        self.tally["made"]["found_anew"] += 1

    def run_a_guest(self, fleet):
        runner = self.world.master2
        living = [guest for guest in Guest.objects.filter(death=None) if guest.host in (fleet, None)]
        guest = self.one(
            [guest for guest in living if guest.fate_is_open] or [guest for guest in living if not guest.stay] or living
        )
        if guest and guest.fate_is_open and fleet.phase is Phase.PORT:
            move = self.deal("fate", [guests.retain_guest, guests.release_guest, guests.record_guest_death])
            assert self.send(move.carry_out.__name__, runner, lambda call: move(call, guest))
        elif len(living) < 2:
            self.send("introduce", runner, lambda call: guests.introduce_guest(call, "客", host=fleet))
        else:
            self.send("host", runner, lambda call: guests.host_guest(call, guest, fleet))

    def check_the_guests(self):
        """None lives on in an ended fleet, and a decision is owed for exactly those that can be decided."""
        living = list(Guest.objects.filter(death=None).exclude(stay=None).select_related("stay__fleet"))
        assert not any(guest.host.phase is Phase.ENDED for guest in living)
        undecided = {guest.pk for guest in living if guest.fate_is_open and guest.host.phase is Phase.PORT}
        assert set(Waiting.objects.filter(kind="guest_fate").values_list("subject_id", flat=True)) == undecided

    def teardown(self):
        try:
            assert self.world.mismatches() == []
        finally:
            super().teardown()
