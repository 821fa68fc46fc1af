"""A person's inbox and a Master's desk: the moves that they owe, and those that no one who is here can make."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cache

from django.db.models import BooleanField, Case, ExpressionWrapper, Q, QuerySet, Value, When
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.models import Advice, Member, Waiting
from campaign.visibility import would_unveil_own_secrets
from campaign.waiting import abandoned, lacking_a_master, owed_now, waiting_rows


def _mastered_by(members: Iterable[Member]) -> Q:
    return Q(campaign__in=[member.campaign_id for member in members if member.is_master])


def _without_its_player() -> Q:
    """Match moves whose player has left while at sea or while others wait, or has not claimed an imported place."""
    left_at_sea = Q(owed_by__left_at__isnull=False, topic__startswith="voyage:")
    unclaimed = Q(owed_by__user__is_active=False, owed_by__left_at=None)
    return left_at_sea | abandoned() | unclaimed


def inbox_rows(members: Sequence[Member]) -> QuerySet[Waiting]:
    """Return the moves that a person owes, oldest first. A Master also gets the held-up ones, with `is_owed` false."""
    if not any(member.is_master for member in members):
        # Which Masters are free, the costly part of `waiting_rows`, makes no difference to a player's own moves.
        rows = Waiting.objects.filter(owed_now(members)).select_related("campaign", "owed_by__user")
        return rows.annotate(is_owed=Value(True))  # type: ignore[no-redef]
    rows = waiting_rows(members)
    held_up = _mastered_by(members) & (lacking_a_master() | _without_its_player())
    rows = rows.filter(owed_now(members) | held_up, campaign__in=[member.campaign_id for member in members])
    return rows.annotate(is_owed=Case(When(owed_now(members), then=True), default=False))  # type: ignore[no-redef]


def without_a_master(members: Sequence[Member]) -> QuerySet[Waiting]:
    """Return the moves in a Master's campaigns on which neither they nor any other Master can rule at present."""
    rows = waiting_rows(members).filter(_mastered_by(members), lacking_a_master(), ~owed_now(members))
    return rows.annotate(is_owed=Value(False))  # type: ignore[no-redef]


def count_moves(members: Sequence[Member]) -> dict[str, int]:
    """Count the rows of `inbox_rows`, `waiting_on_me` and `without_a_master`, in one query."""
    masters = [member for member in members if member.is_master]
    if not masters:
        return {"inbox": Waiting.objects.filter(owed_now(members)).count(), "to_rule_on": 0, "no_master": 0}
    solo = {master.campaign_id for master in masters if master.campaign.house_rules.solo_play}
    mastered = {master.campaign_id for master in masters}
    # Counting in SQL would repeat these conditions, and building them is most of the cost.
    facts = (owed_now(members), Q(is_party=True), lacking_a_master(), _without_its_player())
    ours = waiting_rows(members).filter(campaign__in=[member.campaign_id for member in members]).order_by()
    found = ours.values_list("campaign", *(ExpressionWrapper(fact, BooleanField()) for fact in facts))
    counts = {"inbox": 0, "to_rule_on": 0, "no_master": 0}
    for campaign_id, is_owed, is_party, lacks_master, lacks_player in found:
        as_master = campaign_id in mastered
        counts["inbox"] += bool(is_owed or (as_master and (lacks_master or lacks_player)))
        counts["to_rule_on"] += bool(as_master and is_owed and (campaign_id in solo or not is_party))
        counts["no_master"] += bool(as_master and lacks_master and not is_owed)
    return counts


def advise(members: Sequence[Member], rows: Iterable[Waiting]) -> list[Waiting]:
    """Set `advice` on those rows of `inbox_rows` that are held up, and return all the rows."""
    rows, masters = list(rows), {member.campaign_id: member for member in members}
    advice_for = cache(_advice_about_masters)
    for row in rows:
        if row.owed_by and (row.owed_by.left_at or row.owed_by.user.is_vacant) and not row.is_for_masters:
            row.advice = _advice_about_player(row, row.owed_by)
        elif not row.is_owed:
            row.advice = advice_for(masters[row.campaign_id])
    return rows


def _advice_about_player(row: Waiting, player: Member) -> Advice:
    if player.left_at:
        text = _("%(name)s has left. A Master with no stake in this can stand in and finish it, or invite them back.")
        links = [(_("Open it"), row.get_absolute_url()), (_("Members"), reverse("members", args=[row.campaign_id]))]
    else:
        text = _("No one has claimed the place of %(name)s yet. The campaign's owner can send them a link to it.")
        links = [(_("Members"), reverse("members", args=[row.campaign_id]))]
    return Advice(text % {"name": player.name}, links)


def _advice_about_masters(master: Member) -> Advice:
    links = [(_("Members"), reverse("members", args=[master.campaign_id]))]
    if would_unveil_own_secrets(master):
        text = _(
            "You cannot rule on your own affairs, and no other Master is free to."
            " Wait for one, or the owner can make another member a Master."
        )
        return Advice(text, links)
    text = _(
        "You cannot rule on your own affairs, and no other Master is free to."
        " Turn on solo play in the house rules, or the owner can make another member a Master."
    )
    setting = reverse("house_rules", args=[master.campaign_id]) + "#id_solo_play"
    return Advice(text, [(_("House rules"), setting), *links])


@dataclass(frozen=True)
class DeskFilter:
    campaign: int | None = None
    kind: str = ""
    fleet: int | None = None

    @property
    def chosen(self) -> dict[str, int | str]:
        return {name: value for name, value in asdict(self).items() if value}

    def narrow(self, rows: QuerySet[Waiting]) -> QuerySet[Waiting]:
        if self.campaign:
            rows = rows.filter(campaign=self.campaign)
        if self.kind:
            rows = rows.filter(kind=self.kind)
        if self.fleet:
            rows = rows.filter(Q(fleet_id=self.fleet) | Q(other_fleet_id=self.fleet))
        return rows


def waiting_on_me(members: Sequence[Member]) -> QuerySet[Waiting]:
    """Return what a person owes as a Master, unless another has claimed it. Their moves as a player are left out."""
    masters = [member for member in members if member.is_master]
    if not masters:
        return waiting_rows().none()
    solo = [master for master in masters if master.campaign.house_rules.solo_play]
    return waiting_rows(masters).filter(owed_now(masters), _mastered_by(solo) | Q(is_party=False))


def desk_sides(masters: Sequence[Member], shown: DeskFilter) -> tuple[list[int], list[int]]:
    """Return the ids of the rows of `waiting_on_me`, and of those that others owe in these Masters' campaigns.

    Each list has the oldest first. One query gives both, since building it costs more than running it.
    """
    if not masters:
        return [], []
    solo = {master.campaign_id for master in masters if master.campaign.house_rules.solo_play}
    facts = (ExpressionWrapper(fact, BooleanField()) for fact in (owed_now(masters), Q(is_party=True)))
    rows = shown.narrow(waiting_rows(masters).filter(_mastered_by(masters)))
    mine, theirs = [], []
    for pk, campaign_id, is_owed, is_party in rows.values_list("pk", "campaign", *facts):
        if not is_owed:
            theirs.append(pk)
        elif campaign_id in solo or not is_party:
            mine.append(pk)
    return mine, theirs
