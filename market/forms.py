from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form, SeenField, TermChoiceField
from campaign.models import Member
from fleet.forms.parts import OrderForm
from fleet.models import Item
from fleet.selectors.fleets import catalog
from market.models import Lot
from market.selectors.bazaar import Order, Search, lots
from rules.limits import LARGEST_NUMBER, NAME_CHARACTERS
from rules.voyage.terms import Category, Kind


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
