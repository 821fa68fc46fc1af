"""Reading a move from a post: `【攻撃 ♠5 海賊】`, or `【海賊をスペードの5で攻撃する】`."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

from rules.cards import JOKER, SUITS, Card
from rules.i18n import gettext as _
from rules.names import respell
from rules.refusal import Refusal
from rules.table.asks import Ask, Flag, Number, One, Several, Text, halves
from rules.table.game import MASTER, Actor, Game, Option, Rule, Seat, State
from rules.table.leaks import ESCAPED, NOUN_LETTER
from rules.text import fold

_SUIT_NAMES = (
    "♠|♤|スペード|spades?|s",
    "♥|♡|❤|ハート|hearts?|h",
    "♦|♢|◇|◆|ダイヤ|ダイア|diamonds?|d",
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
    "ace": "A",
    "jack": "J",
    "queen": "Q",
    "king": "K",
}
_RANK = "ace|jack|queen|king|1[0-3]|[1-9ajqk]|エース|ジャック|クイーン|キング"
# A card as people write it, in folded text: `♠5`, `S5`, `5♠`, `スペードの5`, `5 of spades`.
CARD = re.compile(
    rf"(?<![a-z0-9])(?:(?P<suit>{'|'.join(_SUIT_NAMES)})\s?の?(?P<rank>{_RANK})"
    rf"|(?P<first>{_RANK})(?:\sof\s(?=[a-z]{{4}})|(?<=[0-9])|(?![a-z]))(?P<last>{'|'.join(_SUIT_NAMES)})|joker|ジョーカー)(?![a-z0-9])"
)


_ARROW = re.compile(r"\s*+(?:[→⇒⇨➡➔]|[-=ー]>)\s*+")

_BRACKET = re.compile(rf"{ESCAPED}|【(?P<inside>[^【】]*+)(?P<end>】)?", re.MULTILINE)
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")
_QUOTED = re.compile(r"[「『\"“]([^「」『』\"“”]*)[」』\"”]")
# What may be left of a sentence once its nouns are taken. Anything more, such as しない or なら, stops the move.
_FILLER = re.compile(
    r"(?>[\s、。,.!:=/→・+&]|を使って|を使う|を出して|を出す|を行う|します|する|して|から|[をでにへはがのと]"
    r"|\b(?:with|at|on|to|the|and|using|against|for|as)\b)*+"
)
_TAKEN = " "
_PARTS = re.compile(": | / | → ")
_OBJECT_MARKS = ("を", "に", "へ")
# How many occurrences of one move's word in a bracket are tried.
_MOST_PLACES = 3
_LONGEST_BRACKET = 1000
# How many brackets are test-read when their move's word runs into another word. Each reading takes time.
_MOST_UNSURE_BRACKETS = 20
# Kana that carry a word on, as in 受け止める. The others begin a particle or する.
_KANA_OF_A_WORD = "(?![をでにへはがのとすしか])[ぁ-ゖ]"
# What a post shows in place of a sealed move's bracket. It names no move, since that may be the secret.
SEALED = "【…】"


@dataclass(frozen=True)
class Declared:
    option: Option
    answers: dict[str, Any]
    # The post as it may be shown.
    text: str
    # The post without the bracket.
    beside: str


def read_move(
    game: Game[Any, Any], state: State, seat: Seat, text: str, names: Collection[str] = ()
) -> Declared | None:
    """Return the move that a post declares, or None. A doubtful bracket is refused, since no Master checks it.

    `names` are those of the characters at the table. They tell 【海賊攻撃】, a move, from 【攻撃力】, which is prose.
    """
    named, unsure = [], 0
    for bracket in (match for match in _BRACKET.finditer(text) if match["inside"]):
        inside = bracket["inside"] if bracket["end"] else bracket["inside"].partition("\n")[0]
        words, names_a_card = _words_in(game, seat, fold(inside)), CARD.search(fold(inside))
        if words and not names_a_card and not _any_stands_alone(words, fold(inside), names):
            unsure += 1
            if unsure <= _MOST_UNSURE_BRACKETS and not _is_readable(game, state, seat, inside, words):
                continue
        if not bracket["end"] and (words or names_a_card):
            raise Refusal("open_bracket", _("A bracket is not closed. End it with 】."))
        if words:
            named.append((bracket, words))
        elif names_a_card:
            message = _("【%(bracket)s】 names a card but no move. Nothing was posted, so the card is still secret.")
            raise Refusal("card_without_move", message, bracket=inside)
    if not named:
        return None
    if len(named) > 1:
        raise Refusal("two_moves", _("A post makes one move. Put any other bracket in a post of its own."))
    bracket, words = named[0]
    option, answers = _first_reading(game, state, seat, bracket["inside"], words)
    before, after = text[: bracket.start()], text[bracket.end() :]
    if is_secret(option, answers):
        text = before + SEALED + after
        require_no_card_named(text, answers)
    return Declared(option, answers, text, f"{before} {after}")


def is_secret(option: Option, answers: Mapping[str, Any]) -> bool:
    face_down = (ask for ask in option.asks if isinstance(ask, Several) and ask.face_down)
    return option.rule.sealed or any(answers.get(ask.name) for ask in face_down)


def require_no_card_named(text: str, answers: Mapping[str, Any]) -> None:
    """Refuse a post whose words name a card that its move seals."""
    sealed = [each for answer in answers.values() for each in (answer if isinstance(answer, list) else [answer])]
    if any(card_of(match) in sealed for match in CARD.finditer(fold(text))):
        raise Refusal("sealed_card_named", _("Your words name the card that you are sealing. Take it out of them."))


def _words_in(game: Game[Any, Any], seat: Seat, bracket: str) -> dict[str, list[Rule[Any]]]:
    """The words that name a move, longest and then earliest first, each with the moves that it names."""
    bracket = _QUOTED.sub(_TAKEN, bracket)
    words: dict[str, list[Rule[Any]]] = {}
    for rule in game.rules:
        for word in map(fold, rule.words):
            if (seat == MASTER or not rule.by_master) and _find(word, bracket) >= 0:
                words.setdefault(word, []).append(rule)
    return dict(sorted(words.items(), key=lambda each: (-len(each[0]), _find(each[0], bracket))))


def _any_stands_alone(words: Collection[str], bracket: str, names: Collection[str]) -> bool:
    """Whether any of the words stands by itself, and not only inside a name or a word, as パス is in コンパス."""
    bracket = _QUOTED.sub(_TAKEN, bracket)
    for name in sorted({fold(name) for name in names} - set(words), key=len, reverse=True):
        bracket = _pattern(name).sub(_TAKEN, bracket)

    def script_of(letter: str) -> str:
        return NOUN_LETTER if re.match(NOUN_LETTER, letter) else _KANA_OF_A_WORD

    for word in words:
        runs_on = f"{NOUN_LETTER}|{script_of(word[-1])}"
        before = f"(?<!{script_of(word[0])})" + f"(?<!{_KANA_OF_A_WORD})" * (not re.match(NOUN_LETTER, word[-1]))
        alone = _pattern(word).pattern if word.isascii() else f"{before}{re.escape(word)}(?!{runs_on})"
        if re.search(alone, bracket):
            return True
    return False


def _is_readable(
    game: Game[Any, Any], state: State, seat: Seat, bracket: str, words: Mapping[str, Sequence[Rule[Any]]]
) -> bool:
    try:
        _first_reading(game, state, seat, bracket, words)
    except Refusal:
        return False
    return True


def _first_reading(
    game: Game[Any, Any], state: State, seat: Seat, bracket: str, words: Mapping[str, Sequence[Rule[Any]]]
) -> tuple[Option, dict[str, Any]]:
    """Return the move and the answers of the first reading that accounts for the whole bracket.

    A move's word can also be part of a name or a choice, so each word is tried in turn.
    """
    if len(bracket) > _LONGEST_BRACKET:
        raise _unread(bracket[:20] + "…")
    quoted, plain = _QUOTED.findall(bracket), with_plain_arrows(fold(_QUOTED.sub(_TAKEN, bracket)))
    try:
        return _reading_of(game, state, seat, bracket, words, plain, quoted)
    except Refusal:
        # Only now are names tried in their other spellings, so that no exact reading is ever lost to one.
        respelled = respell(plain, map(fold, _names_open_to(game, state, seat)))
        if respelled == plain:
            raise
    return _reading_of(game, state, seat, bracket, words, respelled, quoted)


def _names_open_to(game: Game[Any, Any], state: State, seat: Seat) -> Iterator[str]:
    yield from game.characters(state, seat).values()
    for ask in (ask for option in game.moves(state, seat) for ask in option.asks):
        for choice in ask.choices if isinstance(ask, One | Several) else ():
            yield from [] if isinstance(choice.value, Card) else [*_names_in(choice.label), *choice.names]


def _reading_of(
    game: Game[Any, Any],
    state: State,
    seat: Seat,
    bracket: str,
    words: Mapping[str, Sequence[Rule[Any]]],
    plain: str,
    quoted: list[str],
) -> tuple[Option, dict[str, Any]]:
    refusals = []
    for word, rules in words.items():
        characters = {} if all(rule.by_master for rule in rules) else game.characters(state, seat)
        for match in islice(_pattern(word).finditer(plain), _MOST_PLACES):
            for actor, before in _actors(characters, plain[: match.start()]):
                try:
                    option = _first_legal(game, state, seat, rules, actor)
                    return option, _answers(option.asks, before + _TAKEN + plain[match.end() :], quoted, bracket)
                except Refusal as refusal:
                    refusals.append(refusal)
    raise refusals[0] if refusals else _unread(bracket)


def _pattern(word: str) -> re.Pattern[str]:
    """Return a pattern that finds the word, with or without its spaces. 砲艇1 does not match in 砲艇12."""
    spaced = r"\s*+".join(map(re.escape, word.split()))
    if word.isascii():
        return re.compile(rf"(?<![a-z0-9]){spaced}(?![a-z0-9])")
    return re.compile(spaced + "(?![0-9])" * word[-1].isdecimal())


def _find(word: str, text: str) -> int:
    match = _pattern(word).search(text)
    return match.start() if match else -1


def _actors(characters: Mapping[str, str], before: str) -> Iterator[tuple[Actor, str]]:
    """Yield who may be acting, each with the rest of the text. The actor is named first, and not as an object.

    What looks like the only character's name may instead begin a longer word, as アン does アンパン作り.
    """
    before = before.lstrip()
    starts = {key: fold(name) for key, name in characters.items() if before.startswith(fold(name))}
    name = max(starts.values(), key=len, default="")
    keys, rest = [key for key in starts if starts[key] == name], before.removeprefix(name)
    is_named = len(keys) == 1 and not rest.lstrip().startswith(_OBJECT_MARKS)
    if is_named:
        yield keys[0], rest
    if len(characters) == 1 or not is_named:
        yield next(iter(characters)) if len(characters) == 1 else None, before


def _first_legal(game: Game[Any, Any], state: State, seat: Seat, rules: Sequence[Rule[Any]], actor: Actor) -> Option:
    legal = [each for each in game.moves(state, seat) if each.rule in rules and actor in (None, each.actor or actor)]
    if len({each.actor for each in legal}) > 1:
        raise Refusal("which_character", _("Begin the bracket with the name of the character who acts."))
    actor = actor or next(iter(game.characters(state, seat)), None)
    return legal[0] if legal else game.option(state, seat, rules[0].name, actor)


def _answers(asks: Sequence[Ask], rest: str, quoted: list[str], bracket: str) -> dict[str, Any]:
    """Cards, names and numbers each go, in the order written, to the first ask that has room for them."""
    mentions, rest = _take_choices(asks, rest)
    answers = _chosen(mentions, bracket)
    numbers = [int(number) for number in _NUMBER.findall(rest)]
    for kind, given in ((Number, numbers), (Text, quoted)):
        wanted = [ask.name for ask in asks if isinstance(ask, kind) and ask.name not in answers]
        if len(given) > len(wanted):
            raise _unread(bracket)
        answers.update(zip(wanted, given, strict=False))
    if not _FILLER.fullmatch(_NUMBER.sub(_TAKEN, rest)):
        raise _unread(bracket)
    return answers


def _chosen(mentions: Sequence[Sequence[tuple[Ask, Any]]], bracket: str) -> dict[str, Any]:
    """Turn the mentions into answers. A later name settles one that fits several choices: 【難易度 アン 扉 7】."""
    several: dict[str, list[Any]] = {}
    possible: dict[str, set[Any]] = {}
    for mention in mentions:
        room = [
            (ask, value)
            for ask, value in mention
            if ask.name not in possible or (len(possible[ask.name]) > 1 and value in possible[ask.name])
        ]
        if not room and any(value in possible[ask.name] and _has_parts(ask, value) for ask, value in mention):
            continue
        values = {value for ask, value in room if ask is room[0][0]}
        if not values or (isinstance(room[0][0], Several) and len(values) > 1):
            raise _unread(bracket)
        if isinstance(room[0][0], Several):
            several.setdefault(room[0][0].name, []).extend(values)
        else:
            possible[room[0][0].name] = values
    # Two choices of one name cannot be told apart.
    if any(len(values) > 1 for values in possible.values()):
        raise _unread(bracket)
    return several | {name: values.pop() for name, values in possible.items()}


def _has_parts(ask: Ask, value: Any) -> bool:
    return isinstance(ask, One) and any(each.value == value and _PARTS.search(each.label) for each in ask.choices)


def _take_choices(asks: Sequence[Ask], rest: str) -> tuple[list[list[tuple[Ask, Any]]], str]:
    """For each card or label in the text, in order, the asks that it could answer."""
    labels: dict[str, list[tuple[Ask, Any]]] = {}
    cards: dict[str, list[tuple[Ask, Any]]] = {}
    for ask in asks:
        if isinstance(ask, Flag):
            for label in _names_in(ask.label):
                labels.setdefault(fold(label), []).append((ask, True))
        for choice in ask.choices if isinstance(ask, One | Several) else ():
            if isinstance(choice.value, Card):
                cards.setdefault(choice.value, []).append((ask, choice.value))
            elif not choice.label.isdecimal():
                for label in _names_in(choice.label) | set(choice.names):
                    labels.setdefault(fold(label), []).append((ask, choice.value))
    found = []
    for label in sorted(filter(str.strip, labels), key=len, reverse=True):
        while match := _pattern(label).search(rest):
            found.append((match.start(), labels[label]))
            rest = rest[: match.start()] + _TAKEN * len(match[0]) + rest[match.end() :]
    for match in CARD.finditer(rest):
        if card_of(match) not in cards:
            raise Refusal("card_not_playable", _("You cannot play %(card)s for this."), card=card_of(match))
        found.append((match.start(), cards[card_of(match)]))
    return [each for _at, each in sorted(found, key=lambda each: each[0])], CARD.sub(_TAKEN, rest)


def _names_in(label: str) -> set[str]:
    """Return the names that pick a choice labelled `アン: 扉`: the whole, and each part that is not a number."""
    parts = [part for part in _PARTS.split(label) if not part.isdecimal()]
    return {label, *(half for part in parts for half in halves(part) if not half.isdecimal())}


def _unread(bracket: str) -> Refusal:
    message = _(
        "【%(bracket)s】 could not be read for certain. Write only the move, cards, names and numbers, "
        "with free text in 「」; or use the move's button. To post it as prose, put it in `backquotes`."
    )
    return Refusal("unread_bracket", message, bracket=bracket)


def with_plain_arrows(text: str) -> str:
    """In folded text, an arrow between two cards becomes `♣3→♠k`, however it and they were written."""
    for first, second in reversed(list(pairwise(CARD.finditer(text)))):
        if _ARROW.fullmatch(text, first.end(), second.start()):
            text = text[: first.start()] + f"{card_of(first)}→{card_of(second)}".casefold() + text[second.end() :]
    return text


def card_of(match: re.Match[str]) -> Card:
    suit, rank = match["suit"] or match["last"], match["rank"] or match["first"]
    if suit is None:
        return JOKER
    symbol = next(each for each, names in zip(SUITS, _SUIT_NAMES, strict=True) if re.fullmatch(names, suit))
    return Card(symbol + _RANK_NAMES.get(rank, rank.upper()))
