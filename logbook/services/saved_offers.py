"""A Master's own stock of offers. It is no game state, so it skips the lock and the log."""

from dataclasses import asdict

from django.utils.translation import gettext as _

from campaign.models import Member
from campaign.services.campaigns import require_master
from campaign.writing import Turn
from logbook.models import SavedOffer
from logbook.selectors.saved_offers import saved_offers
from rules import Refusal
from rules.typed import checked_name
from rules.voyage.saved_offers import MOST_SAVED_OFFERS, Pattern, checked_pattern


def save_offer(master: Member, name: str, pattern: Pattern) -> SavedOffer:
    """An offer of the same name is replaced."""
    require_master(Turn(master.campaign, master))
    name, stored = checked_name(name), asdict(checked_pattern(pattern))
    if saved_offers(master).exclude(name=name).count() >= MOST_SAVED_OFFERS:
        message = _("You can keep %(limit)s offers in a campaign. Delete one first.")
        raise Refusal("too_many_saved_offers", message, limit=MOST_SAVED_OFFERS)
    defaults = {"campaign_id": master.campaign_id, "stored_pattern": stored}
    return SavedOffer.objects.update_or_create(master=master, name=name, defaults=defaults)[0]


def delete_saved_offer(master: Member, saved_offer_id: int) -> None:
    saved_offers(master).filter(pk=saved_offer_id).delete()
