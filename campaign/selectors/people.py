from django.db.models import QuerySet
from django.utils import timezone

from campaign.models import Invitation, Member, User


def memberships(user: User) -> QuerySet[Member]:
    return Member.objects.filter(user=user).select_related("campaign", "user").order_by("pk")


def members(viewer: Member) -> QuerySet[Member]:
    return Member.objects.filter(campaign=viewer.campaign).select_related("user").order_by("-is_master", "pk")


def may_create_campaigns(user: User) -> bool:
    return user.is_superuser or memberships(user).filter(is_master=True).exists()


def open_invitations(viewer: Member) -> QuerySet[Invitation]:
    """A link is as good as the place that it gives, so only those who could make it may see it."""
    may_make = [False] * viewer.is_master + [True] * viewer.is_owner
    return Invitation.objects.filter(
        campaign=viewer.campaign, closed=False, expires_at__gt=timezone.now(), as_master__in=may_make
    ).order_by("pk")
