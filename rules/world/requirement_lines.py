"""Requirements as a Master types them, one to a line: `灯台守の鍵`, `文化 3以上`, `Curse <= 0`."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from rules import Refusal
from rules.i18n import gettext as _
from rules.limits import LARGEST_NUMBER
from rules.text import fold_name
from rules.typed import checked_amount, checked_name, checked_text
from rules.voyage.terms import BASE_VALUES, Stat
from rules.world.expeditions import Need, Requirement
from rules.world.lines import quoting, require_short

_NUMBER = r"(?<!\d)([-－−]?\d{1,12})"
_BOUNDS = {
    "at_least": re.compile(rf"(?:[>＞][=＝]|[≥≧])\s*{_NUMBER}$|{_NUMBER}\s*(?:以上|or more)$"),
    "at_most": re.compile(rf"(?:[<＜][=＝]|[≤≦])\s*{_NUMBER}$|{_NUMBER}\s*(?:以下|or less)$"),
}
# Only needed where an item, a mark and a base value share a name.
_SAID_KIND = re.compile(r"(?i)(?:(?P<item>item|アイテム)|(?P<mark>mark|称号))\s*[:：]")
_VALUES = {fold_name(word): stat for stat in BASE_VALUES for word in stat.spellings}

IsMark = Callable[[str], object]


def read_requirements(typed: str, is_mark: IsMark) -> tuple[Requirement, ...]:
    """A name is a base value's, else a mark's, else an item's. With no bound, it asks for at least 1."""
    return tuple(_read(line.strip(), is_mark) for line in checked_text(typed).splitlines() if line.strip())


def _read(line: str, is_mark: IsMark) -> Requirement:
    with quoting(line):
        require_short(line)
        name, bounds = line, dict[str, int]()
        for bound in ("at_most", "at_least", "at_most"):
            if bound not in bounds and (found := _BOUNDS[bound].search(name)):
                number = int(re.sub("[－−]", "-", found[1] or found[2]))
                name, bounds[bound] = name[: found.start()].strip(), checked_amount(number, least=-LARGEST_NUMBER)
        if said := _SAID_KIND.match(name):
            need, name = Need(said.lastgroup or ""), name[said.end() :]
        elif stat := _VALUES.get(fold_name(name)):
            need, name = Need.VALUE, stat.value
        else:
            need = Need.MARK if is_mark(name) else Need.ITEM
        return Requirement(
            need, checked_name(name), bounds.get("at_least", None if bounds else 1), bounds.get("at_most")
        )


def write_requirements(requirements: Iterable[Requirement], is_mark: IsMark) -> str:
    """Return the text that `read_requirements` turns back into these, in the reader's language."""
    return "\n".join(_write(each, is_mark) for each in requirements)


def _write(each: Requirement, is_mark: IsMark) -> str:
    name = Stat(each.name).short if each.need is Need.VALUE else each.name
    bounds = [(_("%(bound)s or more"), each.at_least), (_("%(bound)s or less"), each.at_most)]
    line = " ".join([name, *(words % {"bound": bound} for words, bound in bounds if bound is not None)])
    with suppress(Refusal):
        for short in (name, line):
            if _read(short, is_mark) == Requirement(each.need, each.name, each.at_least, each.at_most):
                return short
    return f"{each.need.value}: {line}"
