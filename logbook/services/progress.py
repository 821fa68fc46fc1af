"""After every move and every job, a voyage goes as far as it can by itself."""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec

from django.utils.translation import gettext as _

from campaign.kinds import JobKind
from campaign.models import Event, Job
from campaign.services import dice
from campaign.services.waiting import set_waiting
from campaign.writing import Caller, Turn, write
from fleet.services.moves import log, require, set_phase
from logbook import events
from logbook.models import ActionState, DamageState, OfferState, Scene, SealedEntry, Voyage
from logbook.selectors.handover import master_of
from logbook.selectors.play import open_offers, owed_in, situation_of, unsettled_damage, waiting_actions
from logbook.selectors.scenes import other_side
from logbook.services.casualties import land_ready_damage
from logbook.services.rounds import note_what_is_owed, open_sealed_entries, share_stage
from market.services.visits import begin_visit, end_visit, keep_price_die, set_demand
from rules import Refusal
from rules.voyage import flow, prices
from rules.voyage.flow import Ending
from rules.voyage.moves import Move, Phase

P = ParamSpec("P")


def voyage_move(
    move: Move,
) -> Callable[[Callable[Concatenate[Turn, Voyage, P], Event]], Callable[Concatenate[Caller, Voyage, P], Event]]:
    """Make a service a write that the moves table must allow, after which the voyage advances."""

    def decorate(
        service: Callable[Concatenate[Turn, Voyage, P], Event],
    ) -> Callable[Concatenate[Caller, Voyage, P], Event]:
        @functools.wraps(service)
        def checked(turn: Turn, voyage: Voyage, /, *args: P.args, **kwargs: P.kwargs) -> Event:
            require(turn, voyage.fleet, move, voyage.phase)
            event = service(turn, voyage, *args, **kwargs)
            advance(turn, voyage)
            return event

        return write(checked)

    return decorate


def require_fresh(voyage: Voyage, seen: int | None) -> None:
    """`seen` is the voyage's version on the page that the move was made from."""
    if seen not in (None, voyage.version):
        message = _("The voyage has moved on since this page was drawn. Read what is new, then send it again.")
        raise Refusal("moved_on", message)


def advance(turn: Turn, voyage: Voyage) -> None:
    voyage.version += 1
    if voyage.scene is None:
        _step(turn, voyage)
        return
    voyage.save()
    share_stage(voyage)
    _advance_scene(turn, voyage.scene)
    voyage.refresh_from_db()


def _advance_scene(turn: Turn, scene: Scene) -> None:
    """What one side does may free the other, so both step until neither moves."""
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
    note_what_is_owed(turn, scene)


def _step(turn: Turn, voyage: Voyage) -> None:
    if voyage.phase in flow.IN_PLAY:
        land_ready_damage(turn, voyage)
        step = flow.next_in_play(situation_of(voyage))
        if isinstance(step, Ending):
            end_play(turn, voyage, step)
        else:
            voyage.phase = step
    fleet = voyage.fleet
    if voyage.phase is not Phase.CLOSED:
        if fleet.phase is not voyage.phase:
            set_phase(turn, fleet, voyage.phase, voyage_thread=voyage.thread)
    elif voyage.closed_id is None:
        close(turn, voyage)
    voyage.save()
    parties = [player for player in (fleet.player, fleet.opponent) if player]
    set_waiting(
        turn,
        voyage.topic,
        owed_in(voyage),
        claimed_by=master_of(voyage),
        title=fleet.name,
        parties=parties,
        fleet_ids=[fleet.pk],
    )


def end_play(turn: Turn, voyage: Voyage, ending: Ending) -> None:
    event = log(turn, voyage.fleet, events.PLAY_ENDED, by_the_rules=True, voyage_id=voyage.pk, ending=ending)
    if ending is Ending.RETREAT:
        waiting_actions(voyage).update(state=ActionState.DONE, settled_by=event)
    drop_open_business(voyage, event)
    visit = begin_visit(voyage.fleet, voyage.house_rules, bazaar_open=prices.bazaar_opens(voyage.ruling_count))
    voyage.ending, voyage.phase = ending, Phase.MARKET
    if visit.bazaar_open and voyage.house_rules.price_die and not keep_price_die(visit, voyage.thread_id):
        voyage.phase = Phase.PRICE_DIE
        commands = {"price_die": prices.PRICE_DIE}
        dice.ask_for_rolls(turn, voyage.thread.cup, commands, kind=PRICE_DIE_JOB, subject_id=voyage.pk, cause=event)


def drop_open_business(voyage: Voyage, event: Event) -> None:
    waiting_actions(voyage).update(state=ActionState.CANCELLED, settled_by=event)
    open_offers(voyage).update(state=OfferState.LAPSED, settled_by=event)
    unsettled_damage(voyage).update(state=DamageState.SETTLED, dropped_by=event)
    voyage.retreat = None


def close(turn: Turn, voyage: Voyage, *, fleet_phase: Phase = Phase.PORT) -> None:
    end_visit(voyage.fleet)
    # The two sides of a scene share their dice, so the last to close reveals them.
    other = other_side(voyage)
    seed = "" if other and other.closed_id is None else dice.reveal_seed(turn, voyage.thread.cup).secret
    voyage.phase = Phase.CLOSED
    voyage.closed = log(turn, voyage.fleet, events.CLOSED, by_the_rules=True, voyage_id=voyage.pk, seed=seed)
    set_phase(turn, voyage.fleet, fleet_phase)
    SealedEntry.objects.filter(voyage=voyage).delete()


def settle_dice(turn: Turn, voyage: Voyage) -> None:
    """Roll now whatever is pending, so that no move can outrun a die."""
    dice.settle_rolls(turn, voyage.thread.cup)
    voyage.refresh_from_db()


def _roll_price_die(turn: Turn, job: Job) -> None:
    voyage = Voyage.objects.get(pk=job.subject_id)
    set_demand(turn, voyage.fleet, dice.roll_for(job)["price_die"])
    voyage.phase = Phase.MARKET
    advance(turn, voyage)


PRICE_DIE_JOB = JobKind("price_die", _roll_price_die)
