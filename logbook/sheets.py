"""Everything on a fleet's sheet: as it is now, or as it stood when one of its voyages closed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from rest_framework.serializers import CharField, IntegerField

from campaign.models import Event, Member
from campaign.waiting import waiting_about
from fleet import sea_chart
from fleet.formations import loads_of
from fleet.guests import guests_of
from fleet.ledger import behind_check, history_of, ledger_page, newest_entries, recent_history_of
from fleet.models import BALANCES, Account, Fleet, Guest, Leader
from fleet.moves import fleets, living_fleet, moves_of
from fleet.shapes import (
    BaseValuesSerializer,
    HoldingSerializer,
    LeaderSerializer,
    MeansSerializer,
    TotalSerializer,
    totals_of,
)
from fleet.standing import (
    MOST_STEPS,
    HeldItem,
    Plot,
    Standing,
    Tick,
    line_of_leaders,
    plot,
    round_top,
    standing_of,
    ticks,
)
from fleet.succession import ending_of
from forum.reading import posts
from logbook.effects.items import refits_ordered
from logbook.models import Voyage
from logbook.state import open_voyage_of, voyages
from rules.i18n import listed
from rules.voyage.moves import Phase
from rules.voyage.terms import BASE_VALUES, Check
from web.api.fields import Extended, Id, Input, Output
from web.api.operations import read
from web.pages import find, query_number
from world.atlas import places
from world.marks import HeldMarkSerializer, bonuses_in, marks_of
from world.models import AtlasEntry, HeldMark

RECENT_VOYAGES, VOYAGES_PER_PAGE = 6, 50

RECENT_ENTRIES = MOST_STEPS
_BASE_ACCOUNTS = [Account(stat) for stat in BASE_VALUES]


@dataclass(frozen=True)
class GuestAboard:
    """A guest, with their death only if it had happened by the date of the sheet."""

    name: str
    death: Event | None


@dataclass(frozen=True)
class Trends:
    assets: Plot
    base_values: dict[Account, Plot]
    voyage_ends: list[Tick]
    is_cut: bool = False

    @property
    def plots(self) -> dict[Account, Plot]:
        return {Account.ASSETS: self.assets, **self.base_values}


@dataclass(frozen=True)
class FleetSheet:
    viewer: Member
    fleet: Fleet
    # The voyage after which the sheet is shown, or None for the present.
    after: Voyage | None = None
    # If false, the graphs cover only the latest entries, so that an old fleet's sheet is as quick as a young one's.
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
        """The voyages up to the date of the sheet, latest first."""
        sailed = self.fleet.voyages.select_related("opened", "location").order_by("-number")
        return sailed.filter(number__lte=self.after.number) if self.after else sailed

    @cached_property
    def standing(self) -> Standing:
        return replace(standing_of(self.fleet, self.until), bonuses=bonuses_in(self.marks))

    @cached_property
    def marks(self) -> list[HeldMark]:
        return marks_of(self.viewer, self.fleet, self.until)

    @property
    def holdings(self) -> list[AtlasEntry]:
        """The places that the fleet holds now. An earlier sheet, and a memorial, list none."""
        is_current = not self.after and self.fleet.phase is not Phase.ENDED
        return list(places(self.viewer).filter(holder=self.fleet)) if is_current else []

    @cached_property
    def leaders(self) -> list[tuple[Leader, Event | None]]:
        """The leaders from the founder on, each with their death if it had happened by the date of the sheet."""
        return [(leader, self._by_then(leader.death)) for leader in line_of_leaders(self.fleet, self.until)]

    @property
    def leader(self) -> Leader:
        return self.leaders[-1][0]

    @cached_property
    def present_guests(self) -> list[Guest]:
        return list(guests_of(self.viewer, self.fleet).select_related("death"))

    @cached_property
    def guests(self) -> list[GuestAboard]:
        if self.until is None:
            hosted = self.present_guests
        else:
            number = self.until.number
            stayed = Q(left=None) | Q(left__number__gt=number) | Q(left=F("fleet__ending__event"))
            stays = self.fleet.guest_stays.filter(stayed, arrived__number__lte=number)
            hosted = [stay.guest for stay in stays.select_related("guest__death").order_by("guest")]
        return [GuestAboard(guest.name, self._by_then(guest.death)) for guest in hosted]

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
        # The five base values share one scale, so that they can be compared.
        top = round_top(max(max(history.balances[account]) for account in _BASE_ACCOUNTS))
        closed = self.voyages.exclude(closed=None).values_list("number", "closed__number")
        start = history.event_numbers[0]
        ends = {voyage: end for voyage, end in (closed[:RECENT_ENTRIES] if history.is_cut else closed) if end >= start}
        return Trends(
            plot(assets, round_top(max(assets))),
            {account: plot(history.balances[account], top) for account in _BASE_ACCOUNTS},
            ticks(history.event_numbers, ends),
            history.is_cut,
        )

    @cached_property
    def sea_chart(self) -> sea_chart.SeaChart:
        """The map of the places that the fleet has been to. A voyage that never set sail is left out."""
        sailed = self.voyages.exclude(formation=None).exclude(place=None).order_by("number")
        calls = sailed.values_list("number", "place", "place_name")
        return sea_chart.lay_out([sea_chart.Call(number, row or 0, name) for number, row, name in calls])

    def _by_then(self, event: Event | None) -> Event | None:
        """Return the event, unless it came after the date of the sheet."""
        return None if event and self.until and event.number > self.until.number else event


def closed_voyages(viewer: Member, fleet: Fleet) -> QuerySet[Voyage]:
    """Return the fleet's closed voyages. The sheet can be shown as it stood after each of them."""
    return voyages(viewer).filter(fleet=fleet).exclude(closed=None).select_related("closed")


