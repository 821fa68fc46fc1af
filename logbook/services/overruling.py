"""A Master overrules a number of a voyage under way, with a reason."""

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn
from fleet.models import Account
from fleet.selectors.formations import force_of, slots_of
from fleet.services import ledger
from fleet.services.formations import suffer
from fleet.services.moves import log
from logbook import events
from logbook.models import Offer, Voyage
from logbook.selectors.offers import shown_offer
from logbook.services.outcomes import require_unit
from logbook.services.picks import require_open
from logbook.services.progress import require_fresh, voyage_move
from rules import Refusal
from rules.typed import checked_amount, required_reason
from rules.voyage.damage import recrew
from rules.voyage.formation import headcount
from rules.voyage.moves import Move


@voyage_move(Move.OVERRULE)
def overrule_value(
    turn: Turn, voyage: Voyage, offer: Offer, value: int, reason: str, *, seen: int | None = None
) -> Event:
    """The difference is kept as a term of the sum, so that leaving a unit out, or losing one, still tells."""
    require_open(voyage, offer)
    require_fresh(voyage, seen)
    before = shown_offer(voyage, offer, force_of(voyage.fleet, voyage.formation)).value
    _require_change(before, checked_amount(value))
    offer.modifier += value - before
    offer.save(update_fields=["modifier"])
    return log(
        turn,
        voyage.fleet,
        events.VALUE_OVERRULED,
        body=required_reason(reason),
        cause=offer.event,
        voyage_id=voyage.pk,
        offer_id=offer.pk,
        formula=offer.stored_formula,
        before=before,
        after=value,
    )


@voyage_move(Move.OVERRULE)
def overrule_crew(
    turn: Turn, voyage: Voyage, unit_id: int, crew: int, reason: str, *, seen: int | None = None
) -> Event:
    """Set a unit's living crew. The fleet's people follow, and so does whether the unit operates."""
    require_fresh(voyage, seen)
    fleet, formation, rule = voyage.fleet, voyage.formation, voyage.house_rules.undermanned
    assert formation is not None
    slots = slots_of(fleet, formation)
    require_unit(unit_id, slots)
    unit = next(slot for slot in slots if slot.item_id == unit_id)
    after, disabled = recrew(slots, unit, crew, rule)
    _require_change(unit.crew, crew)
    dead = unit.crew - crew
    event = log(
        turn,
        fleet,
        events.CREW_OVERRULED,
        body=required_reason(reason),
        voyage_id=voyage.pk,
        dead=dead,
        units=[{"item_id": unit_id, "name": unit.label, "before": unit.crew, "after": crew, "disabled": disabled}],
        individuals=[slot.label for slot in slots if slot.item_id in after.dead_individuals],
        headcount=headcount(slots) - dead,
    )
    if dead > 0:
        suffer(event, fleet, formation, {unit_id: dead}, after)
    else:
        ledger.change(event, fleet, Account.PEOPLE, -dead)
        formation.slots.filter(item=unit_id).update(crew=crew, disabled=disabled)
        ledger.set_disabled(event, fleet, fleet.items.get(pk=unit_id), disabled)
    return event


def _require_change(before: int, after: int) -> None:
    if before == after:
        raise Refusal("nothing_changed", _("That is the number as it stands."))
