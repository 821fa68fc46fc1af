from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, ListField

from campaign.api import Count, Input, Output, Prose, Row, Seen, act, ask, listing, read, subject
from campaign.api.shapes import ReasonSerializer
from campaign.models import Audience, Campaign, Event, Member
from campaign.selectors.people import members
from campaign.selectors.visibility import audiences, pictures
from campaign.writing import Caller
from forum.api.shapes import NewAttachments, PostSerializer, Voice
from forum.models import Attachment, Post, Thread
from forum.selectors import rights
from forum.selectors.composing import compose
from forum.selectors.history import history_of
from forum.selectors.posts import posts
from forum.selectors.previews import Preview, preview_of
from forum.selectors.readers import Readers
from forum.services import edits, removals, reveals
from forum.services.posts import comment
from rules.typed import required_text

subject("post_id", Post, posts)


def _attachments(viewer: Member) -> QuerySet[Attachment]:
    return Attachment.objects.filter(picture__in=pictures(viewer))


class PostFilterSerializer(Input):
    number = Count(help_text="The one post with this number, as in `>>12`.")


class CommentDraftSerializer(Input):
    text = Prose(required=True, help_text="Markdown, with `[secret]` parts and `[[dice]]`. Brackets declare nothing.")
    for_masters = BooleanField(default=False, help_text="Make it a secret that the Masters read.")
    reader_ids = Row.many(
        members, source="readers", help_text="Make it a secret that these members read. Leave it out for an open post."
    )

    def validate(self, fields: dict[str, Any]) -> dict[str, Any]:
        """A program's list of readers may have shrunk to nobody, and what it wrote for them must not be published."""
        if fields.get("readers") == [] and not fields["for_masters"]:
            message = _("Name at least one reader. For a post that everyone reads, leave this field out.")
            raise ValidationError({"reader_ids": [message]}, "no_readers")
        return fields


class NewCommentSerializer(CommentDraftSerializer):
    voice = Voice()
    attachments = NewAttachments()


class PostChangeSerializer(Input):
    text = Prose(required=True, help_text="The whole text. Start from the post's `source`.")
    seen = Seen()
    attachments = NewAttachments()
    detached_ids = Row.many(_attachments, source="detach", help_text="The attachments to take off.")


class RevealSerializer(Input):
    audience_id = Row(audiences, source="audience", help_text="That of the post, of a passage or of a roll.")


class PassagePreviewSerializer(Output):
    html = CharField()
    reader_names = ListField(source="readers", child=CharField(), help_text="Empty for open text.")


class CommentPreviewSerializer(Output):
    passages = PassagePreviewSerializer(many=True)
    reader_names = ListField(source="readers", child=CharField(), help_text="Empty when everyone reads the post.")
    commands = ListField(child=CharField(), help_text="The dice that posting would roll.")


class WordingSerializer(Output):
    event_id = IntegerField(source="event.pk")
    editor_id = IntegerField(source="event.actor_id", allow_null=True)
    text = CharField()
    created_at = DateTimeField(source="event.created_at")


class PostHistorySerializer(Output):
    wordings = WordingSerializer(many=True, help_text="Oldest first. Empty if it was never edited or taken down.")


class VoicesSerializer(Output):
    voices = ListField(child=CharField())


def shown_preview(preview: Preview) -> dict[str, Any]:
    passages = [{"html": html, "readers": readers} for html, readers in preview.passages]
    return {"passages": passages, "readers": preview.readers, "commands": preview.commands}


@listing("threads/{thread_id}/posts", PostSerializer, PostFilterSerializer)
def list_posts(viewer: Member, thread: Thread, number: int | None = None) -> QuerySet[Post]:
    """A thread's posts

    The campaign's events tell of edits, and of secrets that are revealed behind your cursor.
    """
    return posts(viewer).filter(Q() if number is None else Q(number=number), thread=thread)


@act("threads/{thread_id}/posts", NewCommentSerializer, example={"text": "風向きを見ます。[[2D6]]"})
def post_comment(caller: Caller, thread: Thread, **fields: Any) -> Event:
    """Post a comment in any thread

    Its dice are rolled at once: read them from the post that the event's `post_id` names.
    """
    return comment(caller, thread, **fields)


@ask(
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
    return shown_preview(preview_of(viewer, thread, words, None if named == Readers() else named))


@read("campaigns/{campaign_id}/voices", VoicesSerializer)
def get_voices(viewer: Member, campaign: Campaign) -> object:
    """The characters as whom you can comment"""
    return {"voices": rights.voices_of(viewer)}


@read("posts/{post_id}", PostSerializer)
def get_post(viewer: Member, post: Post) -> Post:
    """A post"""
    return post


@act("posts/{post_id}", PostChangeSerializer, method="PATCH", example={"text": "北へ行きましょう。"})
def change_post(caller: Caller, post: Post, **fields: Any) -> Event:
    """Reword a post

    Its dice and its declarations stay as they were.
    """
    return edits.edit_post(caller, post, **fields)


@read("posts/{post_id}/history", PostHistorySerializer)
def get_post_history(viewer: Member, post: Post) -> object:
    """A post's wordings, as far as you may read them"""
    return {"wordings": history_of(viewer, post)}


@act("posts/{post_id}", method="DELETE")
def delete_post(caller: Caller, post: Post) -> Event:
    """Take your own words down

    The post's rolls, and what it did in the game, stay in view.
    """
    return removals.delete_post(caller, post)


@act("posts/{post_id}/hide", ReasonSerializer, example={"reason": "本筋のネタバレのため。"})
def hide_post(caller: Caller, post: Post, reason: str) -> Event:
    """Hide a post's words, as a Master"""
    return removals.hide_post(caller, post, reason)


@act("posts/{post_id}/restore")
def restore_post(caller: Caller, post: Post) -> Event:
    """Put back the words of a deleted or hidden post"""
    return removals.restore_post(caller, post)


@act("posts/{post_id}/reveal", RevealSerializer, example={"audience_id": 7})
def reveal_secret(caller: Caller, post: Post, audience: Audience) -> Event:
    """Show everyone a secret post, part or roll, for good

    Its earlier wordings go with it. So do the parts of a post that has no open text, as far as you can read them.
    """
    return reveals.reveal(caller, post, audience)
