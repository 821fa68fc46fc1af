"""The stream that tells an open page when its thread has news for its reader.

It says nothing but that. `static/live.js` then fetches the news from the page's `live` address.
"""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign.members import spectator_of
from campaign.models import Member
from forum.models import Thread
from forum.reading import changed_since, has_posts_after, threads, threads_changed_since
from web.pages import find, user_of, viewing_as_key
from web.streams import Look, SignIn, Stream, handover_of, open_stream, sight_of

NEWS = b"data: news\n\n"


class ThreadStream(Stream):
    # A script is not shown a comment, and the page needs to know that the stream is alive.
    heartbeat = b"event: heartbeat\ndata:\n\n"

    def __init__(self, viewer: Member, sign_in: SignIn, thread: Thread) -> None:
        super().__init__(viewer, sign_in)
        self.thread_id, self.after = thread.pk, thread.post_count

    def opening(self) -> bytes:
        """Something may have happened since the page was drawn."""
        return NEWS

    def news(self, look: Look) -> bytes:
        thread = look.shared(("thread", self.thread_id), lambda: Thread.objects.get(pk=self.thread_id))
        changed = look.shared(("changed", self.since), lambda: threads_changed_since(look.campaign, self.since))
        after, self.after = self.after, thread.post_count

        def has_news(viewer: Member) -> bool:
            return look.shared(
                ("news", sight_of(viewer), thread.pk, after, self.since),
                lambda: (
                    has_posts_after(viewer, thread, after)
                    or (thread.pk in changed and bool(changed_since(viewer, thread, self.since)))
                ),
            )

        # Most news is for everyone, and then one query answers for all of the thread's readers.
        everyone = look.shared("everyone", lambda: spectator_of(look.campaign))
        return NEWS if has_news(everyone) or has_news(self.viewer) else b""


@require_safe
def thread_stream(request: HttpRequest, thread_id: int) -> HttpResponse:
    """Open the stream. Where there can be none, 204 tells the browser so without an error, and the page polls."""
    viewer, thread = find(request, Thread, thread_id, threads)
    viewing_as = request.session.get(viewing_as_key(viewer.campaign_id))
    sign_in = SignIn(request.session.session_key or "", user_of(request).password, viewing_as)
    opened = handover_of(request) and open_stream(request, ThreadStream(viewer, sign_in, thread))
    return opened or HttpResponse(status=204)
