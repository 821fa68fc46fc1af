"""Trades between players. Each answer names the `version` of the terms that it was given to."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from campaign.kinds import EventKind
from campaign.models import Event
from campaign.services.waiting import Owed, set_waiting
from campaign.writing import Turn, write
from fleet.models import Account, Fleet, Item
from fleet.services import ledger
from fleet.services.moves import log, require, require_impartial
from market import events
from market.models import Trade, TradeTerms
from market.selectors.trades import Side, current_terms, open_trades_of, own_fleet_in, seats_of, sides_of
from rules import Refusal
from rules.typed import required_reason
from rules.voyage import trades
from rules.voyage.moves import Move
from rules.voyage.trades import Answer, TradeState


@write
def propose_trade(
    turn: Turn,
    fleet: Fleet,
    partner: Fleet,
    *,
    give: Sequence[Item] = (),
    give_assets: int = 0,
    ask: Sequence[Item] = (),
    ask_assets: int = 0,
    text: str = "",
) -> Event:
    require(turn, fleet, Move.TRADE)
    require_impartial(turn, partner)
    trades.require_partner(partner.name, partner.phase, is_own=partner == fleet)
    trades.require_room(open_trades_of(fleet).filter(proposer=fleet).count())
    trade = Trade.objects.create(campaign=turn.campaign, proposer=fleet, partner=partner)
    return _offer(turn, trade, events.OFFERED, _side(fleet, give, give_assets), _side(partner, ask, ask_assets), text)


@write
def counter_trade(
    turn: Turn,
    trade: Trade,
    version: int,
    *,
    give: Sequence[Item] = (),
    give_assets: int = 0,
    ask: Sequence[Item] = (),
    ask_assets: int = 0,
    text: str = "",
) -> Event:
    """Replace the terms. The other side must accept again, even if it had."""
    fleet = _require_party(turn, trade, Answer.COUNTER, version)
    trade.version += 1
    other = _side(trade.other_than(fleet), ask, ask_assets)
    return _offer(turn, trade, events.COUNTERED, _side(fleet, give, give_assets), other, text)


@write
def accept_trade(turn: Turn, trade: Trade, version: int, text: str = "") -> Event:
    fleet = _require_party(turn, trade, Answer.ACCEPT, version)
    terms = current_terms(trade)
    trades.require_terms([side.share for side in sides_of(trade, terms)])
    terms.accepted = event = _log(turn, trade, fleet, events.ACCEPTED, body=text)
    terms.save(update_fields=["accepted"])
    _set_state(turn, trade, TradeState.AGREED)
    return event


@write
def decline_trade(turn: Turn, trade: Trade, version: int, text: str = "") -> Event:
    fleet = _require_party(turn, trade, Answer.DECLINE, version)
    return _walk_away(turn, trade, fleet, events.DECLINED, TradeState.DECLINED, text)


@write
def withdraw_trade(turn: Turn, trade: Trade, version: int, text: str = "") -> Event:
    fleet = _require_party(turn, trade, Answer.WITHDRAW, version)
    return _walk_away(turn, trade, fleet, events.WITHDRAWN, TradeState.WITHDRAWN, text)


@write
def approve_trade(turn: Turn, trade: Trade, version: int, text: str = "") -> Event:
    """Carry the trade out. Each fleet gets an event in its own log, to which its ledger entries point."""
    _require_master(turn, trade, Answer.APPROVE, version)
    one, other = sides_of(trade, current_terms(trade))
    trades.require_terms([one.share, other.share])
    pairs = [(one, other), (other, one)]
    # The Master's words are posted once, since they may roll dice.
    logged = [
        _log(turn, trade, one.fleet, events.DONE, body=text, **_exchange(one, other)),
        _log(turn, trade, other.fleet, events.DONE, **_exchange(other, one)),
    ]
    for event, (own, _its) in zip(logged, pairs, strict=True):
        ledger.change(event, own.fleet, Account.ASSETS, -own.assets)
        for item in own.items:
            ledger.release(event, own.fleet, item)
    for event, (own, its) in zip(logged, pairs, strict=True):
        ledger.change(event, own.fleet, Account.ASSETS, its.assets)
        for item in its.items:
            ledger.receive(event, own.fleet, item)
    _set_state(turn, trade, TradeState.DONE, logged[0])
    return logged[0]


@write
def reject_trade(turn: Turn, trade: Trade, version: int, reason: str) -> Event:
    _require_master(turn, trade, Answer.REJECT, version)
    event = _log(turn, trade, trade.proposer, events.REJECTED, body=required_reason(reason))
    _log(turn, trade, trade.partner, events.REJECTED)
    _set_state(turn, trade, TradeState.REJECTED, event)
    return event


def drop_trades_of(turn: Turn, fleet: Fleet, cause: Event) -> None:
    """A game over freezes the sheet, so nothing may leave it by a trade that was agreed before."""
    for trade in open_trades_of(fleet):
        _log(turn, trade, trade.other_than(fleet), events.LAPSED, cause=cause)
        _set_state(turn, trade, TradeState.LAPSED, cause)


def note_what_is_owed(turn: Turn, trade: Trade) -> None:
    owed = []
    if trade.state in trades.OPEN:
        terms = current_terms(trade)
        if trade.state is TradeState.AGREED:
            owed.append(Owed(events.TO_APPROVE, trade.pk))
        else:
            owed.append(Owed(events.TO_ANSWER, trade.pk, trade.other_than(terms.author).player))
    parties, fleet_ids = [fleet.player for fleet in trade.fleets], [fleet.pk for fleet in trade.fleets]
    set_waiting(turn, trade.topic, owed, title=trade.title, parties=parties, fleet_ids=fleet_ids)


def _require_party(turn: Turn, trade: Trade, answer: Answer, version: int) -> Fleet:
    fleet = own_fleet_in(turn.actor, trade)
    if fleet is None:
        raise Refusal("not_your_move", _("Only the two fleets' players can answer a trade."))
    _require_answer(turn, trade, answer, version)
    require(turn, fleet, trades.MOVE_OF[answer])
    require_impartial(turn, *trade.fleets)
    return fleet


def _require_master(turn: Turn, trade: Trade, answer: Answer, version: int) -> None:
    if trades.Seat.MASTER not in seats_of(turn.actor, trade, current_terms(trade)):
        raise Refusal("not_your_move", _("Only a Master who is party to neither side can rule on a trade."))
    _require_answer(turn, trade, answer, version)
    for fleet in trade.fleets:
        require(turn, fleet, trades.MOVE_OF[answer])


def _require_answer(turn: Turn, trade: Trade, answer: Answer, version: int) -> None:
    seats = seats_of(turn.actor, trade, current_terms(trade))
    trades.require_answer(answer, trade.state, seats, version=trade.version, seen=version)


def _side(fleet: Fleet, items: Sequence[Item], assets: int) -> Side:
    return Side(fleet, list(dict.fromkeys(items)), assets)


def _offer(turn: Turn, trade: Trade, kind: EventKind, own: Side, other: Side, text: str) -> Event:
    trades.require_terms([own.share, other.share])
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


def _walk_away(turn: Turn, trade: Trade, fleet: Fleet, kind: EventKind, state: TradeState, text: str) -> Event:
    event = _log(turn, trade, fleet, kind, body=text)
    _log(turn, trade, trade.other_than(fleet), events.CALLED_OFF)
    _set_state(turn, trade, state, event)
    return event


def _set_state(turn: Turn, trade: Trade, state: TradeState, settled_by: Event | None = None) -> None:
    trade.state, trade.settled_by = state, settled_by
    trade.save(update_fields=["state", "version", "settled_by"])
    note_what_is_owed(turn, trade)


def _log(turn: Turn, trade: Trade, fleet: Fleet, kind: EventKind, **details: Any) -> Event:
    return log(turn, fleet, kind, trade_id=trade.pk, other=trade.other_than(fleet).name, **details)


def _exchange(own: Side, other: Side) -> dict[str, Any]:
    return {
        "give": [item.label for item in own.items],
        "give_assets": own.assets,
        "ask": [item.label for item in other.items],
        "ask_assets": other.assets,
    }
