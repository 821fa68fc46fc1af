"""Trades between two players: both accept the same terms, a Master approves, and all of it happens or none."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.i18n import Term, gettext_noop
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.typed import checked_amount
from rules.voyage.items import ItemSpec
from rules.voyage.moves import MOVES, Move, Phase
from rules.voyage.prices import require_item_limit, require_transferable

MOST_OPEN_TRADES = 10


class TradeState(Term):
    OFFERED = "offered", gettext_noop("Awaiting an answer")
    AGREED = "agreed", gettext_noop("Awaiting approval")
    DONE = "done", gettext_noop("Traded")
    WITHDRAWN = "withdrawn", gettext_noop("Trade withdrawn")
    DECLINED = "declined", gettext_noop("Trade declined")
    REJECTED = "rejected", gettext_noop("Trade rejected")
    LAPSED = "lapsed", gettext_noop("Trade lapsed")


class Seat(StrEnum):
    """Someone's part in a trade. The author of the current terms counts as having accepted them."""

    AUTHOR = "author"
    RECIPIENT = "recipient"
    MASTER = "master"


class Answer(Term):
    ACCEPT = "accept", gettext_noop("Accept these terms")
    COUNTER = "counter", gettext_noop("Offer other terms")
    DECLINE = "decline", gettext_noop("Decline the trade")
    WITHDRAW = "withdraw", gettext_noop("Withdraw from the trade")
    APPROVE = "approve", gettext_noop("Approve the trade")
    REJECT = "reject", gettext_noop("Reject the trade")


_SECOND_THOUGHTS = (Answer.COUNTER, Answer.WITHDRAW)
ANSWERS: Mapping[TradeState, Mapping[Seat, tuple[Answer, ...]]] = {
    TradeState.OFFERED: {
        Seat.AUTHOR: _SECOND_THOUGHTS,
        Seat.RECIPIENT: (Answer.ACCEPT, Answer.COUNTER, Answer.DECLINE),
    },
    TradeState.AGREED: {
        Seat.AUTHOR: _SECOND_THOUGHTS,
        Seat.RECIPIENT: _SECOND_THOUGHTS,
        Seat.MASTER: (Answer.APPROVE, Answer.REJECT),
    },
}
OPEN = tuple(ANSWERS)
# The move that each answer is, which the fleet's phase must allow too.
MOVE_OF = {
    Answer.ACCEPT: Move.TRADE,
    Answer.COUNTER: Move.TRADE,
    Answer.DECLINE: Move.DROP_TRADE,
    Answer.WITHDRAW: Move.DROP_TRADE,
    Answer.APPROVE: Move.APPROVE_TRADE,
    Answer.REJECT: Move.APPROVE_TRADE,
}
TRADING_PHASES = tuple(phase for phase, row in MOVES.items() if Move.APPROVE_TRADE in row.master)


@dataclass(frozen=True)
class Ware:
    """An item that a fleet is to hand over, as it stands now."""

    spec: ItemSpec
    held: bool = True
    disabled: bool = False
    is_flagship: bool = False
    at_sea: bool = False


@dataclass(frozen=True)
class Share:
    """What one fleet is to hand over, and the assets that it holds now."""

    fleet: str
    wares: Sequence[Ware]
    assets: int
    assets_held: int


def answers_for(state: TradeState, seats: Collection[Seat]) -> frozenset[Answer]:
    return frozenset(answer for seat in seats for answer in ANSWERS.get(state, {}).get(seat, ()))


def require_answer(answer: Answer, state: TradeState, seats: Collection[Seat], *, version: int, seen: int) -> None:
    """Refuse an answer that is not open to these seats, or that was given to an older version of the terms."""
    if state not in OPEN:
        raise Refusal("trade_closed", _("This trade is over (%(state)s)."), state=state.label)
    if seen != version:
        raise Refusal("terms_changed", _("The terms have changed in the meantime. Read the new ones, then answer."))
    if answer not in answers_for(state, seats):
        message = _("“%(move)s” is not possible now (%(phase)s).")
        raise Refusal("answer_not_allowed", message, move=answer.label, phase=state.label)


def require_room(open_trades: int) -> None:
    if open_trades >= MOST_OPEN_TRADES:
        message = _("A fleet can have at most %(limit)s proposals open. Withdraw one first.")
        raise Refusal("too_many_trades", message, limit=MOST_OPEN_TRADES)


def require_partner(name: str, phase: Phase, *, is_own: bool) -> None:
    if is_own:
        raise Refusal("trade_with_self", _("A fleet cannot trade with itself."))
    if phase not in TRADING_PHASES:
        raise Refusal("partner_not_in_play", _("%(fleet)s cannot trade (%(phase)s)."), fleet=name, phase=phase.label)


def require_terms(shares: Sequence[Share]) -> None:
    """Refuse terms that cannot be met, or under which nothing changes hands. A one-sided gift is allowed."""
    for share in shares:
        checked_amount(share.assets)
        require_item_limit(len(share.wares))
    if not any(share.wares or share.assets for share in shares):
        raise Refusal("empty_trade", _("Nothing would change hands. Choose an item or an amount."))
    found = obstacles(shares)
    if len(found) > 1:
        raise Refusal(found[0].code, _("These terms cannot be met."), problems=found)
    if found:
        raise found[0]


def obstacles(shares: Sequence[Share]) -> list[Refusal]:
    """Return everything that would stop the trade now. This can change, since a waiting trade reserves nothing."""
    found = []
    for share in shares:
        found += [obstacle for ware in share.wares if (obstacle := obstacle_to(ware, share.fleet))]
        if share.assets > share.assets_held:
            message = _("%(fleet)s is to pay %(cost)s, and its assets are %(assets)s.")
            found.append(
                Refusal("not_enough_assets", message, fleet=share.fleet, cost=share.assets, assets=share.assets_held)
            )
    return found


def obstacle_to(ware: Ware, fleet: str) -> Refusal | None:
    name = ware.spec.name
    if not ware.held:
        return Refusal("not_owned", _("%(fleet)s does not have %(item)s."), fleet=fleet, item=name)
    try:
        require_transferable(ware.spec, disabled=ware.disabled, is_flagship=ware.is_flagship)
    except Refusal as refusal:
        return refusal
    if ware.at_sea:
        return Refusal("item_at_sea", _("%(item)s is at sea with %(fleet)s until it retreats."), fleet=fleet, item=name)
    return None
