from django.db.models import QuerySet

from campaign.models import User
from forum.models import Draft


def drafts_of(user: User) -> QuerySet[Draft]:
    return Draft.objects.filter(user=user).exclude(text="").order_by("-saved_at", "-pk")
