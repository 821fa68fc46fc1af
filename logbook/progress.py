"""Advancing a voyage. After every move, job and void, it goes as far as it can without anyone's decision."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaign import dice
from campaign.jobs import JobKind
from campaign.kinds import Drawn, EventData, EventKind, NoticeReason, Reversal, Undo, WaitKind
from campaign.models import Event, Job, Member
from campaign.writing import Owed, Turn, set_waiting
from fleet.formations import slots_of
from fleet.moves import set_phase
from fleet.voids import Obstacle, Stop, Voiding, live_since, moved_on
from logbook.battle_ends import end_if_foe_is_gone
from logbook.casualties import CASUALTIES, land_ready_damage
from logbook.models import ActionState, DamageState, OfferState, Scene, SealedEntry, Voyage
from logbook.rounds import open_sealed_entries, share_stage, valid_sealed_entry
from logbook.state import (
    AFTER_VOID,
    DAMAGE_QUESTIONS,
    actions_to_rule_on,
    company_of,
    has_wrecks,
    log_voyage,
    master_of,
    open_offers,
    other_side,
    round_is_open,
    unsettled_damage,
    voyage_to_reopen,
    voyage_to_restore,
    waiting_actions,
)
from logbook.wagers import set_scene_waiting
from market.market import LOT_BOUGHT, SOLD
from market.visits import REPAIRED, begin_visit, end_visit, keep_price_die, set_demand
from rules.voyage import flow, prices
from rules.voyage.flow import Ending, Situation
from rules.voyage.formation import headcount
from rules.voyage.moves import MOVES, Phase, Role
from rules.voyage.terms import ActionKind
from world.marks import undo_mark_changes

# Each is called as a voyage closes, for what has waited until then.
AT_CLOSE: list[Callable[[Turn, Voyage], None]] = []
# Each takes a step of a battle or an expedition that needs no one's decision, and returns whether there was one.
AUTOMATIC_STEPS: list[Callable[[Turn, Voyage], bool]] = []
_HOMECOMING = (SOLD, LOT_BOUGHT, "voyage.reported", "voyage.result_given", REPAIRED, "voyage.closed")


def _describe_ending(data: EventData) -> str:
    return {
        Ending.RETREAT: _("The fleet retreated, and makes for the market."),
        Ending.CONCLUDED: _("The Master concluded the voyage. The fleet makes for the market."),
        Ending.WIPED_OUT: _("No one of the formation is left. The fleet retreats by force, and gets no result."),
        Ending.COMPLETED: _("The story is at its end. The fleet makes for the market."),
        Ending.FORCED: _("The fleet can take no more harm. It retreats by force, and gets no result."),
    }[Ending(data["ending"])]


def _events_after_play(voiding: Voiding, event: Event) -> Iterable[Event]:
    return [*homecoming_since(voiding, event), *award_since(voiding, event)]


def _undo_end_of_play(voiding: Voiding, event: Event) -> None:
    voyage = reopen_voyage(voiding, event, Phase.PLAY)
    assert voyage.formation is not None
    for slot in voyage.formation.slots.filter(lost=False).exclude(item__fleet=voyage.fleet_id):
        holder = slot.item.fleet or voyage.fleet
        raise Stop(Obstacle.BUILT_ON, holder.pk, holder.name, slot.item.name, slot.item.price)
    end_visit(voyage.fleet)
    voyage.ending = None
    voyage.save(update_fields=["ending"])
    restore_open_business(voyage, event)


def _tells_of_ending(member: Member, data: EventData) -> NoticeReason | None:
    return NoticeReason.ANNOUNCEMENT if member.is_master and data["ending"] == Ending.FORCED else None


PLAY_ENDED = EventKind(
    "voyage.play_ended",
    _describe_ending,
    undo=Reversal(_undo_end_of_play, _events_after_play),
    tells=_tells_of_ending,
    is_story=True,
)


def _undo_closing(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    voyage.closed = None
    voyage.save(update_fields=["closed"])
    undo_mark_changes(event)

    def announce() -> None:
        # Its old seed is public, and so must never roll again.
        commitment = dice.live_seed(voyage.thread.seed_chain).commitment
        voyage.fleet.refresh_from_db()
        log_voyage(voiding.turn, voyage, REOPENED, by_the_rules=True, commitment=commitment)

    voiding.first(announce)


CLOSED = EventKind(
    "voyage.closed",
    gettext_noop("The voyage is closed."),
    "cards/closed.html",
    undo=Reversal(_undo_closing, follows_its_cause=False),
    drawn=Drawn.QUIET,
)
REOPENED = EventKind(
    "voyage.reopened",
    gettext_noop("The voyage is open again, with new dice."),
    "cards/opened.html",
    undo=Undo.STANDS,
    drawn=Drawn.QUIET,
)

ACTION = WaitKind("action", gettext_noop("An action to rule on"), "action", "rule_on_action")
CONTESTED_RETREAT = WaitKind("contested_retreat", gettext_noop("A contested retreat"), "action", "rule_on_action")
PLACE = WaitKind("place", gettext_noop("A place to name"), "voyage")
DAMAGE_QUESTION = WaitKind("damage_question", gettext_noop("A question about damage"), "voyage")
RESULT = WaitKind("result", gettext_noop("A report awaiting its result"), "voyage")
STAGE = WaitKind("stage", gettext_noop("A stage to roll or choose"), "voyage")
FORMATION = WaitKind("formation", gettext_noop("A formation to submit"), "voyage")
NEXT_ENTRY = WaitKind("entry", gettext_noop("The next logbook entry"), "voyage")
PICK = WaitKind("pick", gettext_noop("A target to pick"), "voyage")
CASUALTY_REPORT = WaitKind("casualties", gettext_noop("A casualty report to file"), "voyage")
REPORT = WaitKind("report", gettext_noop("The market, and the report"), "voyage")
REPAIR = WaitKind("repair", gettext_noop("Units to repair or scrap"), "voyage")

_WAIT_OF_PHASE = {
    Phase.STAGE: STAGE,
    Phase.STAGE_RULING: PLACE,
    Phase.FORMATION: FORMATION,
    Phase.CASUALTIES: CASUALTY_REPORT,
    Phase.DAMAGE_RULING: DAMAGE_QUESTION,
    Phase.MARKET: REPORT,
    Phase.RESULT: RESULT,
    Phase.REPAIR: REPAIR,
}


def situation_of(voyage: Voyage) -> Situation:
    damage = set(unsettled_damage(voyage).values_list("state", flat=True))
    has_actions = waiting_actions(voyage).exclude(kind=ActionKind.RETREAT).exists()
    offers = set(voyage.offers.filter(state__in=[OfferState.OPEN, OfferState.ROLLING]).values_list("state", flat=True))
    set_out = voyage.formation.headcount if voyage.formation else 0
    return Situation(
        dice_pending=DamageState.ROLLING in damage or OfferState.ROLLING in offers,
        casualties_due=DamageState.REPORT_DUE in damage,
        damage_in_question=not damage.isdisjoint(DAMAGE_QUESTIONS),
        wiped_out=set_out > 0 and headcount(slots_of(voyage.fleet, voyage.formation)) == 0,
        retreating=voyage.retreat_id is not None,
        retreat_blocked=not voyage.retreat_cleared,
        open_business=has_actions or OfferState.OPEN in offers or round_is_open(voyage),
    )


def owed_in(voyage: Voyage) -> list[Owed]:
    """Return every move that the voyage is waiting for."""
    player = voyage.fleet.player
    if voyage.phase in (Phase.FORMATION, Phase.PLAY) and valid_sealed_entry(voyage) and not round_is_open(voyage):
        return []
    if role := MOVES[voyage.phase].awaits:
        return [Owed(_WAIT_OF_PHASE[voyage.phase], voyage.pk, player if role is Role.PLAYER else None)]
    if voyage.phase not in (Phase.PLAY, Phase.RETREAT):
        return []
    owed = [
        Owed(CONTESTED_RETREAT if action.pk == voyage.retreat_id else ACTION, action.pk, None, action.text)
        for action in actions_to_rule_on(voyage)
    ]
    if offers := list(open_offers(voyage)):
        owed.append(Owed(PICK, voyage.pk, player, " / ".join(str(t) for offer in offers for t in offer.tiers)))
    return owed if owed or round_is_open(voyage) else [Owed(NEXT_ENTRY, voyage.pk, player)]


def advance(turn: Turn, voyage: Voyage) -> None:
    """Move the voyage on as far as it can go, save it, and record whose move it is."""
    voyage.version += 1
    if voyage.scene is None:
        _step(turn, voyage)
        while voyage.call_id and _end_a_shared_battle(turn, voyage.call_id):
            voyage.refresh_from_db()
        return
    voyage.save()
    share_stage(voyage)
    _advance_scene(turn, voyage.scene)
    voyage.refresh_from_db()


def _end_a_shared_battle(turn: Turn, call_id: int) -> bool:
    """End one battle of the call whose foe is gone, and move that voyage on. Return whether there was one."""
    # It is no one's move, and what follows has the battle's end for its cause.
    turn = replace(turn, member=None, as_master=False, by_bot=False, cause=None)
    fighting = Voyage.objects.filter(call=call_id, phase__in=flow.IN_PLAY).exclude(battle=None)
    for voyage in fighting.select_related("battle__met"):
        if end_if_foe_is_gone(turn, voyage):
            voyage.version += 1
            _step(turn, voyage)
            return True
    return False


def _advance_scene(turn: Turn, scene: Scene) -> None:
    """Step both sides until neither changes, because what one side does may free the other."""
    while True:
        sides = list(scene.voyages.all())
        before = [side.phase for side in sides]
        # Damage lands on both before either is asked whether it is still on the stage.
        for side in sides:
            if side.phase in flow.IN_PLAY:
                land_ready_damage(turn, side)
        for side in sides:
            _step(turn, side)
        if before == [side.phase for side in sides] and not open_sealed_entries(turn, scene):
            break
    set_scene_waiting(turn, scene)


def _next_in_play(turn: Turn, voyage: Voyage) -> Phase | Ending:
    land_ready_damage(turn, voyage)
    step = flow.next_in_play(situation_of(voyage))
    # An expedition never ends a game, and waits for no Master.
    return Ending.FORCED if step is Phase.DAMAGE_RULING and voyage.narrator_id else step


def _step(turn: Turn, voyage: Voyage) -> None:
    while voyage.phase in flow.IN_PLAY:
        step = _next_in_play(turn, voyage)
        if isinstance(step, Ending):
            end_play(turn, voyage, step)
            break
        voyage.phase = step
        if step not in (Phase.PLAY, Phase.RETREAT) or not any(take(turn, voyage) for take in AUTOMATIC_STEPS):
            break
    fleet = voyage.fleet
    if voyage.phase is not Phase.CLOSED:
        if fleet.phase is not voyage.phase:
            set_phase(turn, fleet, voyage.phase, voyage_thread=voyage.thread)
    elif voyage.closed_id is None:
        close_voyage(turn, voyage)
    voyage.save()
    set_waiting(
        turn,
        voyage.topic,
        owed_in(voyage),
        claimed_by=master_of(voyage),
        title=fleet.name,
        parties=fleet.parties,
        fleet_ids=[fleet.pk],
    )


def end_play(turn: Turn, voyage: Voyage, ending: Ending) -> None:
    event = log_voyage(turn, voyage, PLAY_ENDED, by_the_rules=True, ending=ending)
    if ending is Ending.RETREAT:
        waiting_actions(voyage).update(state=ActionState.DONE, settled_by=event)
    drop_open_business(voyage, event)
    visit = begin_visit(voyage.fleet, voyage.house_rules, bazaar_open=prices.bazaar_opens(voyage.ruling_count))
    voyage.ending, voyage.phase = ending, Phase.MARKET
    if visit.bazaar_open and voyage.house_rules.price_die and not keep_price_die(visit, voyage.thread_id):
        voyage.phase = Phase.PRICE_DIE
        commands = {"price_die": prices.PRICE_DIE}
        dice.ask_for_rolls(
            turn, voyage.thread.seed_chain, commands, kind=PRICE_DIE_JOB, subject_id=voyage.pk, cause=event
        )


def _roll_price_die(turn: Turn, job: Job) -> None:
    voyage = Voyage.objects.get(pk=job.subject_id)
    set_demand(turn, voyage.fleet, dice.roll_job_dice(job)["price_die"])
    voyage.phase = Phase.MARKET
    advance(turn, voyage)


PRICE_DIE_JOB = JobKind("price_die", _roll_price_die)


def drop_open_business(voyage: Voyage, event: Event) -> None:
    """Cancel the waiting actions, the open offers and the unsettled damage, because `event` has ended play."""
    waiting_actions(voyage).update(state=ActionState.CANCELLED, settled_by=event)
    open_offers(voyage).update(state=OfferState.LAPSED, settled_by=event)
    unsettled_damage(voyage).update(state=DamageState.SETTLED, dropped_by=event)
    voyage.retreat = None


def close_voyage(turn: Turn, voyage: Voyage, *, fleet_phase: Phase = Phase.PORT) -> None:
    end_visit(voyage.fleet)
    # The voyages of a scene or a call share their dice, so the last to close reveals them.
    others_sail_on = voyage.thread.voyages.filter(closed=None).exclude(pk=voyage.pk).exists()
    seed = "" if others_sail_on else dice.reveal_seed(turn, voyage.thread.seed_chain).secret
    voyage.phase = Phase.CLOSED
    voyage.closed = log_voyage(turn, voyage, CLOSED, by_the_rules=True, seed=seed)
    # A fleet whose game has ended keeps its sheet as it is.
    for settle in AT_CLOSE if fleet_phase is not Phase.ENDED else ():
        settle(turn, voyage)
    set_phase(turn, voyage.fleet, fleet_phase)
    SealedEntry.objects.filter(voyage=voyage).delete()


def settle_dice(turn: Turn, voyage: Voyage) -> None:
    """Roll the pending dice now, so that no move can take effect before a die that was asked for earlier."""
    dice.settle_rolls(turn, voyage.thread.seed_chain)
    voyage.refresh_from_db()


def homecoming_since(voiding: Voiding, event: Event) -> Iterable[Event]:
    """Return the events of the voyage's market, report, result and closing that came after this one."""
    voyage = voyage_to_reopen(voiding, event)
    return live_since(event, *_HOMECOMING, fleet_id=voyage.fleet_id).filter(post__thread=voyage.thread_id)


