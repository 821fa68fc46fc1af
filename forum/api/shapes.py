from collections.abc import Sequence
from typing import Any

from django.db.models import prefetch_related_objects
from rest_framework.serializers import BooleanField, CharField, DateTimeField, IntegerField, ListField

from campaign.api import Extended, Input, Name, Output, TermField
from campaign.api.fields import Image
from campaign.api.shapes import AudienceSerializer, EventSerializer
from campaign.models import Member
from forum.models import Post, Removal
from forum.selectors import rights
from forum.selectors.extras import Extras, ShownPassage, text_of, with_extras
from forum.services.attachments import ALT_CHARACTERS, POST_PICTURES, Upload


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
    audience_id = IntegerField(source="roll.audience_id", allow_null=True, help_text="Set for a roll made in secret.")
    secret = BooleanField(source="is_secret", help_text="False once it is revealed.")


class AttachmentSerializer(Output):
    id = IntegerField()
    picture_id = IntegerField()
    alt = CharField()
    width = IntegerField(source="picture.width")
    height = IntegerField(source="picture.height")


class NewAttachmentSerializer(Input):
    file = Image()
    alt = CharField(
        max_length=ALT_CHARACTERS, default="", allow_blank=True, help_text="What it shows, for those who cannot see it."
    )

    def validate(self, fields: dict[str, Any]) -> Upload:
        return Upload(fields["file"], fields["alt"])


class NewAttachments(ListField):
    def __init__(self) -> None:
        super().__init__(child=NewAttachmentSerializer(), source="pictures", required=False, max_length=POST_PICTURES)


class Voice(Name):
    def __init__(self) -> None:
        super().__init__(required=False, help_text="One of your `voices`. A Master may give any name, for an NPC.")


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
    audience = AudienceSerializer(allow_null=True, help_text="Null for a post that was never a secret.")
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
