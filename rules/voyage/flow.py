"""Which phase follows from where a voyage stands, alone or in a scene of two fleets."""

from collections.abc import Set
from dataclasses import dataclass

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.voyage.moves import Phase
from rules.voyage.stage import MASTERS_CHOICE
from rules.voyage.terms import MainAction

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
# The phases in which a fleet is still on the shared stage.
ON_STAGE = frozenset({*STEPS[Step.STAGE], *STEPS[Step.FORMATION], *IN_PLAY})


class Ending(Term):
    RETREAT = "retreat", gettext_noop("Retreated")
    CONCLUDED = "concluded", gettext_noop("Concluded by the Master")
    WIPED_OUT = "wiped_out", gettext_noop("Forced to retreat")
    CANCELLED = "cancelled", gettext_noop("Cancelled")
    GAME_OVER = "game_over", gettext_noop("Game over")
    # These two are an expedition's. It is forced where a Master would be asked about damage.
    COMPLETED = "completed", gettext_noop("Played to its end")
    FORCED = "forced", gettext_noop("Driven off")

    @property
    def earns_result(self) -> bool:
        return self in (Ending.RETREAT, Ending.CONCLUDED, Ending.COMPLETED)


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


def after_report(ending: Ending | None, *, has_wrecks: bool) -> Phase:
    return Phase.RESULT if ending and ending.earns_result else after_result(has_wrecks=has_wrecks)


def after_result(*, has_wrecks: bool) -> Phase:
    return Phase.REPAIR if has_wrecks else Phase.CLOSED


def after_game_over(cause: GameOver) -> Phase:
    return Phase.ENDED if cause.ends_fleet else Phase.SUCCESSION


@dataclass(frozen=True)
class SceneTerms:
    """The terms of a scene, to which both players consent. A place or time that is None is rolled."""

    main_action: MainAction
    title: str = ""
    stakes: str = ""
    # Assets that each side puts up at the start, and that a Master awards at the end.
    wager: int = 0
    flagships_staked: bool = False
    leaders_staked: bool = False
    place: int | None = None
    time: int | None = None


def is_staked(terms: SceneTerms, how: GameOver) -> bool:
    return terms.leaders_staked if how is GameOver.LEADER_DIED else terms.flagships_staked


def require_staked(terms: SceneTerms, how: GameOver) -> None:
    if not is_staked(terms, how):
        raise Refusal("not_staked", _("The players did not stake that, so it is safe in this scene."))


def require_opponent(phase: Phase, *, is_own: bool, is_founded: bool) -> None:
    if is_own or not is_founded or phase is Phase.ENDED:
        raise Refusal("bad_opponent", _("Choose another player's fleet that is in play."))


def require_one_stage(inherited: Set[tuple[int | None, int | None, str]]) -> None:
    """Refuse a scene if the two fleets are bound to different stages by voyages that they cancelled.

    `inherited` holds the place, time and name of each such stage.
    """
    if len(inherited) > 1:
        message = _("Each fleet must first sail the stage of the voyage that it cancelled, and the two differ.")
        raise Refusal("stage_inherited", message)


def pot(wager: int) -> int:
    return 2 * wager


def payouts(wager: int, winner: int | None) -> tuple[int, int]:
    """Return the assets that each side gets back. `winner` is side 0 or 1, or None for a draw."""
    return (wager, wager) if winner is None else (pot(wager) * (winner == 0), pot(wager) * (winner == 1))
