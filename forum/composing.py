"""What a text would become as a post, and who would read each part. Previewing and posting both use this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, reduce

from django.utils.translation import gettext as _

from campaign.members import members_ever
from campaign.models import Audience, Event, Member
from forum import markup
from forum.markup.commands import is_secret_roll, refuse_unrolled_secret, require_rollable
from forum.markup.inline import SECRET_ROLL, People
from forum.markup.secrets import split_names
from forum.models import HeldReader, Thread
from rules import Refusal
from rules.limits import POST_DICE_COMMANDS, POST_SECRETS
from rules.names import Names, loose_name
from rules.text import fold_name, require_storable
from rules.typed import checked_text

# Each takes a reader, and gives a function that adds their links to a post's HTML.
LINKERS: list[Callable[[Member], Callable[[str], str]]] = []
_THE_MASTERS = frozenset({"masters", "gm", "マスター"})


@dataclass(frozen=True)
class Readers:
    """Whom a secret is for, besides its writer."""

    masters: bool = False
    member_ids: frozenset[int] = frozenset()

    def __or__(self, other: "Readers") -> "Readers":
        return Readers(self.masters or other.masters, self.member_ids | other.member_ids)


# Maps the names in a marker to the readers whom they meant when it was written.
HeldReaders = Mapping[frozenset[str], Readers]


def readers_in(audience: Audience) -> Readers:
    return Readers(audience.masters, frozenset(reader.pk for reader in audience.readers.all()))


def held_readers_of(event: Event) -> HeldReaders:
    """Return the readers that `hold_readers` stored for the words that were handed in with an event."""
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
    """Finds a campaign's members by name. It reads them when first asked, since most posts name no one."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self.mentionable = cache(self._mentionable)

    @cached_property
    def _named(self) -> list[tuple[str, Member]]:
        """Each name with its member. A former member keeps a name that no one has taken, so no similar name gets it."""
        members = Member.objects.filter(campaign=self._campaign_id, user__deleted_at=None).select_related("user")
        named = [(name, member) for member in members for name in (member.name, member.user.username)]
        taken = {name for name, member in named if not member.left_at}
        return [(name, member) for name, member in named if not member.left_at or name not in taken]

    def _mentionable(self) -> dict[str, int | None]:
        """Return the id of the member whom each name mentions. An account's name beats a display name."""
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
        """Return whom a marker is for. A marker with no names is for the Masters."""
        readers, new = Readers(masters=not names), list(names)
        for earlier in sorted(held, key=len, reverse=True):
            if earlier and earlier <= set(new):
                readers |= held[earlier]
                new = [name for name in new if name not in earlier]
        while new:
            name, new = self._first_of(new)
            reader = self._reader(name)
            # The name was in an earlier marker together with others, and now means someone else.
            if any(name in earlier and held[earlier] | reader != held[earlier] for earlier in held):
                raise ambiguous_reader(name)
            readers |= reader
        return readers

    def _first_of(self, names: list[str]) -> tuple[str, list[str]]:
        """Return the first name and the rest, joining again a name that was split at a comma in it."""
        for length in self._lengths_with_commas:
            if length <= len(names) and self._members(joined := ",".join(names[:length])):
                if all(self._members(name) or fold_name(name) in _THE_MASTERS for name in names[:length]):
                    raise ambiguous_reader(joined)
                return joined, names[length:]
        return names[0], names[1:]

    def _members(self, name: str) -> list[Member]:
        """Return the members whom a name may mean. With `@` before it, an account's name means only that account."""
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


@dataclass(frozen=True)
class Passage:
    """The open text, whose `readers` are None, or one secret part. Its secret dice are taken out of its text."""

    text: str
    html: str = ""
    readers: Readers | None = None
    # Where a secret part stands in the open text.
    offset: int = 0
    commands: list[str] = field(default_factory=list)
    mentioned: set[int] = field(default_factory=set)
    # The names in a secret part's marker.
    names: frozenset[str] = frozenset()
    # In an edit, the audience of the stored part that this one rewords.
    audience: Audience | None = None

    @property
    def is_revealed(self) -> bool:
        return self.audience is not None and self.audience.revealed_by_id is not None


@dataclass(frozen=True)
class Composition:
    """A text, split into its open passage and its secret ones."""

    typed: str
    open: Passage
    secrets: list[Passage]

    @property
    def commands(self) -> list[str]:
        return [command for passage in (self.open, *self.secrets) for command in passage.commands]

    @property
    def only_readers(self) -> Readers | None:
        """If the whole text is secret, all who read some part of it.

        The post is then hidden from the others, who would otherwise see an empty post.
        """
        if self.open.text.strip() or not self.secrets or any(secret.is_revealed for secret in self.secrets):
            return None
        everyone = Readers()
        for secret in self.secrets:
            everyone |= secret.readers or Readers()
        return everyone