def sheet_text(sheet: FleetSheet) -> str:
    return "\n".join(_text_lines(sheet)) + "\n"


def _text_lines(sheet: FleetSheet) -> Iterator[str]:
    fleet, standing = sheet.fleet, sheet.standing
    yield f"■{fleet.name}"
    if sheet.after:
        yield _("As it stood after voyage %(number)s") % {"number": sheet.after.number}
    leaders = (_person(leader.name, dead=death is not None) for leader, death in sheet.leaders)
    yield _("Leader (統率者)") + _(": ") + " → ".join(leaders)
    if fleet.flagship:
        yield _("Flagship (旗艦)") + _(": ") + f"{fleet.flagship.name} {fleet.flagship_class.label}"
    yield _figures((account.short, amount) for account, amount in standing.means.items())
    yield from _heading(_("Base values (基盤値)"))
    yield _figures((stat.short, amount) for stat, amount in standing.base_values.items())
    yield from _heading(_("Checks, before any formation"))
    addend = _("+ the attacked unit's power")
    yield _figures(
        (check.short, f"{total} {addend}" if check is Check.DEFENCE else total)
        for check, total in standing.totals.items()
    )
    for shelf in standing.shelves:
        yield from _heading(shelf.kind.label)
        yield from map(_holding, shelf.holdings)
    if public := [mark for mark in sheet.marks if not getattr(mark.entry.details, "secret", False)]:
        yield from _heading(_("Marks"))
        yield _figures((mark.entry.name, mark.value) for mark in public)
    if sheet.guests:
        yield from _heading(_("Guests (客員)"))
        yield listed(_person(guest.name, dead=guest.death is not None) for guest in sheet.guests)


def _heading(title: str) -> tuple[str, str]:
    return "", f"●{title}"


def _figures(figures: Iterable[tuple[str, object]]) -> str:
    return " / ".join(f"{name} {value}" for name, value in figures)


def _person(name: str, *, dead: bool) -> str:
    return _("%(name)s (deceased)") % {"name": name} if dead else name


def _holding(holding: HeldItem) -> str:
    name, count = (holding.item.name, f"×{len(holding.items)}") if len(holding.items) > 1 else (holding.item.label, "")
    condition = [_("Disabled (戦闘不能)")] if holding.disabled else []
    return " ".join([f"【{name}】{count}", *holding.item.spec.traits, *condition])


class AboardSerializer(Output):
    name = CharField()
    death_event_id = IntegerField(source="death.pk", allow_null=True)


class SheetSerializer(Output):
    fleet_id = IntegerField()
    after_voyage_id = IntegerField(allow_null=True, help_text="Null is now.")
    means = MeansSerializer()
    base_values = BaseValuesSerializer()
    totals = TotalSerializer(many=True, help_text="With world items, and no formation.")
    holdings = HoldingSerializer(many=True)
    leaders = LeaderSerializer(many=True, help_text="From the founder on.")
    guests = AboardSerializer(many=True)
    marks = HeldMarkSerializer(many=True, help_text="Its own and the campaign's, with the gauges of projects.")


class SheetDateSerializer(Input):
    after_voyage_id = Id(required=False, help_text="One of the fleet's closed voyages.")


