"""A text as its writer would see it posted, with who would read each part. Nothing is rolled or stored."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from campaign.models import Member
from campaign.selectors.people import members_ever
from forum import markup
from forum.models import Thread
from forum.selectors.composing import Composition, people_of
from forum.selectors.readers import Readers
from rules import Refusal


@dataclass(frozen=True)
class Preview:
    # Each passage's HTML, and for a secret one the names of its readers.
    passages: list[tuple[str, list[str]]] = field(default_factory=list)
    # Empty when everyone reads the post.
    readers: list[str] = field(default_factory=list)
    commands: list[str] = field(default_factory=list)
    problem: Refusal | None = None


def preview_of(viewer: Member, thread: Thread, words: Composition, readers: Readers | None = None) -> Preview:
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
    return Preview([passage for passage in passages if passage[0]], names(readers), words.commands)
