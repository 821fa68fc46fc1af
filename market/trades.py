"""Trades between players. Each answer names the version of the terms that it was given to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from campaign.kinds import EventData, EventKind, Reversal, Undo, WaitKind
from campaign.models import Event, Member
from campaign.writing import Owed, Turn, set_waiting
from fleet import ledger
from fleet.formations import formation_in_play
from fleet.models import Account, Fleet, Item
from fleet.moves import fleet_move, fleets, items, log, moves_of, require, require_impartial, roles_of
from fleet.voids import Voiding, moved_on
from forum.models import Post
from forum.reading import posts, with_extras
from market.models import Trade, TradeTerms
from market.visits import signed
from rules import Refusal
from rules.i18n import counted
from rules.voyage.moves import Move, Phase, Role
from rules.voyage.trades import (
    MOVE_OF,
    OPEN,
    TRADING_PHASES,
    Answer,
    Seat,
    Share,
    TradeState,
    Ware,
    answers_for,
    obstacle_to,
    require_answer,
    require_partner,
    require_room,
    require_terms,
)
from web.asks import ManyRows, Number, OneRow, Version, Why, Words
from web.forms import Question
from web.moves import move

_TRADE_CARD = "market/trade_card.html"
_OFFERED = gettext_noop("%(fleet)s offered %(other)s a trade: %(give)s for %(ask)s.")
_COUNTERED = gettext_noop("%(fleet)s offered %(other)s new terms: %(give)s for %(ask)s.")
_DONE = gettext_noop("%(fleet)s traded with %(other)s: it gave %(give)s and received %(ask)s.")


def goods(data: EventData, side: str) -> str:
    assets = data[f"{side}_assets"]
    payment = [_("%(amount)s in assets") % {"amount": assets}] if assets else []
    return counted([*data[side], *payment]) or _("nothing")


def _with_goods(sentence: str) -> Callable[[EventData], str]:
    return lambda data: _(sentence) % {**data, "give": goods(data, "give"), "ask": goods(data, "ask")}


OFFERED = EventKind("trade.offered", _with_goods(_OFFERED), _TRADE_CARD, undo=Undo.STANDS)
COUNTERED = EventKind("trade.countered", _with_goods(_COUNTERED), _TRADE_CARD, undo=Undo.STANDS)
ACCEPTED = EventKind(
    "trade.accepted", gettext_noop("%(fleet)s accepted the terms of %(other)s."), _TRADE_CARD, undo=Undo.STANDS
)


def _reopen_trade(voiding: Voiding, event: Event) -> None:
    """Undo a Master's ruling on a trade. Both fleets had agreed, so it waits for a ruling again."""
    trade = Trade.objects.get(pk=event.data["trade_id"])
    for fleet in trade.fleets:
        if fleet.phase not in TRADING_PHASES:
            raise moved_on(fleet)
    _set_state(voiding.turn, trade, TradeState.AGREED)


DONE = EventKind(
    "trade.done",
    _with_goods(_DONE),
    _TRADE_CARD,
    undo=Reversal(_reopen_trade, is_ruling=True, is_exchange=True),
    is_news=True,
    is_story=True,
)
DECLINED = EventKind(
    "trade.declined", gettext_noop("%(fleet)s declined the trade with %(other)s."), _TRADE_CARD, undo=Undo.STANDS
)
WITHDRAWN = EventKind(
    "trade.withdrawn", gettext_noop("%(fleet)s withdrew from the trade with %(other)s."), _TRADE_CARD, undo=Undo.STANDS
)
# This tells the other fleet, in its own log, that a trade was declined or withdrawn.
CALLED_OFF = EventKind(
    "trade.called_off", gettext_noop("%(other)s called off the trade with %(fleet)s."), _TRADE_CARD, undo=Undo.STANDS
)
REJECTED = EventKind(
    "trade.rejected",
    gettext_noop("The Master rejected the trade between %(fleet)s and %(other)s."),
    _TRADE_CARD,
    undo=Reversal(_reopen_trade, is_ruling=True, is_exchange=True),
)
LAPSED = EventKind(
    "trade.lapsed",
    gettext_noop("The trade with %(other)s lapsed at that fleet's game over."),
    _TRADE_CARD,
    undo=Undo.STANDS,
)

TO_ANSWER = WaitKind("trade_answer", gettext_noop("A trade to answer"), "trade")
TO_APPROVE = WaitKind("trade_approval", gettext_noop("A trade to approve"), "trade")


