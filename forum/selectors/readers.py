"""Whom the names in a post mean: its mentions, and the readers of its secret parts.

A name is looked up once, when it is first written. From then on it is held by id, whatever becomes of the name.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from django.utils.translation import gettext as _

from campaign.models import Audience, Event, Member
from forum.markup.secrets import split_names
from forum.models import HeldReader
from rules import Refusal
from rules.names import Names, loose_name
from rules.text import fold_name

_THE_MASTERS = frozenset({"masters", "gm", "マスター"})


@dataclass(frozen=True)
class Readers:
    """Whom a secret is for, besides its writer."""

    masters: bool = False
    member_ids: frozenset[int] = frozenset()

    def __or__(self, other: "Readers") -> "Readers":
        return Readers(self.masters or other.masters, self.member_ids | other.member_ids)


# By the names in a marker, whom they meant when it was written.
HeldReaders = Mapping[frozenset[str], Readers]


def readers_in(audience: Audience) -> Readers:
    return Readers(audience.masters, frozenset(reader.pk for reader in audience.readers.all()))


def held_since(event: Event) -> HeldReaders:
    """For the words that were handed in with an event."""
    held: dict[frozenset[str], Readers] = {}
    for row in HeldReader.objects.filter(event=event):
        names = frozenset(split_names(row.names))
        reader = Readers(masters=True) if row.member_id is None else Readers(member_ids=frozenset({row.member_id}))
        held[names] = held.get(names, Readers()) | reader
    return held


def reader_left(name: str) -> Refusal:
    message = _("%(name)s is no longer a member, so this secret was not posted. Check who is to read it.")
    return Refusal("reader_left", message, name=name)


def ambiguous_reader(name: str) -> Refusal:
    message = _("“%(name)s” could mean more than one reader. Write @ and the account's name instead.")
    return Refusal("ambiguous_reader", message, name=name)


class Directory:
    """A campaign's members by name. It reads them when first asked, since most posts name no one."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self.mentionable = cache(self._mentionable)

    @cached_property
    def _named(self) -> list[tuple[str, Member]]:
        """Those who have left keep a name that no member has taken, so that it does not pass to a lookalike."""
        members = Member.objects.filter(campaign=self._campaign_id, user__deleted_at=None).select_related("user")
        named = [(name, member) for member in members for name in (member.name, member.user.username)]
        taken = {name for name, member in named if not member.left_at}
        return [(name, member) for name, member in named if not member.left_at or name not in taken]

    def _mentionable(self) -> dict[str, int | None]:
        """An account's name cannot be taken over by calling oneself so."""
        accounts = {fold_name(member.user.username) for _name, member in self._named if not member.left_at}
        people: dict[str, int | None] = {}
        for name, member in self._named:
            if name == member.user.username or fold_name(name) not in accounts:
                people[name] = member.pk if people.get(name, member.pk) == member.pk else None
        return people

    @cached_property
    def _readers(self) -> Names[Member]:
        return Names((",".join(split_names(name)), member) for name, member in self._named)

    @cached_property
    def _accounts(self) -> Names[Member]:
        return Names((member.user.username, member) for _name, member in self._named)

    @cached_property
    def _lengths_with_commas(self) -> list[int]:
        return sorted({len(split_names(name)) for name, _member in self._named} - {1}, reverse=True)

    def readers(self, names: Sequence[str], held: HeldReaders) -> Readers:
        """Whom a marker is for. With no names, it is for the Masters."""
        readers, new = Readers(masters=not names), list(names)
        for earlier in sorted(held, key=len, reverse=True):
            if earlier and earlier <= set(new):
                readers |= held[earlier]
                new = [name for name in new if name not in earlier]
        while new:
            name, new = self._first_of(new)
            reader = self._reader(name)
            # It was written among other names, and has changed hands since.
            if any(name in earlier and held[earlier] | reader != held[earlier] for earlier in held):
                raise ambiguous_reader(name)
            readers |= reader
        return readers

    def _first_of(self, names: list[str]) -> tuple[str, list[str]]:
        """The first name, and the rest. A name with a comma in it was read as two."""
        for length in self._lengths_with_commas:
            if length <= len(names) and self._members(joined := ",".join(names[:length])):
                if all(self._members(name) or fold_name(name) in _THE_MASTERS for name in names[:length]):
                    raise ambiguous_reader(joined)
                return joined, names[length:]
        return names[0], names[1:]

    def _members(self, name: str) -> list[Member]:
        """With an `@` before it, an account's name means only that account."""
        if not name.startswith(("@", "＠")):
            return self._readers.meant_by(name)
        bare = name[1:]
        accounts = [each for each in self._accounts.meant_by(bare) if fold_name(each.user.username) == fold_name(bare)]
        return accounts or self._readers.meant_by(name) or self._readers.meant_by(bare)

    def _reader(self, name: str) -> Readers:
        members = self._members(name)
        if fold_name(name) in _THE_MASTERS:
            present = [member for member in members if not member.left_at]
            if any(fold_name(name) in map(fold_name, (each.name, each.user.username)) for each in present):
                raise ambiguous_reader(name)
            return Readers(masters=True)
        if not members and loose_name(name) in map(loose_name, _THE_MASTERS):
            return Readers(masters=True)
        if not members:
            message = _("A secret is addressed to “%(name)s”, which is not the name of exactly one member.")
            raise Refusal("unknown_reader", message, name=name)
        if len(members) > 1:
            raise ambiguous_reader(name)
        if members[0].left_at:
            raise reader_left(members[0].name)
        return Readers(member_ids=frozenset({members[0].pk}))
