"""The moves for hero points, followers, extras and standing orders."""

from dataclasses import replace

from rules.cards import JOKER, in_order
from rules.hero.cards import add_minor, change_by_hero_point, hero_card_ask, remove_from_scene
from rules.hero.flow import answer_kind, second_chance
from rules.hero.moves import chosen_clash, clash_ask, need_action, need_present, spend_action
from rules.hero.state import MASTERS_SIDE, Aid, Character, Defence, Orders, Question, Scene, Status
from rules.i18n import gettext as _
from rules.i18n import gettext_noop
from rules.table import MASTER, Answers, Ask, Flag, Number, One, Run, Text, card_choice
from rules.table.asks import term_choices
from rules.table.common_moves import Moves, character_choices, need
from rules.typed import checked_name

MOVES = Moves[Scene]()

MOST_EXTRAS_AT_ONCE = 6


def _need_hero_point(me: Character) -> None:
    need(me.hero_points, "no_hero_point", _("%(name)s has no hero point left."), name=me.name)


def _spend_hero_point_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_present(scene, key)
    _need_hero_point(me)
    mine = [each for each in scene.clashes if each.by == key and second_chance(scene, each) is me]
    mine += [each for each in scene.clashes if each.target == key and each.answer and each.answer.card]
    need(mine, "no_open_check", _("A hero point is spent with the card, or on a check that still waits for it."))
    # Name each choice after its card, so that a bracket can say ♣3→♠K, as it does with the card.
    which, played = clash_ask(scene, mine), [each.play if each.by == key else each.answer for each in mine]
    choices = [
        replace(choice, names=tuple(f"{card}→" for card in (play.cards if play else ())))
        for choice, play in zip(which.choices, played, strict=True)
    ]
    return [replace(which, choices=choices), hero_card_ask(required=True)]


