"""The Master's part in a check: difficulties, opponents, bad statuses and corrections."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool.checks import USUAL, Check, Kind, Status, Step, TimeUnit, within_range
from rules.pool.flow import call_check, call_opponent
from rules.pool.moves import ability_ask, check_ask, difficulty_ask, group_ask, need_characters
from rules.pool.outcomes import arrive, cancel_check, spend_action
from rules.pool.sheet import Ability
from rules.pool.state import Scenario, StatusNature, Verdict
from rules.table import Answers, Ask, Flag, Number, One, Run, Text
from rules.table.asks import reason, sentence, term_choices
from rules.table.common_moves import Moves, need

MOVES = Moves[Scenario]()

MOST_EXTRA_DICE = 20


def _call_on_terms(scenario: Scenario, check: Check, answers: Answers, run: Run) -> None:
    """Call a check as the Master has set it. In an opposed check, it is the opponent who may lose an action."""
    opponent = answers["opponent"]
    need(opponent != check.who, "own_opponent", _("A character cannot oppose itself."))
    check.difficulty, check.extra_dice = answers["difficulty"], answers["extra_dice"]
    check.spoils = answers["spoils"] and not opponent
    call_check(scenario, check, run)
    if opponent:
        ability = Ability(answers["opponent_ability"] or check.ability)
        rival = Check(opponent, Kind.RESIST, ability, check.what, difficulty=check.difficulty)
        rival.passive, rival.spoils = not answers["even"], answers["spoils"]
        call_opponent(scenario, check, rival, run)


def _extra_dice_ask(default: int | None) -> Ask:
    label = _("Dice added, or taken away if negative")
    most = MOST_EXTRA_DICE
    return Number(name="extra_dice", label=label, least=-most, most=most, default=default, required=False, rare=True)


def _spoils_ask() -> Ask:
    return Flag(name="spoils", label=_("Whoever fails also loses their action"), rare=True)


def _terms_asks(scenario: Scenario) -> list[Ask]:
    opponents = need_characters(scenario.present)
    return [
        difficulty_ask(USUAL),
        _extra_dice_ask(0),
        One(name="opponent", label=_("Opposed by (対抗判定)"), choices=opponents, required=False, rare=True),
        ability_ask(name="opponent_ability", label=_("The opponent's ability, if it differs"), rare=True),
        Flag(name="even", label=_("Neither side is passive"), rare=True),
        _spoils_ask(),
    ]


def _judge_asks(scenario: Scenario, actor: None) -> list[Ask]:
    return [
        check_ask(scenario, [each for each in scenario.checks if each.step is Step.PROPOSED]),
        One(name="verdict", label=_("Your decision"), choices=term_choices(*Verdict), default=Verdict.ROLL),
        *_terms_asks(scenario),
        ability_ask(label=_("Another ability than the one proposed"), rare=True),
        Flag(name="no_resolve", label=_("The resolve is not in line with the will"), rare=True),
        difficulty_ask(None, name="travel", label=_("Difficulty of a travel check first, on Agility"), rare=True),
        difficulty_ask(None, name="encounter", label=_("Difficulty of an encounter check first, on Sense"), rare=True),
    ]


@MOVES.master(
    gettext_noop("Set the difficulty"),
    _judge_asks,
    ("難易度", "difficulty"),
    help=gettext_noop(
        "Usually 5. A failed travel check ends the turn on arrival; a failed encounter spoils the action."
    ),
    house=True,
)
def _judge(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    check, verdict = scenario.check(answers["check"]), Verdict(answers["verdict"])
    character, travel, encounter = scenario.character(check.who), answers["travel"], answers["encounter"]
    fitting = (verdict is Verdict.ROLL and check.kind is Kind.TURN) or not (travel or encounter)
    need(fitting, "not_a_turn_action", _("Travel and encounter checks come before a turn action that is rolled."))
    if verdict is not Verdict.REFUSE and not travel:
        arrive(scenario, character, check.place, run)
    if verdict is not Verdict.ROLL:
        cancel_check(scenario, check, run)
        if verdict is Verdict.GRANT:
            spend_action(scenario, check)
        elif check.kind is Kind.SUPPORT and scenario.count and scenario.count.order[:1] == [check.who]:
            scenario.count.supported = False
        run.tell("granted" if verdict is Verdict.GRANT else "sent_back", name=character.name, what=check.what)
        return
    if travel:
        call_check(scenario, Check(check.who, Kind.TRAVEL, Ability.AGILITY, difficulty=travel, place=check.place), run)
    if encounter:
        call_check(scenario, Check(check.who, Kind.ENCOUNTER, Ability.SENSE, difficulty=encounter, spoils=True), run)
    if answers["no_resolve"] and check.has_resolve:
        check.loadout = None
        run.tell("resolve_refused", name=character.name)
    check.ability = Ability(answers["ability"] or check.ability)
    _call_on_terms(scenario, check, answers, run)


def _call_asks(scenario: Scenario, actor: None) -> list[Ask]:
    kinds = term_choices(Kind.FREE, Kind.RESIST, Kind.ENCOUNTER)
    return [
        group_ask(scenario.present),
        sentence("what", _("What it is for"), required=False),
        ability_ask(),
        One(name="kind", label=_("Kind of check"), choices=kinds, default=Kind.FREE, rare=True),
        *_terms_asks(scenario),
    ]


@MOVES.master(gettext_noop("Call for a check"), _call_asks, ("判定要求", "call"))
def _call(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    for key in answers["who"]:
        check = Check(key, Kind(answers["kind"]), Ability(answers["ability"]), answers["what"])
        _call_on_terms(scenario, check, answers, run)


def _afflict_asks(scenario: Scenario, actor: None) -> list[Ask]:
    return [
        group_ask(scenario.present),
        Text(name="status", label=_("Bad status (バッドステータス)")),
        One(name="nature", label=_("Its nature"), choices=term_choices(*StatusNature), default=StatusNature.PHYSICAL),
        Number(name="lasts", label=_("How long it lasts; blank for until lifted"), least=1, required=False),
        One(name="unit", label=_("Measured in"), choices=term_choices(*TimeUnit), default=TimeUnit.TURNS),
        _spoils_ask(),
    ]


@MOVES.master(
    gettext_noop("Threaten a bad status"),
    _afflict_asks,
    ("バッドステータス", "afflict"),
    rare=True,
    help=gettext_noop("It is resisted at a difficulty equal to the character's fatigue."),
)
def _afflict(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    ability = Ability.BODY if answers["nature"] == StatusNature.PHYSICAL else Ability.SENSE
    for key in answers["who"]:
        status = Status(answers["status"], answers["lasts"], TimeUnit(answers["unit"]))
        check = Check(key, Kind.RESIST, ability, status.name, status=status, spoils=answers["spoils"])
        check.difficulty = within_range(scenario.character(key).fatigue)
        call_check(scenario, check, run)


def _amend_asks(scenario: Scenario, actor: None) -> list[Ask]:
    return [
        check_ask(scenario, [each for each in scenario.checks if each.step is not Step.PROPOSED]),
        difficulty_ask(None),
        _extra_dice_ask(None),
        Number(name="correction", label=_("Added to the result"), least=-99, most=99, required=False),
        Flag(name="cancel", label=_("Call the check off")),
        reason(),
    ]


@MOVES.master(gettext_noop("Overrule a check"), _amend_asks, ("判定修正", "amend"), rare=True)
def _amend(scenario: Scenario, actor: None, answers: Answers, run: Run) -> None:
    check = scenario.check(answers["check"])
    name = scenario.character(check.who).name
    if answers["cancel"]:
        need(check.kind is not Kind.LIMIT, "limit_stands", _("To spare a limit check, lower the character's fatigue."))
        cancel_check(scenario, check, run)
        run.tell("check_cancelled", name=name, reason=answers["reason"])
        return
    need(answers["extra_dice"] is None or not check.dice, "rolled_already", _("Those dice are rolled already."))
    numbers = {part: answers[part] for part in ("difficulty", "extra_dice", "correction")}
    for part, value in numbers.items():
        if value is not None:
            setattr(check, part, value)
    run.tell("check_amended", name=name, reason=answers["reason"], **{part: getattr(check, part) for part in numbers})
