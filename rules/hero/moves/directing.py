"""The Master runs the scene."""

from rules.hero import clashes
from rules.hero.cast import take_off
from rules.hero.checks import HISTORIC, SUCCESS
from rules.hero.moves import asking
from rules.hero.state import Call, Kind, Scene, Status
from rules.hero.turns import begin_turn, yet_to_act
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Choice, Flag, Number, One, Rule, Run, Several, Stakes
from rules.table.common_moves import close_scene, end_scene_rule, move_on_rule


def call_asks(scene: Scene, key: None) -> list[Ask]:
    if not (free := asking.people(each for each in scene.standing() if not scene.call_for(each))):
        raise Refusal("nobody_free", _("Everyone in the scene has a check to make already."))
    hint = _("7 as a rule; less for a very easy act.")
    return [
        Several(name="characters", label=_("Who makes the check"), choices=free, least=1),
        asking.about_ask(),
        Flag(name="social", label=_("It is a social check")),
        Number(name="needed", label=_("Result needed"), help=hint, least=1, most=HISTORIC, default=SUCCESS),
    ]


def call_check(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    kind, needed, about = Kind.SOCIAL if answers["social"] else Kind.GENERAL, answers["needed"], answers["about"]
    for each in answers["characters"]:
        scene.calls.append(Call(each, kind, needed, about))
        run.tell("check_called", name=scene.who(each).name, kind=kind, needed=needed, about=about)


def _verdicts() -> list[Choice]:
    return [Choice("granted", _("It happens")), Choice("denied", _("It does not happen"))]


def judge_asks(scene: Scene, key: None) -> list[Ask]:
    if not scene.questions:
        raise Refusal("no_question", _("No wish or finishing blow waits for a ruling."))
    choices = [Choice(str(each.number), f"{scene.who(each.by).name}: {each.about}") for each in scene.questions]
    return [
        One(name="question", label=_("Which wish or blow"), choices=choices, default=choices[0].value),
        One(name="verdict", label=_("The Master's verdict"), choices=_verdicts()),
    ]


def judge(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    question = next(each for each in scene.questions if str(each.number) == answers["question"])
    scene.questions.remove(question)
    by, granted = scene.who(question.by), answers["verdict"] == "granted"
    if question.target is None:
        run.tell("wish_granted" if granted else "wish_denied", name=by.name, about=question.about)
        return
    if granted:
        take_off(scene, scene.who(question.target), Status.FINISHED)
    else:
        by.hero_points += 1
    run.tell("joker_finished" if granted else "finish_denied", name=by.name, other=question.about)


def start_combat_asks(scene: Scene, key: None) -> list[Ask]:
    if scene.turn:
        raise Refusal("in_combat", _("The combat has begun already."))
    return []


def start_combat(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    begin_turn(scene, 1, run)


def between_turns_asks(scene: Scene, key: None) -> list[Ask]:
    asking.require_combat(scene)
    if scene.clashes:
        raise Refusal("clash_open", _("An attack or a check is still open. Wait for it, or stop waiting first."))
    return []


def lost_actions(scene: Scene, key: None, answers: Answers) -> Stakes | None:
    return Stakes(lines) if (lines := [(each.name, _("Has not acted")) for each in yet_to_act(scene)]) else None


def end_turn(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    begin_turn(scene, scene.turn + 1, run)


def end_combat(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    begin_turn(scene, 0, run)


def move_on_asks(scene: Scene, key: None) -> list[Ask]:
    if not (scene.clashes or scene.calls or scene.revivals):
        raise Refusal("nothing_open", _("No attack, check or revival is waiting for an answer."))
    return []


def still_open(scene: Scene, key: None, answers: Answers) -> Stakes:
    lines = [(asking.clash_label(scene, each), each.about or each.kind.short) for each in scene.clashes]
    lines += [(scene.who(each.character).name, each.about) for each in scene.calls]
    return Stakes(lines + [(scene.who(each.healer).name, _("Complete the revival")) for each in scene.revivals])


def move_on(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    run.tell("moved_on")
    scene.calls, scene.revivals = [], []
    for clash in list(scene.clashes):
        decide = clashes.decide if scene.who(clash.target).standing else clashes.drop
        decide(scene, clash, run)


def end_scene_asks(scene: Scene, key: None) -> list[Ask]:
    """A finishing blow outlasts the scene, so it cannot be left to lapse."""
    label = _("The finishing blow on %(name)s")
    return [
        One(name=f"blow_{each.number}", label=label % {"name": each.about}, choices=_verdicts())
        for each in scene.questions
        if each.target
    ]


def end_scene(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    for number in [each.number for each in scene.questions if each.target]:
        judge(scene, key, {"question": str(number), "verdict": answers[f"blow_{number}"]}, run)
    for clash in list(scene.clashes):
        clashes.drop(scene, clash, run)
    scene.calls, scene.revivals, scene.questions = [], [], []
    close_scene(scene, run)


RULES: list[Rule[Scene]] = [
    Rule(
        "judge",
        gettext_noop("Rule on a wish or a finishing blow"),
        judge_asks,
        judge,
        words=("裁定", "judge"),
        by_master=True,
    ),
    Rule("call_check", gettext_noop("Call for a check"), call_asks, call_check, ("判定要求", "call"), by_master=True),
    Rule(
        "start_combat",
        gettext_noop("Start a combat"),
        start_combat_asks,
        start_combat,
        words=("戦闘開始", "combat"),
        by_master=True,
    ),
    Rule(
        "end_combat",
        gettext_noop("End the combat"),
        between_turns_asks,
        end_combat,
        words=("戦闘終了", "endcombat"),
        by_master=True,
    ),
    Rule(
        "end_turn",
        gettext_noop("End this combat turn now"),
        between_turns_asks,
        end_turn,
        words=("ターン終了", "endturn"),
        stakes=lost_actions,
        by_master=True,
        rare=True,
        help=gettext_noop("Whoever has not acted passes. A turn ends by itself once all have acted."),
    ),
    move_on_rule(
        move_on_asks,
        move_on,
        gettext_noop("Open attacks and checks are decided as they stand. Calls and revivals lapse."),
        still_open,
    ),
]
END_SCENE: Rule[Scene] = end_scene_rule(end_scene, asks=end_scene_asks, stakes=still_open, rare=True)
