from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.translation import gettext as _

from campaign.models import Member
from campaign.writing import spent_keys
from forum import layout, rights
from forum.models import Post, Thread
from rules.voyage.moves import may_rule
from web.unsent_forms import writer_of

register = template.Library()


@register.simple_tag(takes_context=True)
def post_cards(context: template.Context, posts: Sequence[Post]) -> list[layout.Card]:
    return layout.cards_of(context["viewer"], posts)


@register.simple_tag
def topmost_unread(cards: Sequence[layout.Card], first_unread: Post | None) -> Post | None:
    """Return the unread post that is drawn first. It may be a later one, since an offer moves down to its answer."""
    drawn = (placed.post for card in cards for placed in card.posts)
    return next((post for post in drawn if first_unread and post.number >= first_unread.number), None)


@register.inclusion_tag("forum/post_links.html")
def post_links(viewer: Member, post: Post, thread: Thread) -> dict[str, Any]:
    """Show the links in a post's menu. It makes no query, since a page has many posts."""
    has_record = post.removal or post.is_edited
    has_contents = post.has_words or post.removal or (post.extras and post.extras.rolls)
    return {
        "post": post,
        "may_reply": post.has_words and not rights.is_locked_for(viewer, thread),
        "may_edit": rights.may_edit(viewer, post, thread),
        "has_history": has_record and rights.may_read_history(viewer, post),
        "managing": has_contents and _way_to_manage(viewer, post),
    }


def _way_to_manage(viewer: Member, post: Post) -> str:
    """Name the link to a post's own page after what the viewer can do there, or return "" for nothing."""
    is_theirs = rights.is_writer(viewer, post)
    if not (viewer.is_master or is_theirs):
        return ""
    if post.removal:
        return _("Restore the post")
    if post.is_secret or (post.extras and post.extras.has_secrets):
        return _("Reveal or remove")
    return _("Delete the post") if is_theirs else _("Hide the post")


@register.simple_tag(takes_context=True)
def recourse_here(context: template.Context) -> str:
    """Return what the viewer can do about a ruling on this page: "correct", "flag", or "" for nothing."""
    viewer = context.get("viewer")
    if not viewer or viewer.is_spectator or context.get("bare"):
        return ""
    sides = [side for side in (context.get("voyage"), context.get("other")) if side]
    is_party = any(side.fleet.player_id == viewer.pk for side in sides)
    if may_rule(is_master=viewer.is_master, is_party=is_party, solo_play=viewer.campaign.house_rules.solo_play):
        return "correct"
    return "flag" if is_party or not sides else ""


@register.inclusion_tag("forum/draft_notes.html", takes_context=True)
def draft_notes(context: template.Context) -> dict[str, Any]:
    """Give `drafts.js` its messages, whose page this is, and which form was sent to draw the page."""
    request, user = context["request"], context["user"]
    notes: dict[str, Any] = {"writer": writer_of(user)}
    if place := request.POST.get("draft_place"):
        key = request.POST.get("key", "")
        # A form keeps its key until it has been carried out, so that a copy on another device cannot post it again.
        key = "" if spent_keys(user, [key]) else key
        notes["sent"] = {"place": place, "drafts": " ".join(request.POST.getlist("draft")), "key": key}
    return notes
