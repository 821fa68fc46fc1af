"""Opening a voyage: from its main action to the place and time of its stage."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from campaign import dice
from campaign.jobs import JobKind
from campaign.kinds import Drawn, EventData, EventKind, Reversal, Undo
from campaign.models import Event, Job, Member
from campaign.writing import Turn
from fleet.formations import use_chart
from fleet.models import Fleet, Item
from fleet.moves import fleet_move, items, set_phase
from fleet.voids import Voiding, live_since, moved_on
from forum.models import Thread
from forum.publishing import open_thread
from logbook.casualties import return_to_formation
from logbook.models import Scene, Voyage
from logbook.moves import VoyageForm, voyage_move
from logbook.progress import advance, settle_dice
from logbook.state import VOYAGE_THREAD, log_voyage, rival_on_stage, stage_to_inherit, voyage_to_restore
from logbook.wagers import pay_out
from rules import Refusal
from rules.typed import checked_name
from rules.voyage import stage
from rules.voyage.flow import Ending, stage_phase
from rules.voyage.moves import Move, Phase
from rules.voyage.terms import PLACES, TIMES, Kind, MainAction, place_label, time_label
from rules.world.atlas import EntryKind
from rules.world.places import DANGER_OF_ROW, Place, place_met
from web.api.fields import Count
from web.asks import ApiField, Ask, Choice, Line, OneRow, Reason, Text, Words
from web.forms import Question
from world.atlas import appear, entry_named, known_to, make_entry, places, public_entries
from world.models import AtlasEntry

_NO_REROLL = gettext_lazy("Cancelling is no reroll: your next voyage keeps this stage, and a spent chart stays spent.")


def _describe_opening(data: EventData) -> str:
    sentence = _("%(fleet)s opened voyage %(number)s: %(main_action)s.")
    return sentence % {**data, "main_action": MainAction(data["main_action"]).label}


def _describe_stage(data: EventData) -> str:
    place = data["place_name"] or place_label(data["place"])
    return _("The stage: %(place)s, %(time)s.") % {"place": place, "time": time_label(data["time"])}


OPENED = EventKind(
    "voyage.opened", _describe_opening, "cards/opened.html", undo=Undo.STANDS, drawn=Drawn.QUIET, is_news=True
)
CHART_USED = EventKind(
    "voyage.chart_used", gettext_noop("The chart %(chart)s was used."), undo=Reversal(return_to_formation)
)
STAGE_CHOSEN = EventKind("voyage.stage_chosen", gettext_noop("The stage is decided anew."), undo=Undo.STANDS)


def _undo_stage(voiding: Voiding, event: Event) -> None:
    voyage = voyage_to_restore(voiding, event)
    # The two sides of a scene share the thread, and so the stage.
    sides = Voyage.objects.filter(thread=voyage.thread_id)
    opened = sides.earliest("pk").opened
    assert opened is not None
    stagings = live_since(opened, STAGED, STAGE_VOIDED).filter(post__thread=voyage.thread_id)
    last, *earlier = stagings.order_by("-number")
    before = earlier[0].data if earlier else {}
    place, time, name = before.get("place"), before.get("time"), before.get("place_name", "")
    is_renamed = live_since(event, "atlas.place_named").filter(post__thread=voyage.thread_id).exists()
    if last != event or is_renamed or voyage.closed_id or (voyage.formation_id and place is None):
        raise moved_on(voyage.fleet)
    sides.update(place=place, time=time, place_name=name, chart_shift=before.get("shift", 0))
    sides.update(location=before.get("entry_id"))
    if voyage.formation_id is None:
        sides.filter(closed=None).update(phase=Phase.STAGE if place is None else stage_phase(place, time, name))


STAGED = EventKind(
    "voyage.staged", _describe_stage, "cards/stage.html", undo=Reversal(_undo_stage, is_ruling=True), is_story=True
)
STAGE_VOIDED = EventKind("voyage.stage_voided", gettext_noop("The stage was voided."), undo=Undo.STANDS)
CANCELLED = EventKind("voyage.cancelled", gettext_noop("The voyage was cancelled."), undo=Undo.STANDS)


def row_choices(table: Mapping[int, str], rows: Iterable[int]) -> list[tuple[Any, str]]:
    return [(row, f"{row}：{_(table[row])}") for row in rows]


@dataclass(frozen=True, kw_only=True)
class StageRow(Ask):
    """A row of the table of places or of times."""

    table: Mapping[int, str]
    takes_null = True

    def api_field(self, **options: Any) -> ApiField:
        return Count(min_value=min(self.table), max_value=max(self.table), **options)

    def form_field(self, viewer: Member, **options: Any) -> forms.Field:
        return forms.TypedChoiceField(
            choices=row_choices(self.table, self.table), coerce=int, empty_value=None, **options
        )


PLACE = StageRow(gettext_lazy("Place (場所)"), table=PLACES)
TIME = StageRow(gettext_lazy("Time (時刻)"), table=TIMES)
_Place = Annotated[int | None, replace(PLACE, doc="Left out, it is rolled.")]
_Time = Annotated[int | None, replace(TIME, doc="Left out, it is rolled.")]
_Chart = Annotated[Item | None, OneRow(gettext_lazy("Use a chart"), of=items, doc="Not together with `place`.")]
_Destination = Annotated[
    AtlasEntry | None,
    OneRow(
        gettext_lazy("Sail back to a place"),
        of=places,
        doc="A place of the atlas that the fleet knows, in place of `place` or a chart. All then know it.",
    ),
]


# Each is called as a fleet is about to open a voyage, and may refuse.
ON_LEAVING_PORT: list[Callable[[Turn, Fleet], None]] = []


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
    """Create a voyage and log its opening. The two voyages of a scene pass the `thread` that they share."""
    title = checked_name(title) if title else ""
    for settle in ON_LEAVING_PORT:
        settle(turn, fleet)
    number = fleet.voyages.count() + 1
    thread = thread or open_thread(turn, VOYAGE_THREAD, f"{fleet.name} #{number} {title}".rstrip())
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
    voyage.opened = log_voyage(
        turn,
        voyage,
        OPENED,
        body=text,
        number=number,
        main_action=main_action,
        commitment=dice.live_seed(thread.seed_chain).commitment,
    )
    voyage.save(update_fields=["opened"])
    return voyage


def decide_first_stage(
    turn: Turn,
    voyage: Voyage,
    cancelled: Voyage | None,
    place: int | None,
    time: int | None,
    chart: Item | None,
    destination: AtlasEntry | None = None,
) -> None:
    """Roll or choose a new voyage's stage, or keep that of the `cancelled` voyage before it."""
    if cancelled is None:
        _plan_stage(turn, voyage, place, time, chart, destination)
    elif (place, time, chart, destination) != (None, None, None, None):
        raise Refusal("stage_inherited", _("Cancelling is no reroll: this voyage keeps the cancelled one's stage."))
    else:
        voyage.place, voyage.time, voyage.place_name = cancelled.place, cancelled.time, cancelled.place_name
        voyage.location = cancelled.location
        _announce_stage(turn, voyage, inherited=True)


