"""The frame of a scenario: its phases, its map and its track."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool import flow, outcomes, stakes
from rules.pool.choices import place_name
from rules.pool.state import Place, Scenario, TrackEvent
from rules.pool.terms import Kind, Phase, TaskStatus
from rules.table import Answers, Ask, Choice, Number, One, Rule, Run, Text
from rules.table.building import need, sentence, term_choices
from rules.table.common_moves import close_scene, end_scene_rule


def drop_actions(scenario: Scenario, run: Run) -> None:
    if scenario.count:
        flow.end_count(scenario, run)
    flow.cut_short(scenario, [Kind.TURN], run)
    for character in scenario.characters:
        character.acted = False


def _pay_tasks(scenario: Scenario, run: Run) -> None:
    for task in scenario.tasks:
        if task.status is TaskStatus.DONE and task.points and not task.paid:
            task.paid = True
            run.tell("task_paid", words=task.words)
            for character in scenario.characters:
                if not character.npc:
                    outcomes.gain_points(character, task.points, run)


def _phase_asks(scenario: Scenario, actor: None) -> list[Ask]:
    phases = list(Phase)
    after = phases[(phases.index(scenario.phase) + 1) % len(phases)]
    choices = term_choices(*(each for each in phases if each is not scenario.phase))
    return [
        One(name="phase", label=_("Which phase"), choices=choices, default=None if after is Phase.PREPLAY else after)
    ]


def _phase(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    drop_actions(scenario, run)
    scenario.phase = Phase(answers["phase"])
    run.tell("phase_began", phase=scenario.phase)
    if scenario.phase is Phase.ENDING:
        _pay_tasks(scenario, run)


def _end_asks(scenario: Scenario, actor: None) -> list[Ask]:
    endings = term_choices(TaskStatus.DONE, TaskStatus.FAILED, TaskStatus.DROPPED)
    help = _("This task is still open. If it is achieved, each PC gains experience points: %(points)s.")
    return [
        One(name=f"task_{each.id}", label=each.words, help=help % {"points": each.points}, choices=endings)
        for each in scenario.open_tasks
    ]


def _end(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    flow.cut_short(scenario, list(Kind), run)
    for task in scenario.open_tasks:
        task.status = TaskStatus(answers[f"task_{task.id}"])
        run.tell("task_marked", words=task.words, task_status=task.status)
    _pay_tasks(scenario, run)
    scenario.petitions, scenario.count = [], None
    close_scene(scenario, run)


def add_place(scenario: Scenario, name: str, within: str | None, run: Run) -> None:
    scenario.places.append(place := Place(scenario.new_id(), name, within))
    run.tell("place_added", place=place_name(scenario, place.id))


def _place_asks(scenario: Scenario, actor: None) -> list[Ask]:
    stages = [Choice(each.id, each.name) for each in scenario.places if not each.within]
    return [
        Text(name="name", label=_("Name of the place")),
        One(name="within", label=_("It is a set within this stage"), choices=stages, required=False),
    ]


def _place(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    add_place(scenario, answers["name"], answers["within"], run)


def move_track(scenario: Scenario, position: int, run: Run) -> None:
    if position != scenario.track:
        scenario.track = position
        run.tell("track_moved", position=position)
    for event in sorted(scenario.events, key=lambda each: each.position):
        if event.position <= position and not event.fired:
            event.fired = True
            run.tell("event_fired", position=event.position, words=event.words)


def _position_ask(default: int) -> Ask:
    return Number(name="position", label=_("Position on the scenario track"), most=max(default, 999), default=default)


def _track(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    move_track(scenario, answers["position"], run)


def _event_asks(scenario: Scenario, actor: None) -> list[Ask]:
    return [
        _position_ask(scenario.track + 1),
        sentence("words", _("What happens there; blank to clear it"), required=False),
    ]


def _event(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    position = answers["position"]
    need(position > scenario.track, "track_passed", _("An event goes ahead of the track's present position."))
    scenario.events = [each for each in scenario.events if each.fired or each.position != position]
    if answers["words"]:
        scenario.events.append(TrackEvent(position, answers["words"]))


RULES: list[Rule[Scenario]] = [
    Rule(
        "next_phase",
        gettext_noop("Go to another phase"),
        _phase_asks,
        _phase,
        ("フェイズ", "phase"),
        by_master=True,
        stakes=stakes.of_phase,
        help=gettext_noop("Turns are taken in the scenario phase. The ending pays for achieved scenario tasks."),
    ),
    Rule(
        "add_place",
        gettext_noop("Add a stage or a set"),
        _place_asks,
        _place,
        ("ステージ", "place"),
        by_master=True,
        rare=True,
    ),
    Rule(
        "move_track",
        gettext_noop("Move the scenario track"),
        lambda scenario, _actor: [_position_ask(scenario.track + 1)],
        _track,
        ("トラック", "track"),
        by_master=True,
        rare=True,
    ),
    Rule(
        "set_event",
        gettext_noop("Hide an event on the track"),
        _event_asks,
        _event,
        ("イベント", "event"),
        by_master=True,
        sealed=True,
        secrets=lambda answers: filter(None, [answers["words"]]),
        rare=True,
    ),
    end_scene_rule(_end, asks=_end_asks, stakes=stakes.of_scene),
]
