from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, SeenField, TermChoiceField, TextField
from campaign.models import Event, Member
from campaign.questions import Question
from campaign.writing import Caller
from fleet.forms.parts import OrderForm, require_allowed, spending
from fleet.models import Account, Fleet, Item
from fleet.selectors.fleets import catalog
from market.models import Lot, Trade
from market.selectors.bazaar import Order, Search, lots
from market.selectors.trades import Side, tradable
from market.selectors.visits import Quote, house_rules_for
from market.services import shop, visits
from market.services.shop import Write
from rules import Refusal
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from rules.typed import chosen
from rules.voyage import prices
from rules.voyage.moves import Move
from rules.voyage.terms import Category, Kind
from rules.voyage.trades import Answer, require_terms

# The answer of someone who ticked items, pressed another button, and does not want them sold.
UNSOLD = "unsold"


def _assets_after(fleet: Fleet, change: int) -> str:
    return gettext("The fleet's assets go from %(before)s to %(after)s.") % {
        "before": fleet.assets,
        "after": fleet.assets + change,
    }


class ShopForm(OrderForm):
    """The catalogue and recruiting. They are one form, so that neither's button drops what was typed for the other."""

    recruits = CountField(label=_("People to recruit"))
    price = SeenField()

    def __init__(self, data: QueryDict | None, fleet: Fleet, viewer: Member) -> None:
        super().__init__(data)
        self.fleet, self.viewer, self.house = fleet, viewer, house_rules_for(fleet)
        self.add_order_fields(catalog(viewer))
        self.fields["recruits"].widget.attrs |= spending("assets", self.house.recruit_price)

    @property
    def recruits_quoted(self) -> int | None:
        price = self.cleaned_data["price"]
        return None if price is None else int(price * self.cleaned_data["recruits"])

    def question(self) -> Question:
        require_allowed(self.viewer, self.fleet, Move.SHOP)
        total = prices.order_cost([(entry.spec, count) for entry, count in self.order])
        prices.require_as_quoted(total, self.quoted)
        lines = [(f"{entry.name}×{count}", entry.price * count) for entry, count in self.order]
        if recruits := self.cleaned_data["recruits"]:
            wages = prices.recruit_cost(recruits, self.house)
            prices.require_as_quoted(wages, self.recruits_quoted)
            lines.append((f"{self['recruits'].label}×{recruits}", wages))
            total += wages
        prices.require_assets(total, self.fleet.assets)
        yes = gettext("Pay %(total)s") % {"total": total}
        return Question(
            gettext("Pay for this?"), yes, chosen(lines), (gettext("Total"), total), _assets_after(self.fleet, -total)
        )

    def submit(self, caller: Caller) -> list[Event]:
        writes: list[Write] = []
        if self.order:
            writes.append(lambda caller: shop.buy_from_catalog(caller, self.fleet, self.order, quoted=self.quoted))
        if recruits := self.cleaned_data["recruits"]:
            writes.append(lambda caller: shop.recruit(caller, self.fleet, recruits, quoted=self.recruits_quoted))
        return shop.together(caller, chosen(writes))


class MarketForm(Form):
    """Items to sell, a lot to buy, or both. Every way out of the market is its button too, so none drops the ticks.

    It takes any of the campaign's items and lots, so that a stale page hears what became of one.
    """

    items = forms.ModelMultipleChoiceField(Item.objects.none(), required=False)
    lot = forms.ModelChoiceField(Lot.objects.none(), required=False)
    then = forms.ChoiceField(choices=[(name, name) for name in ("report", "shop", "trades", "bazaar")], required=False)

    def __init__(self, data: QueryDict | None, fleet: Fleet | None, viewer: Member) -> None:
        super().__init__(data)
        self._fleet, self.viewer = fleet, viewer
        self.limit("items", Item.objects.filter(campaign=viewer.campaign_id))
        self.limit("lot", lots(viewer))

    @property
    def fleet(self) -> Fleet:
        if self._fleet is None:
            raise Refusal("no_fleet", gettext("Only a fleet can buy, at the market that follows its voyage."))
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
        quotes = visits.checked_quotes(fleet, items) if items or not lot else []
        income = sum(quote.price for quote in quotes)
        if lot:
            visits.require_for_sale(fleet, lot)
            prices.require_assets(lot.item.price, fleet.assets + income)
            return self._purchase(lot.item, quotes)
        return Question(
            gettext("Sell what is ticked first?") if self.cleaned_data["then"] else gettext("Sell this?"),
            gettext("Sell for %(total)s") % {"total": income},
            [(quote.item.label, quote.price) for quote in quotes],
            (gettext("Total"), income),
            _assets_after(fleet, income),
            [(UNSOLD, gettext("Go on without selling"))] if self.cleaned_data["then"] else (),
        )

    def _purchase(self, item: Item, quotes: Sequence[Quote]) -> Question:
        change = sum(quote.price for quote in quotes) - item.price
        after = _assets_after(self.fleet, change)
        if not quotes:
            yes = gettext("Pay %(total)s") % {"total": item.price}
            return Question(
                gettext("Pay for this?"), yes, [(item.name, item.price)], (gettext("Total"), item.price), after
            )
        return Question(
            gettext("Sell what is ticked, and buy this?"),
            gettext("Sell and buy"),
            [*((quote.item.label, _signed(quote.price)) for quote in quotes), (item.name, _signed(-item.price))],
            (gettext("Total"), _signed(change)),
            after,
            [(UNSOLD, gettext("Only buy"))],
        )

    def submit(self, caller: Caller) -> list[Event]:
        writes: list[Write] = []
        if self.sold:
            writes.append(lambda caller: visits.sell(caller, self.fleet, self.sold))
        if lot := self.cleaned_data["lot"]:
            writes.append(lambda caller: visits.buy_from_bazaar(caller, self.fleet, lot))
        return shop.together(caller, chosen(writes))


