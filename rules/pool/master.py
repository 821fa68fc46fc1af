"""The Master's moves: overruling, ending a wait, and the scenario's phases, map and track."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool.checks import Kind, Loadout, Step
from rules.pool.counts import stand_by
from rules.pool.flow import ALL_ACTIONS, add_place, check_fates, cut_short, drop_actions, move_track, owed_by
from rules.pool.moves import accept_roll, group_ask, place_ask, who_ask
from rules.pool.outcomes import add_fatigue, arrive, gain_points, take_out
from rules.pool.sheet import HIGHEST, Ability, Experience, Gauge
from rules.pool.state import LIMIT, RESOLVES, Area, Phase, Scenario, TaskStatus, TrackEvent
from rules.pool.turns import skip_turn
from rules.table import Answers, Ask, Choice, Number, One, Run, Stakes, Text
from rules.table.asks import owner_and_index, reason, sentence, term_choices
from rules.table.common_moves import Moves, close_scene, need, need_within, number_ask, overruling_asks, stakes_if_any

MOVES = Moves[Scenario]()

IN, OUT = "in", "out"


def _adjust_asks(scenario: Scenario, actor: None) -> list[Ask]:
    number = number_ask(*Gauge, *Ability, default=Gauge.FATIGUE)
    experience = Text(name="experience", label=_("Or an experience, by name; 0 removes it"), required=False, rare=True)
    return overruling_asks(who_ask(scenario.characters), number, experience)


@MOVES.overrule_number("adjust", _adjust_asks)
def _adjust(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    character, value, name = scenario.character(answers["who"]), answers["value"], answers["experience"]
    number, sheet = None if name else answers["number"], character.sheet
    ranges = {Gauge.FATIGUE: LIMIT, Gauge.RESOLVES: RESOLVES, Gauge.POINTS: value}
    least, most = int(number in tuple(Ability)), ranges.get(number, HIGHEST) if number else HIGHEST
    need_within(value, least, most)
    told = {"name": character.name, "value": value, "reason": answers["reason"]}
    if number is None:
        levels = {each.name: each.level for each in sheet.experiences} | {name: value}
        character.revise(experiences=tuple(Experience(*each) for each in levels.items() if each[1]))
        run.tell("experience_set", words=name, **told)
    elif number in tuple(Ability):
        character.revise(abilities=sheet.abilities | {Ability(number): value})
        run.tell("ability_set", ability=number, **told)
    else:
        if number == Gauge.POINTS:
            character.revise(points=value)
        else:
            setattr(character, number, value)
        run.tell("gauge_set", gauge=number, **told)


def _arrange_asks(scenario: Scenario, actor: None) -> list[Ask]:
    presence = [Choice(IN, _("In the scene")), Choice(OUT, _("Out of the scene"))]
    names = dict.fromkeys(status.name for each in scenario.characters for status in each.statuses)
    statuses = [Choice(each, each) for each in names]
    return [
        group_ask(scenario.characters),
        place_ask(scenario, _("Put them at")),
        One(name="area", label=_("Area (エリア)"), choices=term_choices(*Area), required=False),
        One(name="lift", label=_("Bad status to lift"), choices=statuses, required=False),
        One(name="presence", label=_("Taking part"), choices=presence, required=False, rare=True),
    ]


@MOVES.master(gettext_noop("Place characters or lift a status"), _arrange_asks, ("配置", "arrange"), rare=True)
def _arrange(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    for character in map(scenario.character, answers["who"]):
        arrive(scenario, character, answers["place"], run)
        if answers["area"]:
            character.area = Area(answers["area"])
            run.tell("placed", name=character.name, area=character.area)
        for status in [each for each in character.statuses if each.name == answers["lift"]]:
            character.statuses.remove(status)
            run.tell("status_ended", name=character.name, status=status.name)
        if answers["presence"] == OUT and not character.out:
            take_out(scenario, character, run)
        elif answers["presence"] == IN and character.out:
            character.out = False
            run.tell("entered", name=character.name)
            add_fatigue(character, -(character.fatigue == LIMIT), run)


def _amend_status_asks(scenario: Scenario, actor: None) -> list[Ask]:
    choices = [
        Choice(f"{each.key}:{index}", f"{each.name}: {status.name}", status.unit.label)
        for each in scenario.characters
        for index, status in enumerate(each.statuses)
    ]
    need(choices, "no_status", _("Nobody has a bad status."))
    return [
        One(name="status", label=_("Bad status (バッドステータス)"), choices=choices),
        Number(name="left", label=_("How much longer it lasts"), least=1),
        reason(),
    ]


@MOVES.master(
    gettext_noop("Overrule how long a status lasts"),
    _amend_status_asks,
    ("期間修正", "amend status"),
    rare=True,
)
def _amend_status(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    key, index = owner_and_index(answers["status"])
    character = scenario.character(key)
    status = character.statuses[index]
    status.left = answers["left"]
    run.tell("status_amended", name=character.name, status=status.name, left=status.left, reason=answers["reason"])


def _move_on_asks(scenario: Scenario, actor: None) -> list[Ask]:
    awaited = any(owed_by(scenario, each) for each in scenario.present)
    need(awaited, "nobody_awaited", _("No character is being waited for."))
    return []


def _move_on_stakes(scenario: Scenario, actor: None, answers: Answers) -> Stakes:
    return Stakes([(each.name, _(owed)) for each in scenario.present if (owed := owed_by(scenario, each))])


@MOVES.move_on(
    _move_on_asks,
    _move_on_stakes,
    gettext_noop("Whoever is awaited rolls on the ability alone, accepts, or does nothing."),
)
def _move_on(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    run.tell("moved_on")
    for character in [each for each in scenario.present if owed_by(scenario, each)]:
        key = character.key
        if cheering := [each for each in scenario.checks if key in each.asked]:
            for check in cheering:
                check.asked.remove(key)
        elif rolled := scenario.check_at(key, Step.ROLLED):
            accept_roll(scenario, rolled, run)
        elif called := scenario.check_at(key, Step.CALLED):
            called.loadout = Loadout()
        else:
            (stand_by if scenario.count else skip_turn)(scenario, key, {}, run)


def _pay_tasks(scenario: Scenario, run: Run) -> None:
    for task in scenario.tasks:
        if task.status is TaskStatus.DONE and task.points and not task.paid:
            task.paid = True
            run.tell("task_paid", words=task.words)
            for character in scenario.characters:
                if not character.npc:
                    gain_points(character, task.points, run)


def _next_phase_asks(scenario: Scenario, actor: None) -> list[Ask]:
    phases = list(Phase)
    after = phases[(phases.index(scenario.phase) + 1) % len(phases)]
    choices = term_choices(*(each for each in phases if each is not scenario.phase))
    return [
        One(name="phase", label=_("Which phase"), choices=choices, default=None if after is Phase.PREPLAY else after)
    ]


def _next_phase_stakes(scenario: Scenario, actor: None, answers: Answers) -> Stakes | None:
    return stakes_if_any(check_fates(scenario, ALL_ACTIONS))


@MOVES.master(
    gettext_noop("Go to another phase"),
    _next_phase_asks,
    ("フェイズ", "phase"),
    stakes=_next_phase_stakes,
    help=gettext_noop("Turns are taken in the scenario phase. The ending pays for achieved scenario tasks."),
)
def _next_phase(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    drop_actions(scenario, run)
    scenario.phase = Phase(answers["phase"])
    run.tell("phase_began", phase=scenario.phase)
    if scenario.phase is Phase.ENDING:
        _pay_tasks(scenario, run)


def _add_place_asks(scenario: Scenario, actor: None) -> list[Ask]:
    stages = [Choice(each.id, each.name) for each in scenario.places if not each.within]
    return [
        Text(name="name", label=_("Name of the place")),
        One(name="within", label=_("It is a set within this stage"), choices=stages, required=False),
    ]


@MOVES.master(gettext_noop("Add a stage or a set"), _add_place_asks, ("ステージ", "place"), rare=True)
def _add_place(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    add_place(scenario, answers["name"], answers["within"], run)


def _position_ask(default: int) -> Ask:
    return Number(name="position", label=_("Position on the scenario track"), most=max(default, 999), default=default)


def _move_track_asks(scenario: Scenario, actor: None) -> list[Ask]:
    return [_position_ask(scenario.track + 1)]


@MOVES.master(gettext_noop("Move the scenario track"), _move_track_asks, ("トラック", "track"), rare=True)
def _move_track(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    move_track(scenario, answers["position"], run)


def _set_event_asks(scenario: Scenario, actor: None) -> list[Ask]:
    return [
        _position_ask(scenario.track + 1),
        sentence("words", _("What happens there; blank to clear it"), required=False),
    ]


@MOVES.master(
    gettext_noop("Hide an event on the track"),
    _set_event_asks,
    ("イベント", "event"),
    sealed=True,
    secrets=lambda answers: filter(None, [answers["words"]]),
    rare=True,
)
def _set_event(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    position = answers["position"]
    need(position > scenario.track, "track_passed", _("An event goes ahead of the track's present position."))
    scenario.events = [each for each in scenario.events if each.fired or each.position != position]
    if answers["words"]:
        scenario.events.append(TrackEvent(position, answers["words"]))


def _end_scene_asks(scenario: Scenario, actor: None) -> list[Ask]:
    endings = term_choices(TaskStatus.DONE, TaskStatus.FAILED, TaskStatus.DROPPED)
    help = _("This task is still open. If it is achieved, each PC gains experience points: %(points)s.")
    return [
        One(name=f"task_{each.id}", label=each.words, help=help % {"points": each.points}, choices=endings)
        for each in scenario.open_tasks
    ]


def _end_scene_stakes(scenario: Scenario, actor: None, answers: Answers) -> Stakes:
    lines, total = check_fates(scenario, list(Kind)), 0
    for task in [each for each in scenario.tasks if not (each.subtask or each.paid)]:
        status = TaskStatus(answers.get(f"task_{task.id}", task.status))
        points = task.points * (status is TaskStatus.DONE)
        lines.append((f"{task.words} ({status.short})", str(points)))
        total += points
    lines += [(each.words, _("Lapses")) for each in scenario.petitions]
    return Stakes(lines, (_("Experience points that tasks now pay each PC"), str(total)) if scenario.tasks else None)


@MOVES.end_scene(asks=_end_scene_asks, stakes=_end_scene_stakes)
def _end_scene(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    cut_short(scenario, list(Kind), run)
    for task in scenario.open_tasks:
        task.status = TaskStatus(answers[f"task_{task.id}"])
        run.tell("task_marked", words=task.words, task_status=task.status)
    _pay_tasks(scenario, run)
    scenario.petitions, scenario.count = [], None
    close_scene(scenario, run)
