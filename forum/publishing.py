"""Posting an event in a thread, with its words, secret parts, dice and pictures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import F, Q
from django.utils.html import escape
from django.utils.translation import gettext as _

from campaign import dice, writing
from campaign.images import CleanImage
from campaign.models import Audience, Event, Member, SeedChain
from campaign.pictures import store_picture
from campaign.writing import Turn
from forum.composing import Composition, Directory, Passage, Readers, compose, held_readers_of
from forum.kinds import THREADS, ThreadKind
from forum.markup import split_secrets
from forum.markup.commands import is_secret_roll
from forum.masters_only import require_secrets_among_masters
from forum.models import Attachment, HeldReader, Post, Secret, Thread
from forum.reading import POST_ROLL
from forum.rights import is_page, voices_of
from forum.searching import index_posts, index_secrets, joined_secrets, searchable, words_beside
from rules import Refusal
from rules.typed import checked_name

POST_PICTURES = 3
ALT_CHARACTERS = 300


@dataclass(frozen=True)
class Upload:
    image: CleanImage
    alt: str


def require_attachable(uploads: Sequence[Upload], *, already: int = 0) -> None:
    """Refuse too many pictures, or too long a description. Call it first: a refusal does not delete stored files."""
    if len(uploads) + already > POST_PICTURES:
        raise Refusal("too_many_pictures", _("A post holds at most %(limit)s images."), limit=POST_PICTURES)
    if any(len(upload.alt.strip()) > ALT_CHARACTERS for upload in uploads):
        message = _("An image's description can have at most %(limit)s characters.")
        raise Refusal("bad_alt_text", message, limit=ALT_CHARACTERS)


def attach(post: Post, event: Event, uploads: Sequence[Upload]) -> None:
    """Store a post's pictures. They take their audience from `event`, which must have that of the post."""
    for upload in uploads:
        picture = store_picture(event, upload.image)
        Attachment.objects.create(campaign_id=post.campaign_id, post=post, picture=picture, alt=upload.alt.strip())
    if uploads:
        post.has_extras = True
        post.save(update_fields=["has_extras"])
        reindex_post(post)


def reindex_post(post: Post) -> None:
    """Update a stored post's search text, after its words, its secret parts or its pictures have changed."""
    index_posts(Post.objects.filter(pk=post.pk), Attachment.objects.all())
    index_secrets(Post.objects.filter(pk=post.pk), Secret.objects.all())


def open_thread(turn: Turn, kind: ThreadKind, title: str, *, for_masters: bool = False) -> Thread:
    seed_chain = SeedChain.objects.create(campaign=turn.campaign)
    dice.commit_to_seed(seed_chain)
    audience = writing.masters_audience(turn, among_masters=True) if for_masters else None
    return Thread.objects.create(
        campaign=turn.campaign, kind=kind.name, title=title, seed_chain=seed_chain, audience=audience
    )


def publish(
    turn: Turn,
    thread: Thread,
    event: Event,
    body: str | Composition = "",
    *,
    author: Member | None,
    voice: str = "",
    as_master: bool = False,
) -> Post:
    """Post an event in a thread for the event's own audience, and roll the dice in its words."""
    if thread.for_masters and not (event.audience and event.audience.among_masters):
        raise ValueError("An event in a thread for Masters only must be recorded with its `thread_id`.")
    words = body if isinstance(body, Composition) else _compose_for(turn, thread, body, author)
    thread.post_count = _next_number(thread)
    post = Post(
        campaign_id=thread.campaign_id,
        thread=thread,
        number=thread.post_count,
        event=event,
        author=author,
        voice=voice,
        as_master=as_master,
        audience=event.audience,
    )
    for passage, audience in set_words(turn, post, words):
        for command in passage.commands:
            readers = audience
            if is_secret_roll(command):
                # The Masters see it only where they see the passage that it is in.
                readers = audience_of(turn, thread, author, Readers(masters=audience is None or audience.masters))
            dice.roll_now(turn, thread.seed_chain, event, POST_ROLL, command, readers)
    return post


def _next_number(thread: Thread) -> int:
    stored = Thread.objects.filter(pk=thread.pk)
    stored.update(post_count=F("post_count") + 1)
    return stored.values_list("post_count", flat=True).get()


