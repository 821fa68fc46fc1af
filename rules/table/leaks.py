"""Keeping the secrets of sealed moves out of the public words of a post.

A bracket that is read as a sealed move is hidden. One that was meant so, and misspelt or put in the wrong box, would be
posted for all to read. So whatever looks like one is refused.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from rules.i18n import gettext as _
from rules.refusal import Refusal
from rules.table.asks import Answers
from rules.table.game import Game, Rule
from rules.text import fold

# A quotation or backquotes, where a bracket is prose on purpose.
ESCAPED = r"^[ \u3000]*+[>＞](?![>＞]).*|`[^`\n]*+`"
# Katakana and kanji, but not the numerals: a run of them is one word.
NOUN_LETTER = r"(?:(?![一二三四五六七八九十])[ァ-ヺー々一-鿿])"
_OUR_BRACKET = re.compile(r"【([^【】]*+)")
_OTHER_BRACKET = re.compile(r"[\[(<{〔〖《〈]([^\[(<{〔〖《〈\])>}〕〗》〉\n]*+)|^([^【】\n]*+)】", re.MULTILINE)
_ANY_NUMBER = re.compile(r"[0-9一二三四五六七八九十]")
# A number that stands by itself, unlike those in 3日目 or 2D6.
_BARE_NUMBER = re.compile(rf"(?<![0-9])(?<![0-9]d)[0-9]++(?!(?!以上|点){NOUN_LETTER}|[a-zつ])")
_CARD = re.compile(r"(?:[♠♥♦♣♤♡♢♧]|スペード|ハート|ダイヤ|クラブ)\ufe0f?の? ?[ajqk](?![a-z])|ジョーカー|joker")
_SENTENCE = re.compile(r"[^。!?\n]++")
_LONG_WORD = re.compile(r"[一-鿿]{4,}|[ァ-ヺー]{2,}[一-鿿]{2,}")
_SHOWN_CHARACTERS = 40


def require_no_near_miss(game: Game[Any, Any], public: str, *, by_master: bool) -> None:
    """Refuse `public` words that look like a sealed move. `by_master` is whether the writer holds that seat."""
    sealed = [rule for rule in game.rules if rule.sealed and (by_master or not rule.by_master)]
    text = fold(re.sub(ESCAPED, "", public, flags=re.MULTILINE))
    for written in _near_misses(sealed, text, hides_numbers=by_master and game.hides_numbers):
        message = _(
            "“%(written)s” looks like a sealed move, but would be posted for everyone to read. Nothing was posted. "
            "Correct it, or use the move's button. To post it as it is, put it in `backquotes`."
        )
        raise Refusal("near_miss", message, written=written.strip()[:_SHOWN_CHARACTERS])


def _near_misses(sealed: Sequence[Rule[Any]], text: str, *, hides_numbers: bool) -> Iterator[str]:
    words = [fold(word) for rule in sealed for word in rule.words]
    masters = [fold(word) for rule in sealed if rule.by_master for word in rule.words if not word.isascii()]
    # Words that give a sealed move away by themselves: the Master's, and those too long to occur by chance.
    telling = [*masters, *filter(_LONG_WORD.fullmatch, words)]
    stems = {word[:4] if word.isascii() else word[:2] for word in words}
    for inside in _OUR_BRACKET.findall(text):
        resembles, quotes, bare = any(stem in inside for stem in stems), "「" in inside, _BARE_NUMBER.search(inside)
        names_masters_move = any(word[:2] in inside for word in masters)
        if (
            any(word in inside for word in telling)
            or (names_masters_move and (quotes or _ANY_NUMBER.search(inside)))
            or (bare and (resembles or hides_numbers or (quotes and masters)))
        ):
            yield inside
    # With no bracket, or in the 「」 that a keyboard gives first: from a telling word to the end of its sentence.
    unbracketed = (
        sentence[sentence.index(word) :] for sentence in _SENTENCE.findall(text) for word in telling if word in sentence
    )
    for inside in [*map("".join, _OTHER_BRACKET.findall(text)), *unbracketed]:
        holds_a_secret = _BARE_NUMBER.search(inside) or _CARD.search(inside)
        if holds_a_secret and any(word in inside for word in [*words, *(each[:2] for each in masters)]):
            yield inside


def require_no_secret_named(rule: Rule[Any], answers: Answers, public: str) -> None:
    """Refuse `public` words that repeat a hidden target or event. `answers` are checked already."""
    text = fold(public)
    for secret in rule.secrets(answers):
        if str(secret) in _BARE_NUMBER.findall(text) if isinstance(secret, int) else fold(secret) in text:
            message = _("Your words give away what this move hides (%(secret)s). Take it out of them.")
            raise Refusal("secret_named", message, secret=secret)
