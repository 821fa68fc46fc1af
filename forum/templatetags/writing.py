from typing import Any

from django import template

from campaign.models import Member
from forum.models import Post, Thread
from forum.selectors import rights
from forum.selectors.threads import is_locked_for

register = template.Library()


@register.inclusion_tag("forum/post_links.html")
def post_links(viewer: Member, post: Post, thread: Thread) -> dict[str, Any]:
    """It costs no query, so that a page of posts costs what one does."""
    has_record = post.removal or post.edited_at or (post.extras and post.extras.edited)
    has_contents = post.has_words or post.removal or (post.extras and post.extras.rolls)
    return {
        "post": post,
        "may_reply": post.has_words and not is_locked_for(viewer, thread),
        "may_edit": rights.may_edit(viewer, post, thread),
        "has_history": has_record and rights.may_read_history(viewer, post),
        "may_manage": has_contents and (viewer.is_master or rights.is_writer(viewer, post)),
    }
