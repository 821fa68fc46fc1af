"""The Master's moves: ruling on proposals, calling for checks, overruling, and ending the scene."""

from collections.abc import Sequence
from dataclasses import replace

from rules.contest.flow import accept_proposal, call_off, decide, needs_signal, take_back, tell_verdict
from rules.contest.moves import free_characters
from rules.contest.sheet import HIGHEST_LEVEL, Ability, near_bonus
from rules.contest.state import Check, Entry, Fit, Kind, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop, listed
from rules.table import Answers, Ask, Choice, Flag, Number, One, Run, Several, Stakes
from rules.table.asks import about_ask, owner_and_index, reason, term_choices
from rules.table.common_moves import Moves, bounded_overruling_asks, character_choices, close_scene, need

MOVES = Moves[Scene]()

LARGEST = 99
LARGEST_MODIFIER = 20
CORRECTABLE_CHECKS = 10


def _hidden_targets(answers: Answers) -> list[int]:
    targets = {name: target for name, target in answers.items() if name.startswith("target") and target}
    return [target for name, target in targets.items() if not answers.get(name.replace("target", "shown"))]


def _unruled(scene: Scene) -> list[tuple[Check, Entry]]:
    return [(check, entry) for check, entry in scene.entries() if entry.unruled]


def _signal_flag() -> Flag:
    return Flag(name="signal", label=_("Turn the cards as soon as all are down"), default=True)


def _verdicts(entry: Entry) -> list[Choice]:
    level = entry.attribute.level if entry.attribute else 0
    verdicts = [Choice("accept", _("Accept as proposed"), f"+{level}")]
    for shared in range(level - 1, 0, -1):
        label = _("Near: they share an attribute of level %(level)s") % {"level": shared}
        verdicts.append(Choice(f"near_{shared}", label, f"+{near_bonus(shared)}"))
    if entry.attribute:
        verdicts.append(Choice("refuse_attribute", _("The attribute does not apply"), "+0"))
    if len(entry.refused) < len(Ability) - 1:
        verdicts.append(Choice("refuse_ability", _("Another ability, please"), _("Any card goes back to the hand")))
    return [*verdicts, Choice("later", _("Rule on it later"))]


def _entry_asks(scene: Scene, check: Check, entry: Entry) -> list[Ask]:
    assert entry.ability
    key, who = entry.character, {"name": scene.who(entry.character).name}
    attribute = f" + {entry.attribute.name} {entry.attribute.level}" if entry.attribute else ""
    asks: list[Ask] = [
        One(
            name=f"verdict_{key}",
            label=_("Ruling for %(name)s") % who,
            help=f"{check.about}: {entry.ability.short}{attribute}",
            choices=_verdicts(entry),
            default="accept",
        ),
    ]
    if check.kind is Kind.REQUESTED:
        label, hint = _("Target for %(name)s") % who, _("Leave it empty for a degree check.")
        asks.append(Number(name=f"target_{key}", label=label, help=hint, least=1, most=LARGEST, required=False))
        asks.append(Flag(name=f"shown_{key}", label=_("Show the target to %(name)s") % who))
    modifier = Number(
        name=f"modifier_{key}",
        label=_("Modifier for %(name)s") % who,
        help=_("Counts in place of the attribute."),
        least=-LARGEST_MODIFIER,
        most=LARGEST_MODIFIER,
        required=False,
        rare=True,
    )
    return [*asks, modifier]


def _rule_asks(scene: Scene, actor: None) -> list[Ask]:
    waiting = _unruled(scene)
    need(waiting, "nothing_proposed", _("No ability or attribute waits for a ruling."))
    asks = [ask for check, entry in waiting for ask in _entry_asks(scene, check, entry)]
    return [*asks, _signal_flag()] if any(needs_signal(check) for check, _entry in waiting) else asks


def _rule_on(scene: Scene, entry: Entry, verdict: str, modifier: int | None, run: Run) -> None:
    assert entry.ability
    name = scene.who(entry.character).name
    if verdict == "refuse_ability":
        run.tell("ability_refused", name=name, ability=entry.ability)
        take_back(scene, entry)
        entry.refused.append(entry.ability)
        entry.ability = entry.attribute = None
        return
    accept_proposal(entry)
    if verdict == "refuse_attribute":
        entry.fit, entry.bonus = Fit.NONE, 0
    elif verdict.startswith("near_"):
        entry.fit, entry.bonus = Fit.NEAR, near_bonus(int(verdict.removeprefix("near_")))
    run.tell("accepted", name=name, ability=entry.ability)
    if modifier is not None:
        # The book's modifier is for an attribute that does not quite fit, so it breaks no tie.
        entry.fit, entry.bonus = Fit.NEAR if entry.fit is Fit.FITTING else entry.fit, modifier
        run.tell("modifier_set", name=name, bonus=modifier)
    elif entry.attribute:
        run.tell("attribute_ruled", name=name, attribute=entry.attribute.name, fit=entry.fit, bonus=entry.bonus)


