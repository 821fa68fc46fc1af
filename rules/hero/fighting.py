"""The moves of a fight: calling a partner, answering an attack or an opposed check, and attacking."""

from rules.cards import Card, in_order
from rules.hero.cards import card_asks, partner_bonus, play_and_discard, play_card, second_chance_asks
from rules.hero.flow import (
    answer_clash,
    answer_kind,
    can_cover,
    cover_target,
    helpers,
    may_help,
    needs_answer,
    protects,
    second_chance,
)
from rules.hero.moves import (
    chosen_clash,
    chosen_effect,
    clash_ask,
    effect_choices,
    need_action,
    need_combat,
    need_present,
    other_characters,
    spend_action,
)
from rules.hero.sheet import Style, style_choice
from rules.hero.state import Character, Clash, Effect, EffectKind, Kind, Play, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.table import Answers, Ask, Choice, One, Run, card_choice
from rules.table.common_moves import Moves, need

MOVES = Moves[Scene]()

PARTNER_BONUS = 3


def _ace(me: Character) -> Card:
    return Card(f"{me.sheet.suit if me.sheet else ''}A")


def _call_partner_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_present(scene, key, Style.SPECIAL)
    message = _("The partner of %(name)s is here already.")
    need(not scene.effects_of(me, EffectKind.PARTNER), "partner_present", message, name=me.name)
    need(_ace(me) in me.hand, "no_ace", _("Calling the partner takes %(card)s from your hand."), card=_ace(me))
    styles = [style_choice(style) for style in Style if style is not Style.SPECIAL]
    return [One(name="style", label=_("Style to borrow"), choices=styles)]