def _plan_stage(
    turn: Turn, voyage: Voyage, place: int | None, time: int | None, chart: Item | None, destination: AtlasEntry | None
) -> None:
    """Use the chart, if there is one, and ask for dice for whichever of place and time was not chosen."""
    plan = stage.plan_stage(place, time, chart.spec if chart else None, voyage.house_rules)
    if chart:
        used = log_voyage(turn, voyage, CHART_USED, chart=chart.label)
        use_chart(used, voyage.fleet, chart)
    voyage.place, voyage.time, voyage.chart_shift = plan.place, plan.time, plan.shift
    if destination:
        stage.require_free_to_return(plan, voyage.house_rules)
        if not known_to(voyage.fleet).filter(pk=destination.pk, kind=EntryKind.PLACE).exists():
            raise Refusal("unknown_place", _("The fleet has yet to learn where that place is."))
        sail_to(turn, voyage, destination, plan.time)
    else:
        _roll_the_rest(turn, voyage)


def sail_to(turn: Turn, voyage: Voyage, place: AtlasEntry, time: int | None) -> None:
    voyage.arrive_at(place)
    voyage.time = time
    assert turn.cause is not None
    # The voyage's page names the place from now on, even before the time is rolled.
    appear(place, turn.cause, voyage.fleet)
    _roll_the_rest(turn, voyage)


def _roll_the_rest(turn: Turn, voyage: Voyage) -> None:
    commands = {
        purpose: stage.STAGE_DICE for purpose, row in (("place", voyage.place), ("time", voyage.time)) if row is None
    }
    if commands:
        assert turn.cause is not None
        voyage.phase = Phase.STAGE_DICE
        dice.ask_for_rolls(
            turn, voyage.thread.seed_chain, commands, kind=STAGE_JOB, subject_id=voyage.pk, cause=turn.cause
        )
    else:
        _find_place(voyage)
        _announce_stage(turn, voyage)


