from collections.abc import Iterable
from functools import partial
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign import fragments
from campaign.models import Audience, Member
from forum.hooks import CHANGING_CARDS
from forum.models import Post, Thread
from forum.selectors import rights
from forum.selectors.extras import Extras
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
    """Each is drawn from its own row and a few flags, without the page's context, so that it can be kept."""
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
    reader, drawn = fragments.reader(), []
    for post in posts or ():
        links = post_links(viewer, post, thread) if viewer and may_act and thread else {}
        flags = setting | {name: bool(value) for name, value in links.items() if name != "post"}
        inputs = {"post": post, "event": post.event, "data": post.event.data, **flags}
        draw = partial(render_to_string, "forum/post.html", inputs)
        is_kept = post.event.kind not in CHANGING_CARDS
        drawn.append(fragments.kept((reader, _looks(post), flags), draw) if is_kept else draw())
    return SafeString("".join(drawn))


def _looks(post: Post) -> tuple[object, ...]:
    event = post.event
    return (
        (post.pk, post.thread_id, post.number, post.created_at.timestamp(), post.as_master),
        (post.voice, post.html, bool(post.body), post.removal),
        (event.pk, event.kind, event.data, event.by_bot, hasattr(event, "void"), post.author_id == event.actor_id),
        [member and member.name for member in (post.author, event.stand_in)],
        _seal(post.audience),
        post.extras and _looks_of_extras(post.extras),
    )


def _looks_of_extras(extras: Extras) -> tuple[object, ...]:
    return (
        [(passage.html, _seal(passage.audience)) for passage in extras.passages],
        [(each.roll.command, each.roll.text, each.roll.dice, each.is_secret) for each in extras.rolls],
        [(each.picture_id, each.picture.width, each.picture.height, each.alt) for each in extras.attachments],
    )


def _seal(audience: Audience | None) -> tuple[object, ...] | None:
    if audience is None:
        return None
    return audience.pk, audience.revealed_by_id, audience.masters, audience.reader_names


def _recourse(context: template.Context) -> str:
    """What the viewer can do about a ruling here: correct it, flag it, or nothing."""
    viewer = context["viewer"]
    sides = [side for side in (context.get("voyage"), context.get("other")) if side]
    is_party = any(side.fleet.player_id == viewer.pk for side in sides)
    if may_rule(is_master=viewer.is_master, is_party=is_party, solo_play=viewer.campaign.house_rules.solo_play):
        return "correct"
    return "flag" if is_party or not sides else ""
