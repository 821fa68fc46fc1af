"""Words and images that were taken out of view after the backup stay out of view, and locked threads stay locked."""

from collections import defaultdict
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.models import Audience, Event, Member, Picture
from campaign.writing import Turn, locked
from fleetvoyage.backups.replaced_site import ReplacedSite
from fleetvoyage.backups.report import Report
from forum import events, markup
from forum.models import Attachment, Post, Removal, Secret, Thread
from forum.searching import searchable
from forum.services.attachments import index_again
from forum.services.edits import keep_revision, keepers_of
from forum.services.removals import remove_post


class ClosedPosts:
    """`member_ids` are those of the members who are the same in the database and on the replaced site."""

    def __init__(self, replaced: ReplacedSite, member_ids: set[int], report: Report) -> None:
        self.replaced, self.member_ids, self.carried = replaced, member_ids, report.carried
        self.their_events = {event.pk: event for event in replaced.all(Event)}
        self.their_audiences = {audience.pk: audience for audience in replaced.all(Audience)}
        self.their_parts: dict[int, list[Secret]] = defaultdict(list)
        for part in replaced.all(Secret):
            self.their_parts[part.post_id].append(part)
        self.detached = {attachment.pk for attachment in replaced.all(Attachment)}

    def carry(self, *, is_later: bool) -> None:
        for ours, theirs in self.replaced.counterparts(Post, "created_at"):
            with locked(ours.campaign_id) as turn:
                if theirs.removal:
                    self._carry_removal(turn, ours, theirs)
                elif is_later and not ours.removal and not self.replaced.is_damaged:
                    self._carry_edit(turn, ours, theirs)
        for thread, _theirs in self.replaced.counterparts(Thread, "created_at"):
            if thread.locked_by_id is None:
                with locked(thread.campaign_id) as turn:
                    thread.locked_by = turn.record(events.LOCKED, thread_id=thread.pk, title=thread.title)
                    thread.save(update_fields=["locked_by"])
                self.carried.count(_("Threads locked"))

    def _carry_removal(self, turn: Turn, post: Post, theirs: Post) -> None:
        if post.removal in (theirs.removal, Removal.HIDDEN):
            return
        last = self.their_events.get(theirs.removed_by_id or 0)
        earlier = self.their_events.get(last.cause_id or 0) if last else None
        if earlier and earlier.kind == events.DELETED.name and not post.removal:
            # Its writer deleted it before it was hidden, so no Master can bring it back.
            turn.member = post.author
            remove_post(turn, post, Removal.DELETED, events.DELETED)
        turn.member = Member.objects.get(pk=last.actor_id) if last and last.actor_id in self.member_ids else None
        if theirs.removal == Removal.DELETED:
            remove_post(turn, post, Removal.DELETED, events.DELETED)
        else:
            remove_post(turn, post, Removal.HIDDEN, events.HIDDEN, reason=last.data.get("reason", "") if last else "")
        self.carried.count(_("Posts deleted or hidden"))

    def _carry_edit(self, turn: Turn, post: Post, theirs: Post) -> None:
        """Only an edit that changed a secret part or took an image off. Any other leaves the old words in view."""
        ours, parts = list(Secret.objects.filter(post=post)), self.their_parts[post.pk]
        dropped = [each for each in Attachment.objects.filter(post=post, detached_by=None) if each.pk in self.detached]
        if not dropped and [(each.text, each.audience_id) for each in ours] == [(p.text, p.audience_id) for p in parts]:
            return
        turn.member, shows = post.author, bool(dropped) or post.body != theirs.body
        keep_revision(post, post.event)
        post.body, post.html, post.typed = theirs.body, theirs.html, theirs.typed
        post.has_extras, post.revision = True, post.revision + 1
        post.edited_at = timezone.now() if shows else post.edited_at
        post.save()
        known = {post.audience_id, *(each.audience_id for each in ours)}
        Secret.objects.filter(post=post).delete()
        for part in parts:
            part.pk, part.folded = None, searchable(markup.render(part.text).html)
            part.audience_id = part.audience_id if part.audience_id in known else self._audience(part.audience_id).pk
            part.save()
        keepers = keepers_of(turn, post)
        about: dict[str, Any] = {"thread_id": post.thread_id, "post_id": post.pk, "number": post.number}
        event = turn.record(events.EDITED, audience=post.audience if shows else keepers, **about)
        keep_revision(post, event)
        Attachment.objects.filter(pk__in=[each.pk for each in dropped]).update(detached_by=event)
        Picture.objects.filter(pk__in=[each.picture_id for each in dropped]).update(audience=keepers)
        index_again(post)
        self.carried.count(_("Posts whose secrets or images were edited"))

    def _audience(self, their_id: int) -> Audience:
        """A copy of one of their audiences, less those who joined after the backup."""
        theirs = self.their_audiences[their_id]
        audience = Audience.objects.create(campaign_id=theirs.campaign_id, masters=theirs.masters)
        audience.readers.set(self._named(Audience.readers.through, their_id))
        audience.parties.set(self._named(Audience.parties.through, their_id))
        return audience

    def _named(self, pairs: type[Any], audience_id: int) -> set[int]:
        named = {pair.member_id for pair in self.replaced.all(pairs) if pair.audience_id == audience_id}
        return named & self.member_ids
