from collections.abc import Iterable
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign.models import Member
from forum.models import Post, Thread
from forum.selectors import rights
from forum.selectors.threads import is_locked_for
from rules.voyage.moves import may_rule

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


@register.simple_tag(takes_context=True)
def drawn_posts(context: template.Context, posts: Iterable[Post]) -> SafeString:
    """Each is drawn from its own row and a few flags, so that it looks the same on every page."""
    viewer, thread = context.get("viewer"), context.get("thread")
    may_act = viewer and not context.get("bare") and not viewer.is_spectator
    setting = {
        "names_fleets": bool(context.get("other")),
        "on_board": bool(thread and thread.traits.on_board),
        "bare": bool(context.get("bare")),
        # All that a card may know of its reader.
        "viewer": viewer and {"is_master": viewer.is_master, "is_spectator": viewer.is_spectator},
        "recourse": _recourse(context) if may_act else "",
    }
    drawn = []
    for post in posts or ():
        links = post_links(viewer, post, thread) if viewer and may_act and thread else {}
        flags = setting | {name: bool(value) for name, value in links.items() if name != "post"}
        inputs = {"post": post, "event": post.event, "data": post.event.data, **flags}
        drawn.append(render_to_string("forum/post.html", inputs))
    return SafeString("".join(drawn))


def _recourse(context: template.Context) -> str:
    """What the viewer can do about a ruling here: correct it, flag it, or nothing."""
    viewer = context["viewer"]
    sides = [side for side in (context.get("voyage"), context.get("other")) if side]
    is_party = any(side.fleet.player_id == viewer.pk for side in sides)
    if may_rule(is_master=viewer.is_master, is_party=is_party, solo_play=viewer.campaign.house_rules.solo_play):
        return "correct"
    return "flag" if is_party or not sides else ""
