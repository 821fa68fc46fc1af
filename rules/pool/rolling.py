"""A player's part in a check: propose, roll, reroll, cheer, turn to obsession, accept."""

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool import flow, outcomes
from rules.pool.checks import Check
from rules.pool.choices import ability_ask, check_ask, present
from rules.pool.dice import SIDES, rerollable, throw
from rules.pool.loadout import answered_loadout, loadout_asks
from rules.pool.state import LIMIT, Orders, Scenario
from rules.pool.terms import Ability, Accepting, Cheering, Gauge, Kind, Step
from rules.refusal import Refusal
from rules.table import Answers, Ask, Flag, Number, One, Rule, Run, Stakes
from rules.table.building import need, sentence, term_choices
from rules.table.common_moves import standing_orders_rule


def proposal_asks(scenario: Scenario, key: str) -> list[Ask]:
    character = present(scenario, key)
    later = Flag(name="later", label=_("Let me choose these after I hear the difficulty"), rare=True)
    return [sentence("what", _("What you do")), ability_ask(character), *loadout_asks(scenario, character), later]


def propose(kind: Kind, scenario: Scenario, key: str, answers: Answers, run: Run) -> Check:
    character = scenario.character(key)
    loadout = None if answers["later"] else answered_loadout(scenario, character, answers)
    check = Check(key, kind, Ability(answers["ability"]), answers["what"], Step.PROPOSED, loadout=loadout)
    run.tell("proposed", name=character.name, kind=kind, what=check.what, ability=check.ability)
    return scenario.open(check)


def _free_check_asks(scenario: Scenario, key: str) -> list[Ask]:
    need(not scenario.checks_of(key, Kind.FREE), "check_open", _("Finish the check that is open first."))
    return proposal_asks(scenario, key)