@MOVES.character(
    gettext_noop("Spend a hero point"),
    _spend_hero_point_asks,
    ("ヒーローポイント", "heropoint"),
    help=gettext_noop("Changes the card that you played into any card."),
)
def _spend_hero_point(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, clash = scene.who(key), chosen_clash(scene, answers["clash"])
    if clash.by == key:
        play = clash.play = change_by_hero_point(scene, me, clash.kind, clash.play.cards[0], answers["hero_card"], run)
        clash.second_chances = [clash.target]
    else:
        assert clash.answer
        kind = answer_kind(clash)
        play = clash.answer = change_by_hero_point(scene, me, kind, clash.answer.cards[0], answers["hero_card"], run)
    run.tell("result_changed", name=me.name, result=play.result)


def _finish_joker_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_action(scene, key)
    _need_hero_point(me)
    jokers = [each for each in scene.characters if each.card == JOKER and not each.minor and each is not me]
    targets = character_choices(each for each in jokers if each.status is not Status.FINISHED)
    need(targets, "no_joker_character", _("There is no Joker character to finish."))
    need(JOKER in me.hand, "no_joker", _("The finishing blow takes the Joker from your hand."))
    return [One(name="target", label=_("Whom to finish"), choices=targets)]


@MOVES.character(
    gettext_noop("Finish a Joker (止め)"),
    _finish_joker_asks,
    ("止め", "とどめ", "finish"),
    help=gettext_noop("The Joker card and a hero point finish a Joker character, once the Master confirms it."),
    house=True,
)
def _finish_joker(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, joker = spend_action(scene, key), scene.who(answers["target"])
    me.hand.remove(JOKER)
    scene.deck.discards.append(JOKER)
    me.hero_points -= 1
    scene.questions.append(Question(scene.next_number(), key, joker.name, joker.key))
    run.tell("finish_tried", name=me.name, other=joker.name, cards=[JOKER])


def _player_characters(scene: Scene) -> list[Character]:
    return [each for each in scene.characters if each.seat != MASTER and not each.minor]


def _agree_asks(scene: Scene, key: str) -> list[Ask]:
    players = _player_characters(scene)
    is_player = any(each.key == key for each in players)
    need(is_player, "not_a_player", _("The shared hero points belong to the players' own characters."))
    need(scene.shared_points, "no_shared_point", _("The players have no shared hero point."))
    return [One(name="character", label=_("Who should have it"), choices=character_choices(players))]


@MOVES.character(
    gettext_noop("Agree on a shared hero point"),
    _agree_asks,
    ("合意", "agree"),
    blind=True,
    help=gettext_noop("When every player names the same character, the point is theirs to spend."),
)
def _agree(scene: Scene, key: str, answers: Answers, run: Run) -> None:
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


def _grant_points_asks(scene: Scene, actor: None) -> list[Ask]:
    left = sum(each.seat == MASTER and not each.minor for each in scene.characters) - scene.points_granted
    need(left > 0, "all_granted", _("The players get at most one shared hero point for each major NPC."))
    return [Number(name="count", label=_("How many points"), least=1, most=left, default=left)]


@MOVES.master(gettext_noop("Grant shared hero points"), _grant_points_asks, ("ポイント付与", "grant"))
def _grant_points(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    scene.points_granted += answers["count"]
    scene.shared_points += answers["count"]
    run.tell("points_granted", count=answers["count"])


def _name_ask() -> Text:
    return Text(name="name", label=_("Name of the NPC"))


def _follower_asks(scene: Scene, key: str | None) -> list[Ask]:
    hand = need_present(scene, key).hand if key else scene.master_hand
    need(hand, "no_cards", _("A follower is called with a card from the hand, and there is none."))
    cards = [card_choice(card, _("Always comes to %(result)s") % {"result": card.number}) for card in in_order(hand)]
    return [_name_ask(), One(name="card", label=_("Card to play"), choices=cards, from_hand=True)]


@MOVES.character(
    gettext_noop("Call a follower"),
    _follower_asks,
    ("部下", "follower"),
    help=gettext_noop("At any time. It uses its own value, can cover, dies at one hit, and costs 1 of hand limit."),
)
def _call_follower(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    me, card = scene.who(key), answers["card"]
    me.hand.remove(card)
    follower = add_minor(scene, checked_name(answers["name"]), card, me.side, me)
    run.tell("follower_called", name=me.name, other=follower.name, cards=[card])


def _dismiss_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_present(scene, key)
    need(me.minor, "not_minor", _("Only a follower or an extra can be dismissed."))
    need(not (scene.turn and me.leader), "in_combat", _("A follower stays until the combat is over."))
    return []


@MOVES.character(
    gettext_noop("Dismiss this NPC"),
    _dismiss_asks,
    ("退場", "dismiss"),
    blind=True,
    rare=True,
    help=gettext_noop("Its card is discarded, and its leader's hand limit comes back."),
    house=True,
)
def _dismiss(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    remove_from_scene(scene, scene.who(key), Status.LEFT)
    run.tell("follower_dismissed", name=scene.who(key).name)


def _draw_extras_asks(scene: Scene, actor: None) -> list[Ask]:
    left = len(scene.deck.stock) + len(scene.deck.discards)
    need(left, "deck_empty", _("No card is left to draw."))
    most = min(left, MOST_EXTRAS_AT_ONCE)
    return [_name_ask(), Number(name="count", label=_("How many extras"), least=1, most=most, default=1)]


@MOVES.master(gettext_noop("Draw extras from the deck"), _draw_extras_asks, ("エキストラ", "extras"))
def _draw_extras(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    name = checked_name(answers["name"])
    for card in scene.deck.draw(answers["count"], run):
        extra = add_minor(scene, name, card, MASTERS_SIDE)
        extra.extra = True
        run.tell("entered", name=extra.name, cards=[card])


@MOVES.master(gettext_noop("Play an NPC from the Master's hand"), _follower_asks, ("NPC",))
def _play_npc(scene: Scene, actor: None, answers: Answers, run: Run) -> None:
    card = answers["card"]
    scene.master_hand.remove(card)
    run.tell("entered", name=add_minor(scene, checked_name(answers["name"]), card, MASTERS_SIDE).name, cards=[card])


def _set_orders_asks(scene: Scene, key: str) -> list[Ask]:
    me = need_present(scene, key)
    aids = term_choices(*(each for each in Aid if me.leader or each is not Aid.GUARD))
    asks: list[Ask] = [
        One(name="aid", label=_("When an ally is attacked"), choices=aids, default=me.orders.aid),
        Flag(name="passes", label=_("Do not hold up a combat turn for my action"), default=me.orders.passes),
    ]
    defences = term_choices(*Defence)
    defence = One(name="defence", label=_("When attacked or opposed"), choices=defences, default=me.orders.defence)
    return asks if me.minor else [defence, *asks]


@MOVES.character(
    gettext_noop("Leave standing orders"),
    _set_orders_asks,
    ("方針", "orders"),
    sealed=True,
    rare=True,
    help=gettext_noop("React in advance, so that nobody waits for you. Only you see your orders."),
    house=True,
)
def _set_orders(scene: Scene, key: str, answers: Answers, run: Run) -> None:
    scene.who(key).orders = Orders(Defence(answers.get("defence", Defence.ASK)), Aid(answers["aid"]), answers["passes"])