@dataclass(frozen=True)
class TradeSide:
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


def sides_of(trade: Trade, terms: TradeTerms) -> tuple[TradeSide, TradeSide]:
    """Return the side of the terms' author, then that of their recipient."""
    author, recipient = trade.fleets if terms.author_id == trade.proposer_id else trade.fleets[::-1]
    return (
        TradeSide(author, list(terms.give.all()), terms.give_assets),
        TradeSide(recipient, list(terms.ask.all()), terms.ask_assets),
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
    """Return the items that the fleet could hand over now, finds first."""
    held = list(fleet.items.order_by("purchasable", "pk"))
    return [item for item, ware in zip(held, _wares(fleet, held), strict=True) if not obstacle_to(ware, fleet.name)]


def story_of(viewer: Member, trade: Trade) -> list[Post]:
    """Return the posts of a trade's offers, answers and ending, in order."""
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


def _question(title: str, yes: str, own: TradeSide, other: TradeSide) -> Question:
    lines = []
    for side, wording in ((own, _("Give: %(goods)s")), (other, _("Receive: %(goods)s"))):
        worths = [(item.label, item.price) for item in side.items]
        worths += [(Account.ASSETS.label, side.assets)] if side.assets else []
        lines += [(wording % {"goods": name}, worth) for name, worth in worths]
    total = _("Balance at list prices"), signed(other.worth - own.worth)
    return Question(title, yes, lines, total, _("Once both fleets and a Master agree, everything changes hands."))


def _may_answer(viewer: Member, trade: Trade, version: int, answer: Answer) -> bool:
    """Whether the answer would be allowed. If not, the page asks nothing, and the move says what has changed."""
    return version == trade.version and answer in answers_of(viewer, trade, current_terms(trade))


def drop_trades_of(turn: Turn, fleet: Fleet, cause: Event) -> None:
    """End a fleet's open trades at its game over, so that nothing leaves its sheet afterwards."""
    for trade in open_trades_of(fleet):
        _log(turn, trade, trade.other_than(fleet), LAPSED, cause=cause)
        _set_state(turn, trade, TradeState.LAPSED, cause)


def _require_party(turn: Turn, trade: Trade, answer: Answer, version: int) -> Fleet:
    fleet = own_fleet_in(turn.actor, trade)
    if fleet is None:
        raise Refusal("not_your_move", _("Only the two fleets' players can answer a trade."))
    _require_answer(turn, trade, answer, version)
    require(turn, fleet, MOVE_OF[answer])
    require_impartial(turn, *trade.fleets)
    return fleet


def _require_master(turn: Turn, trade: Trade, answer: Answer, version: int) -> None:
    if Seat.MASTER not in seats_of(turn.actor, trade, current_terms(trade)):
        raise Refusal("not_your_move", _("Only a Master who is party to neither side can rule on a trade."))
    _require_answer(turn, trade, answer, version)
    for fleet in trade.fleets:
        require(turn, fleet, MOVE_OF[answer])


def _require_answer(turn: Turn, trade: Trade, answer: Answer, version: int) -> None:
    seats = seats_of(turn.actor, trade, current_terms(trade))
    require_answer(answer, trade.state, seats, version=trade.version, seen=version)


def _side(fleet: Fleet, items: Sequence[Item], assets: int) -> TradeSide:
    return TradeSide(fleet, list(dict.fromkeys(items)), assets)


def _offer(turn: Turn, trade: Trade, kind: EventKind, own: TradeSide, other: TradeSide, text: str) -> Event:
    require_terms([own.share, other.share])
    event = _log(turn, trade, own.fleet, kind, body=text, **_exchange(own, other))
    terms = TradeTerms.objects.create(
        campaign=turn.campaign,
        trade=trade,
        version=trade.version,
        author=own.fleet,
        give_assets=own.assets,
        ask_assets=other.assets,
        offered=event,
    )
    terms.give.add(*own.items)
    terms.ask.add(*other.items)
    _set_state(turn, trade, TradeState.OFFERED)
    return event


def _call_off(turn: Turn, trade: Trade, fleet: Fleet, kind: EventKind, state: TradeState, text: str) -> Event:
    event = _log(turn, trade, fleet, kind, body=text)
    _log(turn, trade, trade.other_than(fleet), CALLED_OFF)
    _set_state(turn, trade, state, event)
    return event


def _set_state(turn: Turn, trade: Trade, state: TradeState, settled_by: Event | None = None) -> None:
    """Save the trade's state, and set whose move it waits for."""
    trade.state, trade.settled_by = state, settled_by
    trade.save(update_fields=["state", "version", "settled_by"])
    owed = []
    if state is TradeState.AGREED:
        owed.append(Owed(TO_APPROVE, trade.pk))
    elif state in OPEN:
        owed.append(Owed(TO_ANSWER, trade.pk, trade.other_than(current_terms(trade).author).player))
    parties, fleet_ids = [fleet.player for fleet in trade.fleets], [fleet.pk for fleet in trade.fleets]
    set_waiting(turn, trade.topic, owed, title=trade.title, parties=parties, fleet_ids=fleet_ids)


def _log(turn: Turn, trade: Trade, fleet: Fleet, kind: EventKind, **details: Any) -> Event:
    return log(turn, fleet, kind, trade_id=trade.pk, other=trade.other_than(fleet).name, **details)


def _exchange(own: TradeSide, other: TradeSide) -> dict[str, Any]:
    return {
        "give": [item.label for item in own.items],
        "give_assets": own.assets,
        "ask": [item.label for item in other.items],
        "ask_assets": other.assets,
    }


_Give = Annotated[Sequence[Item], ManyRows(of=items, api_name="give_ids")]
_GiveAssets = Annotated[int, Number(gettext_lazy("Assets to pay"))]
_Ask = Annotated[Sequence[Item], ManyRows(of=items, api_name="ask_ids")]
_AskAssets = Annotated[int, Number(gettext_lazy("Assets to ask for"))]
_Word = Annotated[str, Words(gettext_lazy("A word to the other fleet"), rows=2)]


def _ask_before_offering(fleet: Fleet, partner: Fleet, **terms: Any) -> Question:
    own = TradeSide(fleet, terms["give"], terms["give_assets"])
    other = TradeSide(partner, terms["ask"], terms["ask_assets"])
    require_terms([own.share, other.share])
    return _question(_("Offer this trade?"), _("Offer these terms"), own, other)


_TERMS = {"give_ids": [12], "ask_assets": 30}
_Partner = Annotated[Fleet, OneRow(of=fleets, doc="The other fleet.")]


@fleet_move(
    Move.TRADE,
    "fleets/{fleet_id}/trades",
    body="NewTrade",
    example={"partner_id": 2, **_TERMS},
    ask_first=_ask_before_offering,
)
def propose_trade(
    turn: Turn,
    fleet: Fleet,
    partner: _Partner,
    *,
    give: _Give = (),
    give_assets: _GiveAssets = 0,
    ask: _Ask = (),
    ask_assets: _AskAssets = 0,
    text: _Word = "",
) -> Event:
    """Propose a trade

    Each fleet's market lists its `tradable_item_ids`. It happens when the partner accepts and a Master approves.
    """
    require_impartial(turn, partner)
    require_partner(partner.name, partner.phase, is_own=partner == fleet)
    require_room(open_trades_of(fleet).filter(proposer=fleet).count())
    trade = Trade.objects.create(campaign=turn.campaign, proposer=fleet, partner=partner)
    return _offer(turn, trade, OFFERED, _side(fleet, give, give_assets), _side(partner, ask, ask_assets), text)


_Version = Annotated[int, Version(api_name="seen")]


def _ask_before_countering(viewer: Member, trade: Trade, version: int, **terms: Any) -> Question | None:
    fleet = own_fleet_in(viewer, trade)
    if fleet is None or not _may_answer(viewer, trade, version, Answer.COUNTER):
        return None
    return _ask_before_offering(fleet, trade.other_than(fleet), **terms)


@move(
    "trades/{trade_id}/counter",
    Move.TRADE,
    body="CounterOffer",
    example={"seen": 1, **_TERMS},
    ask_first=_ask_before_countering,
)
def counter_trade(
    turn: Turn,
    trade: Trade,
    version: _Version,
    *,
    give: _Give = (),
    give_assets: _GiveAssets = 0,
    ask: _Ask = (),
    ask_assets: _AskAssets = 0,
    text: _Word = "",
) -> Event:
    """Offer other terms

    They replace the old ones whole, and are written from your side. The other side must accept again.
    """
    fleet = _require_party(turn, trade, Answer.COUNTER, version)
    trade.version += 1
    other = _side(trade.other_than(fleet), ask, ask_assets)
    return _offer(turn, trade, COUNTERED, _side(fleet, give, give_assets), other, text)


_Answer = Annotated[str, Words(gettext_lazy("A word, or your reason"), rows=2)]


def _ask_before_accepting(viewer: Member, trade: Trade, version: int, text: str) -> Question | None:
    if not _may_answer(viewer, trade, version, Answer.ACCEPT):
        return None
    author, recipient = sides_of(trade, current_terms(trade))
    return _question(_("Accept this trade?"), Answer.ACCEPT.label, recipient, author)


@move("trades/{trade_id}/accept", Move.TRADE, body="TradeAnswer", example={"seen": 1}, ask_first=_ask_before_accepting)
def accept_trade(turn: Turn, trade: Trade, version: _Version, text: _Answer = "") -> Event:
    """Accept the terms, which then wait for a Master"""
    fleet = _require_party(turn, trade, Answer.ACCEPT, version)
    terms = current_terms(trade)
    require_terms([side.share for side in sides_of(trade, terms)])
    terms.accepted = event = _log(turn, trade, fleet, ACCEPTED, body=text)
    terms.save(update_fields=["accepted"])
    _set_state(turn, trade, TradeState.AGREED)
    return event


@move("trades/{trade_id}/decline", Move.DROP_TRADE, body="TradeAnswer", example={"seen": 1})
def decline_trade(turn: Turn, trade: Trade, version: _Version, text: _Answer = "") -> Event:
    """Decline the terms, which ends the trade"""
    fleet = _require_party(turn, trade, Answer.DECLINE, version)
    return _call_off(turn, trade, fleet, DECLINED, TradeState.DECLINED, text)


@move("trades/{trade_id}/withdraw", Move.DROP_TRADE, body="TradeAnswer", example={"seen": 1})
def withdraw_trade(turn: Turn, trade: Trade, version: _Version, text: _Answer = "") -> Event:
    """Withdraw from terms that you wrote or accepted"""
    fleet = _require_party(turn, trade, Answer.WITHDRAW, version)
    return _call_off(turn, trade, fleet, WITHDRAWN, TradeState.WITHDRAWN, text)


@move("trades/{trade_id}/approve", Move.APPROVE_TRADE, body="TradeAnswer", example={"seen": 1})
def approve_trade(turn: Turn, trade: Trade, version: _Version, text: _Answer = "") -> Event:
    """Approve an agreed trade

    For a Master with no fleet in it. Everything changes hands at once, or nothing does.
    """
    _require_master(turn, trade, Answer.APPROVE, version)
    one, other = sides_of(trade, current_terms(trade))
    require_terms([one.share, other.share])
    pairs = [(one, other), (other, one)]
    # The Master's words are posted once, since they may roll dice.
    logged = [
        _log(turn, trade, one.fleet, DONE, body=text, **_exchange(one, other)),
        _log(turn, trade, other.fleet, DONE, **_exchange(other, one)),
    ]
    for event, (own, _its) in zip(logged, pairs, strict=True):
        ledger.change(event, own.fleet, Account.ASSETS, -own.assets)
        for item in own.items:
            ledger.release(event, own.fleet, item)
    for event, (own, its) in zip(logged, pairs, strict=True):
        ledger.change(event, own.fleet, Account.ASSETS, its.assets)
        numbering = ledger.Numbering(own.fleet)
        for item in its.items:
            ledger.receive(event, own.fleet, item, numbering=numbering)
    _set_state(turn, trade, TradeState.DONE, logged[0])
    return logged[0]


@move(
    "trades/{trade_id}/reject",
    Move.APPROVE_TRADE,
    body="TradeRejection",
    example={"seen": 1, "reason": "The two fleets are an ocean apart."},
)
def reject_trade(
    turn: Turn,
    trade: Trade,
    version: _Version,
    reason: Annotated[
        str, Why(gettext_lazy("A word, or your reason"), rows=2, page_name="text", doc="It goes in the log.")
    ],
) -> Event:
    """Reject an agreed trade"""
    _require_master(turn, trade, Answer.REJECT, version)
    event = _log(turn, trade, trade.proposer, REJECTED, body=reason)
    _log(turn, trade, trade.partner, REJECTED)
    _set_state(turn, trade, TradeState.REJECTED, event)
    return event
