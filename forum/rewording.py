"""Following a secret part through a post's edits.

An edit sends the whole text again, with nothing to say which part is which. A part that is recognised keeps its
readers, stays revealed if it was, and is revealed together with its earlier wordings. An unclear edit is refused.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from django.db.models import Q, prefetch_related_objects
from django.utils.translation import gettext as _

from campaign.models import Audience, Member
from campaign.visibility import audiences
from forum import markup
from forum.composing import Composition, Directory, HeldReaders, Passage, Readers, ambiguous_reader, compose, readers_in
from forum.models import Post, RevisionSecret, Secret
from rules import Refusal
from rules.i18n import listed

# The share of two wordings that must be the same, for one to be a correction of the other.
_ALIKE = 0.6
# Comparing letter by letter takes quadratic time, so longer texts are compared by their runs of a few letters.
_MOST_COMPARED = 100
_RUN = 5
# In a text this short, one slip may be half of it, as in 宝函 for 宝箱.
_SHORT_TEXT = 5


@dataclass(frozen=True)
class _Wording:
    text: str
    # The readers include the writer.
    readers: Readers
    is_revealed: bool = False


def compose_edit(post: Post, text: str) -> Composition:
    """Like `compose`, but names keep their earlier meaning, and a reworded part keeps its audience."""
    stored = list(Secret.objects.filter(post=post).prefetch_related("audience__readers"))
    words = compose(post.campaign_id, post.thread_id, text, held=_held_in(post, stored), will_roll=False)
    old = [_stored_wording(post, secret) for secret in stored]
    new = [_Wording(part.text, _with_writer(post, part.readers or Readers())) for part in words.secrets]
    # A revealed part that has lost its markers goes on as open text, so no secret part continues it.
    opened = {was for was, each in enumerate(old) if words.open.text.count(each.text) > post.body.count(each.text)}
    stored = [each for was, each in enumerate(stored) if not (was in opened and old[was].is_revealed)]
    old = [_stored_wording(post, secret) for secret in stored]
    pairs = _paired(old, new)
    added = [place for place in range(len(new)) if place not in pairs]
    unchanged = {was for now, was in pairs.items() if new[now].text == old[was].text}
    vanished = {each.readers for was, each in enumerate(old) if not each.is_revealed and was not in pairs.values()}
    for was, before in enumerate(old):
        if before.is_revealed and was not in unchanged:
            reworded = [new[now] for now in pairs if pairs[now] == was]
            # What looks like its correction may as well be the secret part that has gone.
            doubted = [new[place] for place in added] + (reworded if before.readers in vanished else [])
            _refuse_if_unclear(before, doubted, is_continued=bool(reworded))
    for place in added:
        _require_same_meaning(post, words.secrets[place])
    parts = [
        replace(part, audience=stored[pairs[place]].audience) if place in pairs else part
        for place, part in enumerate(words.secrets)
    ]
    return replace(words, secrets=parts)


def _held_in(post: Post, stored: Sequence[Secret]) -> HeldReaders:
    """Return whom each marker meant. The markers of the typed text are in the same order as the stored parts."""
    markers = [part.readers for part in markup.split_secrets(post.typed) if part.readers is not None]
    held = {}
    for names, secret in zip(markers, stored, strict=False):
        readers = readers_in(secret.audience)
        others = replace(readers, member_ids=readers.member_ids - {post.author_id})
        held[frozenset(names)] = others if others != Readers() else readers
    return held


def _with_writer(post: Post, readers: Readers) -> Readers:
    return readers | Readers(member_ids=frozenset([post.author_id] if post.author_id else []))


def _stored_wording(post: Post, part: Secret | RevisionSecret) -> _Wording:
    return _Wording(part.text, _with_writer(post, readers_in(part.audience)), part.audience.revealed_by_id is not None)


def _paired(old: Sequence[_Wording], new: Sequence[_Wording], *, any_readers: bool = False) -> dict[int, int]:
    """Map the index of each part in `new` to the index of the part in `old` that it continues, if any."""
    pairs: dict[int, int] = {}
    likeness = {
        (now, was): _likeness(before.text, after.text)
        for now, after in enumerate(new)
        for was, before in enumerate(old)
        if any_readers or before.readers == after.readers
    }

    def pair_off(fits: Callable[[int, int], bool]) -> None:
        for now, was in sorted(likeness, key=lambda pair: -likeness[pair]):
            if now not in pairs and was not in pairs.values() and fits(now, was):
                pairs[now] = was

    pair_off(lambda now, was: (new[now].text, new[now].readers) == (old[was].text, old[was].readers))
    hidden = [was for was, before in enumerate(old) if not before.is_revealed and was not in pairs.values()]
    # Whatever resembles a part that is still secret stays secret, however much it resembles a revealed one.
    guarded = {now for (now, was), share in likeness.items() if was in hidden and share >= _ALIKE}
    pair_off(lambda now, was: likeness[now, was] >= _ALIKE and (was in hidden or now not in guarded))
    # One that was rewritten from start to finish is known only if it is the one part of those readers to have gone.
    for readers in {each.readers for each in new}:
        gone = [was for was in hidden if old[was].readers == readers and was not in pairs.values()]
        come = [now for now, after in enumerate(new) if after.readers == readers and now not in pairs]
        if len(gone) == len(come) == 1:
            pairs[come[0]] = gone[0]
    return pairs


def _likeness(old: str, new: str) -> float:
    if max(len(old), len(new)) <= _MOST_COMPARED:
        share = SequenceMatcher(None, old, new, autojunk=False).ratio()
        return max(share, _ALIKE) if share >= 0.5 and max(len(old), len(new)) <= _SHORT_TEXT else share
    before, after = ({text[start : start + _RUN] for start in range(len(text))} for text in (old, new))
    return 2 * len(before & after) / (len(before) + len(after))


def _refuse_if_unclear(revealed: _Wording, added: Sequence[_Wording], *, is_continued: bool) -> None:
    """Refuse a new part that may be a revealed one, rewritten. A wrong guess would hide it, or publish a secret."""
    for part in added:
        if part.readers == revealed.readers and (not is_continued or _likeness(revealed.text, part.text) >= _ALIKE):
            message = _(
                "It is not clear whether “%(text)s” rewords a revealed part or is a new secret. "
                "If everyone may read it, take its [secret] markers off. Add a new secret in an edit of its own."
            )
            raise Refusal("revealed_part_replaced", message, text=part.text[:20])


def _require_same_meaning(post: Post, part: Passage) -> None:
    """Refuse a new part under an old marker, if the marker's names now mean other members."""
    today = part.readers
    with suppress(Refusal):
        today = Directory(post.campaign_id).readers(sorted(part.names), {})
    if today and part.readers and _with_writer(post, today) != _with_writer(post, part.readers):
        raise ambiguous_reader(listed(sorted(part.names)))


