"""The Master's moves: rulings, calling for checks, running a combat, overruling, and ending the scene."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.hero.cards import HISTORIC, SUCCESS, add_wound, heal_wounds, remove_from_scene
from rules.hero.flow import begin_turn, decide_clash, drop_clash, yet_to_act
from rules.hero.moves import (
    chosen_clash,
    chosen_wound,
    clash_ask,
    clash_label,
    effect_choices,
    need_combat,
    need_present,
    release,
    wound_ask,
)
from rules.hero.state import Call, Kind, Scene, Status, Wound
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.table import Answers, Ask, Choice, Flag, Number, One, Run, Several, Stakes
from rules.table.asks import about_ask, reason, term_choices
from rules.table.common_moves import Moves, bounded_overruling_asks, character_choices, close_scene, need, stakes_if_any

MOVES = Moves[Scene]()

MOST_SIDES = 9
LARGEST = 99


@dataclass(frozen=True)
class BoardNumber:
    """A number that the Master can overrule: the attribute `field` of `holder`. `value` is its choice's value."""

    value: str
    name: str
    label: str
    holder: object
    field: str


def _verdicts() -> list[Choice]:
    return [Choice("granted", _("It happens")), Choice("denied", _("It does not happen"))]


def _judge_asks(scene: Scene, actor: None) -> list[Ask]:
    need(scene.questions, "no_question", _("No wish or finishing blow waits for a ruling."))
    choices = [Choice(str(each.number), f"{scene.who(each.by).name}: {each.about}") for each in scene.questions]
    return [
        One(name="question", label=_("Which wish or blow"), choices=choices, default=choices[0].value),
        One(name="verdict", label=_("The Master's verdict"), choices=_verdicts()),
    ]


