"""Checks other than attacks: plain, opposed, sustained, and wishes."""

from functools import partial

from rules.hero.cast import end_effect
from rules.hero.checks import SUCCESS, card_asks, grade, play_and_discard, play_card
from rules.hero.moves import asking
from rules.hero.moves.fighting import second_chance_asks
from rules.hero.sheet import Style
from rules.hero.state import Call, Clash, Effect, Kind, Lasting, Question, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, One, Rule, Run


def check_asks(kind: Kind, scene: Scene, key: str) -> list[Ask]:
    me = asking.ready(scene, key)
    hint = _("Leave it empty when nobody opposes: 7 succeeds, 14 is great, 21 is historic.")
    against = One(name="against", label=_("Opposed by"), help=hint, choices=asking.others(scene, me), required=False)
    return [asking.about_ask(), *card_asks(scene, me, kind), against, *second_chance_asks(me)]


def check(kind: Kind, scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, about = asking.spend_action(scene, key), answers["about"]
    if answers["against"] is None:
        _unopposed(scene, Call(key, kind, SUCCESS, about), answers, run)
        return
    other, play = scene.who(answers["against"]), play_card(scene, me, kind, answers, run)
    clash = Clash(scene.next_number(), kind, key, other.key, play, about)
    clash.second_chances = [key] if answers.get("second_chance") else []
    scene.clashes.append(clash)
    run.tell("opposed", name=me.name, other=other.name, about=about, kind=kind, result=play.result, cards=play.cards)


def _unopposed(scene: Scene, call: Call, answers: Answers, run: Run) -> None:
    me = scene.who(call.character)
    play = play_and_discard(scene, me, call.kind, answers, run)
    me.last_result = play.result
    how = grade(play.result, call.needed)
    run.tell("checked", name=me.name, about=call.about, kind=call.kind, result=play.result, grade=how, cards=play.cards)


def _call(scene: Scene, key: str) -> Call:
    if call := scene.call_for(scene.who(key)):
        return call
    raise Refusal("no_call", _("The Master has called no check for %(name)s."), name=scene.who(key).name)


def answer_call_asks(scene: Scene, key: str) -> list[Ask]:
    call = _call(scene, key)
    return card_asks(scene, scene.who(key), call.kind, call.needed)


def answer_call(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    call = _call(scene, key)
    scene.calls.remove(call)
    _unopposed(scene, call, answers, run)


def decline_call_asks(scene: Scene, key: str) -> list[Ask]:
    _call(scene, key)
    return []


def decline_call(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    call = _call(scene, key)
    scene.calls.remove(call)
    run.tell("call_declined", name=scene.who(key).name, about=call.about)


def wish_asks(scene: Scene, key: str) -> list[Ask]:
    return [asking.about_ask(), *card_asks(scene, asking.ready(scene, key, Style.SOCIAL), Kind.SOCIAL, SUCCESS)]


def wish(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, about = asking.spend_action(scene, key), answers["about"]
    play = play_and_discard(scene, me, Kind.SOCIAL, answers, run)
    me.last_result = play.result
    run.tell("wished", name=me.name, about=about, result=play.result, grade=grade(play.result), cards=play.cards)
    if play.result >= SUCCESS:
        scene.questions.append(Question(scene.next_number(), key, about))


def sustain_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.ready(scene, key)
    if me.minor:
        raise Refusal("no_hand", _("A follower or an extra has no hand to play from."))
    asks = [asking.about_ask(), *card_asks(scene, me, Kind.GENERAL)]
    if kept := asking.effect_choices(scene, scene.effects_of(me, Lasting.SUSTAINED)):
        asks.append(One(name="replaces", label=_("In place of"), choices=kept, required=False))
    return asks


def sustain(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, about = asking.spend_action(scene, key), answers["about"]
    for old in scene.effects_of(me, Lasting.SUSTAINED):
        if old.about == about or str(old.number) == answers["replaces"]:
            end_effect(scene, old)
    play = play_card(scene, me, Kind.GENERAL, answers, run)
    scene.effects.append(Effect(scene.next_number(), Lasting.SUSTAINED, key, play.result, about, play.card))
    run.tell("sustained", name=me.name, about=about, result=play.result, cards=play.cards)


def release_asks(scene: Scene, key: str) -> list[Ask]:
    mine = asking.effect_choices(scene, (each for each in scene.effects if each.owner == key))
    if not mine:
        raise Refusal("no_effect", _("There is no lasting effect to end."))
    return [One(name="effect", label=_("Which lasting effect"), choices=mine)]


def release(scene: Scene, key: str | None, answers: Answers, run: Run) -> None:
    effect = asking.chosen_effect(scene, answers["effect"])
    if key and effect.kind is Lasting.BARRIER:
        raise Refusal("barrier_stays", _("A barrier stands until the turn ends."))
    end_effect(scene, effect)
    run.tell("effect_ended", name=scene.who(effect.owner).name, effect=effect.kind)


RULES = [
    Rule(
        "answer_call",
        gettext_noop("Make the called check"),
        answer_call_asks,
        answer_call,
        words=("応じる", "respond"),
        help=gettext_noop("A check that the Master calls for does not use up the turn's action."),
        house=True,
    ),
    Rule(
        "decline_call",
        gettext_noop("Let the called check fail"),
        decline_call_asks,
        decline_call,
        words=("辞退", "decline"),
        blind=True,
    ),
    Rule(
        "check",
        gettext_noop("General check (判定)"),
        partial(check_asks, Kind.GENERAL),
        partial(check, Kind.GENERAL),
        words=("判定", "check"),
        help=gettext_noop("The result is the card's value. If the suit is yours, add your character card."),
    ),
    Rule(
        "social_check",
        gettext_noop("Social check (社会判定)"),
        partial(check_asks, Kind.SOCIAL),
        partial(check, Kind.SOCIAL),
        words=("社会判定", "交渉", "social"),
        help=gettext_noop("Bargaining, bribery, politics. Only the social style has criticals here."),
    ),
    Rule(
        "wish",
        gettext_noop("Impossible wish (超社会)"),
        wish_asks,
        wish,
        words=("超社会", "wish"),
        help=gettext_noop("Ask for the impossible. From 7 up, the Master rules on whether the result is enough."),
        house=True,
    ),
    Rule(
        "sustain",
        gettext_noop("Sustained action (持続行動)"),
        sustain_asks,
        sustain,
        words=("持続行動", "sustain"),
        help=gettext_noop("Keep watch or stay hidden. The card stays on the table, and your hand limit drops by 1."),
    ),
    Rule(
        "release",
        gettext_noop("End your lasting effect"),
        release_asks,
        release,
        words=("解除", "release"),
        blind=True,
        rare=True,
    ),
]