def revealed_with(viewer: Member, post: Post, audience: Audience) -> list[Audience]:
    """Return `audience`, and the other audiences that revealing it opens, as far as the viewer is in them."""
    wordings = RevisionSecret.objects.filter(revision__post=post)
    if audience.pk == post.audience_id and not post.body.strip():
        # The post has no open text, so revealing it reveals its parts.
        parts = Secret.objects.filter(post=post)
        together = Q(pk__in=parts.values("audience")) | Q(pk__in=wordings.values("audience"))
    else:
        together = Q(pk__in=_earlier_audiences(post, list(wordings.select_related("revision")), audience))
    return [audience, *audiences(viewer).filter(together, revealed_by=None).exclude(pk=audience.pk)]


def _earlier_audiences(post: Post, wordings: list[RevisionSecret], audience: Audience) -> set[int]:
    """Return the ids of all the audiences that a part has had.

    It gets a new one when its readers are changed, and earlier releases gave it a new one at each edit.
    """
    prefetch_related_objects(wordings, "audience__readers")
    revisions: dict[int, list[RevisionSecret]] = defaultdict(list)
    for part in wordings:
        revisions[part.revision.number].append(part)
    found = {audience.pk}
    for number in sorted(revisions, reverse=True):
        before, after = revisions.get(number - 1, []), revisions[number]
        both = {part.audience_id for part in before} & {part.audience_id for part in after}
        gone, come = ([part for part in parts if part.audience_id not in both] for parts in (before, after))
        if any(part.audience_id in found for part in come):
            old, new = ([_stored_wording(post, part) for part in parts] for parts in (gone, come))
            pairs = _paired(old, new, any_readers=True)
            found |= {gone[was].audience_id for now, was in pairs.items() if come[now].audience_id in found}
    return found
