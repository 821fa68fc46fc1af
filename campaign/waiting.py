"""Who owes which move. A claim counts only while its holder is present and may rule, so that no move is stranded."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Any

from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce, Now
from django.utils.translation import gettext as _

from campaign.kinds import WAITS
from campaign.models import Member, Waiting
from rules import Refusal


def _is_party(row: Callable[[str], OuterRef], **member: Any) -> Exists:
    """Match if the member is a party to the waiting row. `row` turns a field's name into a reference to it."""
    return Exists(Waiting.parties.through.objects.filter(waiting=row("pk"), **member))


def _is_opponent(row: Callable[[str], OuterRef], **member: Any) -> Exists:
    """Match if the member faces one of the waiting row's fleets in a scene."""
    faces = Q(faced_fleets=row("fleet_id")) | Q(faced_fleets=row("other_fleet_id"))
    return Exists(Member.objects.filter(faces, **member))


def _free_masters() -> QuerySet[Member]:
    """Return a subquery of the Masters who may rule on the outer query's waiting row, and are not away."""

    def row(name: str) -> OuterRef:
        return OuterRef(OuterRef(name))

    has_no_stake = Q(~_is_party(row, member=OuterRef("pk")), ~_is_opponent(row, pk=OuterRef("pk")))
    return Member.objects.filter(
        Q(campaign__settings__solo_play=True) | has_no_stake,
        Q(away_until=None) | Q(away_until__lte=Now()),
        campaign=OuterRef("campaign"),
        is_master=True,
        dormant_since=None,
        user__is_active=True,
    )


@cache
def _annotated_rows() -> QuerySet[Waiting]:
    """Build the query once, since that takes far longer than running it. Only copies of it are ever run."""
    masters = _free_masters()
    holder = masters.filter(pk=Coalesce(OuterRef("claimed_by"), OuterRef("owed_by")))
    rows = Waiting.objects.annotate(is_held=Exists(holder), has_master=Exists(masters))  # type: ignore[no-redef]
    rows = rows.alias(others_wait=_is_party(OuterRef, member__left_at=None))
    return rows.select_related("campaign", "owed_by__user", "claimed_by__user")


def waiting_rows(members: Iterable[Member] = ()) -> QuerySet[Waiting]:
    """Return all waiting rows, annotated with `is_held` and `has_master`.

    To filter them by `owed_now`, pass the same memberships here. If a Master is among them, the aliases `is_party` and
    `is_opponent` say whether that Master has a stake in the row.
    """
    rows, masters = _annotated_rows().all(), [member.pk for member in members if member.is_master]
    if not masters:
        return rows
    return rows.alias(
        is_party=_is_party(OuterRef, member__in=masters), is_opponent=_is_opponent(OuterRef, pk__in=masters)
    )


def _owed_as_master() -> Q:
    return Q(kind__in=[name for name, kind in WAITS.items() if kind.owed_as_master])


def for_the_masters() -> Q:
    """Match the moves that any Master owes, or that one Master owes who is away or may no longer rule on them."""
    return Q(owed_by=None) | _owed_as_master() & Q(is_held=False)


def lacking_a_master() -> Q:
    """Match the Masters' moves on which none is free to rule. No one holds those, since a holder would be free."""
    return Q(Q(owed_by=None) | _owed_as_master(), has_master=False)


def abandoned() -> Q:
    """Match the moves that others wait for and whose player has left, so that a Master must stand in."""
    masters_wait = Q(kind__in=[name for name, kind in WAITS.items() if kind.holds_up_masters])
    return Q(Q(others_wait=True) | masters_wait, owed_by__left_at__isnull=False)


def _owed_by(member: Member) -> Q:
    own, ours = Q(owed_by=member), Q(campaign=member.campaign_id)
    if not member.is_master:
        return own & ~_owed_as_master()
    impartial = Q(is_party=False, is_opponent=False)
    if member.campaign.house_rules.solo_play:
        # Not even in solo play does a Master stand in where they have a stake.
        return own | ours & (for_the_masters() | abandoned() & impartial)
    return own & ~_owed_as_master() | (own | ours & (for_the_masters() | abandoned())) & impartial


def _owed_by_any(members: Iterable[Member]) -> Q:
    owed = Q(pk__in=[])
    for member in members:
        owed |= _owed_by(member)
    return owed


def owed_now(members: Iterable[Member]) -> Q:
    """Match the moves that one person's memberships owe, except those that another Master has claimed."""
    members = list(members)
    if not any(member.is_master for member in members):
        # A player's move cannot be claimed. So this needs no annotation of `waiting_rows`.
        return _owed_by_any(members)
    return _owed_by_any(members) & (Q(claimed_by=None) | Q(claimed_by__in=members) | Q(is_held=False))


def waiting_on(members: Collection[Member]) -> QuerySet[Waiting]:
    """Return the moves that one person's memberships may make, claimed or not, oldest first."""
    return waiting_rows(members).filter(_owed_by_any(members))


def review_queue(members: Collection[Member]) -> QuerySet[Waiting]:
    return waiting_on(members).filter(owed_by=None)


def waiting_in_campaign(viewer: Member) -> QuerySet[Waiting]:
    return waiting_rows().filter(campaign=viewer.campaign_id)


def waiting_in(viewer: Member, *topics: str) -> QuerySet[Waiting]:
    return waiting_in_campaign(viewer).filter(topic__in=topics)


def waiting_about(fleet_id: int) -> QuerySet[Waiting]:
    """Return every owed move that concerns this fleet."""
    return waiting_rows().filter(Q(fleet_id=fleet_id) | Q(other_fleet_id=fleet_id))


def owed_by(members: Collection[Member]) -> QuerySet[Waiting]:
    """Return the moves that one person's memberships owe, except those that another Master has claimed."""
    return waiting_rows(members).filter(owed_now(members))


def waiting_rows_for(viewer: Member, topics: Sequence[str]) -> list[Any]:
    """Return the waiting rows of these topics, ordered by who owes them. `is_mine` marks the viewer's."""
    rows = waiting_rows([viewer]).filter(campaign=viewer.campaign_id, topic__in=topics)
    return list(rows.annotate(is_mine=owed_now([viewer])).order_by("owed_by", "since"))


def claims_against(member: Member) -> QuerySet[Waiting]:
    """Return the rows that other Masters have claimed, except where the holder is away or may not rule."""
    held = waiting_rows().filter(Q(is_held=True), campaign=member.campaign_id, claimed_by__isnull=False)
    return held.exclude(claimed_by=member)


def claims_to_respect(member: Member) -> list[Waiting]:
    if not member.is_master:
        return []
    # Mostly no one else has claimed anything, and then the larger query need not be built.
    claimed = Waiting.objects.filter(campaign=member.campaign_id, claimed_by__isnull=False).exclude(claimed_by=member)
    return list(claims_against(member).prefetch_related("parties")) if claimed.exists() else []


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
