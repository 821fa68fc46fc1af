"""Count actions, of a few seconds each: move, support, main, in order of Agility."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool import flow, outcomes, stakes
from rules.pool.choices import named, present
from rules.pool.rolling import proposal_asks, propose
from rules.pool.state import Count, Scenario
from rules.pool.terms import Ability, Area, Kind
from rules.refusal import Refusal
from rules.table import Answers, Ask, Flag, Number, One, Rule, Run, Several, Text
from rules.table.building import need, term_choices

METRES_PER_AGILITY = 5


def _running(scenario: Scenario) -> Count:
    if scenario.count is None:
        raise Refusal("no_count", _("No count is running."))
    return scenario.count


def with_initiative(scenario: Scenario, key: str) -> Count:
    count = _running(scenario)
    need(
        scenario.initiative == key,
        "not_your_count",
        _("Count actions go in order of Agility, one character at a time."),
    )
    return count


def with_support(scenario: Scenario, key: str) -> Count:
    count = with_initiative(scenario, key)
    need(not count.supported, "support_spent", _("A character has one support action in a count."))
    return count


def _move_asks(scenario: Scenario, key: str) -> list[Ask]:
    count, character = with_initiative(scenario, key), scenario.character(key)
    need(not (count.moved or count.supported), "move_spent", _("The one move action comes before the support action."))
    here, most = list(Area).index(character.area), character.sheet.abilities[Ability.AGILITY] * METRES_PER_AGILITY
    near = term_choices(*list(Area)[max(here - 1, 0) : here + 2])
    return [
        One(name="area", label=_("Area (エリア)"), choices=near, required=False),
        Number(name="metres", label=_("Metres, up to %(most)s") % {"most": most}, least=1, most=most, required=False),
        Text(name="posture", label=_("Or a new posture instead"), required=False, rare=True),
    ]


def _move(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    character, moving = scenario.character(key), bool(answers["area"] or answers["metres"])
    need(
        moving != bool(answers["posture"]),
        "move_or_posture",
        _("A move action is either a move or a change of posture."),
    )
    _running(scenario).moved = True
    character.area, character.posture = Area(answers["area"] or character.area), answers["posture"]
    if moving:
        metres = answers["metres"] or character.sheet.abilities[Ability.AGILITY] * METRES_PER_AGILITY
        run.tell("moved", name=character.name, area=character.area, metres=metres)
    else:
        run.tell("posture_changed", name=character.name, words=character.posture)


def _support_asks(scenario: Scenario, key: str) -> list[Ask]:
    with_support(scenario, key)
    return proposal_asks(scenario, key)


def _support(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    _running(scenario).supported = True
    propose(Kind.SUPPORT, scenario, key, answers, run)


def _main_asks(scenario: Scenario, key: str) -> list[Ask]:
    with_initiative(scenario, key)
    return proposal_asks(scenario, key)


def _main(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    propose(Kind.MAIN, scenario, key, answers, run)


def _still_to_act(scenario: Scenario, key: str) -> Count:
    count = _running(scenario)
    waiting = key in count.order and not scenario.checks_of(key, Kind.MAIN, Kind.INTERRUPT)
    need(waiting, "count_spent", _("%(name)s has no action left in this count."), name=present(scenario, key).name)
    return count


def _stand_by_asks(scenario: Scenario, key: str) -> list[Ask]:
    _still_to_act(scenario, key)
    return []


def stand_by(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    outcomes.finish_count_action(scenario, key)
    run.tell("stood_by", name=scenario.character(key).name)


def _interrupt_asks(scenario: Scenario, key: str) -> list[Ask]:
    count = _still_to_act(scenario, key)
    fresh = key not in (count.order[0], *count.challengers, *count.challenged)
    need(fresh, "cannot_interrupt", _("One who is further down the order may try to cut in once at each initiative."))
    return []


def _interrupt(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    _running(scenario).challengers.append(key)
    run.tell("challenging", name=scenario.character(key).name)


def _start_asks(scenario: Scenario, actor: None) -> list[Ask]:
    need(not scenario.count, "count_running", _("A count is running already."))
    return [
        Several(name="who", label=_("Who takes part; everyone if you pick none"), choices=named(scenario.present)),
        Flag(name="repeats", label=_("Start count after count until I stop them")),
    ]


def _start(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    members = answers["who"] or [each.key for each in scenario.present]
    flow.begin_count(scenario, members, run, repeats=answers["repeats"])


def _end_asks(scenario: Scenario, actor: None) -> list[Ask]:
    _running(scenario)
    return []


RULES: list[Rule[Scenario]] = [
    Rule(
        "move",
        gettext_noop("Move action (ムーブアクション)"),
        _move_asks,
        _move,
        ("ムーブ", "移動", "move"),
        blind=True,
        help=gettext_noop("Up to Agility × 5 metres. As a house rule, that reaches the next area."),
    ),
    Rule(
        "support",
        gettext_noop("Support action (サポートアクション)"),
        _support_asks,
        _support,
        ("サポート", "support"),
        blind=True,
        help=gettext_noop("A check that helps a move or another check. The Master says how."),
    ),
    Rule("main", gettext_noop("Main action (メインアクション)"), _main_asks, _main, ("メイン", "main"), blind=True),
    Rule(
        "stand_by",
        gettext_noop("Do no more this count"),
        _stand_by_asks,
        stand_by,
        ("行動終了", "stand by"),
        blind=True,
        help=gettext_noop("You may say so before your place in the order comes."),
    ),
    Rule(
        "interrupt",
        gettext_noop("Cut in (割り込み)"),
        _interrupt_asks,
        _interrupt,
        ("割り込み", "interrupt"),
        blind=True,
        help=gettext_noop("An opposed Agility check against the next character who has not begun to act."),
    ),
    Rule(
        "start_count",
        gettext_noop("Start a count"),
        _start_asks,
        _start,
        ("カウント開始", "start count"),
        by_master=True,
    ),
    Rule(
        "end_count",
        gettext_noop("Stop the counts"),
        _end_asks,
        lambda scenario, _actor, _answers, run: flow.end_count(scenario, run),
        ("カウント終了", "end count"),
        stakes=stakes.of_count,
        by_master=True,
    ),
]
