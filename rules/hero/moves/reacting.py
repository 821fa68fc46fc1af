"""Answering an attack or an opposed check, helping its target, and doing so in advance."""

from rules.hero import clashes
from rules.hero.checks import card_asks, play_and_discard, play_card
from rules.hero.moves import asking
from rules.hero.sheet import Style
from rules.hero.state import Aid, Clash, Defence, Effect, Kind, Lasting, Orders, Play, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Choice, Flag, One, Rule, Run


def _facing(scene: Scene, key: str, *, attacks: bool | None = None) -> list[Clash]:
    mine = [each for each in scene.clashes if each.target == key and clashes.needs_answer(scene, each)]
    if mine := [each for each in mine if attacks in (None, each.kind is Kind.ATTACK)]:
        return mine
    raise Refusal("nothing_to_answer", _("%(name)s has nothing of that kind to answer."), name=scene.who(key).name)


def _card_answer_asks(scene: Scene, key: str, facing: list[Clash]) -> list[Ask]:
    needed = facing[0].play.result if len(facing) == 1 else None
    return [asking.clash_ask(scene, facing), *card_asks(scene, scene.who(key), clashes.answer_kind(facing[0]), needed)]


def defend_asks(scene: Scene, key: str) -> list[Ask]:
    return _card_answer_asks(scene, key, _facing(scene, key, attacks=True))


def resist_asks(scene: Scene, key: str) -> list[Ask]:
    """One kind of check at a time, so that the notes on the cards are true."""
    facing = _facing(scene, key, attacks=False)
    return _card_answer_asks(scene, key, [each for each in facing if each.kind is facing[0].kind])


def _answer(scene: Scene, clash: Clash, play: Play, run: Run) -> None:
    """Whoever answers has also decided for the other characters that they play."""
    seat = scene.who(clash.target).seat
    clash.passed += [each.key for each in scene.standing() if each.seat == seat]
    clashes.answer(scene, clash, play, run)


