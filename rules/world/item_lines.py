"""Items as a Master types them in one line: `黒真珠×2`, or `謎の円盤（遺物 価格30 文化+1）「縁に星が刻んである」`."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules import Refusal
from rules.i18n import Term, gettext_noop, listed
from rules.i18n import gettext as _
from rules.limits import NAME_CHARACTERS
from rules.names import Names
from rules.text import fold, fold_name
from rules.voyage.items import ItemSpec
from rules.voyage.prices import require_item_limit
from rules.voyage.terms import Category, Check, Kind, Stat

NUMBER = r"[+-]?\s*[0-9](?:,?[0-9]){0,8}(?![0-9])"
_BETWEEN_DETAILS = re.compile(r"[\s,、・:()]*")
_DESCRIPTION = re.compile(r"(.*?[)）0-9０-９\s])\s*[「\"“](.*)[」\"”]")
# A comma separates items, unless it is inside brackets, quotation marks or a number.
_PART = re.compile(r"(?>[(（][^()（）]*+[)）]|[「“][^「」“”]*+[」”]|\"[^\"]*+\"|(?<=\d)[,，](?=\d{3})|[^,，、])++")


class Figure(Term):
    """The words for an item's figures besides its bonuses. A value is the name of a field of `ItemSpec`."""

    PRICE = "price", gettext_noop("Price (価格)")
    CREW = "crew", gettext_noop("Crew (必要人数)")
    SLOTS = "slots", gettext_noop("Slots (装備枠)")
    CHART_SHIFT = "chart_shift", gettext_noop("Shift (場所修正)")
    CHART_PLACE = "chart_place", gettext_noop("Leads to (指定場所)")
    PURCHASABLE = "purchasable", gettext_noop("On sale (購入可)")
    REUSABLE = "reusable", gettext_noop("Reusable (再使用可)")


_OTHER_WORDS: dict[Term, list[str]] = {
    Figure.PRICE: ["値段"],
    Figure.CREW: ["人数", "乗員"],
    Figure.SLOTS: ["装"],
    Category.LEGEND: ["伝説"],
}


def pattern_for(term: Term, *others: str) -> str:
    """Return the pattern for a term in either language, to be matched in folded text."""
    words = {*term.spellings, term.value.replace("_", " "), *_OTHER_WORDS.get(term, ()), *others}
    return f"(?:{'|'.join(re.escape(fold(word)) for word in sorted(words, key=len, reverse=True))})(?![a-z])"


def number_in(text: str) -> int:
    return int(re.sub(r"[\s,]", "", text))


@dataclass(frozen=True)
class Detail:
    """Something that may follow a name. If `value` is None, the pattern's group holds a number."""

    key: str
    pattern: str
    value: object = None
    # It is an ordinary English word, as "chart" is in "Old chart", and so counts only in brackets or after a number.
    may_end_a_name: bool = False


def numbers_for(terms: Iterable[Term]) -> list[Detail]:
    return [Detail(term.value, rf"{pattern_for(term)}[\s:]*({NUMBER})") for term in terms]


def words_for(key: str, terms: Iterable[Term], *, may_end_a_name: bool = False) -> list[Detail]:
    return [Detail(key, pattern_for(term), term, may_end_a_name) for term in terms]


COUNT = Detail("count", r"[×x*]\s*([0-9]{1,3})(?![0-9])|([0-9]{1,3})[個つ隻本枚台]")
_ITEM_DETAILS = [
    COUNT,
    *numbers_for([*Stat, Figure.PRICE, Figure.CREW, Figure.SLOTS, Figure.CHART_SHIFT, Figure.CHART_PLACE]),
    *words_for("kind", Kind, may_end_a_name=True),
    *words_for("category", Category, may_end_a_name=True),
    *words_for("only_for", Check, may_end_a_name=True),
    *(Detail(flag.value, pattern_for(flag), True) for flag in (Figure.PURCHASABLE, Figure.REUSABLE)),
]


def split_name(
    text: str, details: Sequence[Detail], is_known: Callable[[str], object] = lambda _name: False
) -> tuple[str, dict[str, Any]]:
    """Return the name at the start of `text` as it was typed, and the details that follow it.

    A known name wins over a shorter one, so its own last words are not taken for details.
    """
    text = text.strip()
    readings = [
        (text[:end].strip(), values)
        for end in range(1, min(len(text), NAME_CHARACTERS + 1))
        if (values := _details_in(text[end - 1], fold(text[end:]), details))
    ]
    readings.append((text, {}))
    return next((reading for reading in reversed(readings) if is_known(reading[0])), readings[0])


