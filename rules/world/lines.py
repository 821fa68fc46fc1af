"""What all of a Master's typed lines share: signs, brackets, quoted names, and the details that follow a name."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules import Refusal
from rules.i18n import Term
from rules.i18n import gettext as _
from rules.limits import NAME_CHARACTERS
from rules.text import fold

LONGEST_LINE = 2000
NUMBER = r"(?:[+-]\s*)?(?:[0-9]{1,3}(?:,[0-9]{3}){1,5}|[0-9]{1,18})(?![0-9]|[,.][0-9])"
# A comma separates things, unless it is inside a number.
COMMA = re.compile(r"[、､]|(?<!\d)[,，]|[,，](?!\d{3})")
COLON = re.compile("[:：]")
ARROW = re.compile(r"[→⇒⇨⟶➔➜➡￫]\ufe0f?|(?:[-=－＝−‐–—―]|(?<![ぁ-ヶｦ-ﾟ])[ーｰ]){1,3}[>＞]|\s正体[はが:：\s]")
# A Japanese keyboard has ¥ on the key of the backslash.
_ESCAPE = re.compile(r"(\s*+)[\\＼¥￥]")
_ESCAPES = re.compile(r"[\s\\＼¥￥]*")
_SIGNS = str.maketrans("➕➖—―✕✖[]【】", "+---××()()")
# In kana mode the minus key types ー. After kana it is a long vowel.
_LONG_VOWEL_AS_MINUS = re.compile(r"(?<![ぁ-ヶ])ー(?=\s*+[0-9])|^ー")
_QUOTES = {"「": "」", "『": "』", "“": "”", "｢": "｣", '"': '"', "＂": "＂"}
_BRACKETS = {"(（": ")）", "[［": "]］", "【": "】"}
_BETWEEN_DETAILS = re.compile(r"[\s,、・/:()。]*")
_ORDINARY_NAME = re.compile(r"(?![ーｰ])\w[\w\s'’.・･-]*")


def _pair(openers: str, closers: str) -> str:
    """Return the pattern for a pair of brackets with what they hold, which may be other pairs of the same kind."""
    left, right = re.escape(openers), re.escape(closers)
    text = f"[^{left}{right}]"
    inner = text if left == right else f"{text}|[{left}]{text}*+[{right}]"
    return f"[{left}](?>{inner})*+[{right}]"


_ENCLOSED = re.compile("|".join(_pair(*pair) for pair in (_QUOTES | _BRACKETS).items()))


def plain(text: str) -> str:
    """As `fold`, and also with one plus, one minus, one times sign and one pair of brackets."""
    return _LONG_VOWEL_AS_MINUS.sub("-", fold(text).translate(_SIGNS))


def rest_after(begun: re.Match[str], text: str) -> str:
    """Return what follows in `text`, as it was typed, given a match at the start of `plain(text)`."""
    end = bisect_right(range(len(text) + 1), begun.end(), key=lambda end: len(plain(text[:end]))) - 1
    return text[end:]


def number_in(text: str) -> int:
    return int(re.sub(r"[\s,]", "", text))


@contextmanager
def quoting(line: str) -> Iterator[None]:
    """Have a refusal say which line it is about."""
    try:
        yield
    except Refusal as refusal:
        quoted = line.strip()[:NAME_CHARACTERS]
        raise Refusal(refusal.code, _("“%(line)s”: %(why)s"), line=quoted, why=refusal.message) from None


def require_short(line: str) -> None:
    if len(line) > LONGEST_LINE:
        raise Refusal("line_too_long", _("This line can hold at most %(limit)s characters."), limit=LONGEST_LINE)


def escaped(line: str, is_special: Callable[[str], object]) -> str:
    """Put a backslash before a line of prose that would be read as something else."""
    return f"\\{line}" if is_special(_ESCAPES.sub("", line, count=1)) else line


def unescaped(line: str, is_special: Callable[[str], object]) -> str:
    """Take off the backslash that `escaped` puts on. Any other one is part of the prose."""
    escape = _ESCAPE.match(line)
    return escape[1] + line[escape.end() :] if escape and escaped(line, is_special) != line else line


def is_escaped(line: str) -> bool:
    return bool(_ESCAPE.match(line))


def masked(text: str) -> str:
    """Return the text with a _ for each character that is in brackets or quotation marks."""
    return _ENCLOSED.sub(lambda enclosed: "_" * len(enclosed[0]), text)


def last_quotation(text: str) -> tuple[str, str | None]:
    """Return what comes before the quotation with which a text ends, and what that quotes, if there is one."""
    for enclosed in _ENCLOSED.finditer(text):
        if enclosed.end() == len(text) and enclosed[0][0] in _QUOTES:
            return text[: enclosed.start()], enclosed[0][1:-1].strip()
    return text, None


def in_quotes(text: str) -> str:
    forms = [f"{left}{text}{right}" for left, right in _QUOTES.items()]
    return next((form for form in forms if _ENCLOSED.fullmatch(form)), forms[0])


def name_in(text: str) -> str:
    """Return a name without the quotation marks around it, or the @ with which a post would link it."""
    name = text.strip().lstrip("@＠")
    before, quoted = last_quotation(name)
    return name if before or quoted is None else quoted


def pattern_for(term: Term, *others: str) -> str:
    """Return the pattern for a term in either language, to be matched in plain text."""
    words = sorted({*term.spellings, term.value.replace("_", " "), *others}, key=len, reverse=True)
    patterns = (r"\s*".join(map(re.escape, plain(word).split())) for word in words)
    return f"(?:{'|'.join(patterns)})(?![a-z])"


@dataclass(frozen=True)
class Detail:
    """Something that may follow a name. If `value` is None, the pattern's group holds a number."""

    key: str
    pattern: str
    value: object = None
    # It is an ordinary English word, as "chart" is in "Old chart", and so counts only in brackets or after a number.
    may_end_a_name: bool = False

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.pattern)


