"""A character's checks, sustained actions, healing and wards, and the questions that other moves share."""

from collections.abc import Iterable
from functools import partial

from rules.cards import JOKER
from rules.hero.cards import (
    SUCCESS,
    card_asks,
    change_by_hero_point,
    end_effect,
    grade,
    hand_choices,
    heal_wounds,
    hero_card_ask,
    play_and_discard,
    play_card,
    score,
    second_chance_asks,
)
from rules.hero.sheet import Style
from rules.hero.state import Call, Character, Clash, Effect, EffectKind, Kind, Question, Revival, Scene, Status, Wound
from rules.i18n import gettext as _
from rules.i18n import gettext_noop, listed
from rules.table import Answers, Ask, Choice, Number, One, Run, Several
from rules.table.asks import about_ask, sentence
from rules.table.common_moves import Moves, character_choices, need, only_if

MOVES = Moves[Scene]()

WORST = "worst"


def need_present(scene: Scene, key: str, style: Style | None = None) -> Character:
    me = scene.who(key)
    need(me.standing, "not_standing", _("%(name)s is no longer in the scene."), name=me.name)
    if style:
        message = _("Only a character of %(style)s can do that.")
        need(style in scene.styles_of(me), "wrong_style", message, style=style.label)
    return me


def need_action(scene: Scene, key: str, style: Style | None = None) -> Character:
    """Return the character, unless it cannot take this turn's one action."""
    me = need_present(scene, key, style)
    message = _("%(name)s must complete the revival or give it up first.")
    need(not scene.revival_by(me), "reviving", message, name=me.name)
    need(not me.acted, "already_acted", _("Each character acts once a turn, and %(name)s has."), name=me.name)
    return me


def spend_action(scene: Scene, key: str) -> Character:
    me = scene.who(key)
    me.acted = bool(scene.turn)
    return me


def need_combat(scene: Scene) -> None:
    need(scene.turn, "no_combat", _("That is done in combat only."))


def other_characters(scene: Scene, me: Character) -> list[Choice]:
    return character_choices(each for each in scene.standing() if each is not me)


def clash_label(scene: Scene, clash: Clash) -> str:
    return f"{scene.who(clash.by).name} → {scene.who(clash.target).name} ({clash.play.result})"


def clash_ask(scene: Scene, clashes: list[Clash]) -> One:
    """Ask which clash is meant. The oldest is the default, so a bracket need not name one."""
    choices = [Choice(str(each.number), clash_label(scene, each), each.about) for each in clashes]
    return One(name="clash", label=_("Which attack or check"), choices=choices, default=choices[0].value)


def chosen_clash(scene: Scene, number: str) -> Clash:
    return next(each for each in scene.clashes if str(each.number) == number)


def effect_choices(scene: Scene, effects: Iterable[Effect]) -> list[Choice]:
    return [
        Choice(str(each.number), f"{scene.who(each.owner).name}: {each.about or each.kind.short}", str(each.amount))
        for each in effects
    ]


def chosen_effect(scene: Scene, number: str) -> Effect:
    return next(each for each in scene.effects if str(each.number) == number)


def _healed_by(wound: Wound) -> str:
    return _("Healed by %(result)s or more") % {"result": wound.value + 1}


def wound_ask(characters: Iterable[Character], *, worst: bool = False) -> One:
    """Ask which wound. With `worst`, naming only the character picks the worst wound that the card heals."""
    choices = []
    for each in characters:
        if worst and len(each.wounds) > 1:
            choices.append(Choice(f"{each.key}:{WORST}", each.name, _("The worst wound that the card heals")))
        for index, wound in enumerate(each.wounds):
            names = [f"{each.name}{link}{what}" for link in (" ", "の") for what in (wound.card, wound.value) if what]
            names += [each.name] * (len(each.wounds) == 1)
            label = f"{each.name} {wound.card or wound.value}"
            choices.append(Choice(f"{each.key}:{index}", label, _healed_by(wound), names=tuple(names)))
    need(choices, "no_wounds", _("There is no wound to heal."))
    return One(name="wound", label=_("Which wound"), choices=choices)


