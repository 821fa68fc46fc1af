"""Small pieces of sentences that differ between languages."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from rules.i18n import gettext as _


def listed(words: Iterable[str]) -> str:
    return _(", ").join(words)


def counted(names: Iterable[str]) -> str:
    """A list in which a repeated name stands once, with its count."""
    return listed(name if count == 1 else f"{name}×{count}" for name, count in Counter(names).items())


def numbered(name: str, number: int) -> str:
    """Two of one name are 砲艇 1 and 砲艇 2. An item that has had no namesake has the number 0."""
    return f"{name} {number}" if number else name


def with_load(label: str, load: Iterable[str]) -> str:
    """A unit followed by what it carries, if anything."""
    carried = counted(load)
    return _("%(unit)s (%(load)s)") % {"unit": label, "load": carried} if carried else label


def gains(data: Mapping[str, Any]) -> str:
    """What an event gave a fleet: whichever it holds of `loot`, `dsp`, `assets`, `people` and `promise`."""
    phrases = {"dsp": _("DSP %(dsp)s"), "assets": _("assets %(assets)s"), "people": _("%(people)s people")}
    amounts = [phrase % data for key, phrase in phrases.items() if data.get(key)]
    return listed(filter(None, [counted(data.get("loot", ())), *amounts, data.get("promise")]))
