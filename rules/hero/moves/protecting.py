"""The defence style's actions: healing, revival and wards."""

from rules.cards import JOKER
from rules.hero import cast
from rules.hero.checks import card_asks, changed, hand_choices, hero_card_ask, play_and_discard, reckon
from rules.hero.moves import asking
from rules.hero.sheet import Style
from rules.hero.state import Effect, Kind, Lasting, Revival, Scene, Status
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import Answers, Ask, Choice, Number, One, Rule, Run, Several
from rules.table.building import sentence
from rules.wording import listed


def heal_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.ready(scene, key, Style.DEFENCE)
    values = {wound.value for each in scene.standing() for wound in each.wounds}
    needed = max(values) + 1 if len(values) == 1 else None
    return [asking.wound_ask(scene.standing(), worst=True), *card_asks(scene, me, Kind.GENERAL, needed)]


def heal(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me = asking.spend_action(scene, key)
    play = play_and_discard(scene, me, Kind.GENERAL, answers, run)
    patient, wound = asking.chosen_wound(scene, answers["wound"], play.result)
    if healed := play.result > wound.value:
        cast.heal(scene, patient, [wound])
    code = "healed" if healed else "not_healed"
    run.tell(code, name=me.name, other=patient.name, result=play.result, value=wound.value, cards=play.cards)


def begin_revival_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.ready(scene, key, Style.DEFENCE)
    dead = [each for each in scene.characters if each.status is Status.DEAD and not each.minor]
    if not dead:
        raise Refusal("nobody_dead", _("Nobody has died in this scene who could be revived."))
    choices = [Choice(each.key, each.name, listed(str(wound.value) for wound in each.wounds)) for each in dead]
    cards = hand_choices(scene, me, Kind.GENERAL)
    return [
        One(name="target", label=_("Whom to revive"), choices=choices),
        Several(name="exchange", label=_("Cards to exchange first"), choices=cards, from_hand=True),
    ]


def begin_revival(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, given = asking.spend_action(scene, key), answers["exchange"]
    for card in given:
        me.hand.remove(card)
    scene.deck.discards += given
    me.hand += scene.deck.draw(len(given), run)
    scene.revivals.append(Revival(key, answers["target"]))
    run.tell("revival_began", name=me.name, other=scene.who(answers["target"]).name, count=len(given))


def _revival(scene: Scene, key: str) -> Revival:
    if revival := scene.revival_by(scene.who(key)):
        return revival
    raise Refusal("no_revival", _("Declare the revival first."))


def revive_asks(scene: Scene, key: str) -> list[Ask]:
    me, wounds = scene.who(key), scene.who(_revival(scene, key).target).wounds
    if len(me.hand) < len(wounds):
        raise Refusal("too_few_cards", _("A revival takes one card for each wound, and none may be drawn."))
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


def revive(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, patient, cards = scene.who(key), scene.who(_revival(scene, key).target), answers["cards"]
    results = {card: reckon(scene, me, Kind.GENERAL, card).result for card in cards}
    if counts_as := answers.get("hero_card"):
        weakest = min(cards, key=lambda card: (card == JOKER, results[card]))
        results[weakest] = changed(scene, me, Kind.GENERAL, weakest, counts_as, run).result
    pairs = zip(sorted(results[card] for card in cards), sorted(each.value for each in patient.wounds), strict=True)
    for result, value in pairs:
        if result <= value:
            message = _("Every wound must be healed, and %(result)s does not beat the wound of %(value)s.")
            raise Refusal("wound_remains", message, result=result, value=value)
    for card in cards:
        me.hand.remove(card)
    scene.deck.discards += cards
    cast.heal(scene, patient, patient.wounds)
    patient.status, patient.acted = Status.STANDING, bool(scene.turn)
    run.tell("revived", name=me.name, other=patient.name, cards=cards)


def give_up_asks(scene: Scene, key: str) -> list[Ask]:
    _revival(scene, key)
    return []


def give_up(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    revival = _revival(scene, key)
    scene.revivals.remove(revival)
    run.tell("revival_failed", name=scene.who(key).name, other=scene.who(revival.target).name)


def ward_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.ready(scene, key, Style.DEFENCE)
    allies = asking.people(each for each in scene.standing() if each.side == me.side)
    hint = _("At most the result, which is also the default.")
    return [
        sentence("about", _("What nobody can do inside")),
        *card_asks(scene, me, Kind.GENERAL),
        One(name="centre", label=_("Centred on"), choices=allies, default=key),
        Number(name="radius", label=_("Radius in km"), help=hint, least=1, required=False, rare=True),
    ]


def raise_ward(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, about, centre = asking.spend_action(scene, key), answers["about"], scene.who(answers["centre"]).name
    play = play_and_discard(scene, me, Kind.GENERAL, answers, run)
    radius = answers["radius"] or play.result
    if radius > play.result:
        raise Refusal("ward_too_wide", _("A result of %(result)s reaches %(result)s km at most."), result=play.result)
    scene.effects.append(Effect(scene.next_number(), Lasting.WARD, key, radius, about, centre=centre))
    run.tell("ward_raised", name=me.name, about=about, radius=radius, other=centre, cards=play.cards)


RULES = [
    Rule(
        "heal",
        gettext_noop("Heal a wound (治癒)"),
        heal_asks,
        heal,
        words=("治癒", "heal"),
        help=gettext_noop("A result above the wound's value removes it."),
    ),
    Rule(
        "begin_revival",
        gettext_noop("Declare a revival (復活)"),
        begin_revival_asks,
        begin_revival,
        words=("復活", "revival"),
        sealed=True,
        help=gettext_noop("Exchange cards once, then heal every wound from that hand without drawing."),
    ),
    Rule("revive", gettext_noop("Complete the revival"), revive_asks, revive, words=("復活判定", "revive")),
    Rule(
        "give_up_revival",
        gettext_noop("Give up the revival"),
        give_up_asks,
        give_up,
        words=("復活断念", "giveup"),
        blind=True,
    ),
    Rule(
        "raise_ward",
        gettext_noop("Ward (結界)"),
        ward_asks,
        raise_ward,
        words=("結界", "ward"),
        help=gettext_noop("Bans one thing for friend and foe. It lasts for the scene, and the Master enforces it."),
        house=True,
    ),
]