def chosen_wound(scene: Scene, value: str, result: int = 0) -> tuple[Character, Wound]:
    key, _colon, index = value.rpartition(":")
    patient = scene.who(key)
    if index != WORST:
        return patient, patient.wounds[int(index)]
    slightest, *others = sorted(patient.wounds, key=lambda wound: wound.value)
    return patient, next((wound for wound in reversed(others) if wound.value < result), slightest)


def _check_unopposed(scene: Scene, call: Call, answers: Answers, run: Run) -> None:
    me = scene.who(call.character)
    play = play_and_discard(scene, me, call.kind, answers, run)
    me.last_result = play.result
    how = grade(play.result, call.needed)
    run.tell("checked", name=me.name, about=call.about, kind=call.kind, result=play.result, grade=how, cards=play.cards)


def _open_call(scene: Scene, key: str) -> Call:
    me = scene.who(key)
    return need(scene.call_for(me), "no_call", _("The Master has called no check for %(name)s."), name=me.name)


def _answer_call_asks(scene: Scene, key: str) -> list[Ask]:
    call = _open_call(scene, key)
    return card_asks(scene, scene.who(key), call.kind, call.needed)


@MOVES.character(
    gettext_noop("Make the called check"),
    _answer_call_asks,
    ("応じる", "respond"),
    help=gettext_noop("A check that the Master calls for does not use up the turn's action."),
    house=True,
)
def _answer_call(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    call = _open_call(scene, key)
    scene.calls.remove(call)
    _check_unopposed(scene, call, answers, run)


@MOVES.character(gettext_noop("Let the called check fail"), only_if(_open_call), ("辞退", "decline"), blind=True)
def _decline_call(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    call = _open_call(scene, key)
    scene.calls.remove(call)
    run.tell("call_declined", name=scene.who(key).name, about=call.about)


def _check_asks(kind: Kind, scene: Scene, key: str) -> list[Ask]:
    me = need_action(scene, key)
    hint = _("Leave it empty when nobody opposes: 7 succeeds, 14 is great, 21 is historic.")
    against = One(name="against", label=_("Opposed by"), help=hint, choices=other_characters(scene, me), required=False)
    return [about_ask(), *card_asks(scene, me, kind), against, *second_chance_asks(me)]


def _make_check(kind: Kind, scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, about = spend_action(scene, key), answers["about"]
    if answers["against"] is None:
        _check_unopposed(scene, Call(key, kind, SUCCESS, about), answers, run)
        return
    other, play = scene.who(answers["against"]), play_card(scene, me, kind, answers, run)
    clash = Clash(scene.next_number(), kind, key, other.key, play, about)
    clash.second_chances = [key] if answers.get("second_chance") else []
    scene.clashes.append(clash)
    run.tell("opposed", name=me.name, other=other.name, about=about, kind=kind, result=play.result, cards=play.cards)


@MOVES.character(
    gettext_noop("General check (判定)"),
    partial(_check_asks, Kind.GENERAL),
    ("判定", "check"),
    help=gettext_noop("The result is the card's value. If the suit is yours, add your character card."),
)
def _check(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    _make_check(Kind.GENERAL, scene, key, answers, run)


@MOVES.character(
    gettext_noop("Social check (社会判定)"),
    partial(_check_asks, Kind.SOCIAL),
    ("社会判定", "交渉", "social"),
    help=gettext_noop("Bargaining, bribery, politics. Only the social style has criticals here."),
)
def _social_check(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    _make_check(Kind.SOCIAL, scene, key, answers, run)


def _wish_asks(scene: Scene, key: str) -> list[Ask]:
    return [about_ask(), *card_asks(scene, need_action(scene, key, Style.SOCIAL), Kind.SOCIAL, SUCCESS)]


@MOVES.character(
    gettext_noop("Impossible wish (超社会)"),
    _wish_asks,
    ("超社会", "wish"),
    help=gettext_noop("Ask for the impossible. From 7 up, the Master rules on whether the result is enough."),
    house=True,
)
def _wish(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, about = spend_action(scene, key), answers["about"]
    play = play_and_discard(scene, me, Kind.SOCIAL, answers, run)
    me.last_result = play.result
    run.tell("wished", name=me.name, about=about, result=play.result, grade=grade(play.result), cards=play.cards)
    if play.result >= SUCCESS:
        scene.questions.append(Question(scene.next_number(), key, about))


def _sustain_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_action(scene, key)
    need(not me.minor, "no_hand", _("A follower or an extra has no hand to play from."))
    asks = [about_ask(), *card_asks(scene, me, Kind.GENERAL)]
    if kept := effect_choices(scene, scene.effects_of(me, EffectKind.SUSTAINED)):
        asks.append(One(name="replaces", label=_("In place of"), choices=kept, required=False))
    return asks


@MOVES.character(
    gettext_noop("Sustained action (持続行動)"),
    _sustain_asks,
    ("持続行動", "sustain"),
    help=gettext_noop("Keep watch or stay hidden. The card stays on the table, and your hand limit drops by 1."),
)
def _sustain(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, about = spend_action(scene, key), answers["about"]
    for old in scene.effects_of(me, EffectKind.SUSTAINED):
        if old.about == about or str(old.number) == answers["replaces"]:
            end_effect(scene, old)
    play = play_card(scene, me, Kind.GENERAL, answers, run)
    scene.effects.append(Effect(scene.next_number(), EffectKind.SUSTAINED, key, play.result, about, play.card))
    run.tell("sustained", name=me.name, about=about, result=play.result, cards=play.cards)


def _release_asks(scene: Scene, key: str) -> list[Ask]:
    mine = effect_choices(scene, (each for each in scene.effects if each.owner == key))
    need(mine, "no_effect", _("There is no lasting effect to end."))
    return [One(name="effect", label=_("Which lasting effect"), choices=mine)]


@MOVES.character(gettext_noop("End your lasting effect"), _release_asks, ("解除", "release"), blind=True, rare=True)
def release(scene: Scene, key: str | None, answers: Answers, run: Run) -> None:
    effect = chosen_effect(scene, answers["effect"])
    may_end = key is None or effect.kind is not EffectKind.BARRIER
    need(may_end, "barrier_stays", _("A barrier stands until the turn ends."))
    end_effect(scene, effect)
    run.tell("effect_ended", name=scene.who(effect.owner).name, effect=effect.kind)


def _heal_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_action(scene, key, Style.DEFENCE)
    values = {wound.value for each in scene.standing() for wound in each.wounds}
    needed = max(values) + 1 if len(values) == 1 else None
    return [wound_ask(scene.standing(), worst=True), *card_asks(scene, me, Kind.GENERAL, needed)]


@MOVES.character(
    gettext_noop("Heal a wound (治癒)"),
    _heal_asks,
    ("治癒", "heal"),
    help=gettext_noop("A result above the wound's value removes it."),
)
def _heal(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me = spend_action(scene, key)
    play = play_and_discard(scene, me, Kind.GENERAL, answers, run)
    patient, wound = chosen_wound(scene, answers["wound"], play.result)
    if healed := play.result > wound.value:
        heal_wounds(scene, patient, [wound])
    code = "healed" if healed else "not_healed"
    run.tell(code, name=me.name, other=patient.name, result=play.result, value=wound.value, cards=play.cards)


def _begin_revival_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_action(scene, key, Style.DEFENCE)
    dead = [each for each in scene.characters if each.status is Status.DEAD and not each.minor]
    need(dead, "nobody_dead", _("Nobody has died in this scene who could be revived."))
    choices = [Choice(each.key, each.name, listed(str(wound.value) for wound in each.wounds)) for each in dead]
    cards = hand_choices(scene, me, Kind.GENERAL)
    return [
        One(name="target", label=_("Whom to revive"), choices=choices),
        Several(name="exchange", label=_("Cards to exchange first"), choices=cards, from_hand=True),
    ]


@MOVES.character(
    gettext_noop("Declare a revival (復活)"),
    _begin_revival_asks,
    ("復活", "revival"),
    sealed=True,
    help=gettext_noop("Exchange cards once, then heal every wound from that hand without drawing."),
)
def _begin_revival(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, given = spend_action(scene, key), answers["exchange"]
    for card in given:
        me.hand.remove(card)
    scene.deck.discards += given
    me.hand += scene.deck.draw(len(given), run)
    scene.revivals.append(Revival(key, answers["target"]))
    run.tell("revival_began", name=me.name, other=scene.who(answers["target"]).name, count=len(given))


def _revival(scene: Scene, key: str) -> Revival:
    return need(scene.revival_by(scene.who(key)), "no_revival", _("Declare the revival first."))


def _revive_asks(scene: Scene, key: str) -> list[Ask]:
    me, wounds = scene.who(key), scene.who(_revival(scene, key).target).wounds
    message = _("A revival takes one card for each wound, and none may be drawn.")
    need(len(me.hand) >= len(wounds), "too_few_cards", message)
    hint = _("They must beat %(wounds)s. A hero point changes the weakest of them.")
    cards = Several(
        name="cards",
        label=_("One card for each wound"),
        help=hint % {"wounds": listed(str(each.value) for each in wounds)},
        choices=hand_choices(scene, me, Kind.GENERAL) if me.hand else [],
        least=len(wounds),
        most=len(wounds),
        from_hand=True,
    )
    return [cards, hero_card_ask()] if me.hero_points and wounds else [cards]


@MOVES.character(gettext_noop("Complete the revival"), _revive_asks, ("復活判定", "revive"))
def _revive(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, patient, cards = scene.who(key), scene.who(_revival(scene, key).target), answers["cards"]
    results = {card: score(scene, me, Kind.GENERAL, card).result for card in cards}
    if counts_as := answers.get("hero_card"):
        weakest = min(cards, key=lambda card: (card == JOKER, results[card]))
        results[weakest] = change_by_hero_point(scene, me, Kind.GENERAL, weakest, counts_as, run).result
    pairs = zip(sorted(results[card] for card in cards), sorted(each.value for each in patient.wounds), strict=True)
    for result, value in pairs:
        message = _("Every wound must be healed, and %(result)s does not beat the wound of %(value)s.")
        need(result > value, "wound_remains", message, result=result, value=value)
    for card in cards:
        me.hand.remove(card)
    scene.deck.discards += cards
    heal_wounds(scene, patient, patient.wounds)
    patient.status, patient.acted = Status.STANDING, bool(scene.turn)
    run.tell("revived", name=me.name, other=patient.name, cards=cards)


@MOVES.character(gettext_noop("Give up the revival"), only_if(_revival), ("復活断念", "giveup"), blind=True)
def _give_up_revival(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    revival = _revival(scene, key)
    scene.revivals.remove(revival)
    run.tell("revival_failed", name=scene.who(key).name, other=scene.who(revival.target).name)


def _raise_ward_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_action(scene, key, Style.DEFENCE)
    allies = character_choices(each for each in scene.standing() if each.side == me.side)
    hint = _("At most the result, which is also the default.")
    return [
        sentence("about", _("What nobody can do inside")),
        *card_asks(scene, me, Kind.GENERAL),
        One(name="centre", label=_("Centred on"), choices=allies, default=key),
        Number(name="radius", label=_("Radius in km"), help=hint, least=1, required=False, rare=True),
    ]


@MOVES.character(
    gettext_noop("Ward (結界)"),
    _raise_ward_asks,
    ("結界", "ward"),
    help=gettext_noop("Bans one thing for friend and foe. It lasts for the scene, and the Master enforces it."),
    house=True,
)
def _raise_ward(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, about, centre = spend_action(scene, key), answers["about"], scene.who(answers["centre"]).name
    play = play_and_discard(scene, me, Kind.GENERAL, answers, run)
    radius = answers["radius"] or play.result
    message = _("A result of %(result)s reaches %(result)s km at most.")
    need(radius <= play.result, "ward_too_wide", message, result=play.result)
    scene.effects.append(Effect(scene.next_number(), EffectKind.WARD, key, radius, about, centre=centre))
    run.tell("ward_raised", name=me.name, about=about, radius=radius, other=centre, cards=play.cards)