# It is the first move of all, so that 【相棒 攻撃型】 is not read as an attack.
@MOVES.character(
    gettext_noop("Partner (相棒)"),
    _call_partner_asks,
    ("相棒", "partner"),
    help=gettext_noop("+3 on every check, and one more style. It takes no action, and lasts for the scene."),
    house=True,
)
def _call_partner(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, style = scene.who(key), Style(answers["style"])
    me.hand.remove(_ace(me))
    scene.deck.discards.append(_ace(me))
    scene.effects.append(Effect(scene.next_number(), EffectKind.PARTNER, key, PARTNER_BONUS, style=style))
    run.tell("partner_called", name=me.name, style=style, cards=[_ace(me)])


def _facing(scene: Scene, key: str, *, attacks: bool | None = None) -> list[Clash]:
    mine = [each for each in scene.clashes if each.target == key and needs_answer(scene, each)]
    mine = [each for each in mine if attacks in (None, each.kind is Kind.ATTACK)]
    return need(mine, "nothing_to_answer", _("%(name)s has nothing of that kind to answer."), name=scene.who(key).name)


def _card_answer_asks(scene: Scene, key: str, facing: list[Clash]) -> list[Ask]:
    needed = facing[0].play.result if len(facing) == 1 else None
    return [clash_ask(scene, facing), *card_asks(scene, scene.who(key), answer_kind(facing[0]), needed)]


def _defend_asks(scene: Scene, key: str) -> list[Ask]:
    return _card_answer_asks(scene, key, _facing(scene, key, attacks=True))


def _answer_with(scene: Scene, clash: Clash, play: Play, run: Run) -> None:
    """Answer a clash. The player's other characters pass, so that the player is not asked twice."""
    seat = scene.who(clash.target).seat
    clash.passed += [each.key for each in scene.standing() if each.seat == seat]
    answer_clash(scene, clash, play, run)


@MOVES.character(
    gettext_noop("Defend with a card (防御)"),
    _defend_asks,
    ("防御", "defend"),
    help=gettext_noop("Defend as often as your cards last. A tie goes to the defender."),
    house=True,
)
def _defend(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    clash = chosen_clash(scene, answers["clash"])
    _answer_with(scene, clash, play_card(scene, scene.who(key), answer_kind(clash), answers, run), run)


def _resist_asks(scene: Scene, key: str) -> list[Ask]:
    """Offer only the clashes of one kind, because the note on each card depends on the kind."""
    facing = _facing(scene, key, attacks=False)
    return _card_answer_asks(scene, key, [each for each in facing if each.kind is facing[0].kind])


@MOVES.character(
    gettext_noop("Oppose with a card"),
    _resist_asks,
    ("対抗", "resist"),
    help=gettext_noop("The higher result wins. A tie goes to you."),
    house=True,
)
def _resist(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    _defend(scene, key, answers, run)


def _rely_asks(scene: Scene, key: str) -> list[Ask]:
    facing = _facing(scene, key, attacks=False)
    kept = effect_choices(scene, scene.effects_of(scene.who(key), EffectKind.SUSTAINED))
    need(kept, "not_sustaining", _("%(name)s is keeping up no action."), name=scene.who(key).name)
    return [clash_ask(scene, facing), One(name="effect", label=_("Which lasting effect"), choices=kept)]


@MOVES.character(
    gettext_noop("Oppose with a sustained action"),
    _rely_asks,
    ("持続で対抗", "rely"),
    blind=True,
    help=gettext_noop("Its result stands as your answer, and its card stays on the table."),
    house=True,
)
def _rely(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    result = chosen_effect(scene, answers["effect"]).amount
    _answer_with(scene, chosen_clash(scene, answers["clash"]), Play(result), run)


def _take_asks(scene: Scene, key: str) -> list[Ask]:
    return [clash_ask(scene, _facing(scene, key))]


@MOVES.character(
    gettext_noop("Take it without a card"),
    _take_asks,
    ("受ける", "take"),
    blind=True,
    help=gettext_noop("With no card, the result is 0."),
    house=True,
)
def _take(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    _answer_with(scene, chosen_clash(scene, answers["clash"]), Play(), run)


def _cover_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_present(scene, key, None if scene.who(key).minor else Style.ATTACK)
    attacks = [each for each in scene.clashes if can_cover(scene, me, each)]
    need(attacks, "nothing_to_cover", _("Covering takes a card, and an attack on an ally that nobody has covered."))
    return [clash_ask(scene, attacks), *card_asks(scene, me, Kind.DEFENCE)]


@MOVES.character(
    gettext_noop("Cover an ally (かばう)"),
    _cover_asks,
    ("かばう", "cover"),
    help=gettext_noop("The attack turns on you, and you may defend. A critical cancels it outright."),
    house=True,
)
def _cover(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, clash = scene.who(key), chosen_clash(scene, answers["clash"])
    cover_target(scene, clash, me, play_and_discard(scene, me, Kind.DEFENCE, answers, run), run)


def _raise_barrier_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_present(scene, key, Style.DEFENCE)
    need_combat(scene)
    message = _("%(name)s has raised a barrier in this turn already.")
    need(not scene.effects_of(me, EffectKind.BARRIER), "barrier_raised", message, name=me.name)
    threats = [each.play.result for each in scene.clashes if protects(scene, me, each)]
    return card_asks(scene, me, Kind.DEFENCE, max(threats, default=None))


@MOVES.character(
    gettext_noop("Barrier (障壁)"),
    _raise_barrier_asks,
    ("障壁", "barrier"),
    help=gettext_noop("One result defends your whole side for this turn. It takes no action."),
    house=True,
)
def _raise_barrier(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me = scene.who(key)
    play = play_and_discard(scene, me, Kind.DEFENCE, answers, run)
    scene.effects.append(Effect(scene.next_number(), EffectKind.BARRIER, key, play.result))
    run.tell("barrier_raised", name=me.name, result=play.result, cards=play.cards)


def _stand_by_asks(scene: Scene, key: str) -> list[Ask]:
    me = scene.who(key)
    asked = any(may_help(scene, me, each) or second_chance(scene, each) is me for each in scene.clashes)
    need(asked, "not_asked_to_react", _("Nobody is waiting for %(name)s to step in."), name=me.name)
    return []


@MOVES.character(gettext_noop("Do not step in"), _stand_by_asks, ("見送る", "standby"), blind=True)
def _stand_by(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me = scene.who(key)
    for clash in scene.clashes:
        clash.passed += [each.key for each in helpers(scene, clash) if each.seat == me.seat]
        if second_chance(scene, clash) is me:
            clash.second_chances.remove(key)
    run.tell("stood_by", name=me.name)


def _further_asks(me: Character, targets: list[Choice], number: int) -> list[Ask]:
    whom, card = _("Multiple attack: target %(number)s"), _("Multiple attack: card %(number)s")
    cards = [card_choice(each, _("First card + %(value)s") % {"value": each.number}) for each in in_order(me.hand)]
    nth = {"number": number}
    return [
        One(name=f"target_{number}", label=whom % nth, choices=targets, required=False, rare=True),
        One(name=f"card_{number}", label=card % nth, choices=cards, required=False, rare=True, from_hand=True),
    ]


def _attack_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_action(scene, key)
    targets = other_characters(scene, me)
    need(targets, "no_target", _("There is nobody to attack."))
    asks = [One(name="target", label=_("Whom to attack"), choices=targets), *card_asks(scene, me, Kind.ATTACK)]
    asks += second_chance_asks(me)
    if Style.ATTACK in scene.styles_of(me):
        for number in range(2, min(len(me.hand), len(targets)) + 1):
            asks += _further_asks(me, targets, number)
    return asks


@MOVES.character(
    gettext_noop("Make an attack (攻撃)"),
    _attack_asks,
    ("攻撃", "複数回攻撃", "attack"),
    help=gettext_noop("If it beats the defence, your card stays as a wound. The first attack opens the combat."),
    house=True,
)
def _attack(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, scene.unopposed = scene.who(key), False
    if not scene.turn:
        scene.turn = 1
        run.tell("turn_began", turn=1)
    first = play_card(scene, spend_action(scene, key), Kind.ATTACK, answers, run)
    blows = {answers["target"]: first}
    for name in (name for name in answers if name.startswith("target_")):
        target, card = answers[name], answers[name.replace("target", "card")]
        if target is None and card is None:
            continue
        need(first.critical, "not_critical", _("Only a critical attack can be spread over several targets."))
        distinct = target is not None and target not in blows and card in me.hand
        need(distinct, "bad_multiple_attack", _("Each further target is a different one, with a card of its own."))
        me.hand.remove(card)
        blows[target] = Play(first.value + card.number + partner_bonus(scene, me), card.number, card)
    for target, play in blows.items():
        waits = [key] if answers.get("second_chance") and play is first else []
        scene.clashes.append(Clash(scene.next_number(), Kind.ATTACK, key, target, play, second_chances=waits))
        run.tell("attacked", name=me.name, other=scene.who(target).name, result=play.result, cards=play.cards)


def _pass_asks(scene: Scene, key: str) -> list[Ask]:
    need_combat(scene)
    need_action(scene, key)
    return []


@MOVES.character(gettext_noop("Pass this turn"), _pass_asks, ("パス", "pass"), blind=True)
def _pass(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    run.tell("passed", name=spend_action(scene, key).name)
