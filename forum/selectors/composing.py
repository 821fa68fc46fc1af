"""What a text would become as a post. The preview shows this, and the write stores the same."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from django.utils.translation import gettext as _

from campaign.models import Member
from forum import markup
from forum.markup.commands import is_secret_roll, require_rollable
from forum.markup.inline import SECRET_ROLL
from rules import Refusal
from rules.limits import POST_DICE_COMMANDS, POST_SECRETS
from rules.text import fold
from rules.typed import checked_text

_THE_MASTERS = frozenset({"masters", "gm", "マスター"})


@dataclass(frozen=True)
class Readers:
    """Whom a secret is for, besides its writer."""

    masters: bool = False
    member_ids: frozenset[int] = frozenset()

    def __or__(self, other: "Readers") -> "Readers":
        return Readers(self.masters or other.masters, self.member_ids | other.member_ids)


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


@dataclass(frozen=True)
class Composition:
    typed: str
    open: Passage
    secrets: list[Passage]

    @property
    def commands(self) -> list[str]:
        return [command for passage in (self.open, *self.secrets) for command in passage.commands]

    @property
    def only_readers(self) -> Readers | None:
        """When it is all secret, who reads any of it. Others would see an empty post, and know that it was made."""
        if self.open.text.strip() or not self.secrets:
            return None
        everyone = Readers()
        for secret in self.secrets:
            everyone |= secret.readers or Readers()
        return everyone


def people_of(campaign_id: int) -> Callable[[], dict[str, int]]:
    """Members by folded name, read when first needed. A display name that two share means neither."""

    @cache
    def people() -> dict[str, int]:
        members = list(Member.objects.filter(campaign=campaign_id).select_related("user"))
        meanings: dict[str, set[int]] = {}
        for member in members:
            meanings.setdefault(fold(member.name), set()).add(member.pk)
        usernames = {fold(member.user.username): member.pk for member in members}
        # An account's name cannot be taken over by calling oneself so.
        return {name: min(ids) for name, ids in meanings.items() if len(ids) == 1} | usernames

    return people


def compose(campaign_id: int, thread_id: int | None, text: str) -> Composition:
    """Refuses whatever is wrong with a text. It rolls nothing."""
    people = people_of(campaign_id)

    def passage(text: str, readers: Readers | None = None, offset: int = 0) -> Passage:
        rendered = markup.render(text, thread_id=thread_id, people=people)
        html, commands = rendered.html, [command for _source, command in rendered.commands]
        hidden = [source for source, command in rendered.commands if is_secret_roll(command)]
        hidden_sources.extend(hidden)
        if hidden:
            text = _without(text, hidden)
            html = markup.render(text, thread_id=thread_id, people=people).html
        return Passage(text, html, readers, offset, commands, rendered.mentioned)

    hidden_sources: list[str] = []
    parts = markup.split_secrets(checked_text(text))
    if sum(part.is_secret for part in parts) > POST_SECRETS:
        raise Refusal("too_many_secrets", _("A post holds at most %(limit)s secret parts."), limit=POST_SECRETS)
    open_text = passage("".join(part.text for part in parts if not part.is_secret))
    secrets, offset = [], 0
    for part in parts:
        if part.readers is None:
            offset += len(_without(part.text, hidden_sources))
        else:
            secrets.append(passage(part.text, _readers(part.readers, people), offset))
    composition = Composition(text, open_text, secrets)
    if len(composition.commands) > POST_DICE_COMMANDS:
        message = _("A post holds at most %(limit)s dice commands.")
        raise Refusal("too_many_commands", message, limit=POST_DICE_COMMANDS)
    for command in composition.commands:
        require_rollable(command)
    return composition


def _without(text: str, secret_rolls: list[str]) -> str:
    for source in secret_rolls[: POST_DICE_COMMANDS + 1]:
        text = text.replace(source, SECRET_ROLL)
    return text


def _readers(names: tuple[str, ...], people: Callable[[], dict[str, int]]) -> Readers:
    named = [name for name in names if name not in _THE_MASTERS]
    for name in named:
        if name not in people():
            message = _("A secret is addressed to “%(name)s”, which is not the name of exactly one member.")
            raise Refusal("unknown_reader", message, name=name)
    return Readers(masters=len(named) < len(names) or not names, member_ids=frozenset(people()[name] for name in named))
