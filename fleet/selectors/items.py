from django.db.models import QuerySet

from campaign.models import Member
from fleet.models import Item


def items(viewer: Member) -> QuerySet[Item]:
    return Item.objects.filter(campaign=viewer.campaign_id).select_related("fleet")
