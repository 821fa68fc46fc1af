"""Reading a move from a post: `【攻撃 ♠5 海賊】`, or `【海賊をスペードの5で攻撃する】`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.cards import JOKER, SUITS, Card
from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table.asks import Ask, Flag, Number, One, Several, Text
from rules.table.game import MASTER, Actor, Game, Option, Rule, Seat, State
from rules.text import fold

_BRACKET = re.compile(r"^[ \u3000]*+[>＞](?![>＞]).*|`[^`\n]*+`|【(?P<inside>[^【】]*+)】", re.MULTILINE)
_SUIT_NAMES = (
    "♠|♤|スペード|spades?|s",
    "♥|♡|ハート|hearts?|h",
    "♦|♢|◇|ダイヤ|diamonds?|d",
    "♣|♧|クラブ|クローバー|clubs?|c",
)
_RANK_NAMES = {
    "1": "A",
    "11": "J",
    "12": "Q",
    "13": "K",
    "エース": "A",
    "ジャック": "J",
    "クイーン": "Q",
    "キング": "K",
}
_RANK = "1[0-3]|[1-9ajqk]|エース|ジャック|クイーン|キング"
_CARD = re.compile(
    rf"(?<![a-z0-9])(?:(?P<suit>{'|'.join(_SUIT_NAMES)})\s?の?(?P<rank>{_RANK})"
    rf"|(?P<first>{_RANK})(?:\sof\s(?=[a-z]{{4}})|(?![a-z]))(?P<last>{'|'.join(_SUIT_NAMES)})|joker|ジョーカー)(?![a-z0-9])"
)
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_QUOTED = re.compile(r"[「『\"“]([^「」『』\"“”]*)[」』\"”]")
# What may be left of a sentence once its nouns are taken. Anything more, such as しない or なら, stops the move.
_FILLER = re.compile(
    r"(?:[\s、。,.!:=/→・+&]|を使って|を使う|を出して|を出す|を行う|します|する|して|から|[をでにへはがのと]"
    r"|\b(?:with|at|on|to|the|and|using|against|for|as)\b)*+"
)
_TAKEN = " "


@dataclass(frozen=True)
class Declared:
    option: Option
    answers: dict[str, Any]
    # The post as it may be shown.
    text: str


def read_move(game: Game[Any, Any], state: State, seat: Seat, text: str) -> Declared | None:
    """None when no bracket names a move. A move takes effect with no Master, so doubt is a refusal."""
    named = []
    for bracket in (match for match in _BRACKET.finditer(text) if match["inside"]):
        if rules := _rules_named(game, seat, fold(bracket["inside"])):
            named.append((bracket, rules))
        elif _CARD.search(fold(bracket["inside"])):
            message = _("【%(bracket)s】 names a card but no move. Nothing was posted, so the card is still secret.")
            raise Refusal("card_without_move", message, bracket=bracket["inside"])
    if not named:
        return None
    if len(named) > 1:
        raise Refusal("two_moves", _("A post makes one move. Put any other bracket in a post of its own."))
    bracket, (word, *rules) = named[0][0], named[0][1]
    quoted = _QUOTED.findall(bracket["inside"])
    rest = fold(_QUOTED.sub(_TAKEN, bracket["inside"])).replace(str(word), _TAKEN, 1)
    actor, rest = _take_actor(game.characters(state, seat), rest)
    option = _first_legal(game, state, seat, rules, actor)
    answers = _answers(option.asks, rest, quoted, bracket["inside"])
    if option.rule.sealed:
        text = f"{text[: bracket.start()]}【{option.rule.label}】{text[bracket.end() :]}"
        require_no_card_named(text, answers)
    return Declared(option, answers, text)


def require_no_card_named(text: str, answers: Mapping[str, Any]) -> None:
    """The words beside a sealed play must not give it away by accident."""
    sealed = [each for answer in answers.values() for each in (answer if isinstance(answer, list) else [answer])]
    if any(_card(match) in sealed for match in _CARD.finditer(fold(text))):
        raise Refusal("sealed_card_named", _("Your words name the card that you are sealing. Take it out of them."))


def _rules_named(game: Game[Any, Any], seat: Seat, bracket: str) -> list[Any]:
    """The longest word that names a move, then the moves that it names."""
    bracket = _QUOTED.sub(_TAKEN, bracket)
    words: dict[str, list[Rule[Any]]] = {}
    for rule in game.rules:
        for word in map(fold, rule.words):
            if (seat == MASTER or not rule.by_master) and _find(word, bracket) >= 0:
                words.setdefault(word, []).append(rule)
    word = max(words, key=len, default="")
    return [word, *words[word]] if word else []


def _find(word: str, text: str) -> int:
    match = re.search(rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])" if word.isascii() else re.escape(word), text)
    return match.start() if match else -1


def _take_actor(characters: Mapping[str, str], rest: str) -> tuple[Actor, str]:
    """One of several characters is named first: `【海賊が 攻撃 ♠5】`."""
    for key, name in sorted(characters.items(), key=lambda each: -len(each[1])):
        if len(characters) > 1 and rest.lstrip().startswith(fold(name)):
            return key, rest.replace(fold(name), _TAKEN, 1)
    return next(iter(characters)) if len(characters) == 1 else None, rest


def _first_legal(game: Game[Any, Any], state: State, seat: Seat, rules: Sequence[Rule[Any]], actor: Actor) -> Option:
    legal = [each for each in game.moves(state, seat) if each.rule in rules and actor in (None, each.actor or actor)]
    if len({each.actor for each in legal}) > 1:
        raise Refusal("which_character", _("Begin the bracket with the name of the character who acts."))
    actor = actor or next(iter(game.characters(state, seat)), None)
    return legal[0] if legal else game.option(state, seat, rules[0].name, actor)


def _card(match: re.Match[str]) -> Card:
    suit, rank = match["suit"] or match["last"], match["rank"] or match["first"]
    if suit is None:
        return JOKER
    symbol = next(each for each, names in zip(SUITS, _SUIT_NAMES, strict=True) if re.fullmatch(names, suit))
    return Card(symbol + _RANK_NAMES.get(rank, rank.upper()))


def _answers(asks: Sequence[Ask], rest: str, quoted: list[str], bracket: str) -> dict[str, Any]:
    """Cards, names and numbers each go, in the order written, to the first ask that has room for them."""
    answers: dict[str, Any] = {}
    values, rest = _take_choices(asks, rest)
    for candidates in values:
        room = [(ask, value) for ask, value in candidates if isinstance(ask, Several) or ask.name not in answers]
        if not room:
            raise _unread(bracket)
        ask, value = room[0]
        answers[ask.name] = [*answers.get(ask.name, []), value] if isinstance(ask, Several) else value
    numbers = [int(number) for number in _NUMBER.findall(rest)]
    for kind, given in ((Number, numbers), (Text, quoted)):
        wanted = [ask.name for ask in asks if isinstance(ask, kind) and ask.name not in answers]
        if len(given) > len(wanted):
            raise _unread(bracket)
        answers.update(zip(wanted, given, strict=False))
    if not _FILLER.fullmatch(_NUMBER.sub(_TAKEN, rest)):
        raise _unread(bracket)
    return answers


def _take_choices(asks: Sequence[Ask], rest: str) -> tuple[list[list[tuple[Ask, Any]]], str]:
    """For each card or label in the text, in order, the asks that it could answer."""
    labels: dict[str, list[tuple[Ask, Any]]] = {}
    cards: dict[str, list[tuple[Ask, Any]]] = {}
    for ask in asks:
        if isinstance(ask, Flag):
            labels.setdefault(fold(ask.label), []).append((ask, True))
        for choice in ask.choices if isinstance(ask, One | Several) else ():
            if isinstance(choice.value, Card):
                cards.setdefault(choice.value, []).append((ask, choice.value))
            elif not choice.label.isdecimal():
                for label in {choice.label, choice.label.partition(" (")[0]}:
                    labels.setdefault(fold(label), []).append((ask, choice.value))
    found = []
    for label in sorted(filter(None, labels), key=len, reverse=True):
        while (at := _find(label, rest)) >= 0:
            found.append((at, labels[label]))
            rest = rest[:at] + _TAKEN * len(label) + rest[at + len(label) :]
    for match in _CARD.finditer(rest):
        if _card(match) not in cards:
            raise Refusal("card_not_playable", _("You cannot play %(card)s for this."), card=_card(match))
        found.append((match.start(), cards[_card(match)]))
    return [each for _at, each in sorted(found, key=lambda each: each[0])], _CARD.sub(_TAKEN, rest)


def _unread(bracket: str) -> Refusal:
    message = _(
        "【%(bracket)s】 could not be read for certain. Write only the move, cards, names and numbers, "
        "with free text in 「」; or use the move's button."
    )
    return Refusal("unread_bracket", message, bracket=bracket)
