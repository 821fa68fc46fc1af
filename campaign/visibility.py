"""The one filter that decides who sees what."""

from collections.abc import Callable
from typing import Any

from django.db.models import BooleanField, Case, F, Func, Q, QuerySet, When
from django.db.models.lookups import Exact

from campaign.members import members
from campaign.models import Audience, Event, Member, Picture

# Each says whether another Master keeps something from this one that solo play would let them see.
KEPT_FROM_MASTER: list[Callable[[Member], bool]] = []


def visible_to(viewer: Member, *, in_one_thread: bool = False) -> Q:
    """Match the rows that `viewer` may see, in any model with a campaign and an audience.

    When a Master views as a player, both must be allowed to see a row. `in_one_thread` changes only the query plan. On
    a site with many campaigns, PostgreSQL expects the campaign to rule out most of a thread's posts, and would sort the
    whole thread for one page. So the campaign is tested in a form that it expects every row to pass.
    """
    if viewer.left_at and not viewer.viewed_by:
        return Q(pk__in=[])
    shown = _admitting(viewer, in_one_thread)
    return shown & _admitting(viewer.viewed_by, in_one_thread) if viewer.viewed_by else shown


class Admits(Func):
    """An SQL condition that is true if the audience admits the member, or if there is no audience."""

    output_field = BooleanField()
    # This is EXISTS in another form. PostgreSQL would answer EXISTS by hashing every audience of the site.
    _ANY = "((SELECT 1 FROM {} LIMIT 1) IS NOT NULL)"
    _LISTED = _ANY.format("campaign_audience_{list} l WHERE l.audience_id = a.id AND l.member_id = %%s")

    def __init__(self, audience: str, member: Member, *, if_revealed: bool = True) -> None:
        ways = [self._LISTED.format(list="readers")] + ["a.revealed_by_id IS NOT NULL"] * if_revealed
        if member.is_master:
            is_party = self._LISTED.format(list="parties")
            ways.append("a.masters" if member.campaign.house_rules.solo_play else f"(a.masters AND NOT {is_party})")
        tests = ["a.id = %(expressions)s", f"({' OR '.join(ways)})"] + ["NOT a.among_masters"] * (not member.is_master)
        admits = self._ANY.format(f"campaign_audience a WHERE {' AND '.join(tests)}")
        super().__init__(F(audience), template=f"(%(expressions)s IS NULL OR {admits})")
        self.member_ids = [member.pk] * admits.count("%%s")

    def as_sql(self, *args: Any, **options: Any) -> tuple[str, Any]:
        sql, parameters = super().as_sql(*args, **options)
        return sql, (*parameters, *self.member_ids)


def _admitting(viewer: Member, in_one_thread: bool) -> Q:
    ours = Q(campaign=viewer.campaign_id)
    if in_one_thread:
        ours = ~Q(Exact(Case(When(ours, then=1), default=0), 0))
    return Q(Admits("audience_id", viewer), ours)


def events(viewer: Member) -> QuerySet[Event]:
    return Event.objects.filter(visible_to(viewer)).order_by("number")


def audiences(viewer: Member) -> QuerySet[Audience]:
    """Return the audiences that admit the viewer, and also the Master who views as them, if there is one."""
    admitted = [Admits("pk", member) for member in (viewer, viewer.viewed_by) if member]
    return Audience.objects.filter(*admitted, campaign=viewer.campaign_id)


def pictures(viewer: Member) -> QuerySet[Picture]:
    return Picture.objects.filter(visible_to(viewer))


def would_unveil_own_secrets(master: Member) -> bool:
    """Whether solo play would show this Master secrets about their own fleet, while another Master is there to ask."""
    kept = Audience.objects.filter(masters=True, parties=master, revealed_by=None).exclude(readers=master)
    others = members(master).filter(is_master=True).exclude(pk=master.pk)
    return others.exists() and (kept.exists() or any(is_kept(master) for is_kept in KEPT_FROM_MASTER))
