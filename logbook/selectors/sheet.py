"""Everything on a fleet's sheet: as it is now, or as it stood when one of its voyages closed."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import F, Q, QuerySet

from campaign.models import Event, Member
from fleet import charts, sea_chart
from fleet.models import Account, Fleet, Leader
from fleet.selectors.formations import loads_of
from fleet.selectors.guests import guests_of
from fleet.selectors.ledger import history_of, recent_history_of
from fleet.selectors.standing import Standing, line_of_leaders, standing_of
from logbook.models import Voyage
from logbook.selectors.voyages import voyages
from rules.voyage.terms import BASE_VALUES

RECENT_ENTRIES = charts.MOST_STEPS
_BASE_ACCOUNTS = [Account(stat) for stat in BASE_VALUES]


@dataclass(frozen=True)
class Aboard:
    """A guest, with their death only if it had happened by the date of the sheet."""

    name: str
    death: Event | None


@dataclass(frozen=True)
class Trends:
    assets: charts.Plot
    base_values: dict[Account, charts.Plot]
    voyage_ends: list[charts.Tick]
    is_cut: bool = False

    @property
    def plots(self) -> dict[Account, charts.Plot]:
        return {Account.ASSETS: self.assets, **self.base_values}


@dataclass(frozen=True)
class Sheet:
    viewer: Member
    fleet: Fleet
    # None is now.
    after: Voyage | None = None
    # Otherwise the graphs are of the latest entries, so that an old fleet's sheet costs what a young one's does.
    whole_history: bool = False

    @property
    def until(self) -> Event | None:
        return self.after.closed if self.after else None

    @property
    def loads(self) -> dict[int, list[str]]:
        """What each unit carries, while the fleet is on a voyage."""
        return {} if self.after else loads_of(self.fleet)

    @property
    def voyages(self) -> QuerySet[Voyage]:
        """The latest first."""
        sailed = voyages(self.viewer).filter(fleet=self.fleet).order_by("-number")
        return sailed.filter(number__lte=self.after.number) if self.after else sailed

    @cached_property
    def standing(self) -> Standing:
        return standing_of(self.fleet, self.until)

    @cached_property
    def leaders(self) -> list[tuple[Leader, Event | None]]:
        """From the founder on, each with their death if it had happened."""
        return [(leader, self._by_then(leader.death)) for leader in line_of_leaders(self.fleet, self.until)]

    @property
    def leader(self) -> Leader:
        return self.leaders[-1][0]

    @cached_property
    def guests(self) -> list[Aboard]:
        if self.until is None:
            hosted = list(guests_of(self.viewer, self.fleet).select_related("death"))
        else:
            number = self.until.number
            stayed = Q(left=None) | Q(left__number__gt=number) | Q(left=F("fleet__ending__event"))
            stays = self.fleet.guest_stays.filter(stayed, arrived__number__lte=number)
            hosted = [stay.guest for stay in stays.select_related("guest__death").order_by("guest")]
        return [Aboard(guest.name, self._by_then(guest.death)) for guest in hosted]

    @cached_property
    def trends(self) -> Trends | None:
        balances = {account: self.standing.balances[account] for account in (Account.ASSETS, *_BASE_ACCOUNTS)}
        if self.whole_history:
            history = history_of(self.fleet, balances, self.until)
        else:
            history = recent_history_of(self.fleet, balances, self.until, entries=RECENT_ENTRIES)
        if not history.event_numbers:
            return None
        assets = history.balances[Account.ASSETS]
        # One scale for all five, so that they can be compared.
        top = charts.round_top(max(max(history.balances[account]) for account in _BASE_ACCOUNTS))
        closed = self.voyages.exclude(closed=None).values_list("number", "closed__number")
        start = history.event_numbers[0]
        ends = {voyage: end for voyage, end in (closed[:RECENT_ENTRIES] if history.is_cut else closed) if end >= start}
        return Trends(
            charts.plot(assets, charts.round_top(max(assets))),
            {account: charts.plot(history.balances[account], top) for account in _BASE_ACCOUNTS},
            charts.ticks(history.event_numbers, ends),
            history.is_cut,
        )

    @cached_property
    def sea_chart(self) -> sea_chart.SeaChart:
        """A voyage that never set sail has been nowhere."""
        sailed = self.voyages.exclude(formation=None).exclude(place=None).order_by("number")
        calls = sailed.values_list("number", "place", "place_name")
        return sea_chart.lay_out([sea_chart.Call(number, row or 0, name) for number, row, name in calls])

    def _by_then(self, event: Event | None) -> Event | None:
        return None if event and self.until and event.number > self.until.number else event


def closed_voyages(viewer: Member, fleet: Fleet) -> QuerySet[Voyage]:
    """Those after which there is a sheet to look back on."""
    return voyages(viewer).filter(fleet=fleet).exclude(closed=None).select_related("closed")
