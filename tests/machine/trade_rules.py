"""Trades, haggled over at random while the fleets sail, sell and sink."""

from fleet.models import Fleet, Item
from market import trades
from market.models import Trade
from rules import Refusal
from rules.voyage.moves import Phase
from rules.voyage.trades import OPEN
from tests.machine.base import snapshot
from tests.machine.voyage_rules import VoyageRules

ANSWERS = ["counter", "counter", "accept", "approve", "decline", "withdraw", "reject"]
# Half of all answers lead on, or few trades would reach a Master.
ONWARD = {"offered": "accept", "agreed": "approve"}


def holdings():
    return dict(Fleet.objects.values_list("pk", "assets")), dict(Item.objects.values_list("pk", "fleet"))


class TradeRules(VoyageRules):
    def __init__(self, world, tally):
        super().__init__(world, tally)
        # For each trade, its latest terms as they were sent, and who has said yes to them.
        self.offers, self.agreed = {}, {}

    def play(self, owner):
        self.haggle()
        return super().play(owner)

    def haggle(self):
        """Mostly while both fleets can; a little at sea, where most of it must be refused."""
        can_trade = all(owner.fleet.phase in (Phase.PORT, Phase.MARKET) for owner in self.owners)
        for _move in range(30 if can_trade else 2):
            open_trades = Trade.objects.filter(state__in=OPEN).order_by("pk")
            trade = self.one(open_trades if self.random.random() < 0.9 else Trade.objects.order_by("pk"))
            if trade is None or self.random.random() < 0.1:
                self.propose()
            else:
                self.answer(trade, self.one([ONWARD.get(trade.state, "approve"), self.one(ANSWERS)]))

    def propose(self):
        owner, other = self.random.sample(self.owners, 2)
        terms = self.terms(owner.fleet, other.fleet)
        if event := self.send("propose", lambda: trades.propose_trade(owner.call, owner.fleet, other.fleet, **terms)):
            self.put_on_the_table(event.data["trade_id"], owner, owner.fleet, other.fleet, terms)

    def answer(self, trade, answer):
        likely = [self.world.master2] if answer in ("approve", "reject") else self.owners
        person = self.one(likely if self.random.random() < 0.8 else self.people)
        version = trade.version - (self.random.random() < 0.15)
        own, other = trade.fleets if trade.proposer.player == person.member else trade.fleets[::-1]
        details = {"counter": self.terms(own, other), "reject": {"reason": "だめ。"}}.get(answer, {})
        is_stale, service = version != trade.version, getattr(trades, f"{answer}_trade")
        expected = self.after(trade) if answer == "approve" else holdings()

        if not self.send(answer, lambda: service(person.call, trade, version, **details)):
            return
        assert not is_stale
        assert person in likely
        assert holdings() == expected
        if answer == "counter":
            self.put_on_the_table(trade.pk, person, own, other, details)
        elif answer == "accept":
            self.agreed[trade.pk].add(person)
        elif answer == "approve":
            assert self.agreed[trade.pk] == set(self.owners)

    def send(self, name, request):
        before = snapshot(), list(Trade.objects.values_list("state", "version"))
        try:
            event = request()
        except Refusal as refusal:
            assert (snapshot(), list(Trade.objects.values_list("state", "version"))) == before
            self.tally["refused"][refusal.code] += 1
            return None
        self.tally["made"][f"{name}_trade"] += 1
        return event

    def terms(self, own, other):
        return {
            "give": self.some(own.items.all(), 1),
            "give_assets": self.random.randint(0, 30),
            "ask": self.some(other.items.all(), 1),
            "ask_assets": self.random.randint(0, 30),
        }

    def put_on_the_table(self, trade_id, author, own, other, terms):
        self.offers[trade_id], self.agreed[trade_id] = (own.pk, other.pk, terms), {author}

    def after(self, trade):
        """Who would hold what, were the trade carried out now."""
        assets, holders = holdings()
        own, other, terms = self.offers[trade.pk]
        for side, giver, taker in (("give", own, other), ("ask", other, own)):
            assets[giver] -= terms[f"{side}_assets"]
            assets[taker] += terms[f"{side}_assets"]
            holders |= {item.pk: taker for item in terms[side]}
        return assets, holders
