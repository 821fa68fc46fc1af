"""Two player fleets in one scene. The book has no procedure, so all of this is a house rule."""

from collections.abc import Set
from dataclasses import dataclass

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.voyage.flow import IN_PLAY, STEPS, GameOver, Step
from rules.voyage.moves import Phase
from rules.voyage.terms import MainAction

# The phases in which a fleet is still on the shared stage.
ON_STAGE = frozenset({*STEPS[Step.STAGE], *STEPS[Step.FORMATION], *IN_PLAY})


@dataclass(frozen=True)
class Terms:
    """What both players consent to. A place or time that is None is rolled."""

    main_action: MainAction
    title: str = ""
    stakes: str = ""
    # Assets that each side puts up at the start, and that a Master awards at the end.
    wager: int = 0
    flagships_staked: bool = False
    leaders_staked: bool = False
    place: int | None = None
    time: int | None = None


def is_staked(terms: Terms, how: GameOver) -> bool:
    return terms.leaders_staked if how is GameOver.LEADER_DIED else terms.flagships_staked


def require_staked(terms: Terms, how: GameOver) -> None:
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
    """What each side gets back. `winner` is side 0 or 1, or None for a draw."""
    return (wager, wager) if winner is None else (pot(wager) * (winner == 0), pot(wager) * (winner == 1))