def details_in(said: str, details: Sequence[Detail]) -> dict[str, Any]:
    """Return the details that make up all of a plain text, or none if it holds anything else."""
    values: dict[str, Any] = {}
    at = 0
    while (at := _past_gap(said, at)) < len(said):
        found = _detail_at(said, at, details)
        if found is None or found[1].key in values:
            return {}
        match, detail = found
        values[detail.key] = number_in(match[match.lastindex or 0]) if detail.value is None else detail.value
        at = match.end()
    return values


def split_name(
    text: str, details: Sequence[Detail], is_known: Callable[[str], object] = lambda _name: False
) -> tuple[str, dict[str, Any]]:
    """Return the name at the start of `text` as it was typed, and the details that follow it.

    A known name wins over a shorter one, so its own last words are not taken for details. So does one in quotes.
    """
    text = text.strip()
    if is_known(text):
        return text, {}
    said, readings, first_detail = plain(text), [], None
    enclosed = {at for each in _ENCLOSED.finditer(text) for at in range(each.start() + 1, each.end())}
    for end in range(1, min(len(text), NAME_CHARACTERS + len("「」") + 1)):
        name = plain(text[:end])
        if end in enclosed or not (name and said.startswith(name)):
            continue
        if found := _detail_after(said, len(name), details):
            if values := details_in(said[len(name) :], details):
                readings.append((text[:end].strip(), values))
            elif not (readings or first_detail) and _is_surely_a_detail(*found):
                first_detail = text[end:].strip()
    readings.append((text, {}))
    for name, values in reversed(readings):
        if is_known(name):
            return name, values
    name, values = readings[0]
    if first_detail and not is_known(name_in(name)):
        message = _("“%(text)s” cannot be read. If it is part of the name, put the name in quotation marks.")
        raise Refusal("unreadable_detail", message, text=first_detail[:NAME_CHARACTERS])
    return name_in(name), values


def written_name(name: str, details: Sequence[Detail] = ()) -> str:
    """Return a name as it must be typed: in quotes, if any of it could be taken for something else."""
    with suppress(Refusal):
        is_ordinary = _ORDINARY_NAME.fullmatch(name) and not (ARROW.search(name) or details_in(plain(name), details))
        if not name or (is_ordinary and split_name(name, details) == (name, {})):
            return name
    return in_quotes(name)


def _past_gap(said: str, at: int) -> int:
    gap = _BETWEEN_DETAILS.match(said, at)
    return gap.end() if gap else at


def _detail_at(said: str, at: int, details: Sequence[Detail]) -> tuple[re.Match[str], Detail] | None:
    found = [(match, each) for each in details if (match := each.compiled.match(said, at))]
    return max(found, key=lambda pair: pair[0].end(), default=None)


def _detail_after(said: str, end: int, details: Sequence[Detail]) -> tuple[re.Match[str], Detail] | None:
    """Return the detail that comes next, if a name could end at `end` and be followed by it."""
    gap = said[end : _past_gap(said, end)]
    found = _detail_at(said, end + len(gap), details)
    if found is None or "(" in gap:
        return found
    typed, detail = found[0][0], found[1]
    # Before a number, a dot or a slash alone is part of the name, as in 作戦・2.
    if gap.strip("・/") or said[end - 1] in ')」』”"' or (gap and not typed[0].isdigit()):
        return None if detail.may_end_a_name and typed.isascii() else found
    # Japanese needs no space before a number with its word or its sign.
    if typed[0].isdigit():
        is_joined = typed.isascii() or said[end - 1].isdigit()
    else:
        is_joined = typed[0].isalpha() and (said[end - 1] + typed[0]).isascii()
    return found if detail.value is None and not is_joined else None


def _is_surely_a_detail(match: re.Match[str], detail: Detail) -> bool:
    """Whether it would be a mistake to take this for words of a name, as it would for 価格30, but not for 51."""
    typed, before = match[0], match.string[match.start() - 1]
    is_hyphen = typed[0] == "-" and before.isascii() and before.isalnum()
    return not (detail.may_end_a_name or is_hyphen or re.fullmatch(r"[0-9,]+|[a-z ]+", typed))
