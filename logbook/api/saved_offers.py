from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.api import Count, Extended, Input, Name, Output, Prose, act, listing, subject
from campaign.models import Campaign, Member
from campaign.writing import Caller
from fleet.api.shapes import FormulaSerializer
from logbook.api.shapes import TIERS, FormulaKey, Tiers, with_odds
from logbook.models import SavedOffer
from logbook.selectors.saved_offers import saved_offers
from logbook.services import saved_offers as services
from rules.limits import LARGEST_NUMBER
from rules.voyage.saved_offers import Pattern

subject("saved_offer_id", SavedOffer, saved_offers)


class SavedOfferSerializer(Output):
    id = IntegerField()
    name = CharField()
    formula = FormulaSerializer()
    value = IntegerField(help_text="The value that its targets were written for.")
    tiers = Tiers()
    text = CharField()
    compulsory = BooleanField()

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[SavedOffer]) -> list[Extended]:
        house, patterns = viewer.campaign.house_rules, [saved.pattern for saved in rows]
        return [
            Extended(each, id=saved.pk, name=saved.name, tiers=with_odds(each.tiers, each.value, house, outcomes=True))
            for saved, each in zip(rows, patterns, strict=True)
        ]


class NewSavedOfferSerializer(Input):
    name = Name()
    formula_key = FormulaKey(source="formula")
    value = Count(required=True, min_value=-LARGEST_NUMBER, help_text="The value that its targets are written for.")
    tiers = Tiers()
    text = Prose()
    compulsory = BooleanField(required=False)


@listing("campaigns/{campaign_id}/saved-offers", SavedOfferSerializer)
def list_saved_offers(viewer: Member, campaign: Campaign) -> QuerySet[SavedOffer]:
    """The offers that you keep for another day

    To use one, give its id to an offer's preview, which scales it to the fleet.
    """
    return saved_offers(viewer)


@act(
    "campaigns/{campaign_id}/saved-offers",
    NewSavedOfferSerializer,
    returns=SavedOfferSerializer,
    example={"name": "Wreck", "formula_key": "standard", "value": 7, "tiers": TIERS},
)
def save_offer(caller: Caller, campaign: Campaign, name: str, **pattern: Any) -> SavedOffer:
    """Save an offer

    For a Master. One of the same name is replaced. It is no part of the game, so there is no event.
    """
    return services.save_offer(caller.member, name, Pattern(**pattern))


@act("saved-offers/{saved_offer_id}", method="DELETE", returns=SavedOfferSerializer)
def delete_saved_offer(caller: Caller, saved: SavedOffer) -> SavedOffer:
    """Delete a saved offer

    The answer is the offer as it was.
    """
    services.delete_saved_offer(caller.member, saved.pk)
    return saved
