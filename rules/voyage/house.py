"""What a campaign may set. A new setting is one entry in `HouseRules`: its page, form and checks follow from it."""

from dataclasses import dataclass
from typing import Annotated, get_type_hints

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.limits import LARGEST_NUMBER
from rules.refusal import Refusal


class Undermanned(Term):
    """When a unit can no longer operate."""

    BELOW_REQUIRED = "below_required", gettext_noop("Below its required crew")
    BELOW_HALF = "below_half", gettext_noop("Below half its required crew")
    NO_CREW = "no_crew", gettext_noop("With no crew left")


class Topic(Term):
    FOUNDING = "founding", gettext_noop("A new fleet")
    VOYAGE = "voyage", gettext_noop("On a voyage")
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
        """A value of this setting, or what an event stored of one, in the reader's words."""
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
