from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from campaign.forms import CountField, Form
from campaign.models import Member
from fleet.forms.parts import OrderForm
from fleet.models import Item
from fleet.selectors.fleets import catalog
from market.models import Lot


class ShopForm(OrderForm):
    def __init__(self, data: QueryDict | None, viewer: Member) -> None:
        super().__init__(data)
        self.add_order_fields(catalog(viewer))


class RecruitForm(Form):
    recruits = CountField(label=_("People to recruit"))


class MarketForm(Form):
    """Items to sell, or a lot to buy. It takes any of the campaign's, so that the service can say what became of it."""

    items = forms.ModelMultipleChoiceField(Item.objects.none(), required=False)
    lot = forms.ModelChoiceField(Lot.objects.none(), required=False)

    def __init__(self, data: QueryDict | None, viewer: Member) -> None:
        super().__init__(data)
        self.limit("items", Item.objects.filter(campaign=viewer.campaign_id))
        self.limit("lot", Lot.objects.filter(campaign=viewer.campaign_id))
