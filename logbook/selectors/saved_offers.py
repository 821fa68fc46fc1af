from django.db.models import QuerySet

from campaign.models import Member
from logbook.models import SavedOffer


def saved_offers(viewer: Member) -> QuerySet[SavedOffer]:
    return SavedOffer.objects.filter(master=viewer) if viewer.is_master else SavedOffer.objects.none()
