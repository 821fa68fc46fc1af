"""A Master's queue, across their campaigns."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from django.db.models import Q, QuerySet

from campaign.models import Member, Waiting
from campaign.selectors.waiting import owed_now, waiting_rows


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
    """What a person owes as a Master and no other Master has claimed. Their moves as a player are in the inbox."""
    masters = [member for member in members if member.is_master]
    also_playing = [master for master in masters if not master.campaign.house_rules.solo_play]
    return waiting_rows().filter(owed_now(masters)).exclude(parties__in=also_playing)


def waiting_on_them(members: Sequence[Member]) -> QuerySet[Waiting]:
    masters = [member for member in members if member.is_master]
    ours = waiting_rows().filter(campaign__in=[master.campaign_id for master in masters])
    return ours.exclude(pk__in=waiting_rows().filter(owed_now(masters)).values("pk"))
