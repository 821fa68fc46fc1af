"""Buying from the catalogue, and recruiting, in port or at market."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from campaign.kinds import EventKind, Reversal
from campaign.models import Event, Member
from campaign.writing import Caller, Turn
from fleet import ledger
from fleet.forms import spending
from fleet.models import Account, CatalogEntry, Fleet
from fleet.moves import fleet_move, fleets, log, moves_of, require_allowed
from fleet.orders import OrderForm
from fleet.shapes import Quoted, order_field
from market.visits import assets_after, house_rules_for, naming_items, repair_quotes
from rules.typed import chosen
from rules.voyage.moves import Move
from rules.voyage.prices import order_cost, recruit_cost, require_as_quoted, require_assets
from web.asks import ApiOnly, Number
from web.forms import CountField, Form, Question, SeenField
from web.pages import attempt, find, page, posted

Write = Callable[[Caller], Event]

SHOPPED = EventKind(
    "market.shopped",
    naming_items(gettext_noop("Bought %(items)s for %(total)s.")),
    undo=Reversal(is_exchange=True, is_spending=True),
)
RECRUITED = EventKind(
    "market.recruited",
    gettext_noop("Recruited %(count)s people for %(total)s."),
    undo=Reversal(is_exchange=True, is_spending=True),
)


def make_together(caller: Caller, writes: Sequence[Write]) -> list[Event]:
    """Make all of these moves or none. Each has an event of its own, which a void can take back alone."""
    callers = [caller, *(replace(caller, key=f"{caller.key}.{row}") for row in range(1, len(writes)))]
    with transaction.atomic():
        return [write(each) for write, each in zip(writes, callers, strict=True)]


@fleet_move(
    Move.SHOP,
    "fleets/{fleet_id}/purchases",
    body="Purchase",
    example={"order": [{"catalog_entry_id": 1, "count": 2}]},
    own_form_asks=True,
)
def buy_from_catalog(
    turn: Turn,
    fleet: Fleet,
    order: Annotated[Sequence[tuple[CatalogEntry, int]], ApiOnly(make=order_field)],
    *,
    quoted: Quoted = None,
) -> Event:
    """Buy from the catalogue, in port or at market"""
    specs = [(entry.spec, count) for entry, count in order]
    total = order_cost(specs)
    require_as_quoted(total, quoted)
    chosen(order)
    event = log(turn, fleet, SHOPPED, items=[spec.name for spec, count in specs for _ in range(count)], total=total)
    ledger.buy_new(event, fleet, specs)
    return event


@fleet_move(
    Move.RECRUIT, "fleets/{fleet_id}/recruitments", body="Recruitment", example={"count": 5}, own_form_asks=True
)
def recruit(turn: Turn, fleet: Fleet, count: Annotated[int, Number(least=1)], *, quoted: Quoted = None) -> Event:
    """Recruit people, in port or at market"""
    total = recruit_cost(count, house_rules_for(fleet))
    require_as_quoted(total, quoted)
    event = log(turn, fleet, RECRUITED, count=count, total=total)
    ledger.change(event, fleet, Account.ASSETS, -total)
    ledger.change(event, fleet, Account.PEOPLE, count)
    return event


class TwoMovesForm(Form):
    """A form that may make two moves at once."""

    viewer: Member

    def submit(self, caller: Caller) -> list[Event]:
        raise NotImplementedError


class ShopForm(TwoMovesForm, OrderForm):
    """An order from the catalogue, and recruiting.

    They are one form, so that neither button loses the other's input.
    """

    recruits = CountField(label=gettext_lazy("People to recruit"))
    price = SeenField()

    def __init__(self, data: QueryDict | None, fleet: Fleet, viewer: Member) -> None:
        super().__init__(data)
        self.fleet, self.viewer, self.house = fleet, viewer, house_rules_for(fleet)
        self.add_order_fields(viewer)
        self.fields["recruits"].widget.attrs |= spending("assets", self.house.recruit_price)

    @property
    def recruits_quoted(self) -> int | None:
        price = self.cleaned_data["price"]
        return None if price is None else int(price * self.cleaned_data["recruits"])

    def question(self) -> Question:
        require_allowed(self.viewer, self.fleet, Move.SHOP)
        total = order_cost([(entry.spec, count) for entry, count in self.order])
        require_as_quoted(total, self.quoted)
        lines = [(f"{entry.name}×{count}", entry.price * count) for entry, count in self.order]
        if recruits := self.cleaned_data["recruits"]:
            wages = recruit_cost(recruits, self.house)
            require_as_quoted(wages, self.recruits_quoted)
            lines.append((f"{self['recruits'].label}×{recruits}", wages))
            total += wages
        require_assets(total, self.fleet.assets)
        yes = _("Pay %(total)s") % {"total": total}
        return Question(_("Pay for this?"), yes, chosen(lines), (_("Total"), total), assets_after(self.fleet, -total))

    def submit(self, caller: Caller) -> list[Event]:
        writes: list[Write] = []
        if self.order:
            writes.append(lambda caller: buy_from_catalog(caller, self.fleet, self.order, quoted=self.quoted))
        if recruits := self.cleaned_data["recruits"]:
            writes.append(lambda caller: recruit(caller, self.fleet, recruits, quoted=self.recruits_quoted))
        return make_together(caller, chosen(writes))


def submit_moves(request: HttpRequest, form: TwoMovesForm) -> bool:
    """Like `submit`, for a form that may make two moves. It shows a message for each."""

    def submit(caller: Caller) -> Event:
        events = form.submit(caller)
        for event in events:
            messages.success(request, event.sentence)
        return events[0]

    return attempt(request, form.viewer, form, submit) is not None


def shop_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    form = ShopForm(posted(request), fleet, viewer)
    if form.is_browsing:
        form.browse()
    elif submit_moves(request, form):
        return redirect("shop", fleet_id)
    fleet.refresh_from_db()
    context = {
        "fleet": fleet,
        "moves": moves_of(viewer, fleet),
        "order": form,
        "wrecks": repair_quotes(fleet),
    }
    return page(request, "market/shop.html", context, form)
