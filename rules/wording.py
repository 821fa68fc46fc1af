"""Small pieces of sentences that differ between languages."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from rules.i18n import gettext as _


def listed(words: Iterable[str]) -> str:
    return _(", ").join(words)


def counted(names: Iterable[str]) -> str:
    """List the names, writing a repeated one once with its count, as in 砲艇×2."""
    return listed(name if count == 1 else f"{name}×{count}" for name, count in Counter(names).items())


def numbered(name: str, number: int) -> str:
    """Add the number that tells items of one name apart, as in 砲艇 2. The number 0 means that it needs none."""
    return f"{name} {number}" if number else name


def with_load(label: str, load: Iterable[str]) -> str:
    """A unit followed by what it carries, if anything."""
    carried = counted(load)
    return _("%(unit)s (%(load)s)") % {"unit": label, "load": carried} if carried else label


def gains(data: Mapping[str, Any]) -> str:
    """List what an event gave a fleet: whichever of `loot`, `dsp`, `assets`, `people` and `promise` its data has."""
    phrases = {"dsp": _("DSP %(dsp)s"), "assets": _("assets %(assets)s"), "people": _("%(people)s people")}
    amounts = [phrase % data for key, phrase in phrases.items() if data.get(key)]
    return listed(filter(None, [counted(data.get("loot", ())), *amounts, data.get("promise")]))
