"""Who owes which move. A claim counts only while its holder is present and may rule, so that no move is stranded."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Now
from django.utils.translation import gettext as _

from campaign.kinds import WAITS
from campaign.models import Member, Waiting
from rules import Refusal


def _has_no_stake(member: OuterRef | int, row: Callable[[str], OuterRef]) -> Q:
    """Match if the member is no party to the waiting row, and faces neither of its fleets in a scene.

    `row` turns the name of a field into a reference to that field of the waiting row.
    """
    parties = Waiting.parties.through.objects.filter(waiting=row("pk"), member=member)
    faces = Q(faced_fleets=row("fleet_id")) | Q(faced_fleets=row("other_fleet_id"))
    return Q(~Exists(parties), ~Exists(Member.objects.filter(faces, pk=member)))


def _free_masters() -> QuerySet[Member]:
    """Return a subquery of the Masters who may rule on the outer query's waiting row, and are not away."""
    return Member.objects.filter(
        Q(campaign__settings__solo_play=True) | _has_no_stake(OuterRef("pk"), lambda name: OuterRef(OuterRef(name))),
        Q(away_until=None) | Q(away_until__lte=Now()),
        campaign=OuterRef("campaign"),
        is_master=True,
        dormant_since=None,
        user__is_active=True,
    )


def waiting_rows() -> QuerySet[Waiting]:
    """Return all waiting rows, annotated with `is_held` and `has_master`."""
    masters = _free_masters()
    holder = masters.filter(pk=Coalesce(OuterRef("claimed_by"), OuterRef("owed_by")))
    rows = Waiting.objects.annotate(is_held=Exists(holder), has_master=Exists(masters))  # type: ignore[no-redef]
    return rows.select_related("campaign", "owed_by__user", "claimed_by__user")


def _owed_as_master() -> Q:
    return Q(kind__in=[name for name, kind in WAITS.items() if kind.owed_as_master])


def for_the_masters() -> Q:
    """Match the moves that any Master owes, or that one Master owes who is away or may no longer rule on them."""
    return Q(owed_by=None) | _owed_as_master() & Q(is_held=False)


def abandoned() -> Q:
    """Match the moves that others wait for and whose player has left, so that a Master must stand in."""
    still_here = Member.objects.filter(left_at=None).values("pk")
    others_wait = Waiting.parties.through.objects.filter(waiting=OuterRef("pk"), member__in=still_here)
    masters_wait = Q(kind__in=[name for name, kind in WAITS.items() if kind.holds_up_masters])
    return Q(Q(Exists(others_wait)) | masters_wait, owed_by__left_at__isnull=False)


def _owed_by(member: Member) -> Q:
    if not member.is_master:
        return Q(owed_by=member) & ~_owed_as_master()
    impartial = _has_no_stake(member.pk, OuterRef)
    may_rule = Q() if member.campaign.house_rules.solo_play else impartial
    own = Q(owed_by=member) & (~_owed_as_master() | may_rule) if may_rule else Q(owed_by=member)
    # Not even in solo play does a Master stand in where they have a stake.
    return own | Q(campaign=member.campaign_id) & (for_the_masters() & may_rule | abandoned() & impartial)


def _owed_by_any(members: Iterable[Member]) -> Q:
    owed = Q(pk__in=[])
    for member in members:
        owed |= _owed_by(member)
    return owed


def owed_now(members: Iterable[Member]) -> Q:
    """Match the moves that one person's memberships owe, except those that another Master has claimed."""
    members = list(members)
    return _owed_by_any(members) & (Q(claimed_by=None) | Q(claimed_by__in=members) | Q(is_held=False))


def waiting_on(members: Iterable[Member]) -> QuerySet[Waiting]:
    """Return the moves that one person's memberships may make, claimed or not, oldest first."""
    return waiting_rows().filter(_owed_by_any(members))


def review_queue(members: Iterable[Member]) -> QuerySet[Waiting]:
    return waiting_on(members).filter(owed_by=None)


def waiting_in_campaign(viewer: Member) -> QuerySet[Waiting]:
    return waiting_rows().filter(campaign=viewer.campaign_id)


def waiting_in(viewer: Member, *topics: str) -> QuerySet[Waiting]:
    return waiting_in_campaign(viewer).filter(topic__in=topics)


def waiting_about(fleet_id: int) -> QuerySet[Waiting]:
    """Return every owed move that concerns this fleet."""
    return waiting_rows().filter(Q(fleet_id=fleet_id) | Q(other_fleet_id=fleet_id))


def owed_by(members: Iterable[Member]) -> QuerySet[Waiting]:
    """Return the moves that one person's memberships owe, except those that another Master has claimed."""
    return waiting_rows().filter(owed_now(members))


def waiting_rows_for(viewer: Member, topics: Sequence[str]) -> list[Any]:
    """Return the waiting rows of these topics, ordered by who owes them. `is_mine` marks the viewer's."""
    return list(waiting_in(viewer, *topics).annotate(is_mine=owed_now([viewer])).order_by("owed_by", "since"))


def claims_against(member: Member) -> QuerySet[Waiting]:
    """Return the rows that other Masters have claimed, except where the holder is away or may not rule."""
    held = waiting_rows().filter(Q(is_held=True), campaign=member.campaign_id, claimed_by__isnull=False)
    return held.exclude(claimed_by=member)


def claims_to_respect(member: Member) -> list[Waiting]:
    # Mostly nothing is claimed, and then the larger query need not be built.
    claimed = Waiting.objects.filter(campaign=member.campaign_id, claimed_by__isnull=False)
    return list(claims_against(member).prefetch_related("parties")) if member.is_master and claimed.exists() else []


def violated_claim(
    held: Sequence[Waiting], member: Member, rows: Collection[Model], *, as_master: bool
) -> Waiting | None:
    """Return the first of the claimed rows `held` that a write interfered with, if any.

    A write interferes if it settled or changed the row, or if it is a Master's move with the row's subject among
    `rows`. No claim binds someone who is playing their own fleet: they may withdraw what was claimed.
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
