"""Reading posts in the API, writing a comment, and the help page on writing."""

from collections.abc import Sequence
from typing import Annotated, Any

from django import forms
from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, ListField

from campaign.kinds import EventKind, Undo
from campaign.members import everyone_in, members
from campaign.models import Campaign, Event, Member
from campaign.writing import Turn
from forum import markup, rights
from forum.composing import PostPreview, Readers, compose, preview_of, reader_left
from forum.forms import NewPostForm
from forum.masters_only import reader_not_master, require_secrets_among_masters
from forum.models import Post, Removal, Thread
from forum.publishing import (
    ALT_CHARACTERS,
    POST_PICTURES,
    Upload,
    attach,
    audience_of,
    checked_voice,
    publish,
    require_attachable,
)
from forum.reading import Extras, ShownPassage, posts, text_of, threads, with_extras
from forum.rights import is_locked_for, require_unlocked
from rules.i18n import listed
from rules.typed import required_text
from web.api.fields import (
    AudienceSerializer,
    Count,
    EventSerializer,
    Extended,
    ImageFile,
    Input,
    Name,
    Output,
    Prose,
    RowId,
    TermField,
)
from web.api.operations import listing, preview, read, subject
from web.asks import ApiOnly
from web.forms import TextField
from web.moves import move
from web.pages import find, page, posted, query_number, submit

MASTERS = "masters"

COMMENTED = EventKind(
    "post.commented", gettext_noop("A comment was posted."), undo=Undo.NOT_NEEDED, is_only_words=True, is_story=True
)


class NewAttachmentSerializer(Input):
    file = ImageFile()
    alt = CharField(
        max_length=ALT_CHARACTERS, default="", allow_blank=True, help_text="What it shows, for those who cannot see it."
    )

    def validate(self, fields: dict[str, Any]) -> Upload:
        return Upload(fields["file"], fields["alt"])


class NewAttachments(ListField):
    def __init__(self, **options: Any) -> None:
        options = {"source": "pictures", "required": False, **options}
        super().__init__(child=NewAttachmentSerializer(), max_length=POST_PICTURES, **options)


Pictures = Annotated[Sequence[Upload], ApiOnly(make=NewAttachments, api_name="attachments")]


VOICE_DOC = "One of your `voices`. A Master may give any name, for an NPC."


