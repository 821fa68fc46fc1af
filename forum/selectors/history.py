"""A post's wordings, each as one reader may see it, and what changed between them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from campaign.models import Event, Member
from campaign.selectors.visibility import visible_to
from forum.models import Post, Revision, RevisionSecret
from forum.selectors.extras import runs_of
from forum.selectors.rights import may_read_history

# Comparing takes worse than linear time, so past this many pieces a stretch is shown as replaced whole.
_MOST_COMPARED = 300
_WORD = re.compile(r"[A-Za-z0-9]+|.", re.DOTALL)
_SENTENCE = re.compile(r"[^\n。]*[\n。]|[^\n。]+")

# "same", "removed" or "added", and the text.
Change = tuple[str, str]


@dataclass(frozen=True)
class Version:
    event: Event
    text: str
    changes: list[Change]


def history_of(viewer: Member, post: Post) -> list[Version]:
    """Oldest first. An edit to a part that the viewer cannot read is left out, so that it tells of no secret."""
    if not may_read_history(viewer, post):
        return []
    parts = defaultdict(list)
    for part in RevisionSecret.objects.filter(visible_to(viewer), revision__post=post).select_related("audience"):
        parts[part.revision_id].append(part)
    versions: list[Version] = []
    for revision in Revision.objects.filter(post=post).select_related("event__actor__user"):
        runs = runs_of(revision.body, parts[revision.pk])
        text = "".join(f"[secret]{words}[/secret]" if audience else words for words, audience in runs).strip()
        if not versions or text != versions[-1].text:
            versions.append(Version(revision.event, text, changes(versions[-1].text if versions else text, text)))
    return versions


def changes(old: str, new: str) -> list[Change]:
    """Sentence by sentence, then within a changed one letter by letter, since Japanese has no spaces."""
    pieces = (piece for piece in _compared(old, new, [_SENTENCE, _WORD]) if piece[1])
    return [(kind, "".join(text for _kind, text in run)) for kind, run in groupby(pieces, lambda piece: piece[0])]


def _compared(old: str, new: str, cuts: Sequence[re.Pattern[str]]) -> Iterator[Change]:
    if not (cuts and old and new):
        yield from [("removed", old), ("added", new)]
        return
    before, after = cuts[0].findall(old), cuts[0].findall(new)
    for tag, start, end, new_start, new_end in _opcodes(before, after):
        was, now = "".join(before[start:end]), "".join(after[new_start:new_end])
        yield from [("same", was)] if tag == "equal" else _compared(was, now, cuts[1:])


def _opcodes(before: list[str], after: list[str]) -> Iterator[tuple[str, int, int, int, int]]:
    head = _shared_start(before, after)
    tail = _shared_start(before[head:][::-1], after[head:][::-1])
    end, new_end = len(before) - tail, len(after) - tail
    yield "equal", 0, head, 0, head
    if max(end, new_end) - head > _MOST_COMPARED:
        yield "replace", head, end, head, new_end
    else:
        for tag, a, b, c, d in SequenceMatcher(None, before[head:end], after[head:new_end]).get_opcodes():
            yield tag, a + head, b + head, c + head, d + head
    yield "equal", end, len(before), new_end, len(after)


def _shared_start(before: list[str], after: list[str]) -> int:
    differing = (place for place, (was, now) in enumerate(zip(before, after, strict=False)) if was != now)
    return next(differing, min(len(before), len(after)))