def award_since(voiding: Voiding, event: Event) -> list[Event]:
    """Return the award of the scene's wager, if any. It always comes after both sides have left the stage."""
    scene = voyage_to_restore(voiding, event).scene
    return [scene.awarded] if scene and scene.awarded else []


def reopen_voyage(voiding: Voiding, event: Event, phase: Phase) -> Voyage:
    voyage = voyage_to_restore(voiding, event)
    if voyage.closed_id:
        raise moved_on(voyage.fleet)
    voyage.phase = phase
    voyage.save(update_fields=["phase"])
    other = other_side(voyage)
    voyage.fleet.opponent = other.fleet.player if other else None
    voyage.fleet.stored_company = company_of(voyage)
    set_phase(voiding.turn, voyage.fleet, phase, voyage_thread=voyage.thread)
    return voyage


def restore_open_business(voyage: Voyage, event: Event) -> None:
    """Undo what `drop_open_business` did for this event."""
    voyage.actions.filter(settled_by=event).update(state=ActionState.WAITING, settled_by=None)
    voyage.offers.filter(settled_by=event).update(state=OfferState.OPEN, settled_by=None)
    for damage in voyage.damages.filter(dropped_by=event):
        has_fallen = live_since(damage.cause, CASUALTIES, voyage_id=voyage.pk).filter(cause=damage.cause_id)
        damage.state = DamageState.FLAGSHIP_IN_DOUBT if has_fallen.exists() else DamageState.READY
        damage.dropped_by = None
        damage.save(update_fields=["state", "dropped_by"])


