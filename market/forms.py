from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, SeenField, TermChoiceField, TextField
from campaign.models import Member
from fleet.forms.parts import OrderForm
from fleet.models import Fleet, Item
from fleet.selectors.fleets import catalog
from market.models import Lot
from market.selectors.bazaar import Order, Search, lots
from market.selectors.trades import Side, tradable
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from rules.voyage.terms import Category, Kind
from rules.voyage.trades import Answer


class ShopForm(OrderForm):
    def __init__(self, data: QueryDict | None, viewer: Member) -> None:
        super().__init__(data)
        self.add_order_fields(catalog(viewer))


class RecruitForm(Form):
    recruits = CountField(label=_("People to recruit"))
    price = SeenField()

    @property
    def quoted(self) -> int | None:
        price = self.cleaned_data["price"]
        return None if price is None else int(price * self.cleaned_data["recruits"])


class MarketForm(Form):
    """Items to sell, or a lot to buy. It takes any of the campaign's, so that the service can say what became of it."""

    items = forms.ModelMultipleChoiceField(Item.objects.none(), required=False)
    lot = forms.ModelChoiceField(Lot.objects.none(), required=False)

    def __init__(self, data: QueryDict | None, viewer: Member) -> None:
        super().__init__(data)
        self.limit("items", Item.objects.filter(campaign=viewer.campaign_id))
        self.limit("lot", lots(viewer))


class LotForm(Form):
    lot = forms.ModelChoiceField(Lot.objects.none())

    def __init__(self, data: QueryDict | None, viewer: Member) -> None:
        super().__init__(data)
        self.limit("lot", lots(viewer))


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


class TermsForm(Form):
    """It takes any of the campaign's items, so that the service can say what became of one."""

    give = forms.ModelMultipleChoiceField(Item.objects.none(), required=False)
    give_assets = CountField(label=_("Assets to pay"))
    ask = forms.ModelMultipleChoiceField(Item.objects.none(), required=False)
    ask_assets = CountField(label=_("Assets to ask for"))
    text = TextField(label=_("A word to the other fleet"), rows=2)

    def __init__(self, data: QueryDict | None, fleet: Fleet, partner: Fleet, **options: Any) -> None:
        super().__init__(data, **options)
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

    @property
    def terms(self) -> dict[str, Any]:
        data = self.cleaned_data
        plain = {name: data[name] for name in ("give_assets", "ask_assets", "text")}
        return {"give": list(data["give"]), "ask": list(data["ask"]), **plain}


class CounterForm(TermsForm):
    """It starts from the terms on the table; `sides` has the writer's own first."""

    version = forms.IntegerField()

    def __init__(self, data: QueryDict | None, sides: Sequence[Side]) -> None:
        initial: dict[str, Any] = {}
        for name, side in zip(("give", "ask"), sides, strict=True):
            initial |= {name: [item.pk for item in side.items], f"{name}_assets": side.assets or None}
        super().__init__(data, sides[0].fleet, sides[1].fleet, initial=initial, auto_id="counter_%s")


class AnswerForm(Form):
    answer = TermChoiceField(answer for answer in Answer if answer is not Answer.COUNTER)
    version = forms.IntegerField()
    text = TextField(label=_("A word, or your reason"), rows=2)
