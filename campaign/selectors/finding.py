"""Finding the row that an address or a request names by its id."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from campaign.compiled import compiled
from campaign.models import Campaign, Member

M = TypeVar("M", bound=Model)
_BY_ID: dict[Callable[..., Any], Callable[[Member, int], list[Any]]] = {}


def often_named(shown: Callable[[Member], QuerySet[M]]) -> Callable[[Member], QuerySet[M]]:
    """Have `row_among` compile its search, which asks of the selector what `@compiled` does."""
    _BY_ID[shown] = compiled(lambda viewer, pk: shown(viewer).filter(pk=pk))
    return shown


def row_among(shown: Callable[[Member], QuerySet[M]], viewer: Member, pk: int) -> list[M]:
    """That row, if the selector shows it to the viewer."""
    return _BY_ID[shown](viewer, pk) if shown in _BY_ID else list(shown(viewer).filter(pk=pk)[:1])


@compiled
def campaign_of(model: type[Model], pk: int) -> QuerySet[Any, int]:
    column = "pk" if model is Campaign else "campaign"
    return model._default_manager.filter(pk=pk).order_by().values_list(column, flat=True)