def _resume_retreat(voyage: Voyage) -> None:
    """Put the last declared retreat under way again, unless a ruling that still stands has stopped it."""
    retreats = voyage.actions.filter(kind=ActionKind.RETREAT).exclude(state=ActionState.IGNORED)
    last = retreats.last()
    if last is None:
        return
    retreats.filter(state=ActionState.WAITING).exclude(pk=last.pk).update(state=ActionState.CANCELLED)
    offer = voyage.offers.filter(event=last.settled_by_id).first() if last.settled_by_id else None
    if last.state is ActionState.WAITING:
        voyage.retreat, voyage.retreat_cleared = last, not voyage.is_retreat_contested
    elif last.state is ActionState.RULED and (offer is None or offer.state in (OfferState.OPEN, OfferState.SUCCEEDED)):
        voyage.retreat, voyage.retreat_cleared = last, offer is None or offer.state is OfferState.SUCCEEDED


def _resume_after_void(voiding: Voiding, voyage: Voyage) -> None:
    if voyage.phase in flow.IN_PLAY:
        _resume_retreat(voyage)
    else:
        drop_open_business(voyage, voiding.event)
    if voyage.phase is Phase.REPAIR:
        voyage.phase = flow.after_result(has_wrecks=has_wrecks(voyage))
    advance(voiding.turn, voyage)


AFTER_VOID.append(_resume_after_void)
