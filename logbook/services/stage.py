"""From the main action to the stage."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from campaign.kinds import JobKind
from campaign.models import Event, Job
from campaign.services import dice
from campaign.writing import Turn, write
from fleet.models import Fleet, Item
from fleet.services.formations import use_chart
from fleet.services.moves import log, require, set_phase
from forum.models import Thread
from forum.services.posts import open_thread
from logbook import events
from logbook.models import Scene, Voyage
from logbook.selectors.scenes import facing
from logbook.selectors.voyages import stage_to_inherit
from logbook.services.progress import advance, settle_dice, voyage_move
from logbook.services.wagers import pay_out
from rules import Refusal
from rules.typed import checked_name, required_reason
from rules.voyage import stage
from rules.voyage.flow import Ending, stage_phase
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import MainAction


@write
def open_voyage(
    turn: Turn,
    fleet: Fleet,
    main_action: MainAction,
    *,
    title: str = "",
    text: str = "",
    place: int | None = None,
    time: int | None = None,
    chart: Item | None = None,
) -> Event:
    """A place or time that is not chosen is rolled. In a trade, `text` states the deal."""
    require(turn, fleet, Move.OPEN_VOYAGE)
    stage.require_deal(main_action, text)
    cancelled = stage_to_inherit(fleet)
    voyage = start_voyage(turn, fleet, main_action, title, text)
    event = voyage.opened
    assert event is not None
    decide_first_stage(turn, voyage, cancelled, place, time, chart)
    advance(turn, voyage)
    return event


def decide_first_stage(
    turn: Turn, voyage: Voyage, cancelled: Voyage | None, place: int | None, time: int | None, chart: Item | None
) -> None:
    if cancelled is None:
        _plan_stage(turn, voyage, place, time, chart)
    elif (place, time, chart) != (None, None, None):
        raise Refusal("stage_inherited", _("Cancelling is no reroll: this voyage keeps the cancelled one's stage."))
    else:
        voyage.place, voyage.time, voyage.place_name = cancelled.place, cancelled.time, cancelled.place_name
        _announce_stage(turn, voyage, inherited=True)


def start_voyage(
    turn: Turn,
    fleet: Fleet,
    main_action: MainAction,
    title: str,
    text: str,
    *,
    thread: Thread | None = None,
    scene: Scene | None = None,
) -> Voyage:
    title = checked_name(title) if title else ""
    number = fleet.voyages.count() + 1
    thread = thread or open_thread(turn, events.VOYAGE_THREAD, f"{fleet.name} #{number} {title}".rstrip())
    voyage = Voyage.objects.create(
        campaign=turn.campaign,
        fleet=fleet,
        number=number,
        thread=thread,
        scene=scene,
        title=title,
        main_action=main_action,
        settings=asdict(turn.campaign.house_rules),
    )
    set_phase(turn, fleet, voyage.phase, voyage_thread=thread)
    voyage.opened = log(
        turn,
        fleet,
        events.OPENED,
        body=text,
        voyage_id=voyage.pk,
        number=number,
        main_action=main_action,
        commitment=dice.live_seed(thread.cup).commitment,
    )
    voyage.save(update_fields=["opened"])
    return voyage


@voyage_move(Move.CHOOSE_STAGE)
def choose_stage(
    turn: Turn, voyage: Voyage, *, place: int | None = None, time: int | None = None, chart: Item | None = None
) -> Event:
    """Decide the stage again, after a Master voided it."""
    if voyage.scene and (place, time, chart) != (None, None, None):
        raise Refusal("shared_stage", _("Neither side chooses a shared stage alone. Roll it."))
    event = log(turn, voyage.fleet, events.STAGE_CHOSEN, voyage_id=voyage.pk)
    _plan_stage(turn, voyage, place, time, chart)
    return event


@voyage_move(Move.SET_STAGE)
def set_stage(turn: Turn, voyage: Voyage, *, place: int, time: int, place_name: str = "", text: str = "") -> Event:
    stage.check_masters_stage(place, time, place_name)
    voyage.place, voyage.time, voyage.chart_shift = place, time, 0
    voyage.place_name = checked_name(place_name) if place_name else ""
    return _announce_stage(turn, voyage, body=text, by_master=True)


@voyage_move(Move.VOID_STAGE)
def void_stage(turn: Turn, voyage: Voyage, reason: str) -> Event:
    voyage.place = voyage.time = None
    voyage.place_name, voyage.chart_shift, voyage.phase = "", 0, Phase.STAGE
    return log(turn, voyage.fleet, events.STAGE_VOIDED, body=required_reason(reason), voyage_id=voyage.pk)


@voyage_move(Move.CANCEL)
def cancel_voyage(turn: Turn, voyage: Voyage) -> Event:
    settle_dice(turn, voyage)
    event = log(turn, voyage.fleet, events.CANCELLED, voyage_id=voyage.pk)
    if voyage.scene and (other := facing(voyage)):
        other.ending, other.phase = Ending.CANCELLED, Phase.CLOSED
        other.save(update_fields=["ending", "phase"])
        if voyage.scene.terms.wager:
            pay_out(turn, voyage.scene, None)
    voyage.ending, voyage.phase = Ending.CANCELLED, Phase.CLOSED
    return event


def _plan_stage(turn: Turn, voyage: Voyage, place: int | None, time: int | None, chart: Item | None) -> None:
    plan = stage.plan_stage(place, time, chart.spec if chart else None, voyage.house_rules)
    if chart:
        used = log(turn, voyage.fleet, events.CHART_USED, voyage_id=voyage.pk, chart=chart.label)
        use_chart(used, voyage.fleet, chart)
    voyage.place, voyage.time, voyage.chart_shift = plan.place, plan.time, plan.shift
    commands = {
        purpose: stage.STAGE_DICE for purpose, row in (("place", plan.place), ("time", plan.time)) if row is None
    }
    if commands:
        assert turn.cause is not None
        voyage.phase = Phase.STAGE_DICE
        dice.ask_for_rolls(turn, voyage.thread.cup, commands, kind=STAGE_JOB, subject_id=voyage.pk, cause=turn.cause)
    else:
        _announce_stage(turn, voyage)


def _roll_stage(turn: Turn, job: Job) -> None:
    voyage = Voyage.objects.get(pk=job.subject_id)
    rolled = dice.roll_for(job)
    if "place" in rolled:
        voyage.place = stage.shifted_place(rolled["place"].total, voyage.chart_shift)
    if "time" in rolled:
        voyage.time = rolled["time"].total
    _announce_stage(turn, voyage, dice={purpose: roll.dice for purpose, roll in rolled.items()})
    advance(turn, voyage)


STAGE_JOB = JobKind("stage", _roll_stage)


def _announce_stage(turn: Turn, voyage: Voyage, *, body: str = "", **how: object) -> Event:
    voyage.phase = stage_phase(voyage.place, voyage.time, voyage.place_name)
    stage_data: dict[str, Any] = {"place": voyage.place, "time": voyage.time, "place_name": voyage.place_name}
    return log(
        turn,
        voyage.fleet,
        events.STAGED,
        by_the_rules=not turn.as_master,
        body=body,
        voyage_id=voyage.pk,
        shift=voyage.chart_shift,
        how=how,
        **stage_data,
    )
