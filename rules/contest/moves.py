"""A character's moves: asking for a check, proposing how to make it, and playing face down."""

from fractions import Fraction

from rules.cards import Card, in_order
from rules.contest.flow import accept_proposal, call_off, take_back
from rules.contest.sheet import ADDING_LEVEL, ADDS, SUIT, Ability, ability_of, card_value, is_number_card
from rules.contest.state import Character, Check, Entry, Fit, Kind, Scene
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.table import MASTER, Answers, Ask, Choice, One, Run, Several, card_choice
from rules.table.asks import about_ask, term_names, with_level
from rules.table.common_moves import Moves, character_choices, need, only_if

MOVES = Moves[Scene]()


def check_and_entry(scene: Scene, key: str) -> tuple[Check, Entry]:
    part = next(((check, entry) for check, entry in scene.entries() if entry.character == key), None)
    return need(part, "no_check", _("%(name)s has no check to make. Ask for one first."), name=scene.who(key).name)


def free_characters(scene: Scene) -> list[Choice]:
    return character_choices(each for each in scene.characters if scene.is_free(each.key))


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


def _yet_to_play(scene: Scene, key: str) -> tuple[Check, Entry]:
    check, entry = check_and_entry(scene, key)
    message = _("%(name)s has played. Take the play back first.")
    need(entry.cards is None, "already_down", message, name=scene.who(key).name)
    return check, entry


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


def _play_asks(scene: Scene, key: str) -> list[Ask]:
    me, (check, entry), hand = scene.who(key), _yet_to_play(scene, key), in_order(scene.hand_of(key))
    need(hand, "no_cards", _("Every card of this hand is face down already."))
    asks = [] if entry.ability else _proposal_asks(me, entry.refused)
    cards = [_card_choice(me, check, entry, card) for card in hand]
    asks.append(One(name="card", label=_("Card to play"), choices=cards, from_hand=True))
    if courts := [card_choice(card, f"+{ADDS[card.rank]}") for card in hand if card.rank in ADDS]:
        label, hint = _("Court card to add"), _("From level 2, a J, Q or K adds 1, 2 or 3 to a number card.")
        asks.append(One(name="added", label=label, help=hint, choices=courts, required=False, from_hand=True))
    return asks


@MOVES.character(
    gettext_noop("Play face down"),
    _play_asks,
    ("カード", "伏せる", "play"),
    sealed=True,
    help=gettext_noop("Nobody sees it until the check is decided. A card outside the ability's suit counts 1."),
    house=True,
)
def _play(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, entry, cards = scene.who(key), check_and_entry(scene, key)[1], [answers["card"]]
    ability = entry.ability or Ability(answers["ability"])
    if added := answers.get("added"):
        message = _("Adding a court card takes an ability of level 2 or more.")
        need(me.sheet.abilities[ability] >= ADDING_LEVEL, "level_too_low", message)
        fits = is_number_card(cards[0]) and cards[0].suit == added.suit == SUIT[ability]
        need(fits, "bad_addition", _("A court card adds only to a number card, both in the ability's suit."))
        cards.append(added)
    if entry.ability is None:
        _propose(scene, key, answers, run)
    for card in cards:
        scene.hand_of(key).remove(card)
    entry.cards = cards
    run.tell("sealed", name=me.name)


def _request_asks(scene: Scene, key: str) -> list[Ask]:
    me = scene.who(key)
    need(scene.is_free(key), "in_a_check", _("%(name)s has a check to finish first."), name=me.name)
    asks = [about_ask(), *_proposal_asks(me, [])]
    if rivals := [each for each in free_characters(scene) if each.value != key]:
        asks.append(Several(name="against", label=_("Opposed by"), choices=rivals))
    return asks


@MOVES.character(
    gettext_noop("Ask for a check"),
    _request_asks,
    ("判定", "check"),
    blind=True,
    help=gettext_noop("Say how you go about it. You may play your card at once, before the Master rules."),
)
def _request(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    keys, about = [key, *answers.get("against", ())], answers["about"]
    scene.open_check(Kind.OPPOSED if keys[1:] else Kind.REQUESTED, about, keys)
    run.tell("requested", name=scene.who(key).name, about=about)
    if keys[1:]:
        run.tell("opposed_called", names=[scene.who(each).name for each in keys], about=about)
    _propose(scene, key, answers, run)


def _propose_asks(scene: Scene, key: str) -> list[Ask]:
    return _proposal_asks(scene.who(key), _yet_to_play(scene, key)[1].refused)


@MOVES.character(
    gettext_noop("Propose an ability and attribute"),
    _propose_asks,
    ("申告", "propose"),
    blind=True,
    help=gettext_noop("Hear the Master's ruling before you choose a card."),
)
def _propose(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, (check, entry) = scene.who(key), check_and_entry(scene, key)
    entry.ability, entry.fit, entry.bonus = Ability(answers["ability"]), None, 0
    entry.attribute = next((each for each in me.sheet.attributes if each.name == answers.get("attribute")), None)
    if entry.attribute:
        name, level = entry.attribute.name, entry.attribute.level
        run.tell("proposed_with_attribute", name=me.name, ability=entry.ability, attribute=name, level=level)
    else:
        run.tell("proposed", name=me.name, ability=entry.ability)
    if check.trusted or (me.seat == MASTER and check.kind is not Kind.REQUESTED):
        accept_proposal(entry)


@MOVES.character(
    gettext_noop("Give up the check"),
    only_if(_yet_to_play),
    ("棄権", "giveup"),
    blind=True,
    help=gettext_noop("With no card, the result is 0."),
    house=True,
)
def _give_up(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    check, entry = check_and_entry(scene, key)
    if check.kind is Kind.REQUESTED:
        call_off(scene, check)
        run.tell("called_off", about=check.about)
        return
    entry.cards, entry.ability, entry.attribute, entry.fit, entry.bonus = [], None, None, Fit.NONE, 0
    run.tell("gave_up", name=scene.who(key).name)


def _take_back_asks(scene: Scene, key: str) -> list[Ask]:
    entry = check_and_entry(scene, key)[1]
    need(entry.cards is not None, "nothing_down", _("%(name)s has not played yet."), name=scene.who(key).name)
    return []


@MOVES.character(
    gettext_noop("Take your play back"),
    _take_back_asks,
    ("出し直し", "takeback"),
    blind=True,
    rare=True,
    help=gettext_noop("Until the cards are turned, you may change your mind."),
    house=True,
)
def _take_back(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    take_back(scene, check_and_entry(scene, key)[1])
    run.tell("taken_back", name=scene.who(key).name)
