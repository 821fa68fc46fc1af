"""Trades are public within a campaign, as the ledger that they change is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from django.db.models import Q, QuerySet

from campaign.models import Member
from fleet.models import Fleet, Item
from fleet.selectors.fleets import fleets, moves_of, roles_of
from fleet.selectors.formations import formation_in_play
from forum.models import Post
from forum.selectors.extras import with_extras
from forum.selectors.posts import posts
from market.models import Trade, TradeTerms
from rules.voyage.moves import Phase, Role
from rules.voyage.trades import MOVE_OF, OPEN, TRADING_PHASES, Answer, Seat, Share, Ware, answers_for, obstacle_to


@dataclass(frozen=True)
class Side:
    """What one fleet hands over."""

    fleet: Fleet
    items: Sequence[Item]
    assets: int

    @property
    def worth(self) -> int:
        return self.assets + sum(item.price for item in self.items)

    @property
    def share(self) -> Share:
        return Share(self.fleet.name, _wares(self.fleet, self.items), self.assets, self.fleet.assets)


def trades(viewer: Member) -> QuerySet[Trade]:
    found = Trade.objects.filter(campaign=viewer.campaign_id)
    return found.select_related("proposer__player__user", "partner__player__user").order_by("-pk")


def involving(fleet: Fleet) -> Q:
    return Q(proposer=fleet) | Q(partner=fleet)


def open_trades_of(fleet: Fleet) -> QuerySet[Trade]:
    return Trade.objects.filter(involving(fleet), state__in=OPEN).order_by("pk")


def partners_for(viewer: Member, fleet: Fleet) -> QuerySet[Fleet]:
    return fleets(viewer).filter(phase__in=TRADING_PHASES).exclude(pk=fleet.pk)


def current_terms(trade: Trade) -> TradeTerms:
    return trade.terms.get(version=trade.version)


def sides_of(trade: Trade, terms: TradeTerms) -> tuple[Side, Side]:
    """The author's side, then the recipient's."""
    author, recipient = trade.fleets if terms.author_id == trade.proposer_id else trade.fleets[::-1]
    return (
        Side(author, list(terms.give.all()), terms.give_assets),
        Side(recipient, list(terms.ask.all()), terms.ask_assets),
    )


def own_fleet_in(member: Member, trade: Trade) -> Fleet | None:
    return next((fleet for fleet in trade.fleets if fleet.player_id == member.pk), None)


def seats_of(member: Member, trade: Trade, terms: TradeTerms) -> set[Seat]:
    seats = {Seat.MASTER} if all(Role.MASTER in roles_of(member, fleet) for fleet in trade.fleets) else set()
    if fleet := own_fleet_in(member, trade):
        seats.add(Seat.AUTHOR if fleet.pk == terms.author_id else Seat.RECIPIENT)
    return seats


def answers_of(viewer: Member, trade: Trade, terms: TradeTerms) -> frozenset[Answer]:
    moves = moves_of(viewer, own_fleet_in(viewer, trade) or trade.proposer)
    answers = answers_for(trade.state, seats_of(viewer, trade, terms))
    return frozenset(answer for answer in answers if MOVE_OF[answer] in moves)


def tradable(fleet: Fleet) -> list[Item]:
    """What the fleet could hand over now, finds first."""
    held = list(fleet.items.order_by("purchasable", "pk"))
    return [item for item, ware in zip(held, _wares(fleet, held), strict=True) if not obstacle_to(ware, fleet.name)]


def story_of(viewer: Member, trade: Trade) -> list[Post]:
    steps = [step for pair in trade.terms.values_list("offered", "accepted") for step in pair]
    told = posts(viewer).filter(event__in=[step for step in (*steps, trade.settled_by_id) if step])
    return with_extras(viewer, list(told.select_related("event", "author__user").order_by("event__number")))


def _wares(fleet: Fleet, items: Iterable[Item]) -> list[Ware]:
    formation = formation_in_play(fleet)
    at_sea = set(formation.slots.values_list("item", flat=True)) if formation else set()
    # In a scene a formation is sealed at first, and to say which items are free would give it away.
    sealed = fleet.opponent_id is not None and fleet.phase is Phase.FORMATION
    return [
        Ware(
            replace(item.spec, name=item.label),
            held=item.fleet_id == fleet.pk,
            disabled=item.disabled,
            is_flagship=item.pk == fleet.flagship_id,
            at_sea=sealed or item.pk in at_sea,
        )
        for item in items
    ]
