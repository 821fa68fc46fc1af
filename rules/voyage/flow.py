"""Which phase follows from where a voyage stands."""

from dataclasses import dataclass

from rules.i18n import Term, gettext_noop
from rules.voyage.moves import Phase
from rules.voyage.stage import MASTERS_CHOICE

IN_PLAY = frozenset({Phase.PLAY, Phase.DICE, Phase.CASUALTIES, Phase.DAMAGE_RULING, Phase.RETREAT})
ROLLING = frozenset({Phase.STAGE_DICE, Phase.DICE, Phase.PRICE_DIE})


class Step(Term):
    STAGE = "stage", gettext_noop("Stage")
    FORMATION = "formation", gettext_noop("Formation (編成)")
    LOGBOOK = "logbook", gettext_noop("Logbook (航海日誌)")
    MARKET = "market", gettext_noop("Market")
    RESULT = "result", gettext_noop("Result (リザルト)")
    REPAIR = "repair", gettext_noop("Repair (修理)")


# The book's order, and the phases within each step.
STEPS = {
    Step.STAGE: {Phase.STAGE, Phase.STAGE_DICE, Phase.STAGE_RULING},
    Step.FORMATION: {Phase.FORMATION},
    Step.LOGBOOK: IN_PLAY,
    Step.MARKET: {Phase.PRICE_DIE, Phase.MARKET},
    Step.RESULT: {Phase.RESULT},
    Step.REPAIR: {Phase.REPAIR},
}


class Ending(Term):
    RETREAT = "retreat", gettext_noop("Retreated")
    CONCLUDED = "concluded", gettext_noop("Concluded by the Master")
    WIPED_OUT = "wiped_out", gettext_noop("Forced to retreat")
    CANCELLED = "cancelled", gettext_noop("Cancelled")
    GAME_OVER = "game_over", gettext_noop("Game over")


class GameOver(Term):
    """The causes of a game over, the most severe first."""

    FLAGSHIP_SUNK = "flagship_sunk", gettext_noop("The flagship was sunk")
    FLAGSHIP_DISABLED = "flagship_disabled", gettext_noop("The flagship was disabled")
    LEADER_DIED = "leader_died", gettext_noop("The leader died")

    @property
    def kills_leader(self) -> bool:
        return self is not GameOver.FLAGSHIP_DISABLED

    @property
    def kills_guests(self) -> bool:
        return self is GameOver.FLAGSHIP_SUNK

    @property
    def ends_fleet(self) -> bool:
        """Whether the fleet is ended. It goes on only after a leader's death, since a leader can be replaced."""
        return self is not GameOver.LEADER_DIED


@dataclass(frozen=True)
class Situation:
    """What is unsettled in a voyage under way."""

    dice_pending: bool = False
    casualties_due: bool = False
    damage_in_question: bool = False
    wiped_out: bool = False
    retreating: bool = False
    # A contested retreat still needs a Master's leave, or a success.
    retreat_blocked: bool = False
    # Actions without a ruling and offers without an answer, the retreat itself aside.
    open_business: bool = False


def stage_phase(place: int | None, time: int | None, place_name: str) -> Phase:
    if place is None or time is None:
        return Phase.STAGE_DICE
    return Phase.STAGE_RULING if place == MASTERS_CHOICE and not place_name else Phase.FORMATION


def next_in_play(now: Situation) -> Phase | Ending:
    """Return the phase or ending that comes next. Dice and damage are settled first, and a retreat last."""
    if now.dice_pending:
        return Phase.DICE
    if now.casualties_due:
        return Phase.CASUALTIES
    if now.damage_in_question:
        return Phase.DAMAGE_RULING
    if now.wiped_out:
        return Ending.WIPED_OUT
    if not now.retreating:
        return Phase.PLAY
    return Phase.RETREAT if now.open_business or now.retreat_blocked else Ending.RETREAT


def earns_result(ending: Ending | None) -> bool:
    return ending in (Ending.RETREAT, Ending.CONCLUDED)


def after_report(ending: Ending | None, *, has_wrecks: bool) -> Phase:
    return Phase.RESULT if earns_result(ending) else after_result(has_wrecks=has_wrecks)


def after_result(*, has_wrecks: bool) -> Phase:
    return Phase.REPAIR if has_wrecks else Phase.CLOSED


def after_game_over(cause: GameOver) -> Phase:
    return Phase.ENDED if cause.ends_fleet else Phase.SUCCESSION
