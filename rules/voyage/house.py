"""What a campaign may set. A new setting is one entry in `HouseRules`: its page, form and checks follow from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, get_type_hints

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.limits import LARGEST_NUMBER
from rules.refusal import Refusal

LONGEST_LEAVE_DAYS = 365


class Undermanned(Term):
    """When a unit can no longer operate."""

    BELOW_REQUIRED = "below_required", gettext_noop("Below its required crew")
    BELOW_HALF = "below_half", gettext_noop("Below half its required crew")
    NO_CREW = "no_crew", gettext_noop("With no crew left")


class Topic(Term):
    FOUNDING = "founding", gettext_noop("A new fleet")
    VOYAGE = "voyage", gettext_noop("On a voyage")
    TARGETS = "targets", gettext_noop("Suggested targets")
    MARKET = "market", gettext_noop("Buying and selling")
    GROUP = "group", gettext_noop("The group")


@dataclass(frozen=True)
class About:
    """How a setting is shown and checked. `from_book` says that its default is the book's."""

    topic: Topic
    label: str
    note: str = ""
    from_book: bool = False
    least: int = 0
    most: int = LARGEST_NUMBER


def _rung(label: str, note: str = "") -> About:
    return About(Topic.TARGETS, label, note, least=3, most=5000)


@dataclass(frozen=True)
class HouseRules:
    """A campaign's settings. A voyage keeps the values that it began with."""

    starting_dsp: Annotated[
        int,
        About(
            Topic.FOUNDING,
            gettext_noop("Starting DSP"),
            gettext_noop("The default is from the game's page on making a fleet."),
            from_book=True,
        ),
    ] = 10
    spare_people: Annotated[int, About(Topic.FOUNDING, gettext_noop("People beyond the flagship's crew"))] = 20
    assets_kou: Annotated[int, About(Topic.FOUNDING, gettext_noop("Starting assets, class A (甲級)"))] = 150
    assets_otsu: Annotated[int, About(Topic.FOUNDING, gettext_noop("Starting assets, class B (乙級)"))] = 100
    assets_hei: Annotated[int, About(Topic.FOUNDING, gettext_noop("Starting assets, class C (丙級)"))] = 200
    recruit_price: Annotated[int, About(Topic.MARKET, gettext_noop("Price of one recruit"))] = 1
    choose_stage: Annotated[
        bool,
        About(
            Topic.VOYAGE,
            gettext_noop("Players may choose the place and time"),
            gettext_noop("The book allows a roll or a choice, without saying whose. If not, players always roll."),
        ),
    ] = True
    must_exceed: Annotated[
        bool,
        About(
            Topic.VOYAGE,
            gettext_noop("A total with the DS die must exceed the target"),
            gettext_noop("The book can be read either way. If not, equalling the target succeeds."),
        ),
    ] = False
    undermanned: Annotated[
        Undermanned,
        About(
            Topic.VOYAGE,
            gettext_noop("When a unit is disabled"),
            gettext_noop("The book disables a unit that cannot operate, and gives no number."),
        ),
    ] = Undermanned.BELOW_REQUIRED
    price_die: Annotated[
        bool,
        About(
            Topic.MARKET,
            gettext_noop("Roll the price die on each voyage"),
            gettext_noop("The book offers 1D9 as an option, to name a category that sells high."),
        ),
    ] = True
    premium_percent: Annotated[
        int,
        About(Topic.MARKET, gettext_noop("What a find in demand fetches, in % of its price"), least=100, most=1000),
    ] = 150
    first_reminder_days: Annotated[
        int,
        About(
            Topic.GROUP,
            gettext_noop("Days before the first reminder"),
            gettext_noop("Only whoever owes the move is reminded. 0 is never. This takes effect at once."),
            most=365,
        ),
    ] = 3
    second_reminder_days: Annotated[
        int, About(Topic.GROUP, gettext_noop("Days before the second reminder"), most=365)
    ] = 7
    dormant_days: Annotated[
        int,
        About(
            Topic.GROUP,
            gettext_noop("Days before a silent member is marked dormant"),
            gettext_noop("A Master may then act for them. 0 is never. This takes effect at once."),
            most=365,
        ),
    ] = 14
    voyages_without_master: Annotated[
        int,
        About(
            Topic.GROUP,
            gettext_noop("Voyages with no Master, for each fleet in seven days"),
            gettext_noop("Expeditions and sailing free. There is no limit in solo play. This takes effect at once."),
            most=1000,
        ),
    ] = 3
    report_wait_days: Annotated[
        int,
        About(
            Topic.GROUP,
            gettext_noop("Days before a player may stop waiting for a result"),
            gettext_noop("They then take the DSP that was promised. 0 is never. This takes effect at once."),
            most=365,
        ),
    ] = 7
    solo_play: Annotated[
        bool,
        About(
            Topic.GROUP,
            gettext_noop("Solo play"),
            gettext_noop("Masters rule on their own fleets and see their secrets. This takes effect at once."),
        ),
    ] = False
    approve_fleets: Annotated[
        bool,
        About(
            Topic.FOUNDING,
            gettext_noop("New fleets wait for a Master's approval"),
            gettext_noop("If not, an application that keeps to the rules is approved as it is sent."),
        ),
    ] = True
    target_danger_1: Annotated[
        int,
        _rung(
            gettext_noop("Lowest target at danger 1"),
            gettext_noop("A ruling starts from the place's danger. Its higher tiers are 1.4 and 1.8 times this."),
        ),
    ] = 7
    target_danger_2: Annotated[int, _rung(gettext_noop("Lowest target at danger 2"))] = 10
    target_danger_3: Annotated[int, _rung(gettext_noop("Lowest target at danger 3"))] = 21
    target_danger_4: Annotated[int, _rung(gettext_noop("Lowest target at danger 4"))] = 40
    target_danger_5: Annotated[int, _rung(gettext_noop("Lowest target at danger 5"))] = 66

    @property
    def ladder(self) -> list[int]:
        """The lowest suggested target at each danger, from 1 to 5."""
        return [getattr(self, f"target_danger_{danger}") for danger in range(1, 6)]


