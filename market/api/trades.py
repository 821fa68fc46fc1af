from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from rest_framework.serializers import IntegerField, ListField

from campaign.api import Count, Extended, Input, Output, Row, Seen, TermField, act, listing, read, subject
from campaign.api.problems import CauseSerializer, causes_of
from campaign.api.shapes import ReasonSerializer, WaitingSerializer, WordsSerializer
from campaign.models import Campaign, Event, Member
from campaign.selectors.waiting import waiting_in
from campaign.writing import Caller
from fleet.api.shapes import ItemSerializer
from fleet.models import Fleet
from fleet.selectors.fleets import fleets
from fleet.selectors.items import items
from market.models import Trade, TradeTerms
from market.selectors import trades as selectors
from market.services import trades as services
from rules.voyage.moves import Move
from rules.voyage.trades import OPEN, Answer, TradeState, obstacles

subject("trade_id", Trade, selectors.trades)

_TERMS = {"give_ids": [12], "ask_assets": 30}


class TradeSideSerializer(Output):
    """What one fleet hands over."""

    fleet_id = IntegerField(source="fleet.pk")
    items = ItemSerializer(many=True)
    assets = IntegerField()
    worth = IntegerField(help_text="Its assets and the list prices of its items.")


class TradeSerializer(Output):
    id = IntegerField()
    campaign_id = IntegerField()
    state = TermField(TradeState)
    version = IntegerField(help_text="Of the terms on the table. A counter-offer raises it.")
    author = TradeSideSerializer(help_text="The side that wrote these terms.")
    recipient = TradeSideSerializer()
    allowed_answers = ListField(child=TermField(Answer), help_text="Each is an operation under the trade's path.")
    waiting_on = WaitingSerializer(many=True)

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Trade]) -> list[Extended]:
        written = TradeTerms.objects.filter(trade__in=rows).prefetch_related("give", "ask")
        terms_by_version = {(terms.trade_id, terms.version): terms for terms in written}
        waiting = list(waiting_in(viewer, *(trade.topic for trade in rows)))
        shown = []
        for trade in rows:
            terms = terms_by_version[trade.pk, trade.version]
            author, recipient = selectors.sides_of(trade, terms)
            answers = sorted(selectors.answers_of(viewer, trade, terms))
            owed = [row for row in waiting if row.topic == trade.topic]
            shown.append(Extended(trade, author=author, recipient=recipient, allowed_answers=answers, waiting_on=owed))
        return shown


class TradeFilterSerializer(Input):
    fleet_id = Row(fleets, source="fleet", required=False)
    state = TermField(TradeState, required=False)


class TradeObstaclesSerializer(Output):
    problems = CauseSerializer(many=True)


class TradeTermsSerializer(WordsSerializer):
    give_ids = Row.many(items, source="give")
    give_assets = Count()
    ask_ids = Row.many(items, source="ask")
    ask_assets = Count()


class NewTradeSerializer(TradeTermsSerializer):
    partner_id = Row(fleets, source="partner", help_text="The other fleet.")


class CounterOfferSerializer(TradeTermsSerializer):
    seen = Seen(required=True)


class TradeAnswerSerializer(WordsSerializer):
    seen = Seen(required=True)


class TradeRejectionSerializer(ReasonSerializer):
    seen = Seen(required=True)


@listing("campaigns/{campaign_id}/trades", TradeSerializer, TradeFilterSerializer)
def list_trades(viewer: Member, campaign: Campaign, fleet: Fleet | None = None, **filters: Any) -> QuerySet[Trade]:
    """A campaign's trades, open and past"""
    return selectors.trades(viewer).filter(selectors.involving(fleet) if fleet else Q(), **filters)


@act("fleets/{fleet_id}/trades", NewTradeSerializer, Move.TRADE, example={"partner_id": 2, **_TERMS})
def propose_trade(caller: Caller, fleet: Fleet, **fields: Any) -> Event:
    """Propose a trade

    Each fleet's market lists its `tradable_item_ids`. It happens when the partner accepts and a Master approves.
    """
    return services.propose_trade(caller, fleet, **fields)


@read("trades/{trade_id}", TradeSerializer)
def get_trade(viewer: Member, trade: Trade) -> Trade:
    """A trade, with the terms on the table"""
    return trade


@read("trades/{trade_id}/obstacles", TradeObstaclesSerializer)
def get_trade_obstacles(viewer: Member, trade: Trade) -> dict[str, Any]:
    """What would stop an open trade now

    Nothing is set aside while a trade waits, so an item may have been sold or sent to sea.
    """
    sides = selectors.sides_of(trade, selectors.current_terms(trade)) if trade.state in OPEN else ()
    return {"problems": causes_of(obstacles([side.share for side in sides]))}


@act("trades/{trade_id}/counter", CounterOfferSerializer, Move.TRADE, example={"seen": 1, **_TERMS})
def counter_trade(caller: Caller, trade: Trade, seen: int, **terms: Any) -> Event:
    """Offer other terms

    They replace the old ones whole, and are written from your side. The other side must accept again.
    """
    return services.counter_trade(caller, trade, seen, **terms)


@act("trades/{trade_id}/accept", TradeAnswerSerializer, Move.TRADE, example={"seen": 1})
def accept_trade(caller: Caller, trade: Trade, seen: int, text: str = "") -> Event:
    """Accept the terms, which then wait for a Master"""
    return services.accept_trade(caller, trade, seen, text)


@act("trades/{trade_id}/decline", TradeAnswerSerializer, Move.DROP_TRADE, example={"seen": 1})
def decline_trade(caller: Caller, trade: Trade, seen: int, text: str = "") -> Event:
    """Decline the terms, which ends the trade"""
    return services.decline_trade(caller, trade, seen, text)


@act("trades/{trade_id}/withdraw", TradeAnswerSerializer, Move.DROP_TRADE, example={"seen": 1})
def withdraw_trade(caller: Caller, trade: Trade, seen: int, text: str = "") -> Event:
    """Withdraw from terms that you wrote or accepted"""
    return services.withdraw_trade(caller, trade, seen, text)


@act("trades/{trade_id}/approve", TradeAnswerSerializer, Move.APPROVE_TRADE, example={"seen": 1})
def approve_trade(caller: Caller, trade: Trade, seen: int, text: str = "") -> Event:
    """Approve an agreed trade

    For a Master with no fleet in it. Everything changes hands at once, or nothing does.
    """
    return services.approve_trade(caller, trade, seen, text)


@act(
    "trades/{trade_id}/reject",
    TradeRejectionSerializer,
    Move.APPROVE_TRADE,
    example={"seen": 1, "reason": "The two fleets are an ocean apart."},
)
def reject_trade(caller: Caller, trade: Trade, seen: int, reason: str) -> Event:
    """Reject an agreed trade"""
    return services.reject_trade(caller, trade, seen, reason)
