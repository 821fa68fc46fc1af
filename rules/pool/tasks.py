"""Tasks, the wills that attach to them, rests, and what players ask the Master for."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool.flow import add_place, begin_count
from rules.pool.moves import group_ask, need_present
from rules.pool.outcomes import add_fatigue
from rules.pool.state import LIMIT, Petition, PetitionKind, Scenario, Task, TaskStatus, Will
from rules.table import Answers, Ask, Choice, Flag, Number, One, Run
from rules.table.asks import sentence, term_choices
from rules.table.common_moves import Moves, need

MOVES = Moves[Scenario]()


def _task_ask(tasks: list[Task]) -> Ask:
    choices = [Choice(each.id, each.words, each.status.label) for each in tasks]
    return One(name="task", label=_("Which task"), choices=choices)


def _will_asks(scenario: Scenario, key: str) -> list[Ask]:
    taken = [will.task for will in need_present(scenario, key).wills]
    tasks = [each for each in scenario.open_tasks if each.id not in taken]
    need(tasks, "no_task", _("A will attaches to an open scenario task, one to each."))
    return [_task_ask(tasks), sentence("words", _("Your will (意思)"))]


@MOVES.character(
    gettext_noop("Take a will (意思)"),
    _will_asks,
    ("意思", "will"),
    help=gettext_noop("Three times in a scenario, a check in line with it can carry a resolve."),
)
def _will(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    character = scenario.character(key)
    character.wills.append(Will(answers["task"], answers["words"]))
    run.tell("will_taken", name=character.name, words=answers["words"], task=scenario.task(answers["task"]).words)


def _petition_asks(scenario: Scenario, key: str) -> list[Ask]:
    wishes = [
        PetitionKind.SUBTASK,
        PetitionKind.STAGE,
        *[PetitionKind.SET] * bool(need_present(scenario, key).place),
        PetitionKind.COUNT,
    ]
    return [
        One(name="wish", label=_("What you ask for"), choices=term_choices(*wishes)),
        sentence("words", _("Its name or purpose")),
    ]


@MOVES.character(
    gettext_noop("Ask the Master for something (申請)"),
    _petition_asks,
    ("申請", "request"),
    rare=True,
)
def _petition(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    petition = Petition(scenario.new_id(), key, PetitionKind(answers["wish"]), answers["words"])
    scenario.petitions.append(petition)
    run.tell("petitioned", name=scenario.character(key).name, wish=petition.wish, words=petition.words)


def _open_task(scenario: Scenario, words: str, run: Run, *, subtask: bool, points: int = 0) -> None:
    scenario.tasks.append(Task(scenario.new_id(), words, subtask, 0 if subtask else points, invites_wills=not subtask))
    run.tell("subtask_added" if subtask else "task_added", words=words)


def _answer_petition_asks(scenario: Scenario, actor: None) -> list[Ask]:
    need(scenario.petitions, "no_petition", _("No player is asking for anything."))
    choices = [Choice(each.id, each.words, each.wish.label) for each in scenario.petitions]
    return [
        One(name="petition", label=_("Which request"), choices=choices, default=choices[0].value),
        Flag(name="refuse", label=_("Turn it down")),
    ]


@MOVES.master(gettext_noop("Answer a request"), _answer_petition_asks, ("申請回答", "answer"))
def _answer_petition(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    petition = next(each for each in scenario.petitions if each.id == answers["petition"])
    scenario.petitions.remove(petition)
    character = scenario.character(petition.who)
    run.tell("petition_refused" if answers["refuse"] else "petition_granted", name=character.name, words=petition.words)
    if answers["refuse"]:
        return
    if petition.wish is PetitionKind.SUBTASK:
        _open_task(scenario, petition.words, run, subtask=True)
    elif petition.wish in (PetitionKind.STAGE, PetitionKind.SET):
        here = scenario.place(character.place) if petition.wish is PetitionKind.SET and character.place else None
        add_place(scenario, petition.words, (here.within or here.id) if here else None, run)
    elif petition.wish is PetitionKind.COUNT and not scenario.count:
        begin_count(scenario, [each.key for each in scenario.present if each.place == character.place], run)


def _points_ask(default: int | None) -> Ask:
    return Number(name="points", label=_("Experience points for achieving it"), default=default, required=False)


def _add_task_asks(scenario: Scenario, actor: None) -> list[Ask]:
    subtask = Flag(name="subtask", label=_("It is only a subtask, which earns no points"))
    return [sentence("words", _("The task")), _points_ask(1), subtask]


@MOVES.master(gettext_noop("Set a task"), _add_task_asks, ("タスク", "task"))
def _add_task(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    _open_task(scenario, answers["words"], run, subtask=answers["subtask"], points=answers["points"])


def _mark_task_asks(scenario: Scenario, actor: None) -> list[Ask]:
    need(scenario.tasks, "no_task", _("No task has been set."))
    return [
        _task_ask(scenario.tasks),
        One(name="status", label=_("How it stands"), choices=term_choices(*TaskStatus), default=TaskStatus.DONE),
        sentence("words", _("New wording, if it changes"), required=False),
        _points_ask(None),
    ]


@MOVES.master(gettext_noop("Settle or change a task"), _mark_task_asks, ("タスク更新", "mark task"), rare=True)
def _mark_task(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    task = scenario.task(answers["task"])
    task.status, task.words = TaskStatus(answers["status"]), answers["words"] or task.words
    if answers["points"] is not None and not task.subtask:
        task.points = answers["points"]
    run.tell("task_marked", words=task.words, task_status=task.status)


def _rest_asks(scenario: Scenario, actor: None) -> list[Ask]:
    recovery = Number(name="recovery", label=_("Fatigue that each recovers"), most=LIMIT, default=0)
    return [group_ask(scenario.present), recovery]


@MOVES.master(
    gettext_noop("Grant a rest (休息)"),
    _rest_asks,
    ("休息", "rest"),
    rare=True,
    help=gettext_noop("Those who rest together share their wills, and can then cheer each other's resolves."),
)
def _rest(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    group = [scenario.character(key) for key in answers["who"]]
    run.tell("rested", things=[each.name for each in group])
    for character in group:
        add_fatigue(character, -answers["recovery"], run)
        friends = [each.key for each in group if each is not character and each.npc == character.npc]
        for will in character.wills:
            will.shared_with = list(dict.fromkeys(will.shared_with + friends))
