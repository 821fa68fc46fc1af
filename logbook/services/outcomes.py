"""Carrying out what a Master wrote."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from campaign.models import Event
from campaign.writing import Turn
from fleet.models import Account, Origin
from fleet.selectors.formations import slots_of
from fleet.services import ledger
from fleet.services.catalog import require_sound
from fleet.services.moves import log
from forum.selectors.composing import compose
from logbook import events
from logbook.models import Voyage
from logbook.selectors.scenes import facing
from logbook.services.damage import deal_damage
from rules import Refusal
from rules.voyage.formation import Slot
from rules.voyage.items import ItemSpec
from rules.voyage.offers import Outcome


def require_possible(voyage: Voyage, outcome: Outcome, slots: Sequence[Slot]) -> None:
    """Find now whatever would stop the outcome later, when no one is there to correct it."""
    require_unit(outcome.hit_id, slots)
    require_sound(outcome.loot)
    compose(voyage.campaign_id, voyage.thread_id, outcome.text)
    if outcome.rival_damage:
        rival = facing(voyage)
        if rival is None:
            raise Refusal("no_rival", _("There is no other fleet on this stage."))
        require_unit(outcome.rival_hit_id, slots_of(rival.fleet, rival.formation))


def require_unit(item_id: int | None, slots: Sequence[Slot]) -> None:
    if item_id is not None and not any(slot.item_id == item_id and slot.is_unit for slot in slots):
        raise Refusal("not_a_unit", _("That is not a unit of this formation."))


def apply_outcome(turn: Turn, voyage: Voyage, outcome: Outcome, cause: Event) -> None:
    fleet = voyage.fleet
    if outcome.loot or outcome.assets:
        loot = [spec.name for spec in outcome.loot]
        event = log(
            turn,
            fleet,
            events.LOOTED,
            by_the_rules=True,
            cause=cause,
            voyage_id=voyage.pk,
            loot=loot,
            assets=outcome.assets,
        )
        ledger.change(event, fleet, Account.ASSETS, outcome.assets)
        stow(event, voyage, outcome.loot)
    if outcome.promised_dsp or outcome.promise:
        log(
            turn,
            fleet,
            events.PROMISED,
            by_the_rules=True,
            cause=cause,
            voyage_id=voyage.pk,
            dsp=outcome.promised_dsp,
            promise=outcome.promise,
        )
    if outcome.damage:
        deal_damage(turn, voyage, outcome.damage, outcome.hit_id, cause)
    if outcome.rival_damage and (rival := facing(voyage)):
        deal_damage(turn, rival, outcome.rival_damage, outcome.rival_hit_id, cause)


def stow(event: Event, voyage: Voyage, loot: Sequence[ItemSpec]) -> None:
    for spec in loot:
        ledger.make_item(event, voyage.fleet, spec, Origin.FOUND, found_row=voyage.place, found_place=voyage.place_name)
