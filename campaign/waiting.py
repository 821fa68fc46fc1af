"""Who owes which move. A claim counts only while its holder is here and may rule, so that no move waits unseen."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Now
from django.utils.translation import gettext as _

from campaign.kinds import WAITS
from campaign.members import everyone_in
from campaign.models import Member, Waiting
from rules import Refusal


def _has_no_stake(member: OuterRef | int, row: Callable[[str], OuterRef]) -> Q:
    """`row` refers to a field of the waiting row. Whoever meets one of its fleets in a scene has a stake meanwhile."""
    parties = Waiting.parties.through.objects.filter(waiting=row("pk"), member=member)
    faces = Q(faced_fleets=row("fleet_id")) | Q(faced_fleets=row("other_fleet_id"))
    return Q(~Exists(parties), ~Exists(Member.objects.filter(faces, pk=member)))


def _free_masters() -> QuerySet[Member]:
    """For a subquery about a waiting row: the Masters who may rule on it, and are not away."""
    return Member.objects.filter(
        Q(campaign__settings__solo_play=True) | _has_no_stake(OuterRef("pk"), lambda name: OuterRef(OuterRef(name))),
        Q(away_until=None) | Q(away_until__lte=Now()),
        campaign=OuterRef("campaign"),
        is_master=True,
        dormant_since=None,
        user__is_active=True,
    )


def waiting_rows() -> QuerySet[Waiting]:
    """Every row, with `is_held` and `has_master`."""
    masters = _free_masters()
    holder = masters.filter(pk=Coalesce(OuterRef("claimed_by"), OuterRef("owed_by")))
    rows = Waiting.objects.annotate(is_held=Exists(holder), has_master=Exists(masters))  # type: ignore[no-redef]
    return rows.select_related("campaign", "owed_by__user", "claimed_by__user")


def _rulings() -> Q:
    return Q(kind__in=[name for name, kind in WAITS.items() if kind.owed_as_master])


def for_the_masters() -> Q:
    """Owed by any Master, or by one in particular who is away or may no longer rule on it."""
    return Q(owed_by=None) | _rulings() & Q(is_held=False)


def abandoned() -> Q:
    """Owed by someone who has left, while others wait for it. A Master must stand in."""
    still_here = Member.objects.filter(left_at=None).values("pk")
    others_wait = Waiting.parties.through.objects.filter(waiting=OuterRef("pk"), member__in=still_here)
    masters_wait = Q(kind__in=[name for name, kind in WAITS.items() if kind.holds_up_masters])
    return Q(Q(Exists(others_wait)) | masters_wait, owed_by__left_at__isnull=False)


def _owed_by(member: Member) -> Q:
    if not member.is_master:
        return Q(owed_by=member) & ~_rulings()
    impartial = _has_no_stake(member.pk, OuterRef)
    may_rule = Q() if member.campaign.house_rules.solo_play else impartial
    own = Q(owed_by=member) & (~_rulings() | may_rule) if may_rule else Q(owed_by=member)
    # Not even in solo play does a Master stand in where they have a stake.
    return own | Q(campaign=member.campaign_id) & (for_the_masters() & may_rule | abandoned() & impartial)


def _owed_by_any(members: Iterable[Member]) -> Q:
    owed = Q(pk__in=[])
    for member in members:
        owed |= _owed_by(member)
    return owed


def owed_now(members: Iterable[Member]) -> Q:
    """What one person's memberships owe, less what another Master's claim holds."""
    members = list(members)
    if not any(member.is_master for member in members):
        return _owed_by_any(members)
    return _owed_by_any(members) & (Q(claimed_by=None) | Q(claimed_by__in=members) | Q(is_held=False))


def waiting_on(members: Iterable[Member]) -> QuerySet[Waiting]:
    """The moves that one person's memberships may make, claimed or not, oldest first."""
    return waiting_rows().filter(_owed_by_any(members))


def review_queue(members: Iterable[Member]) -> QuerySet[Waiting]:
    return waiting_on(members).filter(owed_by=None)


def waiting_in_campaign(viewer: Member) -> QuerySet[Waiting]:
    return waiting_rows().filter(campaign=viewer.campaign_id)


def waiting_in(viewer: Member, *topics: str) -> QuerySet[Waiting]:
    return waiting_rows().filter(campaign=viewer.campaign_id, topic__in=topics)


def waiting_about(fleet_id: int) -> QuerySet[Waiting]:
    """What anyone owes on a fleet's business."""
    return waiting_rows().filter(Q(fleet_id=fleet_id) | Q(other_fleet_id=fleet_id))


def owed_by(members: Iterable[Member]) -> QuerySet[Waiting]:
    """What one person's memberships owe. A claimed row is its claimer's alone, while the claim holds."""
    return waiting_rows().filter(owed_now(members))


def turns_in(viewer: Member, topics: Sequence[str]) -> list[Any]:
    """These topics' waiting rows, by who owes them. Each has `is_mine`."""
    rows, people = list(_rows_of_topics(viewer, topics)), everyone_in(viewer)
    for row in rows:
        for role in ("owed_by", "claimed_by"):
            if member := people.get(getattr(row, f"{role}_id")):
                setattr(row, role, member)
    return rows


def _rows_of_topics(viewer: Member, topics: Sequence[str]) -> QuerySet[Waiting]:
    rows = waiting_rows().select_related(None).filter(campaign=viewer.campaign_id, topic__in=topics)
    return rows.annotate(is_mine=owed_now([viewer])).order_by("owed_by", "since")


def claims_against(member: Member) -> QuerySet[Waiting]:
    """What other Masters have claimed. A claim binds no one while its holder is away, or may not rule on it."""
    held = waiting_rows().filter(Q(is_held=True), campaign=member.campaign_id, claimed_by__isnull=False)
    return held.exclude(claimed_by=member)


def claims_to_respect(member: Member) -> list[Waiting]:
    return list(claims_against(member).prefetch_related("parties")) if member.is_master else []


def trespassed(held: Sequence[Waiting], member: Member, rows: Collection[Model], *, as_master: bool) -> Waiting | None:
    """The first of `held` that a write has settled or changed, or whose very subject a Master's move took as a row.

    No claim binds someone who is playing their own fleet: they may withdraw what was claimed.
    """
    held = [row for row in held if as_master or member not in row.parties.all()]
    if not held:
        return None
    standing = set(Waiting.objects.filter(pk__in=[row.pk for row in held]).values_list("pk", "summary"))
    subjects = {(row._meta.model_name, row.pk) for row in rows if as_master}
    for row in held:
        if (row.pk, row.summary) not in standing or (WAITS[row.kind].route, row.subject_id) in subjects:
            return row
    return None


def claimed_refusal(waiting: Waiting) -> Refusal:
    assert waiting.claimed_by is not None
    message = _("%(master)s has claimed this (%(what)s, %(title)s). Leave it to them, or take it over first.")
    return Refusal(
        "claimed",
        message,
        master=waiting.claimed_by.name,
        what=waiting.label,
        title=waiting.title,
        waiting_id=waiting.pk,
    )
