"""Finding what a typed name means, when people spell it in more than one way."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cached_property, lru_cache
from typing import Generic, TypeVar

from rules.text import fold_loosely, fold_name

_LONGEST_NAME = 200
T = TypeVar("T")
# A character with the marks that fold into it: ｶﾞ is one letter.
LETTER = re.compile(".[\u0300-\u036f\u3099\u309aﾞﾟ]{0,8}")
fold_letter = lru_cache(maxsize=8192)(fold_loosely)


def loose_name(name: str) -> str:
    """Return a key that is the same for every spelling of a name. Two things can share it; see `Names`."""
    return "".join(fold_loosely(name).split())


# Closest first: as written; in any width, case and spacing; in either kana, and with variant kanji.
_SPELLINGS: tuple[Callable[[str], str], ...] = (str.strip, fold_name, loose_name)


class Names(Generic[T]):
    """An index of things by name. One thing may have several names, and one name may belong to several things."""

    def __init__(self, named: Iterable[tuple[str, T]] = ()) -> None:
        self._indexes: list[dict[str, list[T]]] = [{} for _spelling in _SPELLINGS]
        self._named = list(named)
        for name, thing in self._named:
            for spelling, index in zip(_SPELLINGS, self._indexes, strict=True):
                if (key := spelling(name)) and thing not in index.setdefault(key, []):
                    index[key].append(thing)

    def meant_by(self, typed: str) -> list[T]:
        """Return the things whose names are closest to what was typed. If there are several, the caller must ask."""
        for spelling, index in zip(_SPELLINGS, self._indexes, strict=True):
            if found := index.get(spelling(typed)):
                return found
        return []

    def only(self, typed: str) -> T | None:
        """Return the thing that is meant, or None unless exactly one is."""
        found = self.meant_by(typed)
        return found[0] if len(found) == 1 else None

    def at_start_of(self, text: str) -> list[str]:
        """Return each prefix of the text that spells a name, longest first. It may omit a name's spaces."""
        found, folded = [], ""
        for letter in LETTER.finditer(text.partition("\n")[0]):
            folded += fold_letter(letter[0])
            if folded not in self._beginnings:
                break
            if not folded.endswith(" ") and folded.replace(" ", "") in self._indexes[-1]:
                found.append(text[: letter.end()])
        return found[::-1]

    @cached_property
    def _beginnings(self) -> set[str]:
        forms = {form for name, _thing in self._named for form in (fold_loosely(name).strip(), loose_name(name))}
        return {form[: end + 1] for form in forms for end in range(len(form))}


class Spellings:
    """Finds the key that a typed name means, among keys made by `fold_name`."""

    def __init__(self, keys: Collection[str]) -> None:
        self._keys = keys

    def key_for(self, typed: str) -> str:
        """Return the one closest key. With none, or a tie, return the folded name, which is not among the keys."""
        key = fold_name(typed)
        return key if key in self._keys else self._names.only(key) or key

    @cached_property
    def _names(self) -> Names[str]:
        return Names((key, key) for key in self._keys)


def respell(text: str, names: Iterable[str], *, shortest: int = 1) -> str:
    """Return folded text in which any other spelling of one of the folded `names` is replaced by that name.

    Names under `shortest` characters are left alone: in prose they are often part of a word, as イカ is of いかにも.
    """
    loose = loose_name(text)
    present = [name for name in set(names) if len(name) >= shortest and loose_name(name) in loose]
    if not present:
        return text
    known, pieces, at = Names((name, name) for name in present), [], 0
    while at < len(text):
        typed = next(iter(known.at_start_of(text[at : at + _LONGEST_NAME])), text[at])
        pieces.append(known.only(typed) or typed)
        at += len(typed)
    return "".join(pieces)
