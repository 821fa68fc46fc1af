"""A character's part in a check, from proposing it to accepting the roll, and the questions that moves share."""

from collections.abc import Iterable

from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.pool.checks import EASIEST, HARDEST, SIDES, Check, Kind, Loadout, Step, rerollable, success_chance, throw
from rules.pool.flow import add_cheer, may_obsess, rerolls_left, tell_dice
from rules.pool.outcomes import add_fatigue, is_failing
from rules.pool.sheet import Ability, Gauge
from rules.pool.state import (
    LIMIT,
    Accepting,
    Character,
    Cheering,
    Orders,
    Scenario,
    TaskStatus,
    check_label,
    place_name,
    pool_size,
)
from rules.table import Answers, Ask, Choice, Flag, Number, One, Run, Several, Stakes
from rules.table.asks import percent, sentence, term_choices, term_names, with_level
from rules.table.common_moves import Moves, character_choices, need, only_if

MOVES = Moves[Scenario]()


def need_present(scenario: Scenario, key: str) -> Character:
    character = scenario.character(key)
    need(not character.out, "out_of_the_scene", _("%(name)s is out of the scene."), name=character.name)
    return character


def need_characters(characters: Iterable[Character]) -> list[Choice]:
    return need(character_choices(characters), "nobody_here", _("There is no character for that."))


def who_ask(characters: Iterable[Character]) -> Ask:
    return One(name="who", label=_("Which character"), choices=need_characters(characters))


def group_ask(characters: Iterable[Character]) -> Ask:
    return Several(name="who", label=_("Which characters"), choices=need_characters(characters), least=1)


def ability_ask(
    character: Character | None = None, *, name: str = "ability", label: str = "", rare: bool = False
) -> Ask:
    """Ask for an ability, showing the dice of `character` if given. A `rare` one may be left blank."""
    choices = term_choices(*Ability)
    if character:
        dice = character.sheet.abilities
        choices = [
            Choice(each.value, each.label, f"{dice[each]}D10", names=term_names(each, dice[each])) for each in Ability
        ]
    return One(name=name, label=label or _("Ability (能力値)"), choices=choices, required=not rare, rare=rare)


def difficulty_ask(default: int | None, *, name: str = "difficulty", label: str = "", rare: bool = False) -> Ask:
    label = label or _("Difficulty (難易度)")
    return Number(name=name, label=label, least=EASIEST, most=HARDEST, default=default, required=False, rare=rare)


def place_ask(scenario: Scenario, label: str) -> Ask:
    choices = [Choice(each.id, place_name(scenario, each.id)) for each in scenario.places]
    return One(name="place", label=label, choices=choices, required=False, rare=not choices)


def check_ask(scenario: Scenario, checks: list[Check]) -> Ask:
    need(checks, "no_check", _("No check is waiting for that."))
    choices = [
        Choice(each.id, check_label(scenario, each), f"{each.kind.short} / {each.ability.short}") for each in checks
    ]
    return One(name="check", label=_("Which check"), choices=choices, default=checks[0].id)


def _dice_choice(value: str, label: str, added: int, base: int, difficulty: int | None) -> Choice:
    chance = None if difficulty is None else success_chance(base + added, difficulty)
    return Choice(value, label, f"+{added}D10", chance, with_level(label, added))


def loadout_asks(scenario: Scenario, character: Character, check: Check | None = None) -> list[Ask]:
    """Ask what to add to the pool. With a `check`, each choice shows the odds with that one thing added."""
    base, difficulty, help = 0, None, ""
    if check:
        base, difficulty = pool_size(character, check), check.difficulty
        help = _("With nothing added: %(dice)sD10 at difficulty %(difficulty)s, %(odds)s to succeed.")
        help %= {"dice": base, "difficulty": difficulty, "odds": percent(success_chance(base, difficulty))}
    sheet = character.sheet
    experiences = [_dice_choice(each.name, each.name, each.level, base, difficulty) for each in sheet.experiences]
    items = [
        _dice_choice(str(index), item.name, item.dice, base, difficulty)
        for index, item in enumerate(sheet.items)
        if item.usable
    ]
    wills = [
        Choice(will.task, will.words) for will in character.wills if scenario.task(will.task).status is TaskStatus.OPEN
    ]
    left = _("%(left)s left in this scenario. A success earns an experience point.") % {"left": character.resolves}
    return [
        One(name="experience", label=_("Experience (経験)"), help=help, choices=experiences, required=False),
        Several(name="items", label=_("Items to use"), choices=items, rare=not items),
        One(
            name="resolve",
            label=_("Resolve (決意), in line with this will"),
            help=left,
            choices=wills,
            required=False,
            rare=not (wills and character.resolves),
        ),
    ]