def _set_target(scene: Scene, check: Check, target: int | None, shown: bool, run: Run) -> None:
    check.kind, check.target, check.target_shown = Kind.TARGET if target else Kind.DEGREE, target, shown
    name = scene.who(check.entries[0].character).name
    if target and shown:
        run.tell("target_shown", name=name, about=check.about, target=target)
    else:
        run.tell("target_hidden" if target else "degree_called", name=name, about=check.about)


@MOVES.master(
    gettext_noop("Rule on the ability and attribute"),
    _rule_asks,
    ("裁定", "rule"),
    sealed=True,
    secrets=_hidden_targets,
    help=gettext_noop("A near attribute counts as the broader one that it shares with the best fit, less 1."),
)
def _rule(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    ruled = [each for each in _unruled(scene) if answers[f"verdict_{each[1].character}"] != "later"]
    need(ruled, "nothing_ruled", _("Rule on at least one proposal."))
    for check, entry in ruled:
        who = entry.character
        if check.kind is Kind.REQUESTED:
            _set_target(scene, check, answers[f"target_{who}"], answers[f"shown_{who}"], run)
        check.signalled |= check.kind is Kind.OPPOSED and answers.get("signal", False)
        _rule_on(scene, entry, answers[f"verdict_{who}"], answers[f"modifier_{who}"], run)


def _chosen_check(scene: Scene, number: str) -> Check:
    return next(each for each in scene.checks + scene.decided if str(each.number) == number)


def _check_ask(scene: Scene, checks: Sequence[Check]) -> One:
    need(checks, "no_such_check", _("There is no check that this could be done to."))
    choices = [
        Choice(str(each.number), each.about, listed(scene.who(entry.character).name for entry in each.entries))
        for each in checks
    ]
    return One(name="check", label=_("Which check"), choices=choices)


def _signal_asks(scene: Scene, actor: None) -> list[Ask]:
    return [_check_ask(scene, [each for each in scene.checks if needs_signal(each)])]


@MOVES.master(gettext_noop("Give the signal to turn the cards"), _signal_asks, ("合図", "signal"))
def _signal(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    check = _chosen_check(scene, answers["check"])
    check.signalled = True
    run.tell("signalled", about=check.about)


def _waive_asks(scene: Scene, actor: None) -> list[Ask]:
    outcomes = [
        Choice("certain", _("Anyone could do it")),
        Choice("impossible", _("Nobody could do it")),
        Choice("called_off", _("Just call it off")),
    ]
    return [_check_ask(scene, scene.checks), One(name="outcome", label=_("Why no check"), choices=outcomes)]


@MOVES.master(
    gettext_noop("Decide without a check"),
    _waive_asks,
    ("判定不要", "waive"),
    help=gettext_noop("A certain or an impossible act needs no check. Any cards go back unseen."),
)
def _waive(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    check = _chosen_check(scene, answers["check"])
    call_off(scene, check)
    run.tell(answers["outcome"], about=check.about)


def _target_ask() -> Number:
    return Number(name="target", label=_("Target number (目標値)"), least=1, most=LARGEST)


def _call_asks(scene: Scene, least: int, *more: Ask) -> list[Ask]:
    free = free_characters(scene)
    need(len(free) >= least, "nobody_free", _("Too few characters are free: each makes one check at a time."))
    hint = _("The check then needs no ruling from you.")
    return [
        Several(name="characters", label=_("Who makes the check"), choices=free, least=least),
        about_ask(),
        *more,
        Flag(name="trusted", label=_("Accept whatever ability and attribute they choose"), help=hint),
    ]


def _call_target_asks(scene: Scene, actor: None) -> list[Ask]:
    hint = _("Hidden is usually better: a player who cannot reach it throws a low card away.")
    return _call_asks(scene, 1, _target_ask(), Flag(name="shown", label=_("Show the target"), help=hint))


@MOVES.master(
    gettext_noop("Target check (目標値判定)"),
    _call_target_asks,
    ("目標値判定", "target"),
    sealed=True,
    secrets=_hidden_targets,
    help=gettext_noop("A result that reaches the target succeeds. The target is fixed before any card is seen."),
    house=True,
)
def _call_target(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    """Open a separate check for each character, so that nobody waits for the slowest."""
    for each in answers["characters"]:
        check = scene.open_check(Kind.REQUESTED, answers["about"], [each])
        check.trusted = answers["trusted"]
        _set_target(scene, check, answers.get("target"), answers.get("shown", False), run)


def _call_degree_asks(scene: Scene, actor: None) -> list[Ask]:
    return _call_asks(scene, 1)


@MOVES.master(
    gettext_noop("Degree check (達成値判定)"),
    _call_degree_asks,
    ("達成値判定", "degree"),
    help=gettext_noop("No target: the higher the result, the better it went."),
)
def _call_degree(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    _call_target(scene, actor, answers, run)


def _call_opposed_asks(scene: Scene, actor: None) -> list[Ask]:
    return _call_asks(scene, 2, _signal_flag())


@MOVES.master(
    gettext_noop("Opposed check (対抗判定)"),
    _call_opposed_asks,
    ("対抗判定", "opposed"),
    help=gettext_noop("The higher result wins. On a tie, the higher fitting attribute does; otherwise it is even."),
)
def _call_opposed(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    check = scene.open_check(Kind.OPPOSED, answers["about"], answers["characters"])
    check.trusted, check.signalled = answers["trusted"], answers["signal"]
    run.tell("opposed_called", names=[scene.who(each).name for each in answers["characters"]], about=check.about)


def _move_on_asks(scene: Scene, actor: None) -> list[Ask]:
    return [_check_ask(scene, [each for each in scene.checks if each.kind is not Kind.REQUESTED])]


def _move_on_stakes(scene: Scene, actor: None, answers: Answers) -> Stakes:
    entries = _chosen_check(scene, answers["check"]).entries
    return Stakes([(scene.who(each.character).name, _("No card down yet")) for each in entries if each.cards is None])


@MOVES.move_on(
    _move_on_asks,
    _move_on_stakes,
    gettext_noop("The check is decided now. Proposals stand, and whoever has not played comes to 0."),
)
def _move_on(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    check = _chosen_check(scene, answers["check"])
    for entry in check.entries:
        if entry.unruled:
            accept_proposal(entry)
    run.tell("moved_on")
    decide(scene, check, run)


def _overrule_result_asks(scene: Scene, actor: None) -> list[Ask]:
    choices = [
        Choice(f"{check.number}:{index}", f"{scene.who(entry.character).name}: {check.about}", str(entry.result))
        for check in reversed(scene.decided[-CORRECTABLE_CHECKS:])
        for index, entry in enumerate(check.entries)
    ]
    need(choices, "no_result", _("No check has been decided yet."))
    which = One(name="result", label=_("Which number to change"), choices=choices)
    return bounded_overruling_asks(which, most=LARGEST)


@MOVES.master(gettext_noop("Overrule a result"), _overrule_result_asks, ("達成値修正", "overrule"), rare=True)
def _overrule_result(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    number, index = owner_and_index(answers["result"])
    check = _chosen_check(scene, number)
    entry = check.entries[index]
    name, before, entry.result = scene.who(entry.character).name, entry.result, answers["value"]
    run.tell("result_overruled", name=name, before=before, after=entry.result, reason=answers["reason"])
    tell_verdict(scene, check, run)


def _overrule_target_asks(scene: Scene, actor: None) -> list[Ask]:
    recent = [each for each in scene.checks + scene.decided[-CORRECTABLE_CHECKS:] if each.kind is Kind.TARGET]
    return [_check_ask(scene, recent), _target_ask(), reason()]


@MOVES.master(
    gettext_noop("Change a target"),
    _overrule_target_asks,
    ("目標値修正", "retarget"),
    sealed=True,
    secrets=_hidden_targets,
    rare=True,
)
def _overrule_target(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    check = _chosen_check(scene, answers["check"])
    check.target = answers["target"]
    run.tell("target_overruled", about=check.about, reason=answers["reason"])
    if check not in scene.checks:
        tell_verdict(scene, check, run)


def _overrule_level_asks(scene: Scene, actor: None) -> list[Ask]:
    need(scene.characters, "nobody_here", _("Nobody is in the scene yet."))
    who = One(name="who", label=_("Which character"), choices=character_choices(scene.characters))
    ability = One(name="ability", label=_("Which number to change"), choices=term_choices(*Ability))
    return bounded_overruling_asks(who, ability, least=1, most=HIGHEST_LEVEL)


@MOVES.master(
    gettext_noop("Overrule an ability's level"),
    _overrule_level_asks,
    ("能力修正", "level"),
    rare=True,
    help=gettext_noop("For this scene only. A card that lies face down in that ability goes back to the hand."),
    house=True,
)
def _overrule_level(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    """Change a level for this scene. Any play in that ability goes back to the hand, so none is given away."""
    character, ability, level = scene.who(answers["who"]), Ability(answers["ability"]), answers["value"]
    changes = character.sheet.abilities[ability] != level
    need(changes, "no_change", _("That would change nothing about %(name)s."), name=character.name)
    character.own_sheet = character.own_sheet or character.sheet
    character.sheet = replace(character.sheet, abilities=character.sheet.abilities | {ability: level})
    run.tell("level_overruled", name=character.name, ability=ability, value=level, reason=answers["reason"])
    for _check, entry in scene.entries():
        if entry.character == character.key and entry.ability is ability and entry.cards:
            take_back(scene, entry)
            run.tell("taken_back", name=character.name)


def _end_scene_stakes(scene: Scene, actor: None, answers: Answers) -> Stakes:
    return Stakes([(each.about, _("Lapses")) for each in scene.checks])


@MOVES.end_scene(stakes=_end_scene_stakes, rare=True)
def _end_scene(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    for check in list(scene.checks):
        call_off(scene, check)
        run.tell("called_off", about=check.about)
    close_scene(scene, run)
