from collections.abc import Callable, Sequence
from dataclasses import replace

from django.db import transaction

from campaign.models import Event
from campaign.writing import Caller, Turn, write
from fleet.models import Account, CatalogEntry, Fleet
from fleet.services import ledger
from fleet.services.founding import buy_new
from fleet.services.moves import log, require
from market import events
from market.selectors import house_rules_for
from rules.typed import chosen
from rules.voyage.moves import Move
from rules.voyage.prices import order_cost, recruit_cost, require_as_quoted

Write = Callable[[Caller], Event]


def together(caller: Caller, writes: Sequence[Write]) -> list[Event]:
    """Make all of these writes or none. Each stays an event of its own, which a void can take back alone."""
    callers = [caller, *(replace(caller, key=f"{caller.key}.{row}") for row in range(1, len(writes)))]
    with transaction.atomic():
        return [carry_out(each) for carry_out, each in zip(writes, callers, strict=True)]


@write
def buy_from_catalog(
    turn: Turn, fleet: Fleet, order: Sequence[tuple[CatalogEntry, int]], *, quoted: int | None = None
) -> Event:
    """`quoted` is the total at the prices that the player saw."""
    require(turn, fleet, Move.SHOP)
    specs = [(entry.spec, count) for entry, count in order]
    total = order_cost(specs)
    require_as_quoted(total, quoted)
    chosen(order)
    event = log(
        turn, fleet, events.SHOPPED, items=[spec.name for spec, count in specs for _ in range(count)], total=total
    )
    buy_new(event, fleet, specs)
    return event


@write
def recruit(turn: Turn, fleet: Fleet, count: int, *, quoted: int | None = None) -> Event:
    require(turn, fleet, Move.RECRUIT)
    total = recruit_cost(count, house_rules_for(fleet))
    require_as_quoted(total, quoted)
    event = log(turn, fleet, events.RECRUITED, count=count, total=total)
    ledger.change(event, fleet, Account.ASSETS, -total)
    ledger.change(event, fleet, Account.PEOPLE, count)
    return event
