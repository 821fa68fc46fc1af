from dataclasses import dataclass

from rules.i18n import Term, gettext_noop


class Undermanned(Term):
    """When a unit can no longer operate."""

    BELOW_REQUIRED = "below_required", gettext_noop("Below its required crew")
    BELOW_HALF = "below_half", gettext_noop("Below half its required crew")
    NO_CREW = "no_crew", gettext_noop("With no crew left")


@dataclass(frozen=True)
class HouseRules:
    """What a campaign may set. A voyage keeps the values that it began with."""

    starting_dsp: int = 10
    spare_people: int = 20
    assets_kou: int = 150
    assets_otsu: int = 100
    assets_hei: int = 200
    recruit_price: int = 1
    choose_stage: bool = True
    must_exceed: bool = False
    undermanned: Undermanned = Undermanned.BELOW_REQUIRED
    price_die: bool = True
    premium_percent: int = 150
    solo_play: bool = False
