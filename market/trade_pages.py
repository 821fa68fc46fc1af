"""The pages of trades, and reading trades in the API."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from rest_framework.serializers import IntegerField, ListField

from campaign.models import Campaign, Member
from campaign.waiting import waiting_in, waiting_on
from fleet.models import Fleet, Item
from fleet.moves import fleets, moves_of
from fleet.shapes import ItemSerializer
from market.bazaar import page_of
from market.models import Trade, TradeTerms
from market.trades import (
    accept_trade,
    answers_of,
    approve_trade,
    counter_trade,
    current_terms,
    decline_trade,
    involving,
    own_fleet_in,
    partners_for,
    propose_trade,
    reject_trade,
    sides_of,
    story_of,
    tradable,
    trades,
    withdraw_trade,
)
from rules.voyage.moves import Role, allowed_moves
from rules.voyage.trades import OPEN, Answer, TradeState, obstacles
from web.api.fields import Extended, Input, Output, RowId, TermField, WaitingSerializer
from web.api.operations import listing, read, subject
from web.api.problems import CauseSerializer, causes_of
from web.moves import DeclaredMove, MoveForm
from web.pages import chosen_form, find, page, posted, submit

_ANSWERS: dict[str, DeclaredMove[...]] = {
    Answer.ACCEPT: accept_trade,
    Answer.DECLINE: decline_trade,
    Answer.WITHDRAW: withdraw_trade,
    Answer.APPROVE: approve_trade,
    Answer.REJECT: reject_trade,
}

subject("trade_id", Trade, trades)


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
            author, recipient = sides_of(trade, terms)
            answers = sorted(answers_of(viewer, trade, terms))
            owed = [row for row in waiting if row.topic == trade.topic]
            shown.append(Extended(trade, author=author, recipient=recipient, allowed_answers=answers, waiting_on=owed))
        return shown


class TradeFilterSerializer(Input):
    fleet_id = RowId(fleets, source="fleet", required=False)
    state = TermField(TradeState, required=False)


class TradeObstaclesSerializer(Output):
    problems = CauseSerializer(many=True)


@listing("campaigns/{campaign_id}/trades", TradeSerializer, TradeFilterSerializer)
def list_trades(viewer: Member, campaign: Campaign, fleet: Fleet | None = None, **filters: Any) -> QuerySet[Trade]:
    """A campaign's trades, open and past"""
    return trades(viewer).filter(involving(fleet) if fleet else Q(), **filters)


@read("trades/{trade_id}", TradeSerializer)
def get_trade(viewer: Member, trade: Trade) -> Trade:
    """A trade, with the terms on the table"""
    return trade


@read("trades/{trade_id}/obstacles", TradeObstaclesSerializer)
def get_trade_obstacles(viewer: Member, trade: Trade) -> dict[str, Any]:
    """What would stop an open trade now

    Nothing is set aside while a trade waits, so an item may have been sold or sent to sea.
    """
    sides = sides_of(trade, current_terms(trade)) if trade.state in OPEN else ()
    return {"problems": causes_of(obstacles([side.share for side in sides]))}


@dataclass(frozen=True)
class TermsSide:
    """One fleet's part of the form. Each choice is an item, and whether it is ticked."""

    fleet: Fleet
    name: str
    choices: list[tuple[Item, bool]]
    assets: forms.BoundField


class TermsForm(MoveForm):
    """The terms of a new trade or of a counter-offer. `fleets` are the writer's own, then the other."""

    fleets: Sequence[Fleet]

    @property
    def halves(self) -> list[TermsSide]:
        halves = []
        for name, fleet in zip(("give", "ask"), self.fleets, strict=True):
            ticked = {str(pk) for pk in self[name].value() or ()}
            choices = [(item, str(item.pk) in ticked) for item in tradable(fleet)]
            halves.append(TermsSide(fleet, name, choices, self[f"{name}_assets"]))
        return halves


def trades_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    every = trades(viewer).filter(involving(fleet)).select_related("settled_by")
    past, older = page_of(request, every.exclude(state__in=OPEN))
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "partners": partners_for(viewer, fleet),
        "open": every.filter(state__in=OPEN),
        "mine": set(waiting_on([viewer]).values_list("topic", flat=True)),
        "past": past,
        "older": older,
    }
    return render(request, "market/trades.html", context)


def new_trade(request: HttpRequest, fleet_id: int, other_fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    partner = get_object_or_404(fleets(viewer), pk=other_fleet_id)
    form = TermsForm(posted(request), viewer, makes=propose_trade, fleet=fleet, partner=partner)
    form.fleets = fleet, partner
    if event := submit(request, form):
        return redirect("trade", event.data["trade_id"])
    return page(request, "market/new_trade.html", {"fleet": fleet, "moves": moves_of(viewer, fleet)}, form)


def _counter_form(data: QueryDict | None, viewer: Member, trade: Trade) -> TermsForm:
    """Return the form of a counter-offer, filled in with the latest terms from the viewer's side."""
    sides = sides_of(trade, current_terms(trade))
    own_first = sides[::-1] if own_fleet_in(viewer, trade) == sides[1].fleet else sides
    initial: dict[str, Any] = {}
    for name, side in zip(("give", "ask"), own_first, strict=True):
        initial |= {name: [item.pk for item in side.items], f"{name}_assets": side.assets or None}
    form = TermsForm(data, viewer, makes=counter_trade, initial=initial, auto_id="counter_%s", trade=trade)
    form.fleets = [side.fleet for side in own_first]
    return form


def trade_page(request: HttpRequest, trade_id: int) -> HttpResponse:
    viewer, trade = find(request, Trade, trade_id, trades)
    counter = _counter_form(request.POST if request.POST.get("answer") == Answer.COUNTER else None, viewer, trade)
    sent = chosen_form(request, "answer", _ANSWERS, viewer, trade=trade)
    answer = sent or MoveForm(None, viewer, makes=accept_trade, trade=trade)
    form = counter if counter.is_bound else answer
    if submit(request, form):
        return redirect(trade)
    terms = current_terms(trade)
    sides, answers = sides_of(trade, terms), answers_of(viewer, trade, terms)
    context = {
        "trade": trade,
        "sides": sides,
        "own": own_fleet_in(viewer, trade),
        "answers": answers,
        "buttons": [each for each in _ANSWERS if each in answers],
        "recipient_moves": allowed_moves(sides[1].fleet.phase, [Role.PLAYER]),
        "my_move": waiting_on([viewer]).filter(topic=trade.topic).exists(),
        "obstacles": obstacles([side.share for side in sides]) if trade.state in OPEN else [],
        "story": story_of(viewer, trade),
        "answer": answer,
        "counter": counter,
    }
    return page(request, "market/trade.html", context, form)
