from django.db.models import QuerySet

from campaign.models import User
from campaign.models.tokens import Token


def tokens_of(user: User) -> QuerySet[Token]:
    return Token.objects.filter(user=user).select_related("campaign")
