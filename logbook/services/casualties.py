"""Damage falling on a formation."""

from collections.abc import Sequence

from campaign.models import Event
from campaign.writing import Turn
from fleet.selectors.formations import slots_of
from fleet.services.formations import suffer
from fleet.services.moves import log
from logbook import events
from logbook.models import Damage, DamageState, Voyage
from logbook.selectors.play import unsettled_damage
from logbook.selectors.scenes import round_is_open
from rules.voyage import damage as rule
from rules.voyage.flow import GameOver
from rules.voyage.formation import Slot, headcount, loads
from rules.voyage.scenes import is_staked


def land_ready_damage(turn: Turn, voyage: Voyage) -> None:
    """Let damage fall, oldest first, until some needs a die or a person."""
    if round_is_open(voyage):
        return
    for damage in unsettled_damage(voyage):
        if damage.state is DamageState.READY:
            _land(turn, voyage, damage)
        if damage.state is not DamageState.SETTLED:
            return


def _land(turn: Turn, voyage: Voyage, damage: Damage) -> None:
    slots = slots_of(voyage.fleet, voyage.formation)
    blow = rule.strike(slots, damage.amount or 0, damage.hit_id)
    if blow.has_choice:
        damage.state = DamageState.REPORT_DUE
    elif blow.fixed:
        report_deaths(turn, voyage, damage, slots, blow.fixed, automatic=True)
    elif damage.amount and voyage.formation and voyage.formation.headcount == 0:
        damage.state = DamageState.NO_ONE_TO_HIT
    else:
        damage.state = DamageState.SETTLED
    damage.save(update_fields=["state"])


def report_deaths(
    turn: Turn, voyage: Voyage, damage: Damage, slots: Sequence[Slot], deaths: rule.Deaths, *, automatic: bool
) -> Event:
    assert voyage.formation is not None
    after = rule.aftermath(slots, deaths, voyage.house_rules.undermanned)
    dead, carried = sum(deaths.values()), loads(slots)
    units = [
        {
            "item_id": slot.item_id,
            "name": slot.label,
            "load": carried.get(slot.item_id, []),
            "before": slot.crew,
            "after": slot.crew - deaths[slot.item_id],
            "disabled": slot.item_id in after.disabled,
        }
        for slot in slots
        if slot.item_id in deaths
    ]
    event = log(
        turn,
        voyage.fleet,
        events.CASUALTIES,
        by_the_rules=automatic,
        cause=damage.cause,
        voyage_id=voyage.pk,
        dead=dead,
        units=units,
        individuals=[slot.label for slot in slots if slot.item_id in after.dead_individuals],
        headcount=headcount(slots) - dead,
        automatic=automatic,
    )
    suffer(event, voyage.fleet, voyage.formation, deaths, after)
    can_be_lost = voyage.scene is None or is_staked(voyage.scene.terms, GameOver.FLAGSHIP_DISABLED)
    damage.state = DamageState.FLAGSHIP_IN_DOUBT if after.flagship_in_doubt and can_be_lost else DamageState.SETTLED
    damage.save(update_fields=["state"])
    return event
