"""Hero points, other than one spent together with its card."""

from dataclasses import replace

from rules.cards import JOKER
from rules.hero import clashes
from rules.hero.checks import changed, hero_card_ask
from rules.hero.moves import asking
from rules.hero.state import Character, Question, Scene, Status
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.refusal import Refusal
from rules.table import MASTER, Answers, Ask, Number, One, Rule, Run


def _require_point(me: Character) -> None:
    if not me.hero_points:
        raise Refusal("no_hero_point", _("%(name)s has no hero point left."), name=me.name)


def spend_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.present(scene, key)
    _require_point(me)
    mine = [each for each in scene.clashes if each.by == key and clashes.second_chance(scene, each) is me]
    mine += [each for each in scene.clashes if each.target == key and each.answer and each.answer.card]
    if not mine:
        raise Refusal("no_open_check", _("A hero point is spent with the card, or on a check that still waits for it."))
    # So that a bracket can say ♣3→♠K, as it does when the point is spent with the card.
    which, played = asking.clash_ask(scene, mine), [each.play if each.by == key else each.answer for each in mine]
    choices = [
        replace(choice, names=tuple(f"{card}→" for card in (play.cards if play else ())))
        for choice, play in zip(which.choices, played, strict=True)
    ]
    return [replace(which, choices=choices), hero_card_ask(required=True)]


def spend(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, clash = scene.who(key), asking.chosen_clash(scene, answers["clash"])
    if clash.by == key:
        play = clash.play = changed(scene, me, clash.kind, clash.play.cards[0], answers["hero_card"], run)
        clash.second_chances = [clash.target]
    else:
        assert clash.answer
        kind = clashes.answer_kind(clash)
        play = clash.answer = changed(scene, me, kind, clash.answer.cards[0], answers["hero_card"], run)
    run.tell("result_changed", name=me.name, result=play.result)


def finish_asks(scene: Scene, key: str) -> list[Ask]:
    me = asking.ready(scene, key)
    _require_point(me)
    jokers = [each for each in scene.characters if each.card == JOKER and not each.minor and each is not me]
    if not (targets := asking.people(each for each in jokers if each.status is not Status.FINISHED)):
        raise Refusal("no_joker_character", _("There is no Joker character to finish."))
    if JOKER not in me.hand:
        raise Refusal("no_joker", _("The finishing blow takes the Joker from your hand."))
    return [One(name="target", label=_("Whom to finish"), choices=targets)]


def finish(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, joker = asking.spend_action(scene, key), scene.who(answers["target"])
    me.hand.remove(JOKER)
    scene.deck.discards.append(JOKER)
    me.hero_points -= 1
    scene.questions.append(Question(scene.next_number(), key, joker.name, joker.key))
    run.tell("finish_tried", name=me.name, other=joker.name, cards=[JOKER])


def _player_characters(scene: Scene) -> list[Character]:
    return [each for each in scene.characters if each.seat != MASTER and not each.minor]


def agree_asks(scene: Scene, key: str) -> list[Ask]:
    players = _player_characters(scene)
    if not any(each.key == key for each in players):
        raise Refusal("not_a_player", _("The shared hero points belong to the players' own characters."))
    if not scene.shared_points:
        raise Refusal("no_shared_point", _("The players have no shared hero point."))
    return [One(name="character", label=_("Who should have it"), choices=asking.people(players))]


def agree(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, chosen, players = scene.who(key), scene.who(answers["character"]), _player_characters(scene)
    for each in players:
        if each.seat == me.seat:
            each.backs = chosen.key
    run.tell("point_backed", name=me.name, other=chosen.name)
    if all(each.backs == chosen.key for each in players):
        scene.shared_points -= 1
        chosen.hero_points += 1
        for each in players:
            each.backs = None
        run.tell("point_shared", name=chosen.name)


def grant_asks(scene: Scene, key: None) -> list[Ask]:
    left = sum(each.seat == MASTER and not each.minor for each in scene.characters) - scene.points_granted
    if left <= 0:
        raise Refusal("all_granted", _("The players get at most one shared hero point for each major NPC."))
    return [Number(name="count", label=_("How many points"), least=1, most=left, default=left)]


def grant(scene: Scene, key: None, answers: Answers, run: Run) -> None:
    scene.points_granted += answers["count"]
    scene.shared_points += answers["count"]
    run.tell("points_granted", count=answers["count"])


RULES = [
    Rule(
        "spend_hero_point",
        gettext_noop("Spend a hero point"),
        spend_asks,
        spend,
        words=("ヒーローポイント", "heropoint"),
        help=gettext_noop("Changes the card that you played into any card."),
    ),
    Rule(
        "finish_joker",
        gettext_noop("Finish a Joker (止め)"),
        finish_asks,
        finish,
        words=("止め", "とどめ", "finish"),
        help=gettext_noop("The Joker card and a hero point finish a Joker character, once the Master confirms it."),
        house=True,
    ),
    Rule(
        "agree",
        gettext_noop("Agree on a shared hero point"),
        agree_asks,
        agree,
        words=("合意", "agree"),
        blind=True,
        help=gettext_noop("When every player names the same character, the point is theirs to spend."),
    ),
    Rule(
        "grant_points",
        gettext_noop("Grant shared hero points"),
        grant_asks,
        grant,
        words=("ポイント付与", "grant"),
        by_master=True,
    ),
]
