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


def numbered(names: Mapping[int, str]) -> dict[int, str]:
    """Two of one name become 砲艇 1 and 砲艇 2."""
    copies, seen, labels = Counter(names.values()), Counter[str](), {}
    for key, name in names.items():
        seen[name] += 1
        labels[key] = f"{name} {seen[name]}" if copies[name] > 1 else name
    return labels


def gains(data: Mapping[str, Any]) -> str:
    """What an event gave a fleet: whichever it holds of `loot`, `dsp`, `assets`, `people` and `promise`."""
    phrases = {"dsp": _("DSP %(dsp)s"), "assets": _("assets %(assets)s"), "people": _("%(people)s people")}
    amounts = [phrase % data for key, phrase in phrases.items() if data.get(key)]
    return listed(filter(None, [counted(data.get("loot", ())), *amounts, data.get("promise")]))
