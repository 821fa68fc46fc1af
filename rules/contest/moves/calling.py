"""The Master calls for checks."""

from rules.contest.moves import asking
from rules.contest.state import Check, Kind, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Flag, Rule, Run, Several


def _asks(scene: Scene, least: int, *more: Ask) -> list[Ask]:
    if len(free := asking.free_people(scene)) < least:
        raise Refusal("nobody_free", _("Too few characters are free: each makes one check at a time."))
    hint = _("The check then needs no ruling from you.")
    return [
        Several(name="characters", label=_("Who makes the check"), choices=free, least=least),
        asking.about_ask(),
        *more,
        Flag(name="trusted", label=_("Accept whatever ability and attribute they choose"), help=hint),
    ]


def set_terms(scene: Scene, check: Check, target: int | None, shown: bool, run: Run) -> None:
    check.kind, check.target, check.target_shown = Kind.TARGET if target else Kind.DEGREE, target, shown
    name = scene.who(check.entries[0].character).name
    if target and shown:
        run.tell("target_shown", name=name, about=check.about, target=target)
    else:
        run.tell("target_hidden" if target else "degree_called", name=name, about=check.about)


def target_asks(scene: Scene, key: None) -> list[Ask]:
    hint = _("Hidden is usually better: a player who cannot reach it throws a low card away.")
    return _asks(scene, 1, asking.target_ask(), Flag(name="shown", label=_("Show the target"), help=hint))


def degree_asks(scene: Scene, key: None) -> list[Ask]:
    return _asks(scene, 1)


def call_each(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    """A check apiece, so that nobody waits for the slowest."""
    for each in answers["characters"]:
        check = scene.open_check(Kind.REQUESTED, answers["about"], [each])
        check.trusted = answers["trusted"]
        set_terms(scene, check, answers.get("target"), answers.get("shown", False), run)


def opposed_asks(scene: Scene, key: None) -> list[Ask]:
    return _asks(scene, 2, asking.signal_ask())


def call_opposed(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    check = scene.open_check(Kind.OPPOSED, answers["about"], answers["characters"])
    check.trusted, check.signalled = answers["trusted"], answers["signal"]
    run.tell("opposed_called", names=[scene.who(each).name for each in answers["characters"]], about=check.about)


RULES = [
    Rule(
        "call_target",
        gettext_noop("Target check (目標値判定)"),
        target_asks,
        call_each,
        words=("目標値判定", "target"),
        by_master=True,
        sealed=True,
        secrets=asking.hidden_targets,
        help=gettext_noop("A result that reaches the target succeeds. The target is fixed before any card is seen."),
        house=True,
    ),
    Rule(
        "call_degree",
        gettext_noop("Degree check (達成値判定)"),
        degree_asks,
        call_each,
        words=("達成値判定", "degree"),
        by_master=True,
        help=gettext_noop("No target: the higher the result, the better it went."),
    ),
    Rule(
        "call_opposed",
        gettext_noop("Opposed check (対抗判定)"),
        opposed_asks,
        call_opposed,
        words=("対抗判定", "opposed"),
        by_master=True,
        help=gettext_noop("The higher result wins. On a tie, the higher fitting attribute does; otherwise it is even."),
    ),
]