class CommentDraftSerializer(Input):
    text = Prose(required=True, help_text="Markdown, with `[secret]` parts and `[[dice]]`. Brackets declare nothing.")
    for_masters = BooleanField(default=False, help_text="Make it a secret that the Masters read.")
    reader_ids = RowId.many(
        members, source="readers", help_text="Make it a secret that these members read. Leave it out for an open post."
    )

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Refuse an empty list of readers, which would publish what a program meant to be secret."""
        if fields.get("readers") == [] and not fields["for_masters"]:
            message = _("Name at least one reader. For a post that everyone reads, leave this field out.")
            raise ValidationError({"reader_ids": [message]}, "no_readers")
        return fields


class NewCommentSerializer(CommentDraftSerializer):
    voice = Name(required=False, help_text=VOICE_DOC)
    attachments = NewAttachments()


@move("threads/{thread_id}/posts", body=NewCommentSerializer, example={"text": "風向きを見ます。[[2D6]]"})
def post_comment(
    turn: Turn,
    thread: Thread,
    text: str,
    *,
    for_masters: bool = False,
    readers: Sequence[Member] = (),
    voice: str = "",
    pictures: Sequence[Upload] = (),
) -> Event:
    """Post a comment in any thread

    Its dice are rolled at once: read them from the post that the event's `post_id` names.
    """
    require_unlocked(turn.actor, thread)
    require_attachable(pictures)
    if gone := [reader.name for reader in readers if reader.left_at]:
        raise reader_left(gone[0])
    voice, is_npc = checked_voice(turn.actor, voice)
    words = compose(thread.campaign_id, thread.pk, required_text(text))
    named = Readers(for_masters, frozenset(reader.pk for reader in readers))
    if thread.for_masters:
        require_secrets_among_masters(words, named)
    only = words.only_readers if named == Readers() else named
    audience = audience_of(turn, thread, turn.actor, only) if only else None
    event = turn.record(COMMENTED, audience=audience, thread_id=thread.pk)
    attach(publish(turn, thread, event, words, author=turn.actor, voice=voice, as_master=is_npc), event, pictures)
    return event


subject("post_id", Post, posts)


class DiceField(ListField):
    child = ListField(child=IntegerField())

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_null=True, help_text="`[sides, face]` for each die; null until it is rolled.", **options)


class PassageSerializer(Output):
    text = CharField()
    html = CharField()
    audience = AudienceSerializer(allow_null=True, help_text="Null for what every reader of the post reads.")


class PostRollSerializer(Output):
    command = CharField(source="roll.command")
    text = CharField(source="roll.text")
    dice = DiceField(source="roll.dice")
    success = BooleanField()
    failure = BooleanField()
    audience_id = IntegerField(
        source="roll.audience_id",
        allow_null=True,
        help_text="Set for a roll made in secret, or in a thread for Masters only.",
    )
    secret = BooleanField(source="is_secret", help_text="False once it is revealed.")


class AttachmentSerializer(Output):
    id = IntegerField()
    picture_id = IntegerField()
    alt = CharField()
    width = IntegerField(source="picture.width")
    height = IntegerField(source="picture.height")


class PostSerializer(Output):
    """An event in its place in a thread, with as much of its words as you may read."""

    id = IntegerField()
    thread_id = IntegerField()
    number = IntegerField(help_text="A gap is a post that you may not see.")
    author_id = IntegerField(allow_null=True, help_text="Null when the rules or the dice speak.")
    author_name = CharField(source="author.name", allow_null=True)
    voice = CharField(help_text="The character who speaks; empty for the author's own voice.")
    as_master = BooleanField()
    by_bot = BooleanField(source="event.by_bot")
    text = CharField(help_text="The passages together, in Markdown.")
    passages = PassageSerializer(many=True)
    source = CharField(  # type: ignore[assignment]
        source="as_typed", allow_null=True, help_text="As it was typed. Null unless you may edit it."
    )
    rolls = PostRollSerializer(many=True)
    attachments = AttachmentSerializer(many=True)
    audience = AudienceSerializer(allow_null=True, help_text="Null for a post that was always open to everyone.")
    version = IntegerField(allow_null=True, help_text="For `seen`. Null unless you may edit it.")
    edited = BooleanField()
    removal = TermField(Removal, allow_null=True, help_text="Set while its words are taken down.")
    event = EventSerializer()
    created_at = DateTimeField()

    @classmethod
    def prepare(cls, viewer: Member, rows: Sequence[Post]) -> Sequence[Any]:
        related = ("thread", "author__user", "audience__readers", "event__void", "event__audience")
        prefetch_related_objects(rows, *related)
        return [_as_shown(viewer, post) for post in with_extras(viewer, rows)]


def _as_shown(viewer: Member, post: Post) -> Extended:
    extras, may_edit = post.extras or Extras(), rights.may_edit(viewer, post, post.thread)
    return Extended(
        post,
        text=text_of(post),
        passages=extras.passages or [ShownPassage(post.body, post.html)] * bool(post.body.strip()),
        # The count of revisions would tell another reader that a secret part was edited.
        version=post.revision if may_edit else None,
        as_typed=(post.typed or post.body) if may_edit else None,
        rolls=extras.rolls,
        attachments=extras.attachments,
        edited=bool(post.edited_at) or extras.edited,
        removal=post.removal or None,
    )


class PostFilterSerializer(Input):
    number = Count(help_text="The one post with this number, as in `>>12`.")


class PassagePreviewSerializer(Output):
    html = CharField()
    reader_names = ListField(source="readers", child=CharField(), help_text="Empty for open text.")


class CommentPreviewSerializer(Output):
    passages = PassagePreviewSerializer(many=True)
    reader_names = ListField(source="readers", child=CharField(), help_text="Empty when everyone reads the post.")
    commands = ListField(child=CharField(), help_text="The dice that posting would roll.")


class VoicesSerializer(Output):
    voices = ListField(child=CharField())


def shown_preview(preview: PostPreview) -> dict[str, Any]:
    passages = [{"html": html, "readers": readers} for html, readers in preview.passages]
    return {"passages": passages, "readers": preview.readers, "commands": preview.commands}


@listing("threads/{thread_id}/posts", PostSerializer, PostFilterSerializer)
def list_posts(viewer: Member, thread: Thread, number: int | None = None) -> QuerySet[Post]:
    """A thread's posts

    The campaign's events tell of edits, and of secrets that are revealed behind your cursor.
    """
    return posts(viewer).filter(Q() if number is None else Q(number=number), thread=thread)


@preview(
    "threads/{thread_id}/posts/preview",
    CommentDraftSerializer,
    CommentPreviewSerializer,
    example={"text": "**了解**。[secret]実は地図がある。[/secret]"},
)
def preview_comment(
    viewer: Member, thread: Thread, text: str, for_masters: bool, readers: Sequence[Member] = ()
) -> object:
    """See how a text would be shown, and who would read each part"""
    named = Readers(for_masters, frozenset(reader.pk for reader in readers))
    words = compose(thread.campaign_id, thread.pk, required_text(text))
    if thread.for_masters:
        require_secrets_among_masters(words, named)
    return shown_preview(preview_of(viewer, thread, words, None if named == Readers() else named))


@read("campaigns/{campaign_id}/voices", VoicesSerializer)
def get_voices(viewer: Member, campaign: Campaign) -> object:
    """The characters as whom you can comment"""
    return {"voices": rights.voices_of(viewer)}


@read("posts/{post_id}", PostSerializer)
def get_post(viewer: Member, post: Post) -> Post:
    """A post"""
    return post


class CommentForm(NewPostForm):
    makes = post_comment
    text = TextField(
        label=gettext_lazy("Comment"), rows=4, required=True, help_text=gettext_lazy("【】 here declares nothing.")
    )
    to = forms.MultipleChoiceField(
        label=gettext_lazy("Who can read it"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def prepare(self) -> None:
        viewer, self.thread, self.auto_id = self.viewer, self.subjects["thread"], "comment_%s"
        super().prepare()
        people = {} if viewer.is_spectator else everyone_in(viewer)
        self.people = {str(pk): member for pk, member in people.items()}
        self.others = {key: each for key, each in self.people.items() if each.pk != viewer.pk and not each.left_at}
        if self.is_for_masters:
            self.others = {key: each for key, each in self.others.items() if each.is_master}
        groups = [] if self.is_for_masters else [(MASTERS, _("the Masters"))]
        others = [(key, member.name) for key, member in self.others.items()]
        self.limit("to", [*groups, *others, (str(viewer.pk), _("Just myself"))])
        # The names of those who were to read it and have left.
        self.lost_readers: list[str] = []
        if isinstance(self.data, QueryDict) and self["to"].data:
            self.data = self.data.copy()
            self.data.setlist("to", self._remaining(self["to"].data))

    def _remaining(self, chosen: Sequence[str]) -> list[str]:
        """Return the chosen readers who are still members.

        If none is, return the writer, since no reader means everyone.
        """
        myself = str(self.viewer.pk)
        remaining = [key for key in chosen if key == MASTERS or key in self.others]
        lost = [key for key in chosen if key not in (*remaining, myself)]
        self.lost_readers = [self.people[key].name if key in self.people else "?" for key in lost]
        return remaining or [myself]

    def clean(self) -> dict[str, Any]:
        if self.lost_readers:
            refusal = reader_not_master if self.is_for_masters else reader_left
            self.add_error(None, refusal(listed(self.lost_readers)).message)
        return super().clean()

    def reply_to(self, post: Post) -> None:
        """Start with a quotation of a post's open text.

        A reply to a secret post only links to it, and has its readers.
        """
        lines = [] if post.is_secret else post.body.strip().splitlines()
        self.initial["text"] = "\n".join([f">>{post.number}", *(f"> {line}" for line in lines), ""])
        if post.audience and post.is_secret:
            named = [str(reader.pk) for reader in post.audience.readers.all()]
            self.initial["to"] = self._remaining([MASTERS] * post.audience.masters + named)

    def arguments(self) -> dict[str, Any]:
        to = self.cleaned_data["to"]
        readers = [self.people[key] for key in to if key != MASTERS]
        return super().arguments() | {"for_masters": MASTERS in to, "readers": readers}

    @property
    def readers(self) -> Readers | None:
        to = self.cleaned_data.get("to", [])
        return Readers(MASTERS in to, frozenset(int(key) for key in to if key != MASTERS)) if to else None


def comment_page(request: HttpRequest, thread_id: int) -> HttpResponse:
    viewer, thread = find(request, Thread, thread_id, threads)
    form = CommentForm(posted(request), viewer, files=request.FILES or None, thread=thread)
    if (quoted := query_number(request, "quote")) is not None:
        form.reply_to(get_object_or_404(posts(viewer), thread=thread, number=quoted))
    context = {"thread": thread, "comment_form": form, "is_locked": is_locked_for(viewer, thread)}
    if "preview" in request.POST:
        return page(request, "forum/comment.html", context)
    if event := submit(request, form):
        return redirect(f"{thread.get_absolute_url()}#p{event.post.number}")
    return page(request, "forum/comment.html", context, form)


def writing_help(request: HttpRequest) -> HttpResponse:
    samples = [
        _("**bold**, *slanted*, ~~struck out~~"),
        "｜霧笛岬《むてきみさき》",
        _("> A quotation"),
        _("- A list\n- of things"),
        _("[A link](https://example.com/)"),
        _("`【shown, not declared】`"),
    ]
    return render(
        request, "forum/writing_help.html", {"samples": [(text, markup.render(text).html) for text in samples]}
    )
