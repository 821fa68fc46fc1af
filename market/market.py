"""Selling items, and buying lots from the World Bazaar."""

from collections.abc import Sequence
from typing import Annotated, Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rest_framework.serializers import IntegerField

from campaign.kinds import EventKind, Reversal
from campaign.models import Event, Member
from campaign.writing import Caller, Turn
from fleet import ledger
from fleet.models import Account, Fleet, Item, LedgerEntry, Whereabouts
from fleet.moves import fleet_move, fleets, items, living_fleet, log, moves_of, require_allowed
from fleet.shapes import QuoteSerializer
from fleet.void_books import ITEM_WATCHERS
from market.bazaar import LotSearch, SearchForm, VisitSerializer, lot_page, lots, price_dice
from market.models import Lot, search_text_of
from market.shop import TwoMovesForm, Write, make_together, submit_moves
from market.trades import tradable
from market.visits import (
    Quote,
    assets_after,
    buying_fleet,
    house_rules_for,
    naming_items,
    open_visit,
    quote,
    repair_quotes,
    sale_quotes,
    signed,
    visit_of,
)
from rules import Refusal
from rules.typed import chosen
from rules.voyage import prices
from rules.voyage.moves import Move
from web.api.fields import Ids, Output
from web.api.operations import read
from web.asks import ManyRows, OneRow
from web.forms import BACK, Question
from web.pages import find, page, posted, query_number, viewer_in

# The answer of someone who ticked items, pressed another button, and does not want them sold.
UNSOLD = "unsold"
RECENT_DICE = 3

SOLD = EventKind(
    "market.sold", naming_items(gettext_noop("Sold %(items)s for %(total)s.")), undo=Reversal(is_exchange=True)
)
LOT_BOUGHT = EventKind(
    "market.lot_bought",
    naming_items(gettext_noop("Bought %(items)s from the World Bazaar for %(total)s.")),
    undo=Reversal(is_exchange=True, is_spending=True),
)


def _restore_lots(void: Event, moves: list[LedgerEntry]) -> None:
    """Withdraw each lot whose sale a void reversed, and list again each lot whose purchase it reversed."""
    undone = {(move.item_id, move.event_id) for move in moves}
    lots = list(Lot.objects.filter(item__in={move.item_id for move in moves}))
    unlisted = {lot.pk for lot in lots if (lot.item_id, lot.listed_id) in undone}
    returned = {lot.pk for lot in lots if (lot.item_id, lot.taken_id) in undone}
    Lot.objects.filter(pk__in=unlisted).update(taken=void)
    Lot.objects.filter(pk__in=returned - unlisted).update(taken=None)


ITEM_WATCHERS.append(_restore_lots)


def checked_quotes(fleet: Fleet, items: Sequence[Item]) -> list[Quote]:
    """Return what each item would fetch, or refuse if the fleet cannot sell one."""
    visit = visit_of(fleet)
    quotes = [quote(visit, item) for item in chosen(items)]
    for item in items:
        ledger.require_held(fleet, item)
        prices.require_transferable(item.spec, disabled=item.disabled, is_flagship=item.pk == fleet.flagship_id)
    return quotes


def require_for_sale(fleet: Fleet, lot: Lot) -> None:
    if not visit_of(fleet).bazaar_open:
        raise Refusal("bazaar_closed", _("The World Bazaar opens only after a voyage with at least one ruling."))
    if lot.taken_id is not None:
        raise Refusal("lot_taken", _("%(item)s has already been sold."), item=lot.item.name)