@dataclass(frozen=True)
class Setting:
    name: str
    default: int | Term
    about: About

    @property
    def label(self) -> str:
        return _(self.about.label)

    @property
    def note(self) -> str:
        return _(self.about.note) if self.about.note else ""

    def show(self, value: object) -> str:
        """Write a value of this setting, or what an event stored of one, in the reader's language."""
        if isinstance(self.default, Term):
            return type(self.default)(str(value)).label
        if isinstance(self.default, bool):
            return _("Yes") if value else _("No")
        return str(value)

    def problem_with(self, value: object) -> Refusal | None:
        details = {"setting": self.name, "label": self.label}
        if type(value) is not type(self.default):
            return Refusal("bad_setting", _("%(label)s: that is not a value it can take."), problems=(), **details)
        least, most = self.about.least, self.about.most
        if type(value) is int and not least <= value <= most:
            message = _("%(label)s: give a number from %(least)s to %(most)s.")
            return Refusal("bad_setting", message, problems=(), least=least, most=most, **details)
        return None


SETTINGS = {
    name: Setting(name, getattr(HouseRules, name), hint.__metadata__[0])
    for name, hint in get_type_hints(HouseRules, include_extras=True).items()
}


def check_house_rules(house: HouseRules) -> None:
    problems = [found for name, setting in SETTINGS.items() if (found := setting.problem_with(getattr(house, name)))]
    if not problems:
        steps = [days for days in (house.first_reminder_days, house.second_reminder_days, house.dormant_days) if days]
        if steps != sorted(set(steps)):
            message = _("The first reminder, the second and the dormant mark must come in that order.")
            problems.append(Refusal("bad_setting", message, problems=(), setting="second_reminder_days"))
    if problems:
        raise Refusal("bad_house_rules", _("Please correct the following."), problems=problems)


def running_time(start: datetime, now: datetime, pauses: Iterable[tuple[datetime, datetime]]) -> timedelta:
    """Return the time since `start`, less what the campaign spent paused."""
    stopped = (max(min(ended, now) - max(began, start), timedelta()) for began, ended in pauses)
    return max(now - start - sum(stopped, timedelta()), timedelta())


def reminders_due(waited: timedelta, house: HouseRules) -> int:
    return sum(0 < days <= waited.days for days in (house.first_reminder_days, house.second_reminder_days))


def is_dormant_after(silent: timedelta, house: HouseRules) -> bool:
    return 0 < house.dormant_days <= silent.days


