"""Small pieces of sentences that differ between languages."""

from collections import Counter
from collections.abc import Iterable

from rules.i18n import gettext as _


def listed(words: Iterable[str]) -> str:
    return _(", ").join(words)


def counted(names: Iterable[str]) -> str:
    """A list in which a repeated name stands once, with its count."""
    return listed(name if count == 1 else f"{name}×{count}" for name, count in Counter(names).items())
