"""Reading a typed list of a fleet's items, such as people keep on a wiki."""

import difflib
import re
from collections.abc import Mapping
from itertools import chain

from rules.i18n import gettext as _
from rules.i18n import listed
from rules.names import Spellings
from rules.refusal import Refusal
from rules.text import fold, fold_name
from rules.voyage.items import ItemSpec

Stock = tuple[ItemSpec, int]

_LONGEST_LINE = 500
# Only the first few problems get suggestions, because looking for near names reads the whole catalogue.
_MOST_SUGGESTIONS = 10
_BULLET = re.compile(r"^(?:[-+*・•●○■□◆◇#|└├\s]|\(\d+\)|\d+[.)](?!\d))+")
# What a formation writes before an item: its number, or the mark of equipment or of a rider.
_FORMATION_MARK = re.compile(r"(?:\d+|l?[装個]?)\s*(?=【)")
_NUMBER = r"(\d{1,9})\s*[個隻台機門人名枚]?$"
_COUNTS = [re.compile(count) for count in (rf"[\s:|]{_NUMBER}", rf"(?:[×x*]\s*|(?<=】)){_NUMBER}", r"\((\d{1,9})\)$")]
_SEPARATOR = re.compile(r"、|,(?!\d{3})")


def read_inventory(
    text: str, known: Mapping[str, ItemSpec], *, headings: frozenset[str] = frozenset()
) -> tuple[list[Stock], list[Refusal]]:
    """Return the items, and a problem for each that cannot be read. Only blank lines and `headings` are skipped.

    `known` and `headings` hold folded names.
    """
    stock: list[Stock] = []
    problems: list[Refusal] = []
    spellings = Spellings(known)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LONGEST_LINE:
            problems.append(
                Refusal("line_too_long", _("This line is too long. Put each item on its own."), line=number)
            )
            continue
        whole = _name_and_count(line, known, spellings)
        parts = (
            [whole]
            if whole[0] in known
            else [_name_and_count(part, known, spellings) for part in _SEPARATOR.split(fold(line))]
        )
        for name, count in parts:
            if name in known and count:
                stock.append((known[name], count))
            elif name in known:
                problems.append(Refusal("bad_count", _("Give a number of 1 or more."), line=number))
            elif name and not (count == 1 and name.rstrip(":") in headings):
                problems.append(_unknown(name, number, known if len(problems) < _MOST_SUGGESTIONS else {}))
    return stock, problems


def _name_and_count(part: str, known: Mapping[str, ItemSpec], spellings: Spellings) -> tuple[str, int]:
    """Return a line's key and count. A name can look like a bullet or a count, so the fullest reading comes first."""
    typed = fold(part).strip()
    bare = _BULLET.sub("", typed).rstrip("| ")
    if mark := _FORMATION_MARK.match(bare):
        bare = bare[mark.end() :]
    readings = []
    for text in (typed, bare):
        readings.append((_key(text), 1))
        for counted in filter(None, (count.search(text) for count in _COUNTS)):
            readings.append((_key(text[: counted.start()].rstrip("|:× \t")), int(counted[1])))
    respelled = ((spellings.key_for(name), count) for name, count in readings)
    return next((reading for reading in chain(readings, respelled) if reading[0] in known), readings[-1])


def _key(name: str) -> str:
    key = fold_name(name)
    return key[1:-1] if key.startswith("【") and key.endswith("】") else key


def _unknown(name: str, line: int, known: Mapping[str, ItemSpec]) -> Refusal:
    near = listed(known[each].name for each in difflib.get_close_matches(name, known, cutoff=0.5))
    if near:
        message = _("The catalogue has no “%(item)s”. Nearest: %(near)s.")
    else:
        message = _("The catalogue has no “%(item)s”. Correct it, or take it out and make it as a one-off.")
    return Refusal("unknown_item", message, line=line, item=name, near=near)
