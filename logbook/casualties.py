"""Applying damage to a formation, and undoing the deaths that it caused."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext_noop

from campaign.kinds import Drawn, EventKind, Reversal
from campaign.models import Event
from campaign.writing import Turn
from fleet import ledger
from fleet.formations import apply_damage, slots_of
from fleet.models import Account
from fleet.voids import Voiding, live_since, moved_on
from logbook.models import Damage, DamageState, Voyage
from logbook.state import log_voyage, round_is_open, unsettled_damage, voyage_to_restore
from rules.voyage import damage as rule
from rules.voyage.flow import Ending, GameOver, is_staked
from rules.voyage.formation import Slot, headcount, loads
from rules.voyage.moves import Phase
from rules.voyage.terms import Kind


def wipe_out_since(_voiding: Voiding, event: Event) -> Iterable[Event]:
    ended = live_since(event, "voyage.play_ended", voyage_id=event.data["voyage_id"])
    return [each for each in ended if each.data["ending"] in (Ending.WIPED_OUT, Ending.FORCED)]


def return_to_formation(voiding: Voiding, event: Event) -> None:
    """Put the items that the event took from the fleet back into the voyage's formation."""
    formation = voyage_to_restore(voiding, event).formation
    if formation:
        formation.slots.filter(item__in=event.ledger.filter(account=Account.ITEM).values("item")).update(lost=False)


def undo_casualties(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    assert voyage.formation is not None
    for unit in event.data["units"]:
        slots = voyage.formation.slots.filter(item=unit["item_id"])
        slot = slots.select_related("item").get()
        item, spec = slot.item, slot.spec
        slot.crew += unit["before"] - unit["after"]
        if not 0 <= slot.crew <= spec.required_crew:
            # A Master has brought these people back already, or those brought back have fallen since.
            raise moved_on(voyage.fleet)
        slot.save(update_fields=["crew"])
        if spec.kind is not Kind.INDIVIDUAL and item.pk != voyage.fleet.flagship_id:
            # Work it out again, because other damage may or may not be enough to keep the unit disabled.
            slot.disabled = not rule.can_operate(slot.crew, spec.required_crew, voyage.house_rules.undermanned)
            slot.save(update_fields=["disabled"])
            if voyage.phase is not Phase.CLOSED and item.fleet_id == voyage.fleet_id:
                ledger.set_disabled(voiding.event, voyage.fleet, item, slot.disabled)
    return_to_formation(voiding, event)


CASUALTIES = EventKind(
    "voyage.casualties",
    gettext_noop("Casualty report: %(dead)s dead."),
    "cards/casualties.html",
    undo=Reversal(undo_casualties, wipe_out_since),
    drawn=Drawn.QUIET,
    is_story=True,
)


def land_ready_damage(turn: Turn, voyage: Voyage) -> None:
    """Apply the voyage's damage, oldest first, until some of it needs a die or someone's decision."""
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
    event = log_voyage(
        turn,
        voyage,
        CASUALTIES,
        by_the_rules=automatic,
        cause=damage.cause,
        dead=dead,
        units=units,
        individuals=[slot.label for slot in slots if slot.item_id in after.dead_individuals],
        headcount=headcount(slots) - dead,
        automatic=automatic,
    )
    apply_damage(event, voyage.fleet, voyage.formation, deaths, after)
    can_be_lost = voyage.scene is None or is_staked(voyage.scene.terms, GameOver.FLAGSHIP_DISABLED)
    damage.state = DamageState.FLAGSHIP_IN_DOUBT if after.flagship_in_doubt and can_be_lost else DamageState.SETTLED
    damage.save(update_fields=["state"])
    return event
