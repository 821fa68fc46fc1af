"""The ways in which people write a card: `♠5`, `S5`, `5♠`, `スペードの5`, `5 of spades`."""

import re
from itertools import pairwise

from rules.cards import JOKER, SUITS, Card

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
# For folded text.
CARD = re.compile(
    rf"(?<![a-z0-9])(?:(?P<suit>{'|'.join(_SUIT_NAMES)})\s?の?(?P<rank>{_RANK})"
    rf"|(?P<first>{_RANK})(?:\sof\s(?=[a-z]{{4}})|(?<=[0-9])|(?![a-z]))(?P<last>{'|'.join(_SUIT_NAMES)})|joker|ジョーカー)(?![a-z0-9])"
)


_ARROW = re.compile(r"\s*+(?:[→⇒⇨➡➔]|[-=ー]>)\s*+")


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