def _signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


class SearchForm(Form):
    words = forms.CharField(
        label=_("Name or description"), required=False, max_length=NAME_CHARACTERS, widget=forms.SearchInput
    )
    kind = TermChoiceField(Kind, label=_("Kind"), blank=_("Any"))
    category = TermChoiceField(Category, label=_("Price category"), blank=_("Any"))
    most = forms.IntegerField(label=_("Highest price"), required=False, min_value=0, max_value=LARGEST_NUMBER)
    order = TermChoiceField(
        [order for order in Order if order is not Order.NEWEST], label=_("Sort by"), blank=_("Newest first")
    )

    @property
    def search(self) -> Search:
        """Whatever was understood. A field that was not shows its error, and filters nothing."""
        self.is_valid()
        return Search(**{name: value for name, value in self.cleaned_data.items() if value not in (None, "")})


@dataclass(frozen=True)
class Half:
    """One fleet's part of the form. Each choice is an item, and whether it is ticked."""

    fleet: Fleet
    name: str
    choices: list[tuple[Item, bool]]
    assets: forms.BoundField


def _trade_question(title: str, yes: str, own: Side, other: Side) -> Question:
    lines = []
    for side, wording in ((own, gettext("Give: %(goods)s")), (other, gettext("Receive: %(goods)s"))):
        goods = [(item.label, item.price) for item in side.items] + [(Account.ASSETS.label, side.assets)] * bool(
            side.assets
        )
        lines += [(wording % {"goods": name}, worth) for name, worth in goods]
    total = gettext("Balance at list prices"), _signed(other.worth - own.worth)
    return Question(title, yes, lines, total, gettext("Once both fleets and a Master agree, everything changes hands."))


class TermsForm(Form):
    """It takes any of the campaign's items, so that the service can say what became of one."""

    give = forms.ModelMultipleChoiceField(Item.objects.none(), required=False)
    give_assets = CountField(label=_("Assets to pay"))
    ask = forms.ModelMultipleChoiceField(Item.objects.none(), required=False)
    ask_assets = CountField(label=_("Assets to ask for"))
    text = TextField(label=_("A word to the other fleet"), rows=2)

    def __init__(self, data: QueryDict | None, fleet: Fleet, partner: Fleet, viewer: Member, **options: Any) -> None:
        super().__init__(data, **options)
        self.viewer = viewer
        self.fleets = {"give": fleet, "ask": partner}
        for name in self.fleets:
            self.limit(name, Item.objects.filter(campaign=fleet.campaign_id))

    @property
    def halves(self) -> list[Half]:
        halves = []
        for name, fleet in self.fleets.items():
            ticked = {str(pk) for pk in self[name].value() or ()}
            choices = [(item, str(item.pk) in ticked) for item in tradable(fleet)]
            halves.append(Half(fleet, name, choices, self[f"{name}_assets"]))
        return halves

    def question(self) -> Question | None:
        require_allowed(self.viewer, self.fleets["give"], Move.TRADE)
        data = self.cleaned_data
        own, other = (Side(fleet, list(data[name]), data[f"{name}_assets"]) for name, fleet in self.fleets.items())
        require_terms([own.share, other.share])
        return _trade_question(gettext("Offer this trade?"), gettext("Offer these terms"), own, other)

    @property
    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        plain = {name: data[name] for name in ("give_assets", "ask_assets", "text")}
        return {"give": list(data["give"]), "ask": list(data["ask"]), **plain}


class CounterForm(TermsForm):
    """It starts from the terms on the table; `sides` has the writer's own first."""

    version = forms.IntegerField()

    def __init__(
        self, data: QueryDict | None, trade: Trade, sides: Sequence[Side], answers: Collection[Answer], viewer: Member
    ) -> None:
        self.trade, self.answers = trade, answers
        initial: dict[str, Any] = {}
        for name, side in zip(("give", "ask"), sides, strict=True):
            initial |= {name: [item.pk for item in side.items], f"{name}_assets": side.assets or None}
        super().__init__(data, sides[0].fleet, sides[1].fleet, viewer, initial=initial, auto_id="counter_%s")

    def question(self) -> Question | None:
        """Nothing is asked of a stale page: the service tells it what has changed."""
        is_current = Answer.COUNTER in self.answers and self.cleaned_data["version"] == self.trade.version
        return super().question() if is_current else None


class AnswerForm(Form):
    answer = TermChoiceField(answer for answer in Answer if answer is not Answer.COUNTER)
    version = forms.IntegerField()
    text = TextField(label=_("A word, or your reason"), rows=2)

    def __init__(
        self, data: QueryDict | None, trade: Trade, sides: Sequence[Side], answers: Collection[Answer]
    ) -> None:
        """`sides` has the viewer's own first, and `answers` are those that the viewer may give."""
        super().__init__(data)
        self.trade, self.sides, self.answers = trade, sides, answers

    def question(self) -> Question | None:
        is_current = self.cleaned_data["version"] == self.trade.version
        if self.cleaned_data["answer"] is not Answer.ACCEPT or Answer.ACCEPT not in self.answers or not is_current:
            return None
        return _trade_question(gettext("Accept this trade?"), Answer.ACCEPT.label, self.sides[0], self.sides[1])