def _find_place(voyage: Voyage) -> None:
    """Take the voyage to one of the atlas's places in its row, unless the turn is a nameless one's."""
    in_row = AtlasEntry.objects.filter(
        campaign=voyage.campaign_id, kind=EntryKind.PLACE, stored_details__row=voyage.place
    )
    if voyage.location_id or not (open_to_dice := [place for place in in_row if place.details.by_dice]):
        return
    public = set(public_entries(voyage.campaign_id).filter(pk__in=in_row).values_list("pk", flat=True))
    hidden = [place for place in open_to_dice if place.pk not in public]
    known = [place for place in open_to_dice if place.pk in public]
    earlier = Voyage.objects.filter(campaign=voyage.campaign_id, place=voyage.place).exclude(thread=voyage.thread_id)
    if place := place_met(hidden, known, earlier.count()):
        voyage.arrive_at(place)


def _roll_stage(turn: Turn, job: Job) -> None:
    voyage = Voyage.objects.get(pk=job.subject_id)
    rolled = dice.roll_job_dice(job)
    if "place" in rolled:
        voyage.place = stage.shifted_place(rolled["place"].total, voyage.chart_shift)
    if "time" in rolled:
        voyage.time = rolled["time"].total
    _find_place(voyage)
    _announce_stage(turn, voyage, dice={purpose: roll.dice for purpose, roll in rolled.items()})
    advance(turn, voyage)


STAGE_JOB = JobKind("stage", _roll_stage)


def stage_data(voyage: Voyage) -> dict[str, Any]:
    """Return what a `STAGED` event says of the voyage's stage."""
    place = voyage.location
    holder = place.holder if place and place.holder and place.holder.phase is not Phase.ENDED else None
    return {
        "shift": voyage.chart_shift,
        "place": voyage.place,
        "time": voyage.time,
        "place_name": voyage.place_name,
        "entry_id": voyage.location_id,
        "danger": voyage.danger,
        "held_by": holder.name if holder else "",
        # The fleet that holds the place is told of the visit.
        "fleet_ids": [holder.pk] if holder else [],
    }


def _announce_stage(turn: Turn, voyage: Voyage, *, body: str = "", **how: object) -> Event:
    voyage.phase = stage_phase(voyage.place, voyage.time, voyage.place_name)
    event = log_voyage(turn, voyage, STAGED, by_the_rules=not turn.as_master, body=body, how=how, **stage_data(voyage))
    if voyage.location:
        appear(voyage.location, event, voyage.fleet)
    return event


def _require_no_call(voyage: Voyage) -> None:
    if voyage.call_id:
        raise Refusal("shared_stage", _("A call's stage is the one that was posted."))


def _ask_about_chart(fleet: Fleet, chart: Item | None, yes: str) -> Question | None:
    if chart is None or chart.reusable or (chart.fleet_id, chart.kind) != (fleet.pk, Kind.CHART):
        return None
    warning = _("A spent chart stays spent, even if the voyage is cancelled.")
    return Question(_("Use this chart?"), yes, [(chart.label, _("Used up"))], warning=warning)


@fleet_move(
    Move.OPEN_VOYAGE,
    "fleets/{fleet_id}/voyages",
    body="NewVoyage",
    example={"main_action": "explore"},
    ask_first=lambda fleet, chart, **_others: _ask_about_chart(fleet, chart, _("Open the voyage")),
)
def open_voyage(
    turn: Turn,
    fleet: Fleet,
    main_action: Annotated[
        MainAction, Choice(gettext_lazy("Main action (主要行動)"), of=MainAction, initial=MainAction.EXPLORE)
    ],
    *,
    title: Annotated[str, Line(gettext_lazy("Title (optional)"))] = "",
    text: Annotated[
        str,
        Text(
            gettext_lazy("Opening words"),
            hint=gettext_lazy("For a trade, state the deal that you propose. Otherwise optional."),
            doc="Opening words. A `trade` needs them, to state the deal.",
        ),
    ] = "",
    place: _Place = None,
    time: _Time = None,
    chart: _Chart = None,
    destination: _Destination = None,
) -> Event:
    """Open a voyage

    Its id is in `data.voyage_id`. Once the stage is rolled, it waits for its formation.
    """
    stage.require_deal(main_action, text)
    cancelled = stage_to_inherit(fleet)
    voyage = start_voyage(turn, fleet, main_action, title, text)
    assert voyage.opened is not None
    decide_first_stage(turn, voyage, cancelled, place, time, chart, destination)
    advance(turn, voyage)
    return voyage.opened


