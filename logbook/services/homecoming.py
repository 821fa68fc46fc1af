"""Report, result and repair."""

from collections.abc import Sequence
from dataclasses import asdict

from campaign.models import Event
from campaign.writing import Turn
from fleet.models import Account, Item
from fleet.services import ledger
from fleet.services.catalog import require_sound
from fleet.services.moves import log
from logbook import events
from logbook.models import Voyage
from logbook.selectors.report import report_of
from logbook.services.outcomes import stow
from logbook.services.progress import voyage_move
from market.services.repairs import repair_or_scrap
from market.services.visits import end_visit
from rules.typed import checked_amount
from rules.voyage import flow
from rules.voyage.items import ItemSpec
from rules.voyage.moves import Move, Phase


@voyage_move(Move.REPORT)
def send_report(turn: Turn, voyage: Voyage, remarks: str = "") -> Event:
    end_visit(voyage.fleet)
    voyage.phase = flow.after_report(voyage.ending, has_wrecks=_has_wrecks(voyage))
    return log(turn, voyage.fleet, events.REPORTED, body=remarks, voyage_id=voyage.pk, report=asdict(report_of(voyage)))


@voyage_move(Move.GIVE_RESULT)
def give_result(
    turn: Turn,
    voyage: Voyage,
    text: str = "",
    *,
    dsp: int = 0,
    assets: int = 0,
    people: int = 0,
    loot: Sequence[ItemSpec] = (),
) -> Event:
    require_sound(loot)
    event = log(
        turn,
        voyage.fleet,
        events.RESULT_GIVEN,
        body=text,
        voyage_id=voyage.pk,
        dsp=dsp,
        assets=assets,
        people=people,
        loot=[spec.name for spec in loot],
    )
    for account, amount in ((Account.DSP, dsp), (Account.ASSETS, assets), (Account.PEOPLE, people)):
        ledger.change(event, voyage.fleet, account, checked_amount(amount))
    stow(event, voyage, loot)
    voyage.phase = flow.after_result(has_wrecks=_has_wrecks(voyage))
    return event


@voyage_move(Move.REPAIR)
def repair(turn: Turn, voyage: Voyage, units: Sequence[Item]) -> Event:
    """Repair `units`, and scrap every other disabled one."""
    voyage.phase = Phase.CLOSED
    return repair_or_scrap(turn, voyage.fleet, units)


def _has_wrecks(voyage: Voyage) -> bool:
    return voyage.fleet.items.filter(disabled=True).exists()