def set_words(turn: Turn, post: Post, words: Composition) -> list[tuple[Passage, Audience | None]]:
    """Save a post with these words, and return who sees each passage."""
    if is_page(post, post.thread) and (words.secrets or words.typed != words.open.text):
        raise Refusal("secret_in_page", _("Everyone edits a reference page, so it holds no secrets. Use a comment."))
    if post.thread.for_masters:
        require_secrets_among_masters(words)
    if post.pk:
        Secret.objects.filter(post=post).delete()
    post.body, post.html = words.open.text, words.open.html
    post.folded = searchable(post.html, words_beside(post.voice, post.event.data))
    folded_parts = [searchable(part.html or escape(part.text)) for part in words.secrets]
    post.folded_secrets = joined_secrets(folded_parts)
    post.typed = "" if words.typed == post.body else words.typed
    post.has_extras |= bool(words.secrets or words.commands)
    post.save()
    passages = [(words.open, post.audience)]
    for part, folded in zip(words.secrets, folded_parts, strict=True):
        audience = part.audience or _audience_of_part(turn, post, words, part)
        Secret.objects.create(
            campaign=turn.campaign,
            post=post,
            audience=audience,
            offset=part.offset,
            text=part.text,
            folded=folded,
        )
        passages.append((part, audience))
    return passages


def _audience_of_part(turn: Turn, post: Post, words: Composition, part: Passage) -> Audience:
    readers = part.readers or Readers()
    whole = post.audience if post.is_secret else None
    # Where the part is the whole post, revealing one reveals the other.
    if whole and words.only_readers and len(words.secrets) == 1 and _is_for(whole, readers, post):
        return whole
    audience = audience_of(turn, post.thread, post.author, readers)
    if whole:
        _require_within(audience, whole)
    return audience


def _is_for(audience: Audience, readers: Readers, post: Post) -> bool:
    named = {reader.pk for reader in audience.readers.all()} | {post.author_id}
    return audience.masters == readers.masters and named == {*readers.member_ids, post.author_id}


def audience_of(turn: Turn, thread: Thread, author: Member | None, readers: Readers) -> Audience:
    members = [*Member.objects.filter(pk__in=readers.member_ids), *([author] if author else [])]
    if readers.masters:
        return writing.masters_audience(
            turn, parties=THREADS[thread.kind].parties(thread), readers=members, among_masters=thread.for_masters
        )
    return writing.private_audience(turn, members, among_masters=thread.for_masters)


def _require_within(part: Audience, whole: Audience) -> None:
    outside = part.readers.exclude(pk__in=whole.readers.all())
    if whole.masters:
        outside = outside.filter(Q(is_master=False) | Q(pk__in=whole.parties.all()))
    if outside.exists() or (part.masters and not whole.masters):
        raise Refusal("secret_beyond_post", _("A secret part is addressed to someone who cannot read the post."))


def hold_readers(event: Event, texts: Iterable[str]) -> None:
    """Store whom the secrets in these texts are for.

    To post them later, set the turn's `written_earlier` to `event`.
    """
    directory, rows = Directory(event.campaign_id), []
    for names in sorted({part.readers for text in texts for part in split_secrets(text) if part.readers}):
        readers = directory.readers(names, {})
        member_ids: list[int | None] = [*[None] * readers.masters, *sorted(readers.member_ids)]
        marker = {"campaign_id": event.campaign_id, "event": event, "names": ",".join(names)}
        rows += [HeldReader(member_id=member_id, **marker) for member_id in member_ids]
    HeldReader.objects.bulk_create(rows)


def _compose_for(turn: Turn, thread: Thread, text: str, author: Member | None) -> Composition:
    held = held_readers_of(turn.written_earlier) if turn.written_earlier and text else {}
    try:
        return compose(thread.campaign_id, thread.pk, text, held=held)
    except Refusal:
        if turn.member == author and not turn.written_earlier:
            raise
        # The text was valid when it was stored. Its writer is not here to correct it, so only the Masters read it.
        return Composition(text, Passage(""), [Passage(text, readers=Readers(masters=True))])


def checked_voice(speaker: Member, voice: str) -> tuple[str, bool]:
    """Return the name to speak under, and whether it is an NPC's."""
    is_npc = bool(voice) and voice not in voices_of(speaker)
    if is_npc and not speaker.is_master:
        raise Refusal("not_your_voice", _("You can speak only as yourself, your leader or a guest of your fleet."))
    return checked_name(voice) if voice else "", is_npc