def _free_check(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    propose(Kind.FREE, scenario, key, answers, run)


def _called(scenario: Scenario, key: str) -> Check:
    if not (check := scenario.check_at(key, Step.CALLED)):
        raise Refusal(
            "nothing_to_roll", _("A check is rolled once the Master has set its difficulty and its turn has come.")
        )
    return check


def _rolled(scenario: Scenario, key: str) -> Check:
    if not (check := scenario.check_at(key, Step.ROLLED)):
        raise Refusal("nothing_rolled", _("This character has no roll that is still open."))
    return check


def _roll_asks(scenario: Scenario, key: str) -> list[Ask]:
    return loadout_asks(scenario, scenario.character(key), _called(scenario, key))


def _roll(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    _called(scenario, key).loadout = answered_loadout(scenario, scenario.character(key), answers)


def _reroll_asks(scenario: Scenario, key: str) -> list[Ask]:
    check = _rolled(scenario, key)
    message = _("Only a missed die is rerolled, once, and never a fumble.")
    need(rerollable(check.dice, check.difficulty), "nothing_to_reroll", message)
    most = flow.rerolls_left(scenario.character(key), check)
    need(most, "at_the_limit", _("At fatigue 10 nothing is left to pay for a reroll."))
    help = _("Each costs 1 fatigue, and succeeds %(faces)s times in 10.") % {"faces": SIDES + 1 - check.difficulty}
    return [Number(name="count", label=_("Dice to reroll"), help=help, least=1, most=most, default=1)]


def _reroll_stakes(scenario: Scenario, key: str, answers: Answers) -> Stakes | None:
    before, count = scenario.character(key).fatigue, answers["count"]
    if before + count < LIMIT:
        return None
    warning = _("At fatigue 10 comes a limit check. If it fails, you are out of the scene.")
    return Stakes([(_("Dice to reroll"), str(count))], (Gauge.FATIGUE.short, f"{before} → {LIMIT}"), warning)


def _reroll(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    check, character = _rolled(scenario, key), scenario.character(key)
    for die in rerollable(check.dice, check.difficulty)[: answers["count"]]:
        check.dice.remove(die)
    dice = throw(answers["count"], run, rerolled=True)
    check.dice += dice
    flow.tell_dice("rerolled", character, check, dice, run)
    outcomes.tire(character, answers["count"], run)


def _accept_asks(scenario: Scenario, key: str) -> list[Ask]:
    _rolled(scenario, key)
    return []


def accept(scenario: Scenario, check: Check, run: Run) -> None:
    check.step, check.conceded = Step.ACCEPTED, outcomes.failing(scenario, check)
    if check.rival:
        run.tell("accepted", name=scenario.character(check.who).name, result=check.result)


def _accept(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    accept(scenario, _rolled(scenario, key), run)


def _obsess_asks(scenario: Scenario, key: str) -> list[Ask]:
    message = _("Only a resolve whose check is about to fail can become an obsession.")
    need(flow.may_obsess(scenario, _rolled(scenario, key)), "no_obsession", message)
    return []


def _obsess(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    check = _rolled(scenario, key)
    check.obsessed, check.step = True, Step.ACCEPTED
    run.tell("obsessed", name=scenario.character(key).name, result=check.result)


def _cheer_asks(scenario: Scenario, key: str) -> list[Ask]:
    checks = [each for each in scenario.checks if key in each.asked]
    need(checks, "nothing_to_cheer", _("A cheer answers the resolve of one whose will you share."))
    return [check_ask(scenario, checks)]


def _stay_silent(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    scenario.check(answers["check"]).asked.remove(key)


def _cheer(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    _stay_silent(scenario, key, answers, run)
    flow.cheer(scenario, scenario.check(answers["check"]), scenario.character(key), run)


def _orders_asks(scenario: Scenario, key: str) -> list[Ask]:
    orders = present(scenario, key).orders
    return [
        Flag(
            name="roll_at_once",
            label=_("Roll a called check at once, on the ability alone"),
            default=orders.roll_at_once,
        ),
        One(name="accepting", label=_("After a roll"), choices=term_choices(*Accepting), default=orders.accepting),
        One(name="cheering", label=_("When I could cheer"), choices=term_choices(*Cheering), default=orders.cheering),
    ]


def _orders(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    orders = Orders(answers["roll_at_once"], Accepting(answers["accepting"]), Cheering(answers["cheering"]))
    scenario.character(key).orders = orders


RULES: list[Rule[Scenario]] = [
    Rule(
        "roll",
        gettext_noop("Roll the pool (ダイスロール)"),
        _roll_asks,
        _roll,
        ("ロール", "ダイスロール", "roll"),
        blind=True,
        help=gettext_noop(
            "Each die at or above the difficulty is a success. A 10 adds a die, and a 1 takes a success away."
        ),
    ),
    Rule("accept", gettext_noop("Accept the roll (確定)"), _accept_asks, _accept, ("確定", "accept"), blind=True),
    Rule(
        "reroll",
        gettext_noop("Reroll (振り直し)"),
        _reroll_asks,
        _reroll,
        ("振り直し", "reroll"),
        stakes=_reroll_stakes,
        blind=True,
        house=True,
        help=gettext_noop("The point that a reroll costs is paid in fatigue. A rerolled 1 is a plain miss."),
    ),
    Rule(
        "obsess",
        gettext_noop("Turn to obsession (執念)"),
        _obsess_asks,
        _obsess,
        ("執念", "obsession"),
        blind=True,
        help=gettext_noop("A certain success at +10, which earns no experience points."),
    ),
    Rule(
        "cheer",
        gettext_noop("Cheer (声援)"),
        _cheer_asks,
        _cheer,
        ("声援", "cheer"),
        blind=True,
        house=True,
        help=gettext_noop("Each cheer adds one die."),
    ),
    Rule("stay_silent", gettext_noop("Do not cheer"), _cheer_asks, _stay_silent, ("見守る", "no cheer"), blind=True),
    Rule(
        "propose",
        gettext_noop("Propose a check (判定の宣言)"),
        _free_check_asks,
        _free_check,
        ("判定", "check"),
        blind=True,
        help=gettext_noop("For something too quick to take a turn. The Master sets the difficulty."),
    ),
    standing_orders_rule(_orders_asks, _orders),
]