@read("fleets/{fleet_id}/sheet", SheetSerializer, SheetDateSerializer)
def get_sheet(viewer: Member, fleet: Fleet, after_voyage_id: int | None = None) -> dict[str, Any]:
    """A fleet's sheet: now, or as it stood when a voyage closed"""
    after = get_object_or_404(closed_voyages(viewer, fleet), pk=after_voyage_id) if after_voyage_id else None
    sheet = FleetSheet(viewer, fleet, after)
    standing = sheet.standing
    return {
        "fleet_id": fleet.pk,
        "after_voyage_id": after_voyage_id,
        "means": standing.means,
        "base_values": standing.base_values,
        "totals": totals_of(standing.force),
        "holdings": [
            Extended(item, item_id=item.pk, disabled=item.pk in standing.disabled_ids) for item in standing.items
        ],
        "leaders": [Extended(leader, death_id=death.pk if death else None) for leader, death in sheet.leaders],
        "guests": sheet.guests,
        "marks": sheet.marks,
    }


def sheet_page(request: HttpRequest, fleet_id: int) -> HttpResponse:
    shown = _sheet_asked_for(request, fleet_id)
    viewer, fleet = shown.viewer, shown.fleet
    if not fleet.is_founded:
        return redirect("application", fleet_id)
    context = _common_context(shown) | {"text": sheet_text(shown), "voyages": list(shown.voyages[:RECENT_VOYAGES])}
    if shown.after:
        context["later"] = closed_voyages(viewer, fleet).filter(number__gt=shown.after.number).first()
    else:
        context["guests"] = shown.present_guests
        context |= _memorial(shown) if fleet.phase is Phase.ENDED else _what_next(shown)
    return render(request, "site/sheet.html", context)


def fleet_ledger(request: HttpRequest, fleet_id: int) -> HttpResponse:
    """Show the ledger's entries: those of one `?account=`, those behind one `?check=`, or all."""
    shown = _sheet_asked_for(request, fleet_id)
    account = next((each for each in Account if each == request.GET.get("account")), None)
    check = next((each for each in Check if each == request.GET.get("check")), None)
    entries = newest_entries(shown.fleet, shown.until)
    context = _common_context(shown) | {"accounts": list(Account)}
    if check:
        parts = shown.standing.parts_of(check)
        entries = entries.filter(behind_check(parts))
        context |= {"check": check, "parts": parts, "total": shown.standing.totals[check]}
    elif account:
        entries = entries.filter(account=account)
        context["account"] = account
        if account in BALANCES:
            context["total"] = entries.values_list("balance", flat=True).first() or 0
    context["page"] = ledger_page(shown.viewer, entries, before=query_number(request, "before"))
    return render(request, "sheet/ledger.html", context)


def fleet_voyages(request: HttpRequest, fleet_id: int) -> HttpResponse:
    shown = _sheet_asked_for(request, fleet_id)
    before = query_number(request, "before")
    earlier = shown.voyages.filter(number__lt=before) if before else shown.voyages
    return render(request, "sheet/voyages.html", _common_context(shown) | {"voyages": list(earlier[:VOYAGES_PER_PAGE])})


def _sheet_asked_for(request: HttpRequest, fleet_id: int) -> FleetSheet:
    viewer, fleet = find(request, Fleet, fleet_id, fleets)
    whole_history = request.GET.get("history") == "all"
    if "voyage" not in request.GET:
        return FleetSheet(viewer, fleet, None, whole_history)
    number = query_number(request, "voyage")
    if number is None:
        raise Http404
    return FleetSheet(viewer, fleet, get_object_or_404(closed_voyages(viewer, fleet), number=number), whole_history)


def _common_context(shown: FleetSheet) -> dict[str, Any]:
    """Return what every page of a sheet needs. Links add `then` to their query, to keep the sheet's date."""
    then = f"voyage={shown.after.number}" if shown.after else ""
    return {"sheet": shown, "fleet": shown.fleet, "after": shown.after, "then": then}


def _what_next(shown: FleetSheet) -> dict[str, Any]:
    voyage = open_voyage_of(shown.fleet)
    return {
        "moves": moves_of(shown.viewer, shown.fleet),
        "voyage": voyage,
        "refits": refits_ordered(voyage) if voyage else [],
        "waiting": waiting_about(shown.fleet.pk),
    }


def _memorial(shown: FleetSheet) -> dict[str, Any]:
    ending = ending_of(shown.fleet)
    return {
        "ending": ending,
        "last_words": posts(shown.viewer).filter(event=ending).first(),
        "next_fleet": living_fleet(shown.fleet.player),
    }