def answered_loadout(scenario: Scenario, character: Character, answers: Answers) -> Loadout:
    items = [character.sheet.items[int(index)] for index in answers["items"]]
    intellect = character.sheet.abilities[Ability.INTELLECT]
    message = _("Intellect allows %(most)s information items in one check.")
    need(sum(item.information for item in items) <= intellect, "too_much_information", message, most=intellect)
    promised = sum(
        each.has_resolve and each.step in (Step.PROPOSED, Step.CALLED) for each in scenario.checks_of(character.key)
    )
    enough = not answers["resolve"] or character.resolves > promised
    need(enough, "no_resolve_left", _("A character has three resolves in a scenario."))
    return Loadout(answers["experience"], items, answers["resolve"])


def proposal_asks(scenario: Scenario, key: str) -> list[Ask]:
    character = need_present(scenario, key)
    later = Flag(name="later", label=_("Let me choose these after I hear the difficulty"), rare=True)
    return [sentence("what", _("What you do")), ability_ask(character), *loadout_asks(scenario, character), later]


def propose(kind: Kind, scenario: Scenario, key: str, answers: Answers, run: Run) -> Check:
    character = scenario.character(key)
    loadout = None if answers["later"] else answered_loadout(scenario, character, answers)
    check = Check(key, kind, Ability(answers["ability"]), answers["what"], Step.PROPOSED, loadout=loadout)
    run.tell("proposed", name=character.name, kind=kind, what=check.what, ability=check.ability)
    return scenario.open(check)


def accept_roll(scenario: Scenario, check: Check, run: Run) -> None:
    check.step, check.conceded = Step.ACCEPTED, is_failing(scenario, check)
    if check.rival:
        run.tell("accepted", name=scenario.character(check.who).name, result=check.result)


def _called(scenario: Scenario, key: str) -> Check:
    message = _("A check is rolled once the Master has set its difficulty and its turn has come.")
    return need(scenario.check_at(key, Step.CALLED), "nothing_to_roll", message)


def _roll_asks(scenario: Scenario, key: str) -> list[Ask]:
    return loadout_asks(scenario, scenario.character(key), _called(scenario, key))