# The site's own readings of the book that no campaign can change, by heading.
FIXED_RULES = {
    gettext_noop("Fleets and items"): (
        gettext_noop("Each player runs one fleet and one voyage at a time."),
        gettext_noop("A point of a base value costs 1 DSP. It is spent in port, and for good."),
        gettext_noop("The number of people of a flagship's class is its crew. It has two slots and no price."),
        gettext_noop("Nothing burns fuel by itself; only a Master changes it."),
        gettext_noop("The whole starter catalogue is ours. The book lists no items."),
    ),
    gettext_noop("Stage and formation"): (
        gettext_noop("A player's choice covers rows 2 to 12, before any roll. Other rows take a chart or a Master."),
        gettext_noop("A chart moves the place roll or names the place, once unless it is reusable."),
        gettext_noop("A cancelled voyage hands its stage on to the next, and a spent chart is not returned."),
        gettext_noop("The fleet needs the people for its formation. Riders take seats; on foot, each is a crew of 1."),
        gettext_noop("Vehicles, ships, weapons and flagships take riders. Armaments and extensions do not."),
        gettext_noop("Audience, trade and daily life need no formation. The deal of a trade voyage is a proposal."),
        gettext_noop("Loot has no effect until the next voyage, except for world items."),
    ),
    gettext_noop("Checks and the DS die"): (
        gettext_noop("Base values and working items each count once. A whole unit or a treasure may be left out."),
        gettext_noop("Combat checks need a combat voyage, or an engagement declared by a Master."),
        gettext_noop("An offer is tried once, and may be declined unless it is compulsory."),
        gettext_noop("Picking a target rolls the die, and an outcome written beforehand applies at once."),
    ),
    gettext_noop("Damage and retreat"): (
        gettext_noop("Deaths fall on the unit hit, then where the player says, and on the flagship last."),
        gettext_noop("Riders are the last of a unit to die. The dead never return, and spare damage is dropped."),
        gettext_noop("An individual who dies is lost, and leaves their equipment to the fleet."),
        gettext_noop("A disabled unit's equipment and riders stop counting. Only a Master disables a flagship."),
        gettext_noop("A casualty report with only one possible answer is filed for you."),
        gettext_noop("A fleet forced to retreat keeps its loot, and may sell and repair."),
        gettext_noop("Open business is settled before a retreat, which is contested only if a Master said so first."),
        gettext_noop("A retreat passes up every offer that may be declined. If its check fails, play goes on."),
    ),
    gettext_noop("Market and repair"): (
        gettext_noop(
            "Half prices are rounded up item by item. Bazaar lots go at list price, first come, first served."
        ),
        gettext_noop("The catalogue and recruiting are open at the market and in port."),
        gettext_noop("Only an item's finder can earn the premium on it, and only once."),
        gettext_noop("Without a ruling on the voyage, there is no bazaar and no price die."),
        gettext_noop("Flagships and disabled units stay with the fleet: no sale, no trade."),
        gettext_noop("A trade needs both players and a Master, and happens whole or not at all."),
        gettext_noop("Repairs are chosen unit by unit, never on credit. What a scrapped unit carried is kept."),
    ),
    gettext_noop("The end of a fleet"): (
        gettext_noop("Only a Master's ruling ends a game. If flagship and leader are lost together, no one succeeds."),
        gettext_noop("A game over closes the voyage at once, with no market and no result."),
        gettext_noop("An ended fleet remains as a memorial, and its player may start again."),
        gettext_noop("A successor gets half of all DSP, rounded down, and all assets, people, world items and charts."),
        gettext_noop("Before a succession, disabled units are repaired or scrapped. Scrap is no part of the half."),
        gettext_noop("The player picks the half of the units, equipment and individuals to lose; a Master approves."),
        gettext_noop(
            "At a succession, each unit's crew is compared with the fleet's people alone. The flagship stays."
        ),
    ),
    gettext_noop("The world"): (
        gettext_noop("All of it is ours: the atlas, danger, marks, effects, costs, projects and deals."),
        gettext_noop("So are battles: the board, what scouting shows, the tiers of an attack, and the foe's fire."),
        gettext_noop("So are expeditions. One never ends a game: harm to the flagship forces a retreat."),
    ),
    gettext_noop("Two fleets in one scene"): (
        gettext_noop("All of it is ours: agreed stakes, sealed entries, and damage that lands on both sides at once."),
    ),
}
