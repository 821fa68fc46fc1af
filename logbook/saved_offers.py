"""The offers that a Master saves for later. They are not part of the game, so they take no lock and log no event."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, IntegerField

from campaign.models import Campaign, Member
from campaign.writing import Caller, Turn, require_master
from fleet.shapes import FormulaSerializer
from logbook.models import SavedOffer
from logbook.outcomes import EXAMPLE_TIERS, FormulaKey, Tiers, with_odds
from rules import Refusal
from rules.limits import LARGEST_NUMBER
from rules.typed import checked_name
from rules.voyage.offers import MOST_SAVED_OFFERS, OfferTemplate, checked_pattern
from web.api.fields import Count, Extended, Input, Name, Output, Prose
from web.api.operations import act, listing, subject


def saved_offers(viewer: Member) -> QuerySet[SavedOffer]:
    return SavedOffer.objects.filter(master=viewer) if viewer.is_master else SavedOffer.objects.none()


def keep_offer(master: Member, name: str, pattern: OfferTemplate) -> SavedOffer:
    """Save an offer, replacing any of the same name."""
    require_master(Turn(master.campaign, master))
    name, stored = checked_name(name), asdict(checked_pattern(pattern))
    if saved_offers(master).exclude(name=name).count() >= MOST_SAVED_OFFERS:
        message = _("You can keep %(limit)s offers in a campaign. Delete one first.")
        raise Refusal("too_many_saved_offers", message, limit=MOST_SAVED_OFFERS)
    defaults = {"campaign_id": master.campaign_id, "stored_pattern": stored}
    return SavedOffer.objects.update_or_create(master=master, name=name, defaults=defaults)[0]


def discard_offer(master: Member, saved_offer_id: int) -> None:
    saved_offers(master).filter(pk=saved_offer_id).delete()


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
    example={"name": "Wreck", "formula_key": "standard", "value": 7, "tiers": EXAMPLE_TIERS},
)
def save_offer(caller: Caller, campaign: Campaign, name: str, **pattern: Any) -> SavedOffer:
    """Save an offer

    For a Master. One of the same name is replaced. It is no part of the game, so there is no event.
    """
    return keep_offer(caller.member, name, OfferTemplate(**pattern))


@act("saved-offers/{saved_offer_id}", method="DELETE", returns=SavedOfferSerializer, asks_first=True)
def delete_saved_offer(caller: Caller, saved: SavedOffer) -> SavedOffer:
    """Delete a saved offer

    The answer is the offer as it was.
    """
    discard_offer(caller.member, saved.pk)
    return saved
