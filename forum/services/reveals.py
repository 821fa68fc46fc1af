from django.utils.translation import gettext as _

from campaign.models import Audience, Event
from campaign.writing import Turn, write
from forum import events
from forum.models import Post
from forum.selectors.rewording import revealed_with
from forum.selectors.rights import revealable
from forum.selectors.threads import require_unlocked
from forum.services.edits import require_visible
from forum.services.posts import publish
from rules import Refusal


@write
def reveal(turn: Turn, post: Post, audience: Audience) -> Event:
    """Show everyone, for good, what `audience` guards: the post, one of its parts, or one of its rolls."""
    require_visible(turn, post)
    require_unlocked(turn.actor, post.thread)
    if not revealable(turn.actor, post).filter(pk=audience.pk).exists():
        raise Refusal("not_revealable", _("That is not a secret that you can reveal. It may be revealed already."))
    event = turn.record(events.REVEALED, thread_id=post.thread_id, post_id=post.pk, number=post.number)
    for opened in revealed_with(turn.actor, post, audience):
        opened.revealed_by = event
        opened.save(update_fields=["revealed_by"])
    publish(turn, post.thread, event, author=turn.actor)
    return event
