from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.kinds import WAITS
from campaign.models import Member, Waiting


def _abandoned() -> Q:
    """Owed by someone who has left, while others wait for it. A Master must stand in."""
    still_here = Member.objects.filter(left_at=None).values("pk")
    others_wait = Waiting.parties.through.objects.filter(waiting=OuterRef("pk"), member__in=still_here)
    masters_wait = Q(kind__in=[name for name, kind in WAITS.items() if kind.holds_up_masters])
    return Q(Q(Exists(others_wait)) | masters_wait, owed_by__left_at__isnull=False)


def _owed_by(member: Member) -> Q:
    owed = Q(owed_by=member)
    if member.is_master:
        as_master = Q(campaign=member.campaign_id) & (Q(owed_by=None) | _abandoned())
        if not member.campaign.house_rules.solo_play:
            as_master &= ~Q(parties=member)
        owed |= as_master
    return owed


def _rows() -> QuerySet[Waiting]:
    return Waiting.objects.select_related("campaign", "owed_by__user", "claimed_by__user")


def waiting_on(members: Iterable[Member]) -> QuerySet[Waiting]:
    """The moves that one person's memberships owe, oldest first."""
    owed = Q(pk__in=[])
    for member in members:
        owed |= _owed_by(member)
    return _rows().filter(owed)


def review_queue(members: Iterable[Member]) -> QuerySet[Waiting]:
    return waiting_on(members).filter(owed_by=None)


def waiting_on_others(members: Iterable[Member]) -> QuerySet[Waiting]:
    members = list(members)
    campaigns = [member.campaign_id for member in members]
    return _rows().filter(campaign__in=campaigns).exclude(pk__in=waiting_on(members))


def waiting_in_campaign(viewer: Member) -> QuerySet[Waiting]:
    return _rows().filter(campaign=viewer.campaign_id)


def waiting_in(viewer: Member, *topics: str) -> QuerySet[Waiting]:
    return _rows().filter(campaign=viewer.campaign_id, topic__in=topics)


def waiting_about(fleet_id: int) -> QuerySet[Waiting]:
    """What anyone owes on a fleet's business."""
    return _rows().filter(Q(fleet_id=fleet_id) | Q(other_fleet_id=fleet_id))
