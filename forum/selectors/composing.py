"""What a text would become as a post. The preview shows this, and the write stores the same."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from campaign.models import Audience
from forum import markup
from forum.markup.commands import is_secret_roll, refuse_unrolled_secret, require_rollable
from forum.markup.inline import SECRET_ROLL, People
from forum.selectors.readers import Directory, HeldReaders, Readers
from rules import Refusal
from rules.limits import POST_DICE_COMMANDS, POST_SECRETS
from rules.text import require_storable
from rules.typed import checked_text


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
    # In an edit, that of the stored part which this one rewords.
    audience: Audience | None = None

    @property
    def is_revealed(self) -> bool:
        return self.audience is not None and self.audience.revealed_by_id is not None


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
        if self.open.text.strip() or not self.secrets or any(secret.is_revealed for secret in self.secrets):
            return None
        everyone = Readers()
        for secret in self.secrets:
            everyone |= secret.readers or Readers()
        return everyone


def people_of(campaign_id: int) -> People:
    """Member ids by the names that mention them, read when first needed."""
    return Directory(campaign_id).mentionable


def compose(
    campaign_id: int, thread_id: int | None, text: str, *, held: HeldReaders | None = None, will_roll: bool = True
) -> Composition:
    """Refuses whatever is wrong with a text. It rolls nothing. An edit never will, so its dice are not judged."""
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


def _without(text: str, secret_rolls: list[str]) -> str:
    for source in secret_rolls[: POST_DICE_COMMANDS + 1]:
        text = text.replace(source, SECRET_ROLL)
    return text