def _details_in(before: str, rest: str, details: Sequence[Detail]) -> dict[str, Any]:
    """Return the details that make up all of `rest`, or none if it holds anything else."""
    values: dict[str, Any] = {}
    at = 0
    while (at := _end_of(_BETWEEN_DETAILS, rest, at)) < len(rest):
        found = [(match, each) for each in details if (match := re.compile(each.pattern).match(rest, at))]
        if not found:
            return {}
        match, detail = max(found, key=lambda pair: pair[0].end())
        if detail.key in values or not (values or _may_follow_a_name(fold(before) + rest[:at], match[0], detail)):
            return {}
        values[detail.key] = number_in(match[match.lastindex or 0]) if detail.value is None else detail.value
        at = match.end()
    return values


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _may_follow_a_name(gap: str, typed: str, detail: Detail) -> bool:
    if "(" in gap[1:]:
        return True
    if gap[-1:].isspace():
        return not (detail.may_end_a_name and typed.isascii())
    # Japanese needs no space before a number with its word or its sign.
    return detail.value is None and not (typed[0].isascii() and typed[0].isalnum() and typed.isascii())


def parts_of(text: str) -> list[str]:
    return [part.strip() for part in _PART.findall(text) if part.strip()]


def nearest(typed: str, names: Iterable[str]) -> str:
    by_key = {fold_name(name): name for name in names}
    near = difflib.get_close_matches(fold_name(typed), by_key, cutoff=0.4)
    return listed(by_key[key] for key in near) or _("nothing")


class Catalog:
    """Reads and writes items, given the ones that have a name to go by."""

    def __init__(self, specs: Iterable[ItemSpec] = ()) -> None:
        self.specs = list(specs)
        self.named = Names((spec.name, spec) for spec in self.specs).only

    def read(self, text: str) -> tuple[ItemSpec, ...]:
        """Return one spec for each copy of the items that `text` lists."""
        whole = self.named(split_name(text, [COUNT], self.named)[0])
        specs: list[ItemSpec] = []
        for part in [text] if whole else parts_of(text):
            specs += self._read_one(part)
            require_item_limit(len(specs))
        return tuple(specs)

    def _read_one(self, text: str) -> list[ItemSpec]:
        described = None if self.named(text) else _DESCRIPTION.fullmatch(text)
        name, values = split_name(described[1] if described else text, _ITEM_DETAILS, self.named)
        count = values.pop("count", 1)
        if not count:
            raise Refusal("bad_count", _("Give a number of 1 or more."))
        if described:
            values["description"] = described[2].strip()
        known = self.named(name)
        if known and not {"kind", "price"} <= values.keys():
            return [replace(known, **values)] * count
        if "price" not in values:
            message = _("The catalogue has no “%(item)s”. Nearest: %(near)s. For a new find, give it a price.")
            raise Refusal("unknown_item", message, item=name, near=nearest(name, (spec.name for spec in self.specs)))
        return [ItemSpec(name, **{"kind": Kind.TREASURE, "purchasable": False, **values})] * count

    def write(self, specs: Iterable[ItemSpec]) -> str:
        """Return the text that `read` turns back into these items."""
        return listed(self._write_one(spec, count) for spec, count in Counter(specs).items())

    def _write_one(self, spec: ItemSpec, count: int) -> str:
        times = f"×{count}" if count > 1 else ""
        if self.named(spec.name) == spec:
            return spec.name + times
        details = [term.short for term in (spec.kind, spec.category, spec.only_for) if term]
        for figure in Figure:
            value = getattr(spec, figure)
            if value is True:
                details.append(figure.short)
            elif value or (value is not None and figure in (Figure.PRICE, Figure.CHART_PLACE)):
                details.append(f"{figure.short} {value}")
        details += [f"{stat.short}{spec.bonus(stat):+}" for stat in Stat if spec.bonus(stat)]
        about = " ".join(re.sub("[「」“”]", "'", spec.description).split())
        return f"{spec.name} ({' '.join(details)}){times}" + (f" 「{about}」" if about else "")
