"""Items as a Master types them in one line: `黒真珠×2`, or `謎の円盤（遺物 価格30 文化+1）「縁に星が刻んである」`."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any

from rules import Refusal
from rules.i18n import Term, gettext_noop, listed
from rules.i18n import gettext as _
from rules.limits import NAME_CHARACTERS
from rules.names import Names
from rules.text import fold_name
from rules.voyage.items import ItemSpec
from rules.voyage.prices import require_item_limit
from rules.voyage.terms import Category, Check, Kind, Stat
from rules.world.lines import (
    COMMA,
    NUMBER,
    Detail,
    in_quotes,
    last_quotation,
    masked,
    pattern_for,
    split_name,
    written_name,
)

# A quotation right after a name is part of that name, as in 宝剣「村雨」.
_BEFORE_A_DESCRIPTION = re.compile(r"[)）\]］】\d\s]")
_SIGN = re.compile(r"[^\w ]")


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


def _pattern_for(term: Term) -> str:
    return pattern_for(term, *_OTHER_WORDS.get(term, ()))


def numbers_for(terms: Iterable[Term]) -> list[Detail]:
    return [Detail(term.value, rf"{_pattern_for(term)}[\s:=]*({NUMBER})") for term in terms]


def words_for(key: str, terms: Iterable[Term]) -> list[Detail]:
    return [Detail(key, _pattern_for(term), term, may_end_a_name=True) for term in terms]


COUNT = Detail("count", r"[×x*]\s*([0-9]{1,9})(?![0-9])[個つ隻本枚台]?|(?:を\s*)?([0-9]{1,9})[個つ隻本枚台]")
_NUMBERS: list[Term] = [*Stat, Figure.PRICE, Figure.CREW, Figure.SLOTS, Figure.CHART_SHIFT, Figure.CHART_PLACE]
# The colon of 価格:30 divides nothing.
_NUMBER_AFTER_COLON = re.compile(rf"(?i)(?:{'|'.join(map(_pattern_for, _NUMBERS))})[:：]\s*+[-+－＋]?\d++(?!\w)")
_ITEM_DETAILS = [
    COUNT,
    *numbers_for(_NUMBERS),
    *words_for("kind", Kind),
    *words_for("category", Category),
    *words_for("only_for", Check),
    *(Detail(flag.value, pattern_for(flag), True) for flag in (Figure.PURCHASABLE, Figure.REUSABLE)),
]


def near_names(typed: str, names: Iterable[str]) -> list[str]:
    by_key = {fold_name(name): name for name in names}
    near = difflib.get_close_matches(fold_name(typed)[:NAME_CHARACTERS], by_key, cutoff=0.4)
    return [by_key[key] for key in near]


def nearest(typed: str, names: Iterable[str]) -> str:
    return listed(near_names(typed, names)) or _("nothing")


def count_in(details: dict[str, Any]) -> int:
    """Take the count out of a name's details."""
    count: int = details.pop("count", 1)
    if not count:
        raise Refusal("bad_count", _("Give a number of 1 or more."))
    require_item_limit(count)
    return count


class Catalog:
    """Reads and writes items, given the ones that have a name to go by.

    It also knows the names in the atlas, so that the 7 of an entry called 作戦 7 is not read as an amount.
    """

    def __init__(self, specs: Iterable[ItemSpec] = (), entry_names: Callable[[], Iterable[str]] = tuple) -> None:
        self.specs, self.entry_names = list(specs), entry_names
        self._by_name = Names((spec.name, spec) for spec in self.specs)

    def names(self) -> list[str]:
        return [spec.name for spec in self.specs]

    def named(self, typed: str) -> ItemSpec | None:
        """Return the item that a name means, or None unless exactly one is meant."""
        return self._by_name.only(typed)

    @cached_property
    def is_entry(self) -> Callable[[str], object]:
        return Names((name, name) for name in self.entry_names()).meant_by

    @cached_property
    def _names_with_signs(self) -> list[str]:
        return sorted(filter(_SIGN.search, self.names()), key=len, reverse=True)

    def masked(self, text: str) -> str:
        """As `lines.masked`, and also hide the signs that belong to a known name or to a number."""
        for name in self._names_with_signs:
            text = text.replace(name, "_" * len(name))
        return _NUMBER_AFTER_COLON.sub(lambda number: "_" * len(number[0]), masked(text))

    def split(self, divider: re.Pattern[str], text: str, *, most: int | None = None) -> list[str]:
        """Split a text at the dividers that `masked` leaves."""
        parts, start = [], 0
        for found in islice(divider.finditer(self.masked(text)), most):
            parts.append(text[start : found.start()].strip())
            start = found.end()
        return [*parts, text[start:].strip()]

    def parts_of(self, text: str) -> list[str]:
        """Return each of the things that a text lists."""
        return [text] if self.named(text) else list(filter(None, self.split(COMMA, text)))

    def read(self, text: str) -> tuple[ItemSpec, ...]:
        """Return one spec for each copy of the items that `text` lists."""
        specs: list[ItemSpec] = []
        for part in self.parts_of(text):
            specs += self._read_one(part)
            require_item_limit(len(specs))
        return tuple(specs)

    def _read_one(self, text: str) -> list[ItemSpec]:
        before, description = last_quotation(text)
        if self.named(text) or not _BEFORE_A_DESCRIPTION.match(before[-1:]):
            before, description = text, None
        name, values = split_name(before, _ITEM_DETAILS, self.named)
        count = count_in(values)
        if description is not None:
            values["description"] = description
        known = self.named(name)
        if known and not {"kind", "price"} <= values.keys():
            return [replace(known, **values)] * count
        if "price" not in values:
            message = _("The catalogue has no “%(item)s”. Nearest: %(near)s. For a new find, give it a price.")
            near = nearest(name, self.names())
            raise Refusal("unknown_item", message, item=name[:NAME_CHARACTERS], near=near)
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
        about = " ".join(spec.description.splitlines())
        name = written_name(spec.name, _ITEM_DETAILS)
        return f"{name} ({' '.join(details)}){times}" + (f" {in_quotes(about)}" if about else "")