@voyage_move(
    Move.CHOOSE_STAGE,
    "voyages/{voyage_id}/choose-stage",
    body="StageChoice",
    example={"time": 7},
    ask_first=lambda voyage, chart, **_others: _ask_about_chart(voyage.fleet, chart, Move.CHOOSE_STAGE.label),
)
def choose_stage(
    turn: Turn,
    voyage: Voyage,
    *,
    place: _Place = None,
    time: _Time = None,
    chart: _Chart = None,
    destination: _Destination = None,
) -> Event:
    """Roll or choose the stage again, after a Master has voided it"""
    if voyage.scene and (place, time, chart, destination) != (None, None, None, None):
        raise Refusal("shared_stage", _("Neither side chooses a shared stage alone. Roll it."))
    event = log_voyage(turn, voyage, STAGE_CHOSEN)
    _plan_stage(turn, voyage, place, time, chart, destination)
    return event


@voyage_move(
    Move.SET_STAGE,
    "voyages/{voyage_id}/set-stage",
    body="StageRuling",
    example={"place": 0, "time": 11, "place_name": "The drowned tower"},
)
def set_stage(
    turn: Turn,
    voyage: Voyage,
    *,
    place: Annotated[int, PLACE],
    place_name: Annotated[
        str,
        Line(
            gettext_lazy("A name for the place"), doc="Row 0 needs one. A name that is not in the atlas is added to it."
        ),
    ] = "",
    time: Annotated[int, TIME],
    text: Annotated[str, Words(gettext_lazy("A word to the player"), rows=2)] = "",
) -> Event:
    """Set the stage, as a Master"""
    _require_no_call(voyage)
    stage.check_masters_stage(place, time, place_name)
    voyage.place, voyage.time, voyage.chart_shift = place, time, 0
    voyage.place_name = checked_name(place_name) if place_name else ""
    voyage.location = entry_named(turn.actor, place_name, [EntryKind.PLACE]) if place_name else None
    if place_name and not voyage.location:
        voyage.location = make_entry(turn.actor, EntryKind.PLACE, place_name, Place(place, DANGER_OF_ROW[place]))
    return _announce_stage(turn, voyage, body=text, by_master=True)


@voyage_move(
    Move.VOID_STAGE,
    "voyages/{voyage_id}/void-stage",
    body="Reason",
    example={"reason": "The wrong chart."},
    about=gettext_lazy("The player then rolls or chooses again. A spent chart stays spent."),
)
def void_stage(turn: Turn, voyage: Voyage, reason: Reason) -> Event:
    """Void the stage, so that it is decided again"""
    _require_no_call(voyage)
    voyage.place = voyage.time = voyage.location = None
    voyage.place_name, voyage.chart_shift, voyage.phase = "", 0, Phase.STAGE
    return log_voyage(turn, voyage, STAGE_VOIDED, body=reason)


@voyage_move(
    Move.CANCEL,
    "voyages/{voyage_id}/cancel",
    about=_NO_REROLL,
    ask_first=lambda voyage: Question(_("Cancel this voyage?"), Move.CANCEL.label, warning=str(_NO_REROLL)),
)
def cancel_voyage(turn: Turn, voyage: Voyage) -> Event:
    """Cancel a voyage that has not sailed

    It is no reroll: the fleet's next voyage keeps this stage.
    """
    settle_dice(turn, voyage)
    event = log_voyage(turn, voyage, CANCELLED)
    if voyage.scene and (other := rival_on_stage(voyage)):
        other.ending, other.phase = Ending.CANCELLED, Phase.CLOSED
        other.save(update_fields=["ending", "phase"])
        if voyage.scene.terms.wager:
            pay_out(turn, voyage.scene, None)
    voyage.ending, voyage.phase = Ending.CANCELLED, Phase.CLOSED
    return event


class SetStageForm(VoyageForm):
    makes = set_stage

    def prepare(self) -> None:
        self.initial = {"place": self.voyage.place, "time": self.voyage.time, "place_name": self.voyage.place_name}