@fleet_move(Move.SELL, "fleets/{fleet_id}/sales", body="Sale", example={"item_ids": [12, 15]}, own_form_asks=True)
def sell_items(
    turn: Turn, fleet: Fleet, sold: Annotated[Sequence[Item], ManyRows(of=items, api_name="item_ids")]
) -> Event:
    """Sell items at their quotes

    A find goes to the World Bazaar. Anything else leaves the game.
    """
    quotes = checked_quotes(fleet, sold)
    total = sum(each.price for each in quotes)
    event = log(turn, fleet, SOLD, items=[each.item.label for each in quotes], total=total)
    for each in quotes:
        item = each.item
        to = Whereabouts.BAZAAR if prices.goes_to_bazaar(item.spec) else Whereabouts.GONE
        ledger.release(event, fleet, item, to=to, price=each.price)
        if to is Whereabouts.BAZAAR:
            Lot.objects.create(
                campaign=turn.campaign,
                item=item,
                seller=fleet,
                listed=event,
                price=item.price,
                search_text=search_text_of(item),
            )
    ledger.change(event, fleet, Account.ASSETS, total)
    return event


_Lot = Annotated[Lot, OneRow(of=lots)]


@fleet_move(
    Move.BUY_LOT, "fleets/{fleet_id}/lot-purchases", body="LotPurchase", example={"lot_id": 3}, own_form_asks=True
)
def buy_lot(turn: Turn, fleet: Fleet, lot: _Lot) -> Event:
    """Buy from the World Bazaar

    The first buyer gets it; any other is refused with `lot_taken`.
    """
    require_for_sale(fleet, lot)
    item = lot.item
    event = log(turn, fleet, LOT_BOUGHT, items=[item.name], total=item.price, lot_id=lot.pk)
    ledger.change(event, fleet, Account.ASSETS, -item.price)
    ledger.receive(event, fleet, item, price=item.price)
    lot.taken = event
    lot.save(update_fields=["taken"])
    return event


class MarketSerializer(Output):
    visit = VisitSerializer(allow_null=True, help_text="Null unless the fleet is at market.")
    assets = IntegerField()
    recruit_price = IntegerField()
    sale_quotes = QuoteSerializer(many=True, help_text="All that can be sold now, and what each would fetch.")
    repair_quotes = QuoteSerializer(many=True, help_text="Each disabled unit, and what its repair costs.")
    repair_bill = IntegerField(help_text="To repair them all.")
    tradable_item_ids = Ids()


@read("fleets/{fleet_id}/market", MarketSerializer)
def get_market(viewer: Member, fleet: Fleet) -> dict[str, Any]:
    """The prices that a fleet gets and pays now

    It answers in every phase. Read `repair_bill` before spending: what is not repaired is scrapped.
    """
    visit, wrecks = open_visit(fleet), repair_quotes(fleet)
    return {
        "visit": visit,
        "assets": fleet.assets,
        "recruit_price": house_rules_for(fleet).recruit_price,
        "sale_quotes": sale_quotes(visit) if visit else [],
        "repair_quotes": wrecks,
        "repair_bill": sum(wreck.price for wreck in wrecks),
        "tradable_item_ids": [item.pk for item in tradable(fleet)],
    }