def answer_with_card(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    clash = asking.chosen_clash(scene, answers["clash"])
    _answer(scene, clash, play_card(scene, scene.who(key), clashes.answer_kind(clash), answers, run), run)


def rely_asks(scene: Scene, key: str) -> list[Ask]:
    facing = _facing(scene, key, attacks=False)
    if not (kept := asking.effect_choices(scene, scene.effects_of(scene.who(key), Lasting.SUSTAINED))):
        raise Refusal("not_sustaining", _("%(name)s is keeping up no action."), name=scene.who(key).name)
    return [asking.clash_ask(scene, facing), One(name="effect", label=_("Which lasting effect"), choices=kept)]


def rely(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    result = asking.chosen_effect(scene, answers["effect"]).amount
    _answer(scene, asking.chosen_clash(scene, answers["clash"]), Play(result), run)


def take_asks(scene: Scene, key: str) -> list[Ask]:
    return [asking.clash_ask(scene, _facing(scene, key))]


def take(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    _answer(scene, asking.chosen_clash(scene, answers["clash"]), Play(), run)


def cover_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.present(scene, key, None if scene.who(key).minor else Style.ATTACK)
    if attacks := [each for each in scene.clashes if clashes.can_cover(scene, me, each)]:
        return [asking.clash_ask(scene, attacks), *card_asks(scene, me, Kind.DEFENCE)]
    raise Refusal("nothing_to_cover", _("Covering takes a card, and an attack on an ally that nobody has covered."))


def cover(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, clash = scene.who(key), asking.chosen_clash(scene, answers["clash"])
    clashes.cover(scene, clash, me, play_and_discard(scene, me, Kind.DEFENCE, answers, run), run)


def barrier_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.present(scene, key, Style.DEFENCE)
    asking.require_combat(scene)
    if scene.effects_of(me, Lasting.BARRIER):
        raise Refusal("barrier_raised", _("%(name)s has raised a barrier in this turn already."), name=me.name)
    threats = [each.play.result for each in scene.clashes if clashes.protects(scene, me, each)]
    return card_asks(scene, me, Kind.DEFENCE, max(threats, default=None))


def raise_barrier(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me = scene.who(key)
    play = play_and_discard(scene, me, Kind.DEFENCE, answers, run)
    scene.effects.append(Effect(scene.next_number(), Lasting.BARRIER, key, play.result))
    run.tell("barrier_raised", name=me.name, result=play.result, cards=play.cards)


def stand_by_asks(scene: Scene, key: str) -> list[Ask]:
    me = scene.who(key)
    for clash in scene.clashes:
        if clashes.may_help(scene, me, clash) or clashes.second_chance(scene, clash) is me:
            return []
    raise Refusal("not_asked_to_react", _("Nobody is waiting for %(name)s to step in."), name=scene.who(key).name)


def stand_by(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me = scene.who(key)
    for clash in scene.clashes:
        clash.passed += [each.key for each in clashes.helpers(scene, clash) if each.seat == me.seat]
        if clashes.second_chance(scene, clash) is me:
            clash.second_chances.remove(key)
    run.tell("stood_by", name=me.name)


def orders_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.present(scene, key)
    aids = [Choice(each, each.label) for each in Aid if me.leader or each is not Aid.GUARD]
    asks: list[Ask] = [
        One(name="aid", label=_("When an ally is attacked"), choices=aids, default=me.orders.aid),
        Flag(name="passes", label=_("Do not hold up a combat turn for my action"), default=me.orders.passes),
    ]
    defences = [Choice(each, each.label) for each in Defence]
    defence = One(name="defence", label=_("When attacked or opposed"), choices=defences, default=me.orders.defence)
    return asks if me.minor else [defence, *asks]


def set_orders(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    scene.who(key).orders = Orders(Defence(answers.get("defence", Defence.ASK)), Aid(answers["aid"]), answers["passes"])


ANSWERS = [
    Rule(
        "defend",
        gettext_noop("Defend with a card (防御)"),
        defend_asks,
        answer_with_card,
        words=("防御", "defend"),
        help=gettext_noop("Defend as often as your cards last. A tie goes to the defender."),
        house=True,
    ),
    Rule(
        "resist",
        gettext_noop("Oppose with a card"),
        resist_asks,
        answer_with_card,
        words=("対抗", "resist"),
        help=gettext_noop("The higher result wins. A tie goes to you."),
        house=True,
    ),
    Rule(
        "rely",
        gettext_noop("Oppose with a sustained action"),
        rely_asks,
        rely,
        words=("持続で対抗", "rely"),
        blind=True,
        help=gettext_noop("Its result stands as your answer, and its card stays on the table."),
        house=True,
    ),
    Rule(
        "take",
        gettext_noop("Take it without a card"),
        take_asks,
        take,
        words=("受ける", "take"),
        blind=True,
        help=gettext_noop("With no card, the result is 0."),
        house=True,
    ),
    Rule(
        "cover",
        gettext_noop("Cover an ally (かばう)"),
        cover_asks,
        cover,
        words=("かばう", "cover"),
        help=gettext_noop("The attack turns on you, and you may defend. A critical cancels it outright."),
        house=True,
    ),
    Rule(
        "raise_barrier",
        gettext_noop("Barrier (障壁)"),
        barrier_asks,
        raise_barrier,
        words=("障壁", "barrier"),
        help=gettext_noop("One result defends your whole side for this turn. It takes no action."),
        house=True,
    ),
    Rule("stand_by", gettext_noop("Do not step in"), stand_by_asks, stand_by, words=("見送る", "standby"), blind=True),
]
ORDERS = Rule(
    "set_orders",
    gettext_noop("Leave standing orders"),
    orders_asks,
    set_orders,
    words=("方針", "orders"),
    sealed=True,
    rare=True,
    help=gettext_noop("React in advance, so that nobody waits for you. Only you see your orders."),
    house=True,
)
