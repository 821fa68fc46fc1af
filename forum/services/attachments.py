from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.images import CleanImage
from campaign.models import Event
from campaign.pictures import store_picture
from forum.models import Attachment, Post
from forum.services.indexing import index_posts
from rules import Refusal

POST_PICTURES = 3
ALT_CHARACTERS = 300


@dataclass(frozen=True)
class Upload:
    image: CleanImage
    alt: str


def require_attachable(uploads: Sequence[Upload], *, already: int = 0) -> None:
    """Asked first of all: a refusal does not take back a stored file."""
    if len(uploads) + already > POST_PICTURES:
        raise Refusal("too_many_pictures", _("A post holds at most %(limit)s images."), limit=POST_PICTURES)
    if any(len(upload.alt.strip()) > ALT_CHARACTERS for upload in uploads):
        message = _("An image's description can have at most %(limit)s characters.")
        raise Refusal("bad_alt_text", message, limit=ALT_CHARACTERS)


def attach(post: Post, event: Event, uploads: Sequence[Upload]) -> None:
    """`event` has the post's audience, which the pictures take from it."""
    for upload in uploads:
        picture = store_picture(event, upload.image)
        Attachment.objects.create(campaign_id=post.campaign_id, post=post, picture=picture, alt=upload.alt.strip())
    if uploads:
        post.has_extras = True
        post.save(update_fields=["has_extras"])
        index_again(post)


def index_again(post: Post) -> None:
    """After a change to which images a stored post shows."""
    index_posts(Post.objects.filter(pk=post.pk), Attachment.objects.all())