class MarketForm(TwoMovesForm):
    """Items to sell, a lot to buy, or both.

    The links that leave the market are buttons of this form, so that ticked items are not lost. It accepts any of the
    campaign's items and lots, so that the move can tell a stale page what became of one.
    """

    items = forms.ModelMultipleChoiceField(Item.objects.none(), required=False)
    lot = forms.ModelChoiceField(Lot.objects.none(), required=False)
    then = forms.ChoiceField(choices=[(name, name) for name in ("report", "shop", "trades", "bazaar")], required=False)

    def __init__(self, data: QueryDict | None, fleet: Fleet | None, viewer: Member) -> None:
        super().__init__(data)
        self._fleet, self.viewer = fleet, viewer
        self.limit("items", items(viewer))
        self.limit("lot", lots(viewer))

    @property
    def fleet(self) -> Fleet:
        if self._fleet is None:
            raise Refusal("no_fleet", _("Only a fleet can buy, at the market that follows its voyage."))
        return self._fleet

    @property
    def sold(self) -> list[Item]:
        return [] if self.question_answer == UNSOLD else list(self.cleaned_data["items"])

    @property
    def only_leaves(self) -> bool:
        return self.is_valid() and bool(self.cleaned_data["then"]) and not (self.sold or self.cleaned_data["lot"])

    def question(self) -> Question:
        fleet, items, lot = self.fleet, list(self.cleaned_data["items"]), self.cleaned_data["lot"]
        require_allowed(self.viewer, fleet, Move.BUY_LOT if lot else Move.SELL)
        quotes = checked_quotes(fleet, items) if items or not lot else []
        income = sum(quote.price for quote in quotes)
        if lot:
            require_for_sale(fleet, lot)
            prices.require_assets(lot.item.price, fleet.assets + income)
            return self._purchase(lot.item, quotes)
        return Question(
            _("Sell what is ticked first?") if self.cleaned_data["then"] else _("Sell this?"),
            _("Sell for %(total)s") % {"total": income},
            [(quote.item.label, quote.price) for quote in quotes],
            (_("Total"), income),
            assets_after(fleet, income),
            [(UNSOLD, _("Go on without selling"))] if self.cleaned_data["then"] else (),
        )

    def _purchase(self, item: Item, quotes: Sequence[Quote]) -> Question:
        change = sum(quote.price for quote in quotes) - item.price
        after = assets_after(self.fleet, change)
        if not quotes:
            yes = _("Pay %(total)s") % {"total": item.price}
            return Question(_("Pay for this?"), yes, [(item.name, item.price)], (_("Total"), item.price), after)
        return Question(
            _("Sell what is ticked, and buy this?"),
            _("Sell and buy"),
            [*((quote.item.label, signed(quote.price)) for quote in quotes), (item.name, signed(-item.price))],
            (_("Total"), signed(change)),
            after,
            [(UNSOLD, _("Only buy"))],
        )

    def submit(self, caller: Caller) -> list[Event]:
        writes: list[Write] = []
        if self.sold:
            writes.append(lambda caller: sell_items(caller, self.fleet, self.sold))
        if lot := self.cleaned_data["lot"]:
            writes.append(lambda caller: buy_lot(caller, self.fleet, lot))
        return make_together(caller, chosen(writes))


def market_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = MarketForm(posted(request), fleet, viewer)
    if (form.only_leaves and form.question_answer != BACK) or submit_moves(request, form):
        return redirect(_next_page(fleet, form.cleaned_data["then"]))
    fleet.refresh_from_db()
    visit = open_visit(fleet)
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "visit": visit,
        "quotes": sale_quotes(visit) if visit else [],
        "ticked": request.POST.getlist("items"),
        "shelf": lot_page(viewer, LotSearch()),
        "wrecks": repair_quotes(fleet),
    }
    return page(request, "market/market.html", context, form)


def _next_page(fleet: Fleet, then: str) -> str:
    """Return the address to which the button `then` leads."""
    if then == "report":
        return f"{fleet.thread.get_absolute_url()}#panel"
    return reverse(then or "market", args=[fleet.campaign_id if then == "bazaar" else fleet.pk])


def bazaar_page(request: HttpRequest, campaign_id: int) -> HttpResponse:
    viewer = viewer_in(request, campaign_id)
    form = MarketForm(posted(request), living_fleet(viewer) if request.method == "POST" else None, viewer)
    if submit_moves(request, form):
        return redirect(request.get_full_path())
    search_form = SearchForm(request.GET)
    search, buyer = search_form.search, buying_fleet(viewer)
    after, before = query_number(request, "after"), query_number(request, "before")
    context = {
        "search_form": search_form,
        "is_searching": search != LotSearch(),
        "shelf": lot_page(viewer, search, after=after, before=before),
        "buyer": buyer,
        "wrecks": repair_quotes(buyer) if buyer else [],
        "visits": price_dice(viewer)[:RECENT_DICE],
    }
    return page(request, "market/bazaar.html", context, form)
