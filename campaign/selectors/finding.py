"""Finding the campaign that an address or a request is about."""

from typing import Any

from django.db.models import Model, QuerySet

from campaign.models import Campaign


def campaign_of(model: type[Model], pk: int) -> QuerySet[Any, int]:
    column = "pk" if model is Campaign else "campaign"
    return model._default_manager.filter(pk=pk).order_by().values_list(column, flat=True)
