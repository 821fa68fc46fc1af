"""Finding what a typed name means, when people spell it in more than one way."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Generic, TypeVar

from rules.text import fold_loosely, fold_name

T = TypeVar("T")


def loose_name(name: str) -> str:
    """The same for every spelling of a name. Two things can share it, so it identifies nothing; see `Names`."""
    return "".join(fold_loosely(name).split())


# Closest first: as written; in any width, case and spacing; in either kana, and with variant kanji.
_SPELLINGS: tuple[Callable[[str], str], ...] = (str.strip, fold_name, loose_name)


class Names(Generic[T]):
    """Things by name. One thing may have several names, and one name may belong to several things."""

    def __init__(self, named: Iterable[tuple[str, T]] = ()) -> None:
        self._indexes: list[dict[str, list[T]]] = [{} for _spelling in _SPELLINGS]
        for name, thing in named:
            for spelling, index in zip(_SPELLINGS, self._indexes, strict=True):
                if (key := spelling(name)) and thing not in index.setdefault(key, []):
                    index[key].append(thing)

    def meant_by(self, typed: str) -> list[T]:
        """Those whose names are closest to what was typed. If there are several, ask: never pick one."""
        for spelling, index in zip(_SPELLINGS, self._indexes, strict=True):
            if found := index.get(spelling(typed)):
                return found
        return []

    def only(self, typed: str) -> T | None:
        """The thing that is meant, if exactly one is."""
        found = self.meant_by(typed)
        return found[0] if len(found) == 1 else None

    @cached_property
    def beginnings(self) -> frozenset[str]:
        """Every start of a `loose_name`, for finding a name in running text."""
        return frozenset(name[: end + 1] for name in self._indexes[-1] for end in range(len(name)))
