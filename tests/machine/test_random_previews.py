"""Three fleets find, sell, buy, trade and come home at random. Any ruling is then voided, however old.

What its preview said, in the API and on the page, is held against the sheets themselves.
"""

import os
import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from unittest import mock

import pytest
from django.urls import reverse
from django.utils import translation

from fleet import corrections, fleets, founding, guests, succession
from fleet.models import BALANCES, Account, Fleet, Guest, LedgerEntry
from fleet.rulings import rulings
from logbook import entries, game_over, homecoming
from logbook.rulings import conclude_voyage
from market import market, shop, trades
from market.models import Lot, Trade
from rules import Refusal
from rules.voyage.flow import GameOver
from rules.voyage.formation import Placement
from rules.voyage.moves import Phase
from rules.voyage.terms import BASE_VALUES, Kind
from tests.api.client import Api
from tests.machine.base import snapshot
from tests.pages.reading import open_page

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("VOID_SEEDS", "10")))
FINDS = ["黒真珠", "群島の藍染", "測量艇", "水兵"]


class Play:
    def __init__(self, world, chance):
        self.world, self.chance, self.master = world, chance, world.master
        self.players = [world.player, world.rival, world.join("third")]
        for player in self.players:
            player.found()

    def move(self):
        player = self.chance.choice(self.players)
        moves = {
            Phase.PORT: [self.sail] * 3 + [self.gift, self.shop, self.allocate, self.trade, self.host, self.restate],
            Phase.PLAY: [self.find] * 6 + [self.conclude] * 6 + [self.host, self.die],
            Phase.MARKET: [self.sell, self.buy] * 3 + [self.report] * 2 + [self.shop, self.trade],
            Phase.RESULT: [self.result],
            Phase.REPAIR: [self.repair],
            Phase.SUCCESSION: [self.propose],
            Phase.SUCCESSION_RULING: [lambda player: succession.approve_succession(self.master.call, player.fleet)],
            Phase.APPROVAL: [lambda player: founding.approve_application(self.master.call, player.fleet)],
        }.get(player.fleet.phase, [self.conclude])
        with suppress(Refusal):
            self.chance.choice(moves)(player)
        self.world.roll()

    def some(self, things, most=2):
        things = list(things)
        return self.chance.sample(things, self.chance.randint(0, min(most, len(things))))

    def finds(self):
        return tuple(self.world.entry(name).spec for name in self.some(FINDS))

    def goods(self, player):
        """The latest gains, which are the ones that rulings gave."""
        return self.some(player.fleet.items.exclude(kind=Kind.FLAGSHIP).order_by("-pk")[:3])

    def sail(self, player):
        boats = player.fleet.items.filter(kind=Kind.SHIP, disabled=False).order_by("-pk")[:2]
        entries.set_sail(player.call, player.open(), "【島を探索する】", picked=[Placement(boat.pk) for boat in boats])

    def find(self, player):
        unit = player.voyage.formation.slots.filter(crew__gt=1).first()
        damage = {"damage": "1", "hit_id": unit.item_id} if unit and self.chance.random() < 0.3 else {}
        gains = {"assets": self.chance.choice([0, 40]), "promised_dsp": self.chance.choice([0, 2])}
        player.is_told(loot=self.finds(), **gains, **damage)

    def conclude(self, player):
        conclude_voyage(self.master.call, player.voyage)

    def die(self, player):
        game_over.end_game(self.master.call, player.voyage, GameOver.LEADER_DIED, "急病")

    def propose(self, player):
        halved = player.fleet.items.filter(disabled=False, kind__in=[Kind.SHIP, Kind.EQUIPMENT, Kind.INDIVIDUAL])
        give_up = list(halved.order_by("kind", "pk"))[1::2]
        succession.propose_succession(player.call, player.fleet, leader="後継者", points={}, give_up=give_up)

    def sell(self, player):
        market.sell_items(player.call, player.fleet, self.goods(player))

    def buy(self, player):
        for lot in Lot.objects.filter(taken=None).order_by("pk")[:2]:
            market.buy_lot(player.call, player.fleet, lot)

    def shop(self, player):
        """It spends nearly all, so that what is taken back has often been spent."""
        boat = self.world.entry("短艇")
        shop.buy_from_catalog(player.call, player.fleet, [(boat, min(player.fleet.assets // boat.price, 3))])
        shop.recruit(player.call, player.fleet, player.fleet.assets // 2)

    def report(self, player):
        homecoming.send_report(player.call, player.voyage)

    def result(self, player):
        homecoming.give_result(self.master.call, player.voyage, dsp=self.chance.randint(1, 4), loot=self.finds())

    def repair(self, player):
        homecoming.repair_units(player.call, player.voyage, self.some(player.fleet.items.filter(disabled=True)))

    def allocate(self, player):
        fleets.allocate_dsp(player.call, player.fleet, {self.chance.choice(BASE_VALUES): player.fleet.dsp})

    def gift(self, player):
        changes = {self.chance.choice([Account.ASSETS, Account.PEOPLE, Account.DSP]): self.chance.choice([-2, 3, 50])}
        corrections.adjust_fleet(self.master.call, player.fleet, "贈り物", changes=changes, give=self.finds())

    def restate(self, player):
        for item in self.goods(player):
            corrections.restate_item(self.master.call, item, replace(item.spec, price=item.price + 1), "値の誤り")

    def host(self, player):
        guests.introduce_guest(self.master.call, f"客{Guest.objects.count()}", host=player.fleet)

    def trade(self, player):
        other = self.chance.choice([each for each in self.players if each is not player])
        ask = self.chance.choice([{"ask": self.goods(other)}, {"ask_assets": other.fleet.assets // 2}])
        offered = trades.propose_trade(player.call, player.fleet, other.fleet, give=self.goods(player), **ask)
        trade = Trade.objects.get(pk=offered.data["trade_id"])
        trades.accept_trade(other.call, trade, 1)
        trades.approve_trade(self.master.call, trade, 1)


def read_sheets():
    """For each fleet, everything on its sheet as a bag of facts."""
    sheets = {}
    for fleet in Fleet.objects.all():
        facts = sheets[fleet.pk] = Counter({(account.value, ""): getattr(fleet, account) for account in BALANCES})
        facts["phase", "", fleet.phase.value] = 1
        facts.update(("item", item.name) for item in fleet.items.all())
        facts.update(("leader", each.name, "dead" if each.death_id else "aboard") for each in fleet.leaders.all())
        for guest in Guest.objects.filter(stay__fleet=fleet):
            facts[
                "guest", guest.name, "dead" if guest.death_id else "undecided" if guest.fate_is_open else "aboard"
            ] = 1
    return sheets


def wrecks():
    return {item: item.disabled for fleet in Fleet.objects.all() for item in fleet.items.all()}


def as_previewed(sheets, preview):
    sheets = {pk: facts.copy() for pk, facts in sheets.items()}
    for change in preview["changes"]:
        facts, key = sheets[change["fleet_id"]], (change["account"], change["item_name"])
        if change["account"] in BALANCES:
            assert (change["before"], change["after"]) == (facts[key], facts[key] + change["amount"])
        if change["account"] != "condition":
            facts[key] += change["amount"]
    for change in preview["state_changes"]:
        for state, amount in ((change["before"], -1), (change["after"], 1)):
            sheets[change["fleet_id"]][change["part"], change["name"], state] += amount * (state != "absent")
    return sheets


def rows_on(page):
    """Each row of the page's tables of changes, as its fleet, its heading and its words."""
    tables = [table for table in page.root.all("table") if table["class"] == "changes"]
    rows = [(next(table.all("caption")).text, row) for table in tables for row in table.all("tr")]
    return [
        (fleet, next(row.all("th")).text.rstrip("0123456789 "), next(row.all("td")).text.split()) for fleet, row in rows
    ]


def check_the_page(page, preview):
    rows = rows_on(page)
    assert len(rows) == len(preview["changes"]) + len(preview["state_changes"])
    for change in preview["changes"]:
        words = [str(change["before"]), "→", str(change["after"])] if change["before"] is not None else []
        label = change["item_name"] or Account(change["account"]).short
        assert (
            change["account"] == "condition" or (change["fleet_name"], label, [*words, f"{change['amount']:+}"]) in rows
        )
    assert all(stop["sentence"] in page.root.text for stop in preview["stops"])


def check_that_nothing_stays_unsaid(void, preview):
    """Whatever an undone event did to a sheet has been reversed, or a stop says why not."""
    for entry in LedgerEntry.objects.filter(event__void__by=void["id"]):
        if entry.item:
            paid_back = LedgerEntry.objects.filter(item=entry.item, reverses__event=entry.event).exists()
            assert paid_back or any(entry.item.name in stop["sentence"] for stop in preview["stops"])
        elif entry.amount + sum(each.amount for each in entry.reversals.all()):
            assert entry.reversals.exclude(price=None).exists()
            if entry.reversals.filter(event=void["id"]).exclude(price=None).exists():
                assert ("spent", entry.fleet_id) in [(each["obstacle"], each["fleet_id"]) for each in preview["stops"]]


def void_and_compare(world, api, ruling):
    untouched, before, conditions = snapshot(), read_sheets(), wrecks()
    preview = api.post(f"rulings/{ruling.pk}/void/preview")
    page = open_page(world.master.client, reverse("ruling", args=[ruling.pk]))
    assert snapshot() == untouched
    check_the_page(page, preview)
    if not preview["undone"]:
        assert preview["stops"]
        assert api.refusal("POST", f"rulings/{ruling.pk}/void", reason="誤り")[1] == "cannot_void"
        assert snapshot() == untouched
        return preview

    void = api.post(f"rulings/{ruling.pk}/void", reason="誤り", fingerprint=preview["fingerprint"])

    assert read_sheets() == as_previewed(before, preview)
    mended = Counter(
        (item.fleet_id, item.name, -1 if disabled else 1)
        for item, disabled in wrecks().items()
        if disabled != conditions.get(item, False)
    )
    assert {(fleet, name, sign * count) for (fleet, name, sign), count in mended.items()} == {
        (each["fleet_id"], each["item_name"], each["amount"])
        for each in preview["changes"]
        if each["account"] == "condition"
    }
    struck = world.campaign.events.filter(void__by=void["id"]).values_list("pk", flat=True)
    assert sorted(struck) == sorted(each["id"] for each in preview["undone"])
    assert [each["stop"] for each in api.get(f"rulings/{ruling.pk}/void/stops")["stops"]] == preview["stops"]
    check_that_nothing_stays_unsaid(void, preview)
    world.roll()
    assert world.mismatches() == []
    return preview


@pytest.mark.parametrize("seed", SEEDS)
def test_the_preview_of_any_earlier_ruling_is_exactly_what_its_void_does_to_every_sheet(world, settings, seed):
    settings.REQUESTS_PER_MINUTE = 0
    chance, previews = random.Random(seed), []
    with mock.patch("campaign.dice.secrets") as dice, translation.override("en"):
        dice.token_hex = lambda size: chance.randbytes(size).hex()
        play, api = Play(world, chance), Api(world.master)
        for moves in [90, *[4] * 14]:
            for _move in range(moves):
                play.move()
            standing = rulings(world.master.viewer).filter(void=None).order_by("number")
            previews.append(void_and_compare(world, api, chance.choice(list(standing))))

    assert any(preview["changes"] for preview in previews)
    assert any(preview["stops"] for preview in previews)
