"""A character's moves: asking for a check, proposing how to make it, and playing face down."""

from fractions import Fraction

from rules.cards import Card, in_order
from rules.contest import checks
from rules.contest.moves import asking
from rules.contest.sheet import SUIT, Ability
from rules.contest.state import Character, Check, Entry, Fit, Kind, Scene
from rules.contest.values import ADDING_LEVEL, ADDS, ability_of, card_value, is_number_card
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import MASTER, Answers, Ask, Choice, One, Rule, Run, Several, card_choice
from rules.table.building import term_names, with_level


def _proposal_asks(me: Character, refused: list[Ability]) -> list[Ask]:
    levels = me.sheet.abilities
    abilities = [
        Choice(each, each.short, f"{SUIT[each]} {levels[each]}", names=term_names(each, levels[each]))
        for each in Ability
        if each not in refused
    ]
    attributes = [
        Choice(each.name, each.name, f"+{each.level}", names=with_level(each.name, each.level))
        for each in me.sheet.attributes
    ]
    asks: list[Ask] = [One(name="ability", label=_("Ability to use"), choices=abilities)]
    if attributes:
        asks.append(One(name="attribute", label=_("Attribute to add"), choices=attributes, required=False))
    return asks


def propose(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, (check, entry) = scene.who(key), asking.part_of(scene, key)
    entry.ability, entry.fit, entry.bonus = Ability(answers["ability"]), None, 0
    entry.attribute = next((each for each in me.sheet.attributes if each.name == answers.get("attribute")), None)
    if entry.attribute:
        name, level = entry.attribute.name, entry.attribute.level
        run.tell("proposed_with_attribute", name=me.name, ability=entry.ability, attribute=name, level=level)
    else:
        run.tell("proposed", name=me.name, ability=entry.ability)
    if check.trusted or (me.seat == MASTER and check.kind is not Kind.REQUESTED):
        checks.accept(entry)


def request_asks(scene: Scene, key: str) -> list[Ask]:
    me = scene.who(key)
    if not scene.is_free(key):
        raise Refusal("in_a_check", _("%(name)s has a check to finish first."), name=me.name)
    asks = [asking.about_ask(), *_proposal_asks(me, [])]
    if rivals := [each for each in asking.free_people(scene) if each.value != key]:
        asks.append(Several(name="against", label=_("Opposed by"), choices=rivals))
    return asks


def request(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    keys, about = [key, *answers.get("against", ())], answers["about"]
    scene.open_check(Kind.OPPOSED if keys[1:] else Kind.REQUESTED, about, keys)
    run.tell("requested", name=scene.who(key).name, about=about)
    if keys[1:]:
        run.tell("opposed_called", names=[scene.who(each).name for each in keys], about=about)
    propose(scene, key, answers, run)


def _yet_to_play(scene: Scene, key: str) -> tuple[Check, Entry]:
    check, entry = asking.part_of(scene, key)
    if entry.cards is not None:
        raise Refusal("already_down", _("%(name)s has played. Take the play back first."), name=scene.who(key).name)
    return check, entry


def propose_asks(scene: Scene, key: str) -> list[Ask]:
    return _proposal_asks(scene.who(key), _yet_to_play(scene, key)[1].refused)


def _card_choice(me: Character, check: Check, entry: Entry, card: Card) -> Choice:
    ability = entry.ability or ability_of(card)
    value = card_value([card], ability, me.sheet.abilities[ability])
    if entry.ability is None:
        return card_choice(card, _("%(value)s with %(ability)s, else 1") % {"value": value, "ability": ability.short})
    if entry.fit is None:
        return card_choice(card, _("%(value)s before any attribute") % {"value": value})
    result = value + entry.bonus
    chance = Fraction(result >= check.target) if check.target and check.target_shown else None
    return card_choice(card, _("Comes to %(result)s") % {"result": result}, chance)


def play_asks(scene: Scene, key: str) -> list[Ask]:
    me, (check, entry), hand = scene.who(key), _yet_to_play(scene, key), in_order(scene.hand_of(key))
    if not hand:
        raise Refusal("no_cards", _("Every card of this hand is face down already."))
    asks = [] if entry.ability else _proposal_asks(me, entry.refused)
    cards = [_card_choice(me, check, entry, card) for card in hand]
    asks.append(One(name="card", label=_("Card to play"), choices=cards, from_hand=True))
    if courts := [card_choice(card, f"+{ADDS[card.rank]}") for card in hand if card.rank in ADDS]:
        label, hint = _("Court card to add"), _("From level 2, a J, Q or K adds 1, 2 or 3 to a number card.")
        asks.append(One(name="added", label=label, help=hint, choices=courts, required=False, from_hand=True))
    return asks


def play(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, entry, cards = scene.who(key), asking.part_of(scene, key)[1], [answers["card"]]
    ability = entry.ability or Ability(answers["ability"])
    if added := answers.get("added"):
        if me.sheet.abilities[ability] < ADDING_LEVEL:
            raise Refusal("level_too_low", _("Adding a court card takes an ability of level 2 or more."))
        if not is_number_card(cards[0]) or not cards[0].suit == added.suit == SUIT[ability]:
            raise Refusal("bad_addition", _("A court card adds only to a number card, both in the ability's suit."))
        cards.append(added)
    if entry.ability is None:
        propose(scene, key, answers, run)
    for card in cards:
        scene.hand_of(key).remove(card)
    entry.cards = cards
    run.tell("sealed", name=me.name)


def give_up_asks(scene: Scene, key: str) -> list[Ask]:
    _yet_to_play(scene, key)
    return []


def give_up(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    check, entry = asking.part_of(scene, key)
    if check.kind is Kind.REQUESTED:
        checks.call_off(scene, check)
        run.tell("called_off", about=check.about)
        return
    entry.cards, entry.ability, entry.attribute, entry.fit, entry.bonus = [], None, None, Fit.NONE, 0
    run.tell("gave_up", name=scene.who(key).name)


def take_back_asks(scene: Scene, key: str) -> list[Ask]:
    if asking.part_of(scene, key)[1].cards is None:
        raise Refusal("nothing_down", _("%(name)s has not played yet."), name=scene.who(key).name)
    return []


def take_back(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    checks.take_back(scene, asking.part_of(scene, key)[1])
    run.tell("taken_back", name=scene.who(key).name)


RULES = [
    Rule(
        "play",
        gettext_noop("Play face down"),
        play_asks,
        play,
        words=("カード", "伏せる", "play"),
        sealed=True,
        help=gettext_noop("Nobody sees it until the check is decided. A card outside the ability's suit counts 1."),
        house=True,
    ),
    Rule(
        "request",
        gettext_noop("Ask for a check"),
        request_asks,
        request,
        words=("判定", "check"),
        blind=True,
        help=gettext_noop("Say how you go about it. You may play your card at once, before the Master rules."),
    ),
    Rule(
        "propose",
        gettext_noop("Propose an ability and attribute"),
        propose_asks,
        propose,
        words=("申告", "propose"),
        blind=True,
        help=gettext_noop("Hear the Master's ruling before you choose a card."),
    ),
    Rule(
        "give_up",
        gettext_noop("Give up the check"),
        give_up_asks,
        give_up,
        words=("棄権", "giveup"),
        blind=True,
        help=gettext_noop("With no card, the result is 0."),
        house=True,
    ),
    Rule(
        "take_back",
        gettext_noop("Take your play back"),
        take_back_asks,
        take_back,
        words=("出し直し", "takeback"),
        blind=True,
        rare=True,
        help=gettext_noop("Until the cards are turned, you may change your mind."),
        house=True,
    ),
]
