"""The Master rules on everything that was proposed, in one move."""

from rules.contest import checks
from rules.contest.moves import asking
from rules.contest.moves.calling import set_terms
from rules.contest.sheet import Ability
from rules.contest.state import Check, Entry, Fit, Kind, Scene
from rules.contest.values import near_bonus
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Choice, Flag, Number, One, Rule, Run

LARGEST_MODIFIER = 20


def _unruled(scene: Scene) -> list[tuple[Check, Entry]]:
    return [(check, entry) for check, entry in scene.entries() if entry.unruled]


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
        asks.append(Number(name=f"target_{key}", label=label, help=hint, least=1, most=asking.LARGEST, required=False))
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


def rule_asks(scene: Scene, key: None) -> list[Ask]:
    if not (waiting := _unruled(scene)):
        raise Refusal("nothing_proposed", _("No ability or attribute waits for a ruling."))
    asks = [ask for check, entry in waiting for ask in _entry_asks(scene, check, entry)]
    return [*asks, asking.signal_ask()] if any(checks.needs_signal(check) for check, _entry in waiting) else asks


def rule(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    ruled = [each for each in _unruled(scene) if answers[f"verdict_{each[1].character}"] != "later"]
    if not ruled:
        raise Refusal("nothing_ruled", _("Rule on at least one proposal."))
    for check, entry in ruled:
        who = entry.character
        if check.kind is Kind.REQUESTED:
            set_terms(scene, check, answers[f"target_{who}"], answers[f"shown_{who}"], run)
        check.signalled |= check.kind is Kind.OPPOSED and answers.get("signal", False)
        _rule_on(scene, entry, answers[f"verdict_{who}"], answers[f"modifier_{who}"], run)


def _rule_on(scene: Scene, entry: Entry, verdict: str, modifier: int | None, run: Run) -> None:
    assert entry.ability
    name = scene.who(entry.character).name
    if verdict == "refuse_ability":
        run.tell("ability_refused", name=name, ability=entry.ability)
        checks.take_back(scene, entry)
        entry.refused.append(entry.ability)
        entry.ability = entry.attribute = None
        return
    checks.accept(entry)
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


def signal_asks(scene: Scene, key: None) -> list[Ask]:
    return [asking.check_ask(scene, [each for each in scene.checks if checks.needs_signal(each)])]


def signal(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    check = asking.chosen_check(scene, answers["check"])
    check.signalled = True
    run.tell("signalled", about=check.about)


def waive_asks(scene: Scene, key: None) -> list[Ask]:
    outcomes = [
        Choice("certain", _("Anyone could do it")),
        Choice("impossible", _("Nobody could do it")),
        Choice("called_off", _("Just call it off")),
    ]
    return [asking.check_ask(scene, scene.checks), One(name="outcome", label=_("Why no check"), choices=outcomes)]


def waive(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    check = asking.chosen_check(scene, answers["check"])
    checks.call_off(scene, check)
    run.tell(answers["outcome"], about=check.about)


RULES = [
    Rule(
        "rule",
        gettext_noop("Rule on the ability and attribute"),
        rule_asks,
        rule,
        words=("裁定", "rule"),
        by_master=True,
        sealed=True,
        secrets=asking.hidden_targets,
        help=gettext_noop("A near attribute counts as the broader one that it shares with the best fit, less 1."),
    ),
    Rule(
        "signal",
        gettext_noop("Give the signal to turn the cards"),
        signal_asks,
        signal,
        words=("合図", "signal"),
        by_master=True,
    ),
    Rule(
        "waive",
        gettext_noop("Decide without a check"),
        waive_asks,
        waive,
        words=("判定不要", "waive"),
        by_master=True,
        help=gettext_noop("A certain or an impossible act needs no check. Any cards go back unseen."),
    ),
]
