"""Rulings during play, and what follows from them."""

from collections.abc import Iterable

from django.db.models import F

from campaign.models import Event
from fleet.models import Account
from fleet.services import ledger
from fleet.voiding import Obstacle, Reversal, Stop, Voiding, live_since
from fleet.voiding.unwinding import fleet_of, moved_on
from logbook import events
from logbook.models import ActionState, DamageState, OfferState, Scene
from logbook.reversals.resuming import voyage_of
from logbook.services.rounds import note_what_is_owed
from rules.voyage.damage import can_operate
from rules.voyage.flow import IN_PLAY, Ending
from rules.voyage.moves import Phase
from rules.voyage.terms import ActionKind, Kind


def _retreat_it_allowed(voiding: Voiding, event: Event) -> Iterable[Event]:
    voyage = voyage_of(voiding, event)
    if not voyage.actions.filter(settled_by=event, kind=ActionKind.RETREAT, state=ActionState.RULED).exists():
        return ()
    retreated = live_since(event, events.PLAY_ENDED, voyage_id=voyage.pk, ending=Ending.RETREAT)
    is_last = not voyage.actions.filter(kind=ActionKind.RETREAT, post__number__gt=event.post.number).exists()
    return retreated if is_last else ()


def _undo_ruling(voiding: Voiding, event: Event) -> None:
    voyage = voyage_of(voiding, event)
    voyage.actions.filter(settled_by=event).update(state=ActionState.WAITING, settled_by=None)
    voyage.offers.filter(event=event).update(state=OfferState.VOID, settled_by=voiding.event)
    voyage.ruling_count -= 1
    voyage.save(update_fields=["ruling_count"])


def _undo_conditions(voiding: Voiding, event: Event) -> None:
    voyage = voyage_of(voiding, event)
    if live_since(event, events.CONDITIONS_SET, voyage_id=voyage.pk).exists():
        return
    assert voyage.opened is not None
    earlier = live_since(voyage.opened, events.CONDITIONS_SET, voyage_id=voyage.pk).exclude(pk=event.pk)
    before = earlier.order_by("number").last()
    voyage.engaged = bool(before and before.data["in_combat"])
    voyage.retreat_contested = bool(before and before.data["retreat_contested"])
    voyage.save(update_fields=["engaged", "retreat_contested"])
    voyage.offers.filter(settled_by=event).update(state=OfferState.OPEN, settled_by=None)


def _undo_promise(voiding: Voiding, event: Event) -> None:
    """Once the result is given, the promised DSP is taken back out of what that result paid."""
    data = event.data
    result = live_since(event, events.RESULT_GIVEN, voyage_id=data["voyage_id"]).first()
    if result is None:
        return
    for entry in voiding.books.entries_of(result):
        if entry.account is Account.DSP:
            voiding.take_back(entry, min(data["dsp"], voiding.books.outstanding(entry)))
    if data["promise"]:
        voiding.note(Stop(Obstacle.PROMISE_KEPT, data["fleet_id"], data["fleet"], data["promise"]))


def _undo_damage(voiding: Voiding, event: Event) -> None:
    damage = voyage_of(voiding, event).damages.filter(cause=event.cause_id)
    damage.update(state=DamageState.SETTLED, dropped_by=voiding.event)


def _wipe_out(_voiding: Voiding, event: Event) -> Iterable[Event]:
    return live_since(event, events.PLAY_ENDED, voyage_id=event.data["voyage_id"], ending=Ending.WIPED_OUT)


def _undo_casualties(voiding: Voiding, event: Event) -> None:
    voyage = voyage_of(voiding, event)
    assert voyage.formation is not None
    for unit in event.data["units"]:
        slots = voyage.formation.slots.filter(item=unit["item_id"])
        slot = slots.select_related("item").get()
        item = slot.item
        slot.crew += unit["before"] - unit["after"]
        if not 0 <= slot.crew <= item.spec.required_crew:
            # A Master has brought these people back already, or those brought back have fallen since.
            raise moved_on(voyage.fleet)
        slot.save(update_fields=["crew"])
        if item.kind not in (Kind.INDIVIDUAL, Kind.FLAGSHIP):
            # Other damage may disable the unit by itself, or may have only together with this.
            slot.disabled = not can_operate(slot.crew, item.spec.required_crew, voyage.house_rules.undermanned)
            slot.save(update_fields=["disabled"])
            if voyage.phase is not Phase.CLOSED and item.fleet_id == voyage.fleet_id:
                ledger.set_disabled(voiding.event, voyage.fleet, item, slot.disabled)
    _return_to_formation(voiding, event)


def _undo_overruled_crew(voiding: Voiding, event: Event) -> None:
    voyage = voyage_of(voiding, event)
    if event.data["dead"] < 0 and voyage.phase not in IN_PLAY:
        raise moved_on(voyage.fleet)
    _undo_casualties(voiding, event)


def _undo_overruled_value(voiding: Voiding, event: Event) -> None:
    voyage, data = voyage_of(voiding, event), event.data
    if live_since(event, events.PICKED, offer_id=data["offer_id"]).exists():
        raise moved_on(voyage.fleet)
    voyage.offers.filter(pk=data["offer_id"]).update(modifier=F("modifier") + data["before"] - data["after"])


def _return_to_formation(voiding: Voiding, event: Event) -> None:
    formation = voyage_of(voiding, event).formation
    if formation:
        formation.slots.filter(item__in=event.ledger.filter(account=Account.ITEM).values("item")).update(lost=False)


def _ask_again(voiding: Voiding, event: Event) -> None:
    voyage_of(voiding, event).damages.filter(cause=event.cause_id).update(state=event.data["question"])


def _undo_award(voiding: Voiding, event: Event) -> None:
    scene = Scene.objects.get(pk=event.data["scene_id"])
    if scene.voyages.filter(ending=Ending.CANCELLED).exists():
        raise moved_on(fleet_of(event))
    scene.awarded = None
    scene.save(update_fields=["awarded"])
    note_what_is_owed(voiding.turn, scene)


for _kind in (events.NARRATED, events.REFUSED, events.OFFERED):
    Reversal(_kind, _undo_ruling, _retreat_it_allowed, is_ruling=True)
for _kind in (events.OUTCOMES_WRITTEN, events.PICKED, events.DECLINED, events.CHECKED, events.LOOTED):
    Reversal(_kind)
Reversal(events.PROMISED, _undo_promise)
Reversal(events.CHART_USED, _return_to_formation)
Reversal(events.CONDITIONS_SET, _undo_conditions, is_ruling=True)
Reversal(events.DAMAGED, _undo_damage)
Reversal(events.CASUALTIES, _undo_casualties, _wipe_out)
Reversal(events.CREW_OVERRULED, _undo_overruled_crew, _wipe_out, is_ruling=True)
Reversal(events.VALUE_OVERRULED, _undo_overruled_value, is_ruling=True)
Reversal(events.DAMAGE_RULED, _ask_again, is_ruling=True)
for _kind in (events.WAGER_WON, events.WAGER_RETURNED):
    Reversal(_kind, _undo_award, is_ruling=True, is_exchange=True)