def people_of(campaign_id: int) -> People:
    """Return a function that gives member ids by name, for mentions. It reads them when first called."""
    return Directory(campaign_id).mentionable


def linker(viewer: Member) -> Callable[[str], str]:
    """Return a function that adds to a post's HTML the links that depend on who reads it."""
    steps = [linker_for(viewer) for linker_for in LINKERS]
    return lambda html: reduce(lambda linked, step: step(linked), steps, html)


def _without(text: str, secret_rolls: list[str]) -> str:
    for source in secret_rolls[: POST_DICE_COMMANDS + 1]:
        text = text.replace(source, SECRET_ROLL)
    return text


def compose(
    campaign_id: int, thread_id: int | None, text: str, *, held: HeldReaders | None = None, will_roll: bool = True
) -> Composition:
    """Split and render a text, or refuse it. Nothing is rolled, and the dice are checked only if it `will_roll`."""
    require_storable(text)
    directory = Directory(campaign_id)
    people = directory.mentionable

    def passage(text: str, readers: Readers | None = None, offset: int = 0) -> Passage:
        rendered = markup.render(text, thread_id=thread_id, people=people)
        html, commands = rendered.html, [command for _source, command in rendered.commands]
        hidden = [source for source, command in rendered.commands if is_secret_roll(command)]
        hidden_sources.extend(hidden)
        if hidden:
            text = _without(text, hidden)
            again = markup.render(text, thread_id=thread_id, people=people)
            html = again.html
            # Markdown rewrites some text before it is read, such as \| in a table, and then it is not found as typed.
            if len(hidden) <= POST_DICE_COMMANDS and any(is_secret_roll(left) for _source, left in again.commands):
                raise Refusal(
                    "bad_secret_roll", _("A secret roll here cannot be kept secret. Give it a line of its own.")
                )
        if len(commands) <= POST_DICE_COMMANDS:
            refuse_unrolled_secret(html)
        return Passage(text, html, readers, offset, commands, rendered.mentioned)

    hidden_sources: list[str] = []
    parts = markup.split_secrets(checked_text(text))
    if sum(part.is_secret for part in parts) > POST_SECRETS:
        raise Refusal("too_many_secrets", _("A post holds at most %(limit)s secret parts."), limit=POST_SECRETS)
    open_text = passage("".join(part.text for part in parts if not part.is_secret))
    secrets, offset, hidden_in_open = [], 0, list(hidden_sources)
    for part in parts:
        if part.readers is None:
            offset += len(_without(part.text, hidden_in_open))
        else:
            secret = passage(part.text, directory.readers(part.readers, held or {}), offset)
            secrets.append(replace(secret, names=frozenset(part.readers)))
    composition = Composition(text, open_text, secrets)
    if len(composition.commands) > POST_DICE_COMMANDS:
        message = _("A post holds at most %(limit)s dice commands.")
        raise Refusal("too_many_commands", message, limit=POST_DICE_COMMANDS)
    if will_roll:
        require_rollable(composition.commands)
    return composition


@dataclass(frozen=True)
class PostPreview:
    # Each passage's HTML, and for a secret one the names of its readers.
    passages: list[tuple[str, list[str]]] = field(default_factory=list)
    # Empty when everyone reads the post.
    readers: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    problem: Refusal | None = None


def preview_of(viewer: Member, thread: Thread, words: Composition, readers: Readers | None = None) -> PostPreview:
    readers = readers or words.only_readers
    everyone = list(members_ever(viewer)) if readers or words.secrets else []
    people = people_of(viewer.campaign_id)

    def names(of: Readers | None) -> list[str]:
        if of is None:
            return []
        return [_("the Masters")] * of.masters + [member.name for member in everyone if member.pk in of.member_ids]

    def open_run(start: int, end: int | None) -> tuple[str, list[str]]:
        return markup.render(words.open.text[start:end], thread_id=thread.pk, people=people).html, []

    passages, done = [], 0
    for secret in words.secrets:
        passages += [open_run(done, secret.offset), (secret.html, [] if secret.is_revealed else names(secret.readers))]
        done = secret.offset
    passages.append(open_run(done, None) if words.secrets else (words.open.html, []))
    link = linker(viewer)
    return PostPreview([(link(html), who) for html, who in passages if html], names(readers), words.commands)
