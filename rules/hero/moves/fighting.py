"""Attacking, passing, and calling a partner."""

from rules.cards import Card, in_order
from rules.hero.checks import bonus, card_asks, play_card
from rules.hero.moves import asking
from rules.hero.sheet import Style, style_choice
from rules.hero.state import Character, Clash, Effect, Kind, Lasting, Play, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Choice, Flag, One, Rule, Run, card_choice

PARTNER_BONUS = 3


def second_chance_asks(me: Character) -> list[Ask]:
    label = _("If this is beaten, wait for me: I may spend a hero point")
    return [Flag(name="second_chance", label=label)] if me.hero_points else []


def attack_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.ready(scene, key)
    if not (targets := asking.others(scene, me)):
        raise Refusal("no_target", _("There is nobody to attack."))
    asks = [One(name="target", label=_("Whom to attack"), choices=targets), *card_asks(scene, me, Kind.ATTACK)]
    asks += second_chance_asks(me)
    if Style.ATTACK in scene.styles_of(me):
        for number in range(2, min(len(me.hand), len(targets)) + 1):
            asks += _further_asks(me, targets, number)
    return asks


def _further_asks(me: Character, targets: list[Choice], number: int) -> list[Ask]:
    whom, card = _("Multiple attack: target %(number)s"), _("Multiple attack: card %(number)s")
    cards = [card_choice(each, _("First card + %(value)s") % {"value": each.number}) for each in in_order(me.hand)]
    nth = {"number": number}
    return [
        One(name=f"target_{number}", label=whom % nth, choices=targets, required=False, rare=True),
        One(name=f"card_{number}", label=card % nth, choices=cards, required=False, rare=True, from_hand=True),
    ]


def attack(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, scene.unopposed = scene.who(key), False
    if not scene.turn:
        scene.turn = 1
        run.tell("turn_began", turn=1)
    first = play_card(scene, asking.spend_action(scene, key), Kind.ATTACK, answers, run)
    blows = {answers["target"]: first}
    for name in (name for name in answers if name.startswith("target_")):
        target, card = answers[name], answers[name.replace("target", "card")]
        if target is None and card is None:
            continue
        if not first.critical:
            raise Refusal("not_critical", _("Only a critical attack can be spread over several targets."))
        if target is None or target in blows or card not in me.hand:
            raise Refusal("bad_multiple_attack", _("Each further target is a different one, with a card of its own."))
        me.hand.remove(card)
        blows[target] = Play(first.value + card.number + bonus(scene, me), card.number, card)
    for target, play in blows.items():
        waits = [key] if answers.get("second_chance") and play is first else []
        scene.clashes.append(Clash(scene.next_number(), Kind.ATTACK, key, target, play, second_chances=waits))
        run.tell("attacked", name=me.name, other=scene.who(target).name, result=play.result, cards=play.cards)


def pass_asks(scene: Scene, key: str) -> list[Ask]:
    asking.require_combat(scene)
    asking.ready(scene, key)
    return []


def pass_turn(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    run.tell("passed", name=asking.spend_action(scene, key).name)


def _ace(me: Character) -> Card:
    return Card(f"{me.sheet.suit if me.sheet else ''}A")


def partner_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.present(scene, key, Style.SPECIAL)
    if scene.effects_of(me, Lasting.PARTNER):
        raise Refusal("partner_present", _("The partner of %(name)s is here already."), name=me.name)
    if _ace(me) not in me.hand:
        raise Refusal("no_ace", _("Calling the partner takes %(card)s from your hand."), card=_ace(me))
    styles = [style_choice(style) for style in Style if style is not Style.SPECIAL]
    return [One(name="style", label=_("Style to borrow"), choices=styles)]


def call_partner(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, style = scene.who(key), Style(answers["style"])
    me.hand.remove(_ace(me))
    scene.deck.discards.append(_ace(me))
    scene.effects.append(Effect(scene.next_number(), Lasting.PARTNER, key, PARTNER_BONUS, style=style))
    run.tell("partner_called", name=me.name, style=style, cards=[_ace(me)])


RULES = [
    Rule(
        "attack",
        gettext_noop("Make an attack (攻撃)"),
        attack_asks,
        attack,
        words=("攻撃", "複数回攻撃", "attack"),
        help=gettext_noop("If it beats the defence, your card stays as a wound. The first attack opens the combat."),
        house=True,
    ),
    Rule("pass", gettext_noop("Pass this turn"), pass_asks, pass_turn, words=("パス", "pass"), blind=True),
]
PARTNER = Rule(
    "call_partner",
    gettext_noop("Partner (相棒)"),
    partner_asks,
    call_partner,
    words=("相棒", "partner"),
    help=gettext_noop("+3 on every check, and one more style. It takes no action, and lasts for the scene."),
    house=True,
)
