"""What a text would become as a post. The preview shows this, and the write stores the same."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from django.utils.translation import gettext as _

from campaign.models import Member
from forum import markup
from forum.markup.commands import is_secret_roll, refuse_unrolled_secret, require_rollable
from forum.markup.inline import SECRET_ROLL
from rules import Refusal
from rules.limits import POST_DICE_COMMANDS, POST_SECRETS
from rules.text import fold, require_storable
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
    """Members by folded name, for mentions, read when first needed. A display name that two share means neither."""
    meanings = _meanings_in(campaign_id)

    @cache
    def people() -> dict[str, int]:
        # An account's name cannot be taken over by calling oneself so.
        named = {name: meanings().get(f"@{name}", ids) for name, ids in meanings().items()}
        return {name: min(ids) for name, ids in named.items() if len(ids) == 1 and name[:1] not in ("", "@")}

    return people


def _meanings_in(campaign_id: int) -> Callable[[], dict[str, set[int]]]:
    """Everyone whom each folded name could mean. With an `@` before it, an account's name means only that account."""

    @cache
    def meanings() -> dict[str, set[int]]:
        found: dict[str, set[int]] = {}
        for member in Member.objects.filter(campaign=campaign_id, left_at=None).select_related("user"):
            for name in (member.name, member.user.username, f"@{member.user.username}"):
                found.setdefault(fold(name).strip(), set()).add(member.pk)
        return found

    return meanings


def compose(campaign_id: int, thread_id: int | None, text: str, *, will_roll: bool = True) -> Composition:
    """Refuses whatever is wrong with a text. It rolls nothing. An edit never will, so its dice are not judged."""
    require_storable(text)
    people, meanings = people_of(campaign_id), _meanings_in(campaign_id)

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
            secrets.append(passage(part.text, _readers(part.readers, meanings), offset))
    composition = Composition(text, open_text, secrets)
    if len(composition.commands) > POST_DICE_COMMANDS:
        message = _("A post holds at most %(limit)s dice commands.")
        raise Refusal("too_many_commands", message, limit=POST_DICE_COMMANDS)
    if will_roll:
        require_rollable(composition.commands)
    return composition


def _without(text: str, secret_rolls: list[str]) -> str:
    for source in secret_rolls[: POST_DICE_COMMANDS + 1]:
        text = text.replace(source, SECRET_ROLL)
    return text


def _readers(names: tuple[str, ...], meanings: Callable[[], dict[str, set[int]]]) -> Readers:
    readers = Readers(masters=not names)
    for name in names:
        ids = meanings().get(name) or meanings().get(name.removeprefix("@"), set())
        # A name with a comma in it reads as two.
        is_split = len(names) > 1 and any(comma.join(names) in meanings() for comma in (",", ", ", "、"))
        if is_split or len(ids) + (name in _THE_MASTERS) > 1:
            message = _("“%(name)s” could mean more than one reader. Write @ and the account's name instead.")
            raise Refusal("ambiguous_reader", message, name=name)
        if not ids and name not in _THE_MASTERS:
            message = _("A secret is addressed to “%(name)s”, which is not the name of exactly one member.")
            raise Refusal("unknown_reader", message, name=name)
        readers |= Readers(not ids, frozenset(ids))
    return readers
