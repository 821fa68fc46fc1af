"""Plays a recorded voyage through the services.

A record is a TOML file. Each `[[moves]]` names a method of `Replay` in `do`, with its arguments, the `faces` that the
dice then show, and the `phase` that the fleet is left in. Items are named, and a name given twice is the second copy.
"""

from collections import Counter

from fleet import guests, succession
from fleet.models import Guest, Item
from logbook import damage, entries, game_over, homecoming, stage
from logbook.state import unsettled_damage
from market import market, shop
from rules.voyage.flow import GameOver
from rules.voyage.offers import Outcome, Tier
from rules.voyage.terms import Check, MainAction, Stat


class Replay:
    def __init__(self, world):
        self.world, self.player, self.master = world, world.player, world.master

    def play(self, moves):
        for number, move in enumerate(moves, 1):
            arguments = dict(move)
            name, faces, phase = arguments.pop("do"), arguments.pop("faces", []), arguments.pop("phase")
            getattr(self, name)(**arguments)
            if faces:
                self.world.roll(*faces)
            assert self.player.fleet.phase == phase, f"move {number}, {name}"

    def found(self, order):
        self.player.found(order=order)

    def introduce_guest(self, name):
        guests.introduce_guest(self.master.call, name, host=self.player.fleet)

    def open(self, main_action):
        stage.open_voyage(self.player.call, self.player.fleet, MainAction(main_action))

    def set_sail(self, text):
        entries.set_sail(self.player.call, self.player.voyage, text)

    def write(self, text):
        self.player.write(text)

    def offer(self, check, tiers, compulsory=False):
        tiers = [
            Tier(tier["target"], "", *(self._outcome(**tier.get(side, {})) for side in ("success", "failure")))
            for tier in tiers
        ]
        self.player.is_offered(*tiers, check=Check(check), compulsory=compulsory)

    def narrate(self, text, **outcome):
        self.player.is_told(**vars(self._outcome(text=text, **outcome)))

    def file_casualties(self, deaths):
        placed = {self.player.item(name).pk: count for name, count in deaths.items()}
        damage.file_casualties(self.player.call, self.player.voyage, self._damage(), placed)

    def rule_on_damage(self, text, how):
        damage.rule_on_damage(self.master.call, self.player.voyage, self._damage(), text, game_over=GameOver(how))

    def game_over(self, text, how):
        game_over.end_game(self.master.call, self.player.voyage, GameOver(how), text)

    def sell(self, items):
        market.sell_items(self.player.call, self.player.fleet, self._items(items))

    def recruit(self, count):
        shop.recruit(self.player.call, self.player.fleet, count)

    def report(self):
        homecoming.send_report(self.player.call, self.player.voyage)

    def result(self, **grants):
        homecoming.give_result(self.master.call, self.player.voyage, **{"dsp": 0, **grants})

    def repair(self, items):
        homecoming.repair_units(self.player.call, self.player.voyage, self._items(items))

    def propose(self, leader, points, give_up, repair=()):
        succession.propose_succession(
            self.player.call,
            self.player.fleet,
            leader=leader,
            points={Stat(stat): amount for stat, amount in points.items()},
            give_up=self._items(give_up),
            repair=self._items(repair),
        )

    def approve(self):
        succession.approve_succession(self.master.call, self.player.fleet)

    def decide_fate(self, guest, stays):
        decide = guests.retain_guest if stays else guests.release_guest
        decide(self.master.call, Guest.objects.get(name=guest))

    def disband(self):
        succession.disband_fleet(self.player.call, self.player.fleet)

    def sheet(self):
        fleet, everyone = self.player.fleet, Guest.objects.select_related("stay")
        return {
            "ending": self.player.voyage.ending,
            "leaders": [leader.name + "†" * bool(leader.death_id) for leader in fleet.leaders.all()],
            "base_values": list(fleet.base_values.values()),
            **{number: getattr(fleet, number) for number in ("dsp", "assets", "people")},
            "items": dict(Counter(item.name for item in fleet.items.filter(disabled=False))),
            "wrecks": [item.name for item in fleet.items.filter(disabled=True)],
            "bazaar": [item.name for item in Item.objects.filter(whereabouts="bazaar")],
            "guests": {
                guest.name: "dead" if guest.death_id else "aboard" if guest.stay else "free" for guest in everyone
            },
        }

    def _items(self, names):
        return [self.player.item(name, names[:place].count(name)) for place, name in enumerate(names)]

    def _damage(self):
        return unsettled_damage(self.player.voyage).first()

    def _outcome(self, loot=(), hit=None, **rest):
        specs = tuple(self.world.entry(name).spec for name in loot)
        return Outcome(loot=specs, hit_id=hit and self.player.item(hit).pk, **rest)