@MOVES.character(
    gettext_noop("Roll the pool (ダイスロール)"),
    _roll_asks,
    ("ロール", "ダイスロール", "roll"),
    help=gettext_noop(
        "Each die at or above the difficulty is a success. A 10 adds a die, and a 1 takes a success away."
    ),
)
def _roll(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    _called(scenario, key).loadout = answered_loadout(scenario, scenario.character(key), answers)


def _rolled(scenario: Scenario, key: str) -> Check:
    message = _("This character has no roll that is still open.")
    return need(scenario.check_at(key, Step.ROLLED), "nothing_rolled", message)


@MOVES.character(gettext_noop("Accept the roll (確定)"), only_if(_rolled), ("確定", "accept"))
def _accept(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    accept_roll(scenario, _rolled(scenario, key), run)


def _reroll_asks(scenario: Scenario, key: str) -> list[Ask]:
    check = _rolled(scenario, key)
    message = _("Only a missed die is rerolled, once, and never a fumble.")
    need(rerollable(check.dice, check.difficulty), "nothing_to_reroll", message)
    most = rerolls_left(scenario.character(key), check)
    need(most, "at_the_limit", _("At fatigue 10 nothing is left to pay for a reroll."))
    help = _("Each costs 1 fatigue, and succeeds %(faces)s times in 10.") % {"faces": SIDES + 1 - check.difficulty}
    return [Number(name="count", label=_("Dice to reroll"), help=help, least=1, most=most, default=1)]


def _reroll_stakes(scenario: Scenario, key: str, answers: Answers) -> Stakes | None:
    before, count = scenario.character(key).fatigue, answers["count"]
    if before + count < LIMIT:
        return None
    warning = _("At fatigue 10 comes a limit check. If it fails, you are out of the scene.")
    return Stakes([(_("Dice to reroll"), str(count))], (Gauge.FATIGUE.short, f"{before} → {LIMIT}"), warning)


@MOVES.character(
    gettext_noop("Reroll (振り直し)"),
    _reroll_asks,
    ("振り直し", "reroll"),
    stakes=_reroll_stakes,
    help=gettext_noop("The point that a reroll costs is paid in fatigue. A rerolled 1 is a plain miss."),
    house=True,
)
def _reroll(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    check, character = _rolled(scenario, key), scenario.character(key)
    for die in rerollable(check.dice, check.difficulty)[: answers["count"]]:
        check.dice.remove(die)
    dice = throw(answers["count"], run, rerolled=True)
    check.dice += dice
    tell_dice("rerolled", character, check, dice, run)
    add_fatigue(character, answers["count"], run)


def _obsess_asks(scenario: Scenario, key: str) -> list[Ask]:
    message = _("Only a resolve whose check is about to fail can become an obsession.")
    need(may_obsess(scenario, _rolled(scenario, key)), "no_obsession", message)
    return []


@MOVES.character(
    gettext_noop("Turn to obsession (執念)"),
    _obsess_asks,
    ("執念", "obsession"),
    help=gettext_noop("A certain success at +10, which earns no experience points."),
)
def _obsess(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    check = _rolled(scenario, key)
    check.obsessed, check.step = True, Step.ACCEPTED
    run.tell("obsessed", name=scenario.character(key).name, result=check.result)


def _cheer_asks(scenario: Scenario, key: str) -> list[Ask]:
    checks = [each for each in scenario.checks if key in each.asked]
    need(checks, "nothing_to_cheer", _("A cheer answers the resolve of one whose will you share."))
    return [check_ask(scenario, checks)]


@MOVES.character(
    gettext_noop("Cheer (声援)"),
    _cheer_asks,
    ("声援", "cheer"),
    help=gettext_noop("Each cheer adds one die."),
    house=True,
)
def _cheer(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    _stay_silent(scenario, key, answers, run)
    add_cheer(scenario, scenario.check(answers["check"]), scenario.character(key), run)


@MOVES.character(gettext_noop("Do not cheer"), _cheer_asks, ("見守る", "no cheer"))
def _stay_silent(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    scenario.check(answers["check"]).asked.remove(key)


def _propose_asks(scenario: Scenario, key: str) -> list[Ask]:
    need(not scenario.checks_of(key, Kind.FREE), "check_open", _("Finish the check that is open first."))
    return proposal_asks(scenario, key)


@MOVES.character(
    gettext_noop("Propose a check (判定の宣言)"),
    _propose_asks,
    ("判定", "check"),
    help=gettext_noop("For something too quick to take a turn. The Master sets the difficulty."),
)
def _propose(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    propose(Kind.FREE, scenario, key, answers, run)


def _standing_orders_asks(scenario: Scenario, key: str) -> list[Ask]:
    orders = need_present(scenario, key).orders
    at_once = _("Roll a called check at once, on the ability alone")
    return [
        Flag(name="roll_at_once", label=at_once, default=orders.roll_at_once),
        One(name="accepting", label=_("After a roll"), choices=term_choices(*Accepting), default=orders.accepting),
        One(name="cheering", label=_("When I could cheer"), choices=term_choices(*Cheering), default=orders.cheering),
    ]


@MOVES.standing_orders(_standing_orders_asks)
def _standing_orders(scenario: Scenario, key: str, answers: Answers, run: Run) -> None:
    orders = Orders(answers["roll_at_once"], Accepting(answers["accepting"]), Cheering(answers["cheering"]))
    scenario.character(key).orders = orders
