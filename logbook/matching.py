"""Matching the names in a pasted formation to the fleet's own items. A name is never guessed."""

import difflib
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence

from logbook.parser import Attachment, FormationLine
from rules import Refusal
from rules.i18n import gettext as _
from rules.i18n import listed, numbered
from rules.limits import FORMATION_LINES, NAME_CHARACTERS
from rules.names import Spellings
from rules.text import fold_name
from rules.voyage.formation import Placement, room_for, too_long
from rules.voyage.items import ItemSpec
from rules.voyage.naming import FLAGSHIP_WORDS, split_number
from rules.voyage.terms import Kind


class Matcher:
    def __init__(self, owned: Mapping[int, ItemSpec], flagship_id: int | None, numbers: Mapping[int, int]) -> None:
        self.placements: list[Placement] = []
        self.problems: list[Refusal] = []
        self._owned = owned
        self._taken: Counter[tuple[int, Kind]] = Counter()
        self._unused: defaultdict[str, deque[int]] = defaultdict(deque)
        # Where a boat shares the flagship's name, the name means the boat first.
        for item_id in sorted(owned, key=lambda item_id: (item_id == flagship_id, numbers.get(item_id, 0))):
            self._unused[fold_name(owned[item_id].name)].append(item_id)
        self._names = {fold_name(spec.name): spec.name for spec in owned.values()}
        self._spellings = Spellings(set(self._names))
        # An item that has no namesake answers to the number 1 as well.
        self._numbered = {(fold_name(spec.name), numbers.get(key, 1)): key for key, spec in owned.items()}
        labels = [numbered(spec.name, numbers[key]) for key, spec in owned.items() if key in numbers]
        self._names |= {fold_name(label): label for label in labels}
        if flagship_id is not None and flagship_id in owned:
            flagship = deque([flagship_id])
            for word in FLAGSHIP_WORDS:
                self._unused.setdefault(word, flagship)

    def match(self, lines: Sequence[FormationLine]) -> None:
        if sum(1 + len(line.equipment) + len(line.riders) for line in lines) > FORMATION_LINES:
            self.problems.append(too_long())
            return
        for name in _names_in(lines):
            self._set_aside(self._key_for(name))
        for line in lines:
            units = self._take(line.name, line.count, line.line)
            self.placements += [Placement(unit, None, line.line) for unit in units]
            for attachment in sorted((*line.equipment, *line.riders), key=lambda each: each.line):
                self._hang(attachment, units)

    def _key_for(self, name: str) -> str:
        """Return the name as the fleet spells it, with any number that follows it."""
        if (key := self._spellings.key_for(name)) in self._unused:
            return key
        for plain, _number in split_number(key):
            if (own := self._spellings.key_for(plain)) in self._unused:
                return own + key.removeprefix(plain)
        return key

    def _set_aside(self, name: str) -> None:
        """Keep 砲艇 1 for the line that asks for it, so that an earlier plain 砲艇 takes another."""
        if name in self._unused:
            return
        for plain, number in split_number(name):
            if (item_id := self._numbered.get((plain, number))) is not None:
                self._unused[name] = deque()
                if item_id in self._unused[plain]:
                    self._unused[plain].remove(item_id)
                    self._unused[name].append(item_id)
                return

    def _hang(self, attachment: Attachment, parents: Sequence[int]) -> None:
        """Place an attachment on the units of its line. Each piece goes to the unit that has the most room."""
        items = self._take(attachment.name, attachment.count, attachment.line)
        for item_id in items if parents else ():
            kind = self._owned[item_id].kind
            room = {parent: room_for(kind, self._owned[parent]) - self._taken[parent, kind] for parent in parents}
            parent = max(room, key=room.__getitem__)
            self._taken[parent, kind] += 1
            self.placements.append(Placement(item_id, parent, attachment.line))
        for gear in attachment.equipment:
            self._hang(gear, items if parents else ())

    def _take(self, name: str, count: int, line: int) -> list[int]:
        unused = self._unused.get(self._key_for(name))
        if unused is None:
            self.problems.append(self._unknown(name, line))
            return []
        if count > len(unused):
            message = _("This line needs %(count)s of %(item)s, and the fleet has %(left)s left.")
            self.problems.append(Refusal("too_few", message, item=name, count=count, left=len(unused), line=line))
        return [unused.popleft() for _copy in range(min(count, len(unused)))]

    def _unknown(self, name: str, line: int) -> Refusal:
        name = name[:NAME_CHARACTERS]
        near = difflib.get_close_matches(fold_name(name), self._names, n=3, cutoff=0.4)
        if not near:
            return Refusal("unknown_item", _("The fleet has nothing called “%(item)s”."), item=name, line=line)
        message = _("The fleet has nothing called “%(item)s”. Did you mean %(near)s?")
        return Refusal("unknown_item", message, item=name, near=listed(self._names[each] for each in near), line=line)


def _names_in(lines: Sequence[FormationLine | Attachment]) -> Iterator[str]:
    for line in lines:
        yield line.name
        yield from _names_in(line.equipment)
        if isinstance(line, FormationLine):
            yield from _names_in(line.riders)