@MOVES.master(gettext_noop("Rule on a wish or a finishing blow"), _judge_asks, ("裁定", "judge"))
def _judge(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    question = next(each for each in scene.questions if str(each.number) == answers["question"])
    scene.questions.remove(question)
    by, granted = scene.who(question.by), answers["verdict"] == "granted"
    if question.target is None:
        run.tell("wish_granted" if granted else "wish_denied", name=by.name, about=question.about)
        return
    if granted:
        remove_from_scene(scene, scene.who(question.target), Status.FINISHED)
    else:
        by.hero_points += 1
    run.tell("joker_finished" if granted else "finish_denied", name=by.name, other=question.about)


def _call_check_asks(scene: Scene, actor: None) -> list[Ask]:
    free = character_choices(each for each in scene.standing() if not scene.call_for(each))
    need(free, "nobody_free", _("Everyone in the scene has a check to make already."))
    hint = _("7 as a rule; less for a very easy act.")
    return [
        Several(name="characters", label=_("Who makes the check"), choices=free, least=1),
        about_ask(),
        Flag(name="social", label=_("It is a social check")),
        Number(name="needed", label=_("Result needed"), help=hint, least=1, most=HISTORIC, default=SUCCESS),
    ]


@MOVES.master(gettext_noop("Call for a check"), _call_check_asks, ("判定要求", "call"))
def _call_check(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    kind, needed, about = Kind.SOCIAL if answers["social"] else Kind.GENERAL, answers["needed"], answers["about"]
    for each in answers["characters"]:
        scene.calls.append(Call(each, kind, needed, about))
        run.tell("check_called", name=scene.who(each).name, kind=kind, needed=needed, about=about)


def _start_combat_asks(scene: Scene, actor: None) -> list[Ask]:
    need(not scene.turn, "in_combat", _("The combat has begun already."))
    return []


@MOVES.master(gettext_noop("Start a combat"), _start_combat_asks, ("戦闘開始", "combat"))
def _start_combat(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    begin_turn(scene, 1, run)


def _between_turns_asks(scene: Scene, actor: None) -> list[Ask]:
    need_combat(scene)
    need(not scene.clashes, "clash_open", _("An attack or a check is still open. Wait for it, or stop waiting first."))
    return []


@MOVES.master(gettext_noop("End the combat"), _between_turns_asks, ("戦闘終了", "endcombat"))
def _end_combat(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    begin_turn(scene, 0, run)


def _end_turn_stakes(scene: Scene, actor: None, answers: Answers) -> Stakes | None:
    return stakes_if_any([(each.name, _("Has not acted")) for each in yet_to_act(scene)])


@MOVES.master(
    gettext_noop("End this combat turn now"),
    _between_turns_asks,
    ("ターン終了", "endturn"),
    stakes=_end_turn_stakes,
    rare=True,
    help=gettext_noop("Whoever has not acted passes. A turn ends by itself once all have acted."),
)
def _end_turn(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    begin_turn(scene, scene.turn + 1, run)


def _move_on_asks(scene: Scene, actor: None) -> list[Ask]:
    message = _("No attack, check or revival is waiting for an answer.")
    need(scene.clashes or scene.calls or scene.revivals, "nothing_open", message)
    return []


def _still_open(scene: Scene, actor: None, answers: Answers) -> Stakes:
    lines = [(clash_label(scene, each), each.about or each.kind.short) for each in scene.clashes]
    lines += [(scene.who(each.character).name, each.about) for each in scene.calls]
    return Stakes(lines + [(scene.who(each.healer).name, _("Complete the revival")) for each in scene.revivals])


@MOVES.move_on(
    _move_on_asks,
    _still_open,
    gettext_noop("Open attacks and checks are decided as they stand. Calls and revivals lapse."),
)
def _move_on(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    run.tell("moved_on")
    scene.calls, scene.revivals = [], []
    for clash in list(scene.clashes):
        decide = decide_clash if scene.who(clash.target).standing else drop_clash
        decide(scene, clash, run)


def _board_numbers(scene: Scene) -> Iterator[BoardNumber]:
    for clash in scene.clashes:
        by, target, label = scene.who(clash.by).name, scene.who(clash.target).name, clash_label(scene, clash)
        yield BoardNumber(f"play:{clash.number}", by, label, clash.play, "result")
        if clash.answer:
            label = _("answer to %(clash)s") % {"clash": label}
            yield BoardNumber(f"answer:{clash.number}", target, label, clash.answer, "result")
    for effect in scene.effects:
        label = effect.about or effect.kind.short
        yield BoardNumber(f"effect:{effect.number}", scene.who(effect.owner).name, label, effect, "amount")
    for call in scene.calls:
        name = scene.who(call.character).name
        yield BoardNumber(f"needed:{call.character}", name, _("Result needed"), call, "needed")
    for each in scene.characters:
        if each.last_result is not None:
            yield BoardNumber(f"check:{each.key}", each.name, _("last check"), each, "last_result")
        if not each.minor:
            yield BoardNumber(f"points:{each.key}", each.name, _("hero points"), each, "hero_points")
        for index, wound in enumerate(each.wounds):
            label = _("wound %(number)s") % {"number": index + 1}
            yield BoardNumber(f"wound:{each.key}:{index}", each.name, label, wound, "value")
    yield BoardNumber("shared", _("the players"), _("hero points"), scene, "shared_points")


def _overrule_asks(scene: Scene, actor: None) -> list[Ask]:
    choices = [
        Choice(each.value, f"{each.name}: {each.label}", str(getattr(each.holder, each.field)))
        for each in _board_numbers(scene)
    ]
    return bounded_overruling_asks(One(name="number", label=_("Which number to change"), choices=choices), most=LARGEST)


@MOVES.overrule_number("overrule", _overrule_asks)
def _overrule(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    number = next(each for each in _board_numbers(scene) if each.value == answers["number"])
    change = {"before": getattr(number.holder, number.field), "after": answers["value"], "reason": answers["reason"]}
    setattr(number.holder, number.field, answers["value"])
    if number.holder is scene:
        run.tell("shared_points_overruled", **change)
    else:
        run.tell("overruled", name=number.name, figure=number.value.partition(":")[0], **change)


def _void_asks(scene: Scene, actor: None) -> list[Ask]:
    need(scene.clashes, "no_clash", _("No attack or opposed check is open."))
    return [clash_ask(scene, scene.clashes), reason()]


@MOVES.master(gettext_noop("Void an attack or a check"), _void_asks, ("無効", "void"), rare=True)
def _void(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    run.tell("ruled", reason=answers["reason"])
    drop_clash(scene, chosen_clash(scene, answers["clash"]), run)


def _end_effect_asks(scene: Scene, actor: None) -> list[Ask]:
    need(scene.effects, "no_effect", _("There is no lasting effect to end."))
    choices = effect_choices(scene, scene.effects)
    return [One(name="effect", label=_("Which lasting effect"), choices=choices), reason()]


@MOVES.master(gettext_noop("End a lasting effect"), _end_effect_asks, ("効果終了", "endeffect"), rare=True)
def _end_effect(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    run.tell("ruled", reason=answers["reason"])
    release(scene, None, answers, run)


def _remove_wound_asks(scene: Scene, actor: None) -> list[Ask]:
    return [wound_ask(scene.characters), reason()]


@MOVES.master(gettext_noop("Remove a wound"), _remove_wound_asks, ("負傷除去", "unwound"), rare=True)
def _remove_wound(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    character, wound = chosen_wound(scene, answers["wound"])
    heal_wounds(scene, character, [wound])
    run.tell("ruled", reason=answers["reason"])
    run.tell("wound_removed", name=character.name, value=wound.value)


def _adjust_asks(scene: Scene, actor: None) -> list[Ask]:
    choices = character_choices(scene.on_the_board())
    need(choices, "nobody_here", _("Nobody is in the scene yet."))
    statuses = term_choices(*(each for each in Status if each is not Status.FINISHED))
    hint = _("The players start on side 1, and the NPCs on side 2.")
    return [
        One(name="character", label=_("Which character to adjust"), choices=choices),
        One(name="status", label=_("Their new state"), choices=statuses, required=False),
        Number(name="side", label=_("Their new side"), help=hint, least=1, most=MOST_SIDES, required=False),
        Number(name="wound", label=_("Add a wound of"), least=1, most=LARGEST, required=False, rare=True),
        reason(),
    ]


@MOVES.master(gettext_noop("Change a side or state, or wound"), _adjust_asks, ("調整", "adjust"), rare=True)
def _adjust(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    character, side = scene.who(answers["character"]), answers["side"]
    status = Status(answers["status"] or character.status)
    changes = status is not character.status or side or answers["wound"]
    need(changes, "no_change", _("That would change nothing about %(name)s."), name=character.name)
    run.tell("ruled", reason=answers["reason"])
    if side:
        for each in scene.characters:
            if character.key in (each.key, each.leader):
                each.side = side
        run.tell("side_set", name=character.name, side=side)
    if status is not character.status:
        if character.standing:
            remove_from_scene(scene, character, status)
        character.status = status
        run.tell("status_set", name=character.name, status=status)
    if answers["wound"]:
        add_wound(scene, need_present(scene, character.key), Wound(answers["wound"]), run)


def _end_scene_asks(scene: Scene, actor: None) -> list[Ask]:
    """Ask for a verdict on each open finishing blow. It would outlast the scene, so it may not lapse."""
    label = _("The finishing blow on %(name)s")
    return [
        One(name=f"blow_{each.number}", label=label % {"name": each.about}, choices=_verdicts())
        for each in scene.questions
        if each.target
    ]


@MOVES.end_scene(asks=_end_scene_asks, stakes=_still_open, rare=True)
def _end_scene(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    for number in [each.number for each in scene.questions if each.target]:
        _judge(scene, actor, {"question": str(number), "verdict": answers[f"blow_{number}"]}, run)
    for clash in list(scene.clashes):
        drop_clash(scene, clash, run)
    scene.calls, scene.revivals, scene.questions = [], [], []
    close_scene(scene, run)
